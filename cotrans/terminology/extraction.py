"""Find and rank the terms of some documents, against the general corpus."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from cotrans.corpus.language_check import language_of
from cotrans.errors import CotransError
from cotrans.formats.documents import Document
from cotrans.formats.documents.spelling import WORD
from cotrans.languages import language_name
from cotrans.terminology.candidates import Candidate, find_candidates
from cotrans.terminology.headwords import Headword, Headwords, written
from cotrans.terminology.phrases import PhraseCounts
from cotrans.terminology.reference import Reference
from cotrans.terminology.termhood import NamedCandidate, termhood

log = logging.getLogger(__name__)

LANGUAGE_SAMPLE = 100_000


class RankedTerm(NamedTuple):
    score: float
    headword: Headword
    candidate: Candidate
    acronym: str | None
    long_form: str | None


def in_language(documents: Iterable[Document], lang: str) -> Iterator[Document]:
    """Leave out, and log, the documents in another language. It is an error if all are."""
    refusals, is_any_kept = [], False
    for document in documents:
        words = WORD.findall("\n".join(document.paragraphs)[:LANGUAGE_SAMPLE].lower())
        if (found := words and language_of(words, lang)) and found != lang:
            reason = f"{document.name} reads as {language_name(found)}, not {language_name(lang)}."
            refusals.append((reason, found))
        else:
            is_any_kept = True
            yield document
    if refusals and not is_any_kept:
        raise CotransError("{} Choose its language (--from {}).".format(*refusals[0]))
    for reason, _ in refusals:
        log.warning("Skipped: %s", reason)


def rank_terms(counts: PhraseCounts, reference: Reference) -> list[RankedTerm]:
    """Return every candidate that is no name, the best first."""
    named, long_forms = named_candidates(counts, reference)
    acronyms = {long_form: acronym for acronym, long_form in long_forms.items()}
    scores = termhood(named, counts, reference)
    ranked: dict[str, RankedTerm] = {}
    for at in np.argsort(-scores, kind="stable").tolist():
        candidate, headword, _ = named[at]
        ties = acronyms.get(headword.text), long_forms.get(headword.text)
        ranked.setdefault(headword.text, RankedTerm(float(scores[at]), headword, candidate, *ties))
    return list(ranked.values())


def named_candidates(
    counts: PhraseCounts, reference: Reference
) -> tuple[list[NamedCandidate], dict[str, str]]:
    """Return the candidates with their headwords, and each defined acronym's long form."""
    headwords, candidates = Headwords(reference, counts.lang), find_candidates(counts, reference)
    named = [(each, headword) for each in candidates.values() if (headword := headwords.of(each))]
    long_forms = _long_forms(counts.acronyms, named)
    listed = {headword.text for _, headword in named}
    defined = {text for pair in long_forms.items() if pair[1] in listed for text in pair}
    return [NamedCandidate(*each, each[1].text in defined) for each in named], long_forms


def _long_forms(
    definitions: Counter[tuple[str, str]], named: list[tuple[Candidate, Headword]]
) -> dict[str, str]:
    """Return each acronym's commonest long form, as its headword if it is a candidate."""
    wanted = {_letters(long_form) for _, long_form in definitions}
    headwords = {
        letters: headword.text
        for candidate, headword in (named if wanted else ())
        for wording in candidate.wordings
        if (letters := _letters(written(wording))) in wanted
    }
    return {
        acronym: headwords.get(_letters(long_form), long_form)
        for (acronym, long_form), _ in reversed(definitions.most_common())
    }


def _letters(text: str) -> str:
    return text.lower().replace("-", "").replace(" ", "")
