"""Score how likely each candidate is to be a term of the documents' field."""

import math
import re
from collections import Counter
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np

from cotrans.formats.documents.spelling import is_word
from cotrans.languages.description import description
from cotrans.terminology.acronyms import is_acronym
from cotrans.terminology.candidates import Candidate, content_words, head_of
from cotrans.terminology.headwords import Headword
from cotrans.terminology.keyness import keyness
from cotrans.terminology.phrases import (
    ADJECTIVE,
    ARTICLE,
    LINK,
    NOUN,
    VERB,
    Phrase,
    PhraseCounts,
    Word,
)
from cotrans.terminology.reference import CorpusWord, Reference
from cotrans.translate.grammar import grammar_of

# `--all` lists what scores this much.
THRESHOLD = 2.25
KEY_WORDS, NEAREST_KEY_WORDS = 60, 5
# A text with more content words than usual must repeat a candidate more often for the same score.
USUAL_SIZE, SHORT_SIZE = 30_000, 3_000
# With fewer different words than this, a text says less about its topic.
USUAL_VOCABULARY = 500
# Added to a word's seen and expected counts, and to its rate in the corpus.
PRIOR_COUNT, PRIOR_RATE = 0.1, 7e-7
# Else any two of a long text's key words would make a term.
MOST_WEIRDNESS = 5
# A word that nobody lists is likely a slip, unless the text has it this often.
LEAST_UNKNOWN = 3
# A long one in a sentence of the language is more likely the field's own.
_TECHNICAL = re.compile(r"[^\W\d_]{7,}").fullmatch


class WordScore(NamedTuple):
    """`weight` adds two things: how much commoner a word is here than in the corpus (Ahmad's
    weirdness, as a logarithm), and how near its vector is to those of the text's key words.
    """

    occurrences: int
    weight: float


class Termhood:
    """Adds up evidence with round weights. No model is trained on lists of terms."""

    def __init__(self, counts: PhraseCounts, reference: Reference) -> None:
        self.reference, self.lang = reference, counts.lang
        self.scale = max(counts.content_words / USUAL_SIZE, 1)
        grammar = grammar_of(counts.lang)
        self.modifiers_first = grammar.modifiers_first
        self.genitive = next(link for link in grammar.section.noun_links if ":" in link)
        self.function_words = description(counts.lang).linking_words
        self.words = _word_scores(counts, reference)

    def score(self, candidate: Candidate, headword: Headword, is_defined: bool) -> float:
        """`is_defined` says that the text gives it as an acronym's long form, or the reverse."""
        phrase = headword.phrase
        words = content_words(phrase)
        weights = [self._of(word).weight for word in words]
        own = self._as_phrase(candidate, headword) if len(words) > 1 else self._as_word(words[0])
        frequency = math.log(candidate.count / self.scale)
        head = phrase[head_of(phrase, self.modifiers_first)]
        is_prose = not self.function_words.isdisjoint(candidate.example.lower().split())
        return (
            own
            + fmean(weights) / 2
            + min(weights) / 4
            + frequency * (0.75 if len(words) > 1 else 0.5)
            + is_defined
            - (1 - candidate.free / candidate.count) / 2
            - 2 * (head.tag == VERB)
            # "Type", "amount" and "purpose" mostly introduce another noun.
            - 2 * self.reference.share_as_head(head, self.genitive)
            - max(self._oddness(word, is_prose) for word in words)
            - headword.name_likeness
        )

    def _of(self, word: Word) -> WordScore:
        return self.words[word.lemma, word.tag]

    def _as_word(self, word: Word) -> float:
        """Everyday words are seldom terms, even where a text has many of them."""
        rate = self.reference.word(word).total / self.reference.size + PRIOR_RATE
        return -math.log(rate * 1e5) / 2 - (word.tag == ADJECTIVE) / 2

    def _as_phrase(self, candidate: Candidate, headword: Headword) -> float:
        """Unithood: how far the words make one unit."""
        words, reference = content_words(headword.phrase), self.reference
        rarest = min(self._of(word).occurrences for word in words)
        adjectives = (reference.word(word).common for word in words if word.tag == ADJECTIVE)
        return (
            2 * min(candidate.count / (rarest + 2), 1)
            + reference.is_listed(headword.text)
            + reference.is_known_term(words) / 2
            - (len(words) - 2) / 2
            - any(word.tag == LINK for word in headword.phrase) * self.modifiers_first
            - math.log1p(max(adjectives, default=0) / reference.size * 1e4) / 4
            - any(word.tag == ARTICLE for word in headword.phrase) / 2
            - (headword.phrase[0].tag == VERB)
            - self._is_misparsed(headword.phrase)
        )

    def _oddness(self, word: Word, is_prose: bool) -> float:
        """Symbols, stray foreign words and adjectives that take "very" speak against a term."""
        is_unknown = not self.reference.word(word).total
        if is_unknown and is_prose and _TECHNICAL(word.text) and word.text.islower():
            return 0
        if is_unknown and (not word.text.isalpha() or not is_word(word.text.lower(), self.lang)):
            is_plain = word.text.islower() and "-" in word.text
            return (0.5 if is_plain else 1) + (self._of(word).occurrences < LEAST_UNKNOWN)
        if is_acronym(word.text) or len(word.text) < 3:
            return 1
        return 5 * self.reference.share_as_head(word, "advmod") * (word.tag == ADJECTIVE)

    def _is_misparsed(self, phrase: Phrase) -> bool:
        """In "the hips move", a plural before the head shows that the head is a verb.

        Where modifiers follow, a noun seldom does so without a preposition.
        """
        return any(
            not self.modifiers_first or a.text.lower() != self.reference.word(a).lemma
            for a, b in pairwise(phrase)
            if a.tag == b.tag == NOUN
        )


