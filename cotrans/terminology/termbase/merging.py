"""Match, combine, compare and check versions of a concept."""

from collections.abc import Sequence
from functools import partial

from cotrans.errors import CotransError
from cotrans.formats.bilingual.labels import POS_TAGS, universal_pos
from cotrans.formats.concepts import (
    ADMITTED,
    FORBIDDEN,
    MOST_TERMS,
    PREFERRED,
    STATUSES,
    Concept,
    Designation,
    checked_note,
    checked_term,
)
from cotrans.languages import language_code
from cotrans.lookup.checks import choice


def merged(saved: Concept, new: Concept, source: str, target: str) -> Concept:
    """Lay `new` over `saved`. What it leaves blank or does not mention stays, but for one term:
    a new preferred translation corrects the old one, which goes.
    """
    terms = {term.key: term for term in saved.terms}
    is_lone = len(new.terms_in(source)) == 1
    for term in new.terms:
        old = terms.get(term.key, term)
        # A plain pair says nothing of its source term's status.
        status = (
            old.status
            if is_lone and (term.lang, term.status) == (source, PREFERRED)
            else term.status
        )
        details = (ours or theirs for ours, theirs in zip(term[3:], old[3:], strict=True))
        text = old.text if term.lang == source else term.text
        terms[term.key] = Designation(term.lang, text, status, *details)
    for lang in (source, target):
        if not any(terms[term.key].status == PREFERRED for term in new.terms_in(lang)):
            continue
        is_correction = lang == target and not saved.find(new.terms_in(lang)[0])
        for old in saved.terms_in(lang):
            if old.status == PREFERRED and not new.find(old):
                if is_correction and lang not in saved.source_languages:
                    del terms[old.key]
                else:
                    terms[old.key] = old._replace(status=ADMITTED)
    return saved._replace(
        terms=tuple(terms.values()), definition=new.definition or saved.definition
    )


def only_adds(saved: Concept, result: Concept) -> bool:
    """Tell whether all that `saved` says still stands in `result`."""
    for term in saved.terms:
        kept = result.find(term)
        if not kept or any(old and old != new for old, new in zip(term, kept, strict=True)):
            return False
    for lang in {term.lang for term in saved.terms}:
        if (usable := saved.usable_in(lang)) and usable[0].key != result.usable_in(lang)[0].key:
            return False
    return saved.definition in ("", result.definition)


def same_content(first: Concept | None, second: Concept | None) -> bool:
    return (first and first[:2]) == (second and second[:2])


def shares_pos(first: Concept, second: Concept) -> bool:
    return first.pos == second.pos or not (first.pos and second.pos)


def saved_versions(
    concepts: Sequence[Concept], candidates: Sequence[Sequence[Concept]], target: str
) -> list[int]:
    """Return, for each new concept, the id of the candidate that it is a version of, or 0."""
    matches, taken = [], set()
    for new, found in zip(concepts, candidates, strict=True):
        alike = [each for each in found if any(map(each.find, new.terms_in(target)))]
        best = max(alike, key=partial(_likeness, new), default=None)
        matches.append(best.id if best else 0)
        taken |= {each.id for each in alike if new.find(each.terms_in(target)[0])}
    # A saved concept whose translation the file has too is another sense, not an earlier version.
    for place, found in enumerate(candidates):
        if not matches[place]:
            matches[place] = next((each.id for each in found if each.id not in taken), 0)
            taken.add(matches[place])
    return matches


def _likeness(new: Concept, saved: Concept) -> tuple[int, bool, int]:
    identical = len({*saved.terms} & {*new.terms}) - len({*saved.terms} - {*new.terms})
    shared = sum(bool(saved.find(term)) for term in new.terms)
    return shared, saved.definition == new.definition, identical


def compared(
    first: Concept | None, second: Concept | None, languages: Sequence[str] = ()
) -> tuple[str, str]:
    """Describe two versions, each in a line, with the details in which they differ."""

    def details(concept: Concept | None) -> list[str]:
        terms, definition = concept[:2] if concept else ((), "")
        named = [(name, getattr(term, name)) for term in terms for name in term._fields[3:]]
        return [f"{name}: {text}" for name, text in [*named, ("definition", definition)] if text]

    def line(own: Concept | None, other: Concept | None) -> str:
        if own is None:
            return "(removed)"
        different = dict.fromkeys(each for each in details(own) if each not in details(other))
        summary = own.summary(*languages) if languages else str(own)
        return " ".join([summary, *(f"[{each}]" for each in different)])

    return line(first, second), line(second, first)


def checked_designation(term: Designation) -> Designation:
    if term.pos and not universal_pos(term.pos):
        choice("part of speech", term.pos, POS_TAGS)
    return Designation(
        language_code(term.lang),
        checked_term(term.text),
        choice("status", term.status, STATUSES),
        universal_pos(term.pos),
        checked_note(term.note),
        checked_note(term.example),
    )


def checked_concept(concept: Concept) -> Concept:
    if len(concept.terms) > MOST_TERMS:
        raise CotransError(f"An entry has at most {MOST_TERMS} terms.")
    terms: dict[tuple[str, str], Designation] = {}
    for term in map(checked_designation, concept.terms):
        if terms.setdefault(term.key, term) is not term:
            raise CotransError(f"The entry has {term.text!r} twice. Remove one.")
    return concept._replace(
        terms=tuple(terms.values()), definition=checked_note(concept.definition)
    )


def is_usable(term: Designation | None) -> bool:
    return term is not None and term.status != FORBIDDEN
