"""A user's own translations, which win over the ranking."""

import logging
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cotrans.errors import CotransError

log = logging.getLogger(__name__)
# An export puts this apostrophe before what a spreadsheet would take for a formula.
_GUARD = re.compile(r"^'(?=[=+\-@#])")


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
    def read(cls, path: str | Path, source: str, target: str) -> "Glossary":
        from cotrans.formats.tabular import Column, read_table
        from cotrans.languages import language_names

        ours, theirs = map(language_names, (source, target))
        columns = [
            Column("source", (*ours, "expression", "term", "source term", "phrase", "word")),
            Column("target", (*theirs, "translation", "target term", "equivalent")),
        ]
        rows = read_table(path, columns, header_optional=True, gaps=True)
        entries = [(_GUARD.sub("", row["source"]), _GUARD.sub("", row["target"])) for row in rows]
        glossary = cls(filter(all, entries))
        if not glossary.entries:
            raise CotransError(f"{path} has no entries. Give a term and its translation a line.")
        if gaps := sum(not all(entry) for entry in entries):
            log.warning("%s: left out %d of its rows, with no term or no translation.", path, gaps)
        return glossary
