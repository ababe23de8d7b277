"""A document's terms and collocations, ranked by keyness against the corpus, and translated."""

from dataclasses import dataclass, field

import numpy as np

from cotrans.formats.text import tidy_line
from cotrans.lookup.checks import check_range
from cotrans.lookup.concordance import Line
from cotrans.lookup.corpus.from_model import ModelCorpus
from cotrans.lookup.marks import mark
from cotrans.lookup.sketch.bilingual import Translate
from cotrans.lookup.sketch.citing import cited
from cotrans.model.arrays import MISSING
from cotrans.terminology.candidates import Key, LemmaPair, TermCandidate, count_candidates
from cotrans.terminology.keyness import keyness
from cotrans.translate import Request
from cotrans.translate.grammar import grammar_of

MOST_TERMS = 5_000
# p < 0.01 for one degree of freedom.
LEAST_KEYNESS = 6.63
# What a pair that the document has once needs in the corpus, to be a collocation and no accident.
LEAST_COUNT, LEAST_LOGDICE = 2, 6.0
USUALLY_PLURAL = 0.75
LEAST_ALTERNATIVE = 0.02  # as a share of the best translation's score


@dataclass
class Term:
    """A key term with its `count` in the document and its proposed translation.

    For a phrase of three words, `corpus_count` is that of its rarer pair.
    """

    term: str
    relation: str | None
    count: int
    corpus_count: int
    keyness: float
    example: Line
    translation: str | None = None
    confidence: float | None = None
    origin: str | None = None
    accepted: bool = False  # the termbase has this very pair
    alternatives: list[str] = field(default_factory=list)
    pos: str = ""  # its head's part of speech
    revision: int = 0  # if it has, the termbase's revision, for a correction to rest on

    def correct(self, translation: str) -> None:
        """Put a person's translation in place of the proposed one, for an export."""
        if (text := tidy_line(translation)) and text != self.translation:
            self.translation, self.origin, self.confidence, self.accepted = (
                text,
                "user",
                None,
                False,
            )


def key_terms(
    document: str, corpus: ModelCorpus, translate: Translate, *, top: int = 50, words: bool = True
) -> list[Term]:
    """Return a document's `top` terms by keyness, translated. `words` includes single nouns."""
    check_range("top", top, 1, MOST_TERMS)
    seen, size = count_candidates(document, corpus.lang)
    counts = {key: found.wordings.total() for key, found in seen.items()}
    keys = [key for key in seen if (words or key[0].relation) and _may_be_term(corpus, key, counts)]
    keys = _without_nested(keys, counts)
    reference = [min(_corpus_count(corpus, pair) for pair in key) for key in keys]
    own = np.array([counts[key] for key in keys], float)
    scores = keyness(own, size, np.array(reference, float), corpus.model.size * 1e6)
    terms: dict[str, tuple[Key, Term]] = {}
    for at in _chosen(keys, scores, top):
        key, found = keys[at], seen[keys[at]]
        figures = counts[key], reference[at], round(float(scores[at]), 1)
        text = _citation(corpus, key[0], found)
        term = Term(
            text, key[0].relation or None, *figures, _example(key, found), pos=key[0].head_pos
        )
        terms.setdefault(text, (key, term))
    _add_translations(list(terms.values()), translate)
    return [term for _, term in terms.values()]


