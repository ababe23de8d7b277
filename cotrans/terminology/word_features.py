"""What a text and the general corpus say of each of the text's words, as evidence for terms."""

import re
from collections import Counter

import numpy as np

from cotrans.model.pairs import HEAD
from cotrans.terminology.candidates import content_words
from cotrans.terminology.keyness import keyness
from cotrans.terminology.phrases import ADJECTIVE, NOUN, VERB, PhraseCounts, Word
from cotrans.terminology.reference import CorpusWord, Reference
from cotrans.translate.grammar import grammar_of

Features = dict[str, np.ndarray]
KEY_WORDS, NEAREST_KEY_WORDS = 100, 10
_PLAIN = re.compile(r"[A-Za-zÀ-ÿ'’-]{3,}").fullmatch


class WordFeatures:
    """Each of `columns` has a value for each lemma and tag, at its `row`."""

    def __init__(self, counts: PhraseCounts, reference: Reference) -> None:
        seen, in_phrases, nouns = Counter[CorpusWord](), Counter[CorpusWord](), set()
        written: dict[tuple[str, str], Word] = {}
        for phrase, occurrences in counts.phrases.items():
            for word in content_words(phrase):
                written.setdefault(_key(word), word)
                seen[known := reference.word(word)] += occurrences.count
                in_phrases[known] += len(phrase) > 1
                if word.tag == NOUN and word.text.islower():
                    nouns.add(known)
        self._rows = {key: row for row, key in enumerate(written)}
        places = {known: place for place, known in enumerate(seen)}
        owners = np.array([places[reference.word(word)] for word in written.values()], int)
        own = np.array(list(seen.values()), float)
        lexemes = _frequencies(list(seen), own, counts, reference, nouns)
        lexemes |= _general_usage(list(seen), counts.lang, reference)
        lexemes["productivity"] = np.log1p([in_phrases[known] for known in seen])
        self.occurrences = own[owners]
        self.columns = {name: column[owners] for name, column in lexemes.items()}
        self.columns |= _word_classes(list(written.values()), reference)
        self.columns["gradable"] *= self.columns["adjective"]

    def row(self, word: Word) -> int:
        return self._rows[_key(word)]


def _key(word: Word) -> tuple[str, str]:
    return word.lemma, word.tag


def _frequencies(
    words: list[CorpusWord],
    own: np.ndarray,
    counts: PhraseCounts,
    reference: Reference,
    nouns: set[CorpusWord],
) -> Features:
    """Compare with the corpus: Ahmad's weirdness, and nearness to the text's key nouns."""
    size, general = max(counts.content_words, 1), np.array([word.total for word in words], float)
    key = keyness(own, size, general, reference.size) * [word in nouns for word in words]
    vectors = reference.vectors(words)
    has_vector = np.count_nonzero(vectors, axis=1) > 0
    # A short text has few key words.
    best = np.argsort(-key * has_vector, kind="stable")[: min(KEY_WORDS, len(words) // 10 + 1)]
    cosines = vectors @ vectors[best].T
    cosines[best, np.arange(len(best))] = 0
    nearest = np.sort(cosines, axis=1)[:, -NEAREST_KEY_WORDS:].mean(axis=1)
    per_million = 1e6 * general / reference.size
    return {
        "weirdness": np.log((own + 1) / (general * size / reference.size + 1)),
        "rarity": -np.log(per_million + 1),
        "unknown": general == 0,
        "near_key_words": _standardized(nearest, has_vector),
        "near_topic": _standardized(cosines.mean(axis=1), has_vector),
    }


def _standardized(values: np.ndarray, is_known: np.ndarray) -> np.ndarray:
    """Return z-scores, since each store's vectors have their own scale."""
    if not is_known.any():
        return np.zeros(len(values))
    return (values - values[is_known].mean()) / (values[is_known].std() + 1e-6) * is_known


def _general_usage(words: list[CorpusWord], lang: str, reference: Reference) -> Features:
    genitive = next(link for link in grammar_of(lang).section.noun_links if ":" in link)
    ids = np.array([word.word for word in words], np.int64)

    def share(relation: str) -> np.ndarray:
        return reference.model.slot_shares(ids.clip(0), relation, HEAD).clip(max=1) * (ids >= 0)

    return {
        # "Type", "amount" and "purpose" mostly introduce another noun.
        "relational": share(genitive),
        "gradable": share("advmod"),
    }


def _word_classes(words: list[Word], reference: Reference) -> Features:
    return {
        "adjective": np.array([word.tag == ADJECTIVE for word in words]),
        "verb": np.array([word.tag == VERB for word in words]),
        "participle": np.array([_is_participle(word, reference) for word in words]),
        "symbol": np.array([not _PLAIN(word.text) for word in words]),
    }


def _is_participle(word: Word, reference: Reference) -> bool:
    if word.tag != ADJECTIVE:
        return False
    forms = reference.model.forms.readings(word.text.lower())
    return any(reference.model.vocabulary.pos(form.word) == "VERB" for form in forms[:1])
