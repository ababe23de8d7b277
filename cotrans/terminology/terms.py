"""The terms of some documents, with their figures and translations."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from cotrans.formats.documents import Document
from cotrans.formats.text import tidy_line
from cotrans.lookup.checks import check_range
from cotrans.lookup.concordance import Line
from cotrans.lookup.marks import mark
from cotrans.lookup.sketch.bilingual import Translate
from cotrans.model.monolingual import MonolingualModel
from cotrans.terminology.acronyms import is_acronym
from cotrans.terminology.candidates import content_words, head_of
from cotrans.terminology.extraction import RankedTerm, in_language, rank_terms
from cotrans.terminology.headwords import written
from cotrans.terminology.keyness import keyness
from cotrans.terminology.phrases import ADJECTIVE, LINK, NOUN, VERB, Phrase, PhraseCounts
from cotrans.terminology.reference import Reference
from cotrans.terminology.termhood import THRESHOLD
from cotrans.translate import Request
from cotrans.translate.grammar import Grammar, grammar_of

USUAL_TERMS, MOST_TERMS = 50, 100_000
LEAST_ALTERNATIVE = 0.02  # as a share of the best translation's score
_POS = {NOUN: "NOUN", ADJECTIVE: "ADJ", VERB: "VERB"}


@dataclass
class Term:
    """A term with its `count` in the documents and its proposed translation.

    For more than two content words, `corpus_count` is that of the rarest pair of neighbours.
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
    score: float = 0.0  # its termhood, which orders the list
    variants: list[str] = field(default_factory=list)  # how else the documents write it
    acronym: str | None = None
    long_form: str | None = None

    def correct(self, translation: str) -> None:
        """Put a person's translation in place of the proposed one, for an export."""
        if (text := tidy_line(translation)) and text != self.translation:
            self.translation, self.origin = text, "user"
            self.confidence, self.accepted = None, False


def extract_terms(
    documents: Iterable[Document],
    corpus: MonolingualModel,
    *,
    top: int | None = None,
    all: bool = False,
    words: bool = True,
) -> list[Term]:
    """Return the best terms, untranslated. The documents are read once, one at a time.

    `top` alone gives that many, `all` those above the threshold, and both whichever are fewer.
    With neither, it is up to 50 above the threshold. `words` includes single words.
    """
    if top is not None:
        check_range("top", top, 1, MOST_TERMS)
    counts = PhraseCounts(in_language(documents, corpus.lang), corpus.lang)
    reference = Reference(corpus)
    chosen = [
        each
        for each in rank_terms(counts, reference)
        if (words or len(each.headword.phrase) > 1)
        and (each.score >= THRESHOLD or (top and not all))
    ]
    limit = top or (None if all else USUAL_TERMS)
    return [_term(each, counts, reference) for each in chosen[:limit]]


def add_translations(terms: list[Term], translate: Translate) -> None:
    """Ask for each term with its part of speech, so that "project boundary" is read as a noun."""
    # To the translator an acronym is a name, so it would make another word the head of a noun.
    requests = [Request(each.term, pos=each.pos if each.term.islower() else None) for each in terms]
    results = list(translate(requests))
    # The text knows better than the corpus what its own acronym stands for.
    doubtful = {
        at: Request(term.long_form)
        for at, (term, result) in enumerate(zip(terms, results, strict=True))
        if term.long_form
        and not any(
            best.origin == "glossary" or is_acronym(best.text) for best in result.candidates[:1]
        )
    }
    for at, result in zip(doubtful, translate(list(doubtful.values())), strict=True):
        results[at] = result
    for term, result in zip(terms, results, strict=True):
        if result.candidates:
            best, *others = result.candidates
            term.translation, term.confidence, term.origin = best.text, best.confidence, best.origin
            term.alternatives = [
                each.text for each in others if each.score >= LEAST_ALTERNATIVE * best.score
            ]


def _term(ranked: RankedTerm, counts: PhraseCounts, reference: Reference) -> Term:
    phrase, seen, grammar = ranked.headword.phrase, ranked.candidate, grammar_of(counts.lang)
    general = reference.count(content_words(phrase))
    own = np.array([seen.running_count], float)
    key = keyness(own, counts.content_words, np.array([general], float), reference.size)
    spellings = sorted(seen.wordings, key=lambda each: -seen.wordings[each])
    variants = {written(each).lower(): written(each) for each in reversed(spellings)}
    variants.pop(ranked.headword.text.lower(), None)
    return Term(
        ranked.headword.text,
        _relation(phrase, grammar),
        seen.running_count,
        general,
        round(float(key[0]), 1),
        _example(seen.example, spellings),
        pos=_POS[phrase[head_of(phrase, grammar.modifiers_first)].tag],
        score=round(ranked.score, 2),
        variants=list(reversed(variants.values())),
        acronym=ranked.acronym,
        long_form=ranked.long_form,
    )


def _relation(phrase: Phrase, grammar: Grammar) -> str | None:
    """Name the head's link with its nearest dependent."""
    if len(phrase) == 1:
        return None
    if phrase[0].tag == VERB:
        return "vobj"
    at = head_of(phrase, grammar.modifiers_first)
    tag = phrase[at - 1 if at else 1].tag
    if tag == LINK:
        return next(link for link in grammar.section.noun_links if ":" in link)
    return "amod" if tag == ADJECTIVE else "compound"


def _example(sentence: str, spellings: list[Phrase]) -> Line:
    """Mark the content words of the term's first occurrence."""
    for phrase in spellings:
        for start, end in mark(sentence, [[written(phrase).lower()]], [""]):
            words = [word.text.lower() for word in content_words(phrase)]
            inside = mark(sentence[start:end], [[word] for word in words], words)
            return Line(sentence, [(start + a, start + b) for a, b in inside], "", "")
    return Line(sentence, [], "", "")
