"""A termbase's records, as ISO 1087 names them: a concept, and the designations that express it."""

from collections.abc import Iterable
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.formats.text import tidy_line

PREFERRED, ADMITTED, FORBIDDEN = STATUSES = "preferred", "admitted", "forbidden"
LONGEST_TERM, LONGEST_NOTE, MOST_TERMS = 250, 5_000, 100


class Designation(NamedTuple):
    """One term of a concept. `pos` is a Universal Dependencies tag, or "" for any."""

    lang: str
    text: str
    status: str = PREFERRED
    pos: str = ""
    note: str = ""
    example: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """What two spellings of one term share. Letter case counts, but for a phrase's first."""
        if not self.text[:1].isupper():
            return self[:2]
        first, gap, rest = self.text.partition(" ")
        is_sentence_case = gap and first[1:].islower() and rest.islower()
        return self.lang, self.text.lower() if is_sentence_case else self.text


class Concept(NamedTuple):
    """One entry of a termbase. `id` and `revision` are 0 until it is saved."""

    terms: tuple[Designation, ...]
    definition: str = ""
    id: int = 0
    revision: int = 0
    """The number of the change that last wrote it."""
    source_languages: tuple[str, ...] = ()
    """The languages that it was entered from. Correcting a translation deletes no term of these."""

    def __str__(self) -> str:
        languages = dict.fromkeys(term.lang for term in self.terms)
        return self.summary(*languages)

    def summary(self, *languages: str) -> str:
        """Return one line, as in "file = archivo; fila (forbidden)"."""
        return " = ".join(
            "; ".join(
                term.text if term.status == PREFERRED else f"{term.text} ({term.status})"
                for term in self.terms_in(lang)
            )
            for lang in languages
        )

    def terms_in(self, lang: str) -> list[Designation]:
        """Return a language's terms: preferred, then admitted, then forbidden."""
        return sorted((term for term in self.terms if term.lang == lang), key=rank)

    def usable_in(self, lang: str) -> list[Designation]:
        return [term for term in self.terms_in(lang) if term.status != FORBIDDEN]

    def find(self, term: Designation) -> Designation | None:
        """Return the concept's own record of a term."""
        key = term.key
        return next((own for own in self.terms if own.key == key), None)

    @property
    def pos(self) -> str:
        return next((term.pos for term in self.terms if term.pos), "")


def rank(term: Designation) -> int:
    return STATUSES.index(term.status)


Equivalence = tuple[Concept, Designation, Designation]
"""A concept, one of its source terms, and one of its usable translations."""


def ranked_translations(
    concepts: Iterable[Concept], term: Designation, target: str
) -> list[Equivalence]:
    """Rank a term's translations: by its own status in each concept, then theirs, then age."""
    return _equivalences(concepts, term.lang, target).get(term.key, [])


def translations_by_term(
    concepts: Iterable[Concept], source: str, target: str
) -> Iterable[list[Equivalence]]:
    """Return the ranked translations of each source term that has any."""
    return _equivalences(concepts, source, target).values()


def _equivalences(
    concepts: Iterable[Concept], source: str, target: str
) -> dict[tuple[str, str], list[Equivalence]]:
    found: dict[tuple[str, str], list[Equivalence]] = {}
    for concept in concepts:
        for term in concept.terms:
            if term.lang == source:
                for other in concept.terms:
                    if other.lang == target and other.status != FORBIDDEN:
                        found.setdefault(term.key, []).append((concept, term, other))
    for ranked in found.values():
        if len(ranked) > 1:
            ranked.sort(key=lambda each: (rank(each[1]), rank(each[2]), each[0].id))
    return found


def checked_term(typed: str) -> str:
    """Return a term without stray spaces, or raise if it cannot be one."""
    if len(typed) > 4 * LONGEST_TERM or len(text := tidy_line(typed)) > LONGEST_TERM:
        raise CotransError(f"Too long: a term has at most {LONGEST_TERM} characters.")
    if not any(map(str.isalnum, text)):
        raise CotransError(f"The term {text!r} has no letter or digit. Give a word or a phrase.")
    return text


def checked_note(typed: str) -> str:
    if len(typed) > LONGEST_NOTE:
        raise CotransError(
            f"Too long: a note, an example or a definition has at most {LONGEST_NOTE:,} characters."
        )
    return tidy_line(typed)
