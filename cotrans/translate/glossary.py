"""A user's own translations, which win over the ranking."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cotrans.formats.concepts import FORBIDDEN, Concept, translations_by_term

if TYPE_CHECKING:
    from cotrans.formats.bilingual.direction import WordCounts

log = logging.getLogger(__name__)


class GlossaryEntry(NamedTuple):
    """A term and one translation, in the letter case saved. `pos` is a UD tag, or "" for any."""

    term: str
    translation: str
    pos: str = ""


class Glossary:
    """One direction's entries, and the target-language terms that must never be offered.

    Of several entries for one term, the first is preferred. Equal and hashable by identity.
    """

    def __init__(self, entries: Iterable[Sequence[str]], forbidden: Iterable[str] = ()) -> None:
        self.entries = list(dict.fromkeys(GlossaryEntry(*entry) for entry in entries))
        self.forbidden = frozenset(forbidden)

    @classmethod
    def from_concepts(cls, concepts: Sequence[Concept], source: str, target: str) -> "Glossary":
        entries = (
            (term.text, translation.text, term.pos or concept.pos)
            for ranked in translations_by_term(concepts, source, target)
            for concept, term, translation in ranked
        )
        terms = [term for concept in concepts for term in concept.terms if term.lang == target]
        forbidden = {term.key: term.text for term in terms if term.status == FORBIDDEN}
        usable = {term.key for term in terms if term.status != FORBIDDEN} if forbidden else ()
        return cls(entries, (text for key, text in forbidden.items() if key not in usable))

    @classmethod
    def read(
        cls, path: str | Path, source: str, target: str, counts: "WordCounts | None" = None
    ) -> "Glossary":
        """Read a table or a TBX file as an import does."""
        from cotrans.formats.glossary import read_glossary

        file = read_glossary(path, source, target, counts=counts)
        for notice in file.table.notices:
            log.info("%s: %s", path, notice)
        if file.skipped:
            message = "%s: left out %d of its rows. The first is %s: %s"
            log.warning(message, path, len(file.skipped), *file.skipped[0])
        return cls.from_concepts([concept for _, concept in file.concepts], source, target)

    def over(self, other: "Glossary") -> "Glossary":
        """Return both glossaries as one, in which this one wins."""
        offered = {entry.translation for entry in self.entries}
        theirs = (entry for entry in other.entries if entry.translation not in self.forbidden)
        return Glossary([*self.entries, *theirs], self.forbidden | (other.forbidden - offered))