def _chosen(keys: list[Key], scores: np.ndarray, top: int) -> list[int]:
    """Return the places of the best keys. Single nouns, being commoner, get at most a third."""
    order = [
        at for at in np.argsort(-scores, kind="stable").tolist() if scores[at] >= LEAST_KEYNESS
    ]
    nouns = [at for at in order if not keys[at][0].relation]
    phrases = len(order) - len(nouns)
    left_out = set(nouns[max(top // 3, top - phrases) :])
    return [at for at in order if at not in left_out][:top]


def _row(corpus: ModelCorpus, pair: LemmaPair) -> int:
    words = corpus.number(*pair[:2]), corpus.number(*pair[3:])
    return corpus.model.pairs.find(*words, pair.relation)


def _corpus_count(corpus: ModelCorpus, pair: LemmaPair) -> int:
    if pair.relation:
        pairs, words = corpus.model.pairs, (corpus.number(*pair[:2]), corpus.number(*pair[3:]))
        return pairs.count(_row(corpus, pair)) or pairs.pruned_counts(*words).get(pair.relation, 0)
    word = corpus.number(*pair[:2])
    return 0 if word == MISSING else int(corpus.model.vocabulary.counts[word])


def _may_be_term(corpus: ModelCorpus, key: Key, counts: dict[Key, int]) -> bool:
    """Accept a repeated candidate, a single noun, a compound, or a collocation of the corpus."""
    if counts[key] > 1 or not key[0].relation:
        return True
    if len(key) > 1:
        return False
    pairs, row = corpus.model.pairs, _row(corpus, key[0])
    is_known = pairs.count(row) >= LEAST_COUNT and pairs.logdice[row] >= LEAST_LOGDICE
    return bool(is_known) or key[0].relation == "compound"


def _without_nested(keys: list[Key], counts: dict[Key, int]) -> list[Key]:
    """Drop a word or a pair that the document has only inside one longer noun phrase."""
    nested = set()
    for key in (key for key in keys if key[0].is_nominal):
        parts = [(pair,) for pair in key] if len(key) > 1 else []
        parts += [(LemmaPair(*word),) for pair in key for word in (pair[:2], pair[3:])]
        nested |= {part for part in parts if counts.get(part) == counts[key]}
    return [key for key in keys if key not in nested]


def _citation(corpus: ModelCorpus, pair: LemmaPair, seen: TermCandidate) -> str:
    """Return a term's citation form: a bare verb, or the singular unless the plural is usual."""
    wordings = [wording for wording, _ in seen.wordings.most_common()]
    text, head = wordings[0]
    if pair.head_pos != "NOUN":
        return cited(corpus, text, pair.relation, pair.head, pair.head_pos, head)
    if head == pair.head or _is_usually_plural(corpus, pair):
        return text
    if singular := [text for text, head in wordings if head == pair.head]:
        return singular[0]
    if grammar_of(corpus.lang).agreement and pair.relation:
        return text
    return " ".join(pair.head if word == head else word for word in text.split(" "))


def _is_usually_plural(corpus: ModelCorpus, pair: LemmaPair) -> bool:
    model, row, word = corpus.model, _row(corpus, pair), corpus.number(*pair[:2])
    if model.pairs.count(row) >= 5:
        return model.examples.morphosyntax(row, MISSING).under_plural >= USUALLY_PLURAL
    forms = [] if word == MISSING else model.forms.of(word)
    bare = sum(form.occurrences for form in forms if form.text == pair.head)
    return bare < 0.1 * sum(form.occurrences for form in forms)


def _example(key: Key, seen: TermCandidate) -> Line:
    lemmas = [key[0].head, *(pair.dependent for pair in key if pair.relation)]
    return Line(seen.text, mark(seen.text, [[form] for form in seen.forms], lemmas), "", "")


def _request(key: Key, term: Term) -> Request:
    """Return the request that translates a term, with its first sentence as the context."""
    # A relation that is named is wanted of every link, so a longer phrase names none.
    relation = term.relation if len(key) == 1 else None
    pos = None if relation else key[0].head_pos
    return Request(term.term, relation, term.example.text[:1_000], pos)


def _add_translations(terms: list[tuple[Key, Term]], translate: Translate) -> None:
    results = translate([_request(key, term) for key, term in terms])
    for (_, term), result in zip(terms, results, strict=True):
        if result.candidates:
            best, *others = result.candidates
            term.translation, term.confidence, term.origin = best.text, best.confidence, best.origin
            term.alternatives = [
                each.text for each in others if each.score >= LEAST_ALTERNATIVE * best.score
            ]