def corpus_count(words: list[Word], reference: Reference) -> int:
    """For more than two content words, this is the count of the rarest pair of neighbours."""
    if len(words) == 1:
        return reference.word(words[0]).total
    return min(
        max(reference.pair(a, b).occurrences, reference.pair(b, a).occurrences)
        for a, b in pairwise(words)
    )


def _word_scores(counts: PhraseCounts, reference: Reference) -> dict[tuple[str, str], WordScore]:
    """Score the text's words, by lemma and tag."""
    seen = Counter[CorpusWord]()
    nouns, known = set(), {}
    for phrase, occurrences in counts.phrases.items():
        for word in content_words(phrase):
            known[word.lemma, word.tag] = reference.word(word)
            seen[reference.word(word)] += occurrences.count
            if word.tag == NOUN and word.text.islower():
                nouns.add(reference.word(word))
    words, size = list(seen), max(counts.content_words, 1)
    own = np.array(list(seen.values()), float)
    general = np.array([word.total for word in words], float)
    # In a few sentences, any word that occurs at all is far commoner than in the corpus.
    expected = (general + 1) * np.where(own > 1, size, max(size, SHORT_SIZE)) / reference.size
    weirdness = np.log((own + PRIOR_COUNT) / (expected + PRIOR_COUNT * max(size / USUAL_SIZE, 1)))
    is_noun = np.array([word in nouns for word in words], bool)
    key = keyness(own, size, general, reference.size) * is_noun
    weights = np.minimum(weirdness, MOST_WEIRDNESS) + _topicality(reference.vectors(words), key)
    scores = dict(zip(words, map(WordScore, seen.values(), weights.tolist()), strict=True))
    return {name: scores[word] for name, word in known.items()}


def _topicality(vectors: np.ndarray, key: np.ndarray) -> np.ndarray:
    """Return the similarity of (n, dim) vectors to their nearest key words, as z-scores."""
    has_vector = vectors.any(axis=1)
    if has_vector.sum() <= NEAREST_KEY_WORDS:
        return np.zeros(len(vectors))
    best = np.argsort(-key * has_vector, kind="stable")[:KEY_WORDS]
    cosines = vectors @ vectors[best].T
    cosines[best, np.arange(len(best))] = 0
    nearness = np.sort(cosines, axis=1)[:, -NEAREST_KEY_WORDS:].mean(axis=1)
    scores = (nearness - nearness[has_vector].mean()) / (nearness[has_vector].std() + 1e-6)
    return scores * has_vector * min(len(vectors) / USUAL_VOCABULARY, 1)
