"""Find and rank the terms of some documents, against the general corpus."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cotrans.corpus.language_check import language_of
from cotrans.errors import CotransError
from cotrans.formats.documents import Document
from cotrans.formats.documents.spelling import WORD
from cotrans.languages import language_name
from cotrans.terminology.candidates import Candidate, find_candidates
from cotrans.terminology.headwords import Headword, Headwords, written
from cotrans.terminology.phrases import PhraseCounts
from cotrans.terminology.reference import Reference
from cotrans.terminology.termhood import Termhood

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
    candidates = list(find_candidates(counts, reference).values())
    headwords, termhood = Headwords(reference, counts.lang), Termhood(counts, reference)
    named = [(each, headword) for each in candidates if (headword := headwords.of(each))]
    long_forms = _long_forms(counts.acronyms, named)
    acronyms = {long_form: acronym for acronym, long_form in long_forms.items()}
    listed = {headword.text for _, headword in named}
    ranked: dict[str, RankedTerm] = {}
    for candidate, headword in named:
        text = headword.text
        is_defined = text in acronyms or long_forms.get(text) in listed
        score = termhood.score(candidate, headword, is_defined)
        if text not in ranked or score > ranked[text].score:
            ties = acronyms.get(text), long_forms.get(text)
            ranked[text] = RankedTerm(score, headword, candidate, *ties)
    return sorted(ranked.values(), key=lambda term: -term.score)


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
