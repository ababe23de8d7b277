"""The glossary that users keep in a store: the translations that they accepted or corrected."""

import json
import time
from collections.abc import Iterable
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.formats.text import tidy_line
from cotrans.store import Store
from cotrans.store.cache import SECONDS_BETWEEN_CHECKS

FOLDER = "glossaries"
LONGEST_TERM, MOST_ENTRIES = 250, 50_000


class Entry(NamedTuple):
    term: str
    translation: str


class Edits:
    """One direction's entries, one for a term in any letter case. No build touches them."""

    def __init__(self, store: Store, source: str, target: str) -> None:
        self.store, self.source, self.target = store, source, target
        self.name = f"{FOLDER}/{source}-{target}.json"
        self._read: tuple[bytes | None, tuple[Entry, ...]] = None, ()
        self._trusted_until = 0.0

    def entries(self) -> tuple[Entry, ...]:
        """Return what is saved now, by any process: the same tuple while nothing changes."""
        return self._read[1] if time.monotonic() < self._trusted_until else self._reread()

    def revision(self) -> int:
        """Return a number that changes with the entries."""
        self.entries()
        return hash(self._read[0])

    def save(self, entries: Iterable[tuple[str, str]]) -> list[Entry]:
        """Add or replace entries, all or none, and return them as they were saved."""
        new = [Entry(_tidy("term", term), _tidy("translation", text)) for term, text in entries]
        with self.store.files.lock(FOLDER):
            self._write(
                {entry.term.casefold(): entry for entry in (*self._reread(), *new)}.values()
            )
        return new

    def remove(self, term: str) -> bool:
        """Drop a term's entry, and tell whether it had one."""
        key = tidy_line(term).casefold()
        with self.store.files.lock(FOLDER):
            before = self._reread()
            kept = [entry for entry in before if entry.term.casefold() != key]
            if len(kept) < len(before):
                self._write(kept)
        return len(kept) < len(before)

    def _reread(self) -> tuple[Entry, ...]:
        content, entries = self._read
        if (current := self.store.files.read(self.name)) != content:
            self._read = current, (entries := self._parse(current or b"{}"))
        # A request to an object store takes longer than a translation.
        self._trusted_until = time.monotonic() + SECONDS_BETWEEN_CHECKS * self.store.is_remote
        return entries

    def _write(self, entries: Iterable[Entry]) -> None:
        saved = dict(sorted(entries, key=lambda entry: entry.term.casefold()))
        if len(saved) > MOST_ENTRIES:
            raise CotransError(f"A glossary holds at most {MOST_ENTRIES:,} entries. Remove some.")
        self.store.files.write(self.name, json.dumps(saved, ensure_ascii=False, indent=1).encode())
        self._trusted_until = 0.0

    def _parse(self, content: bytes) -> tuple[Entry, ...]:
        try:
            saved = json.loads(content).items()
            return tuple(Entry(term, tidy_line(translation)) for term, translation in saved)
        except (ValueError, AttributeError) as error:
            raise CotransError(
                f"{self.store.files.uri(self.name)} is not a JSON object of terms and their "
                f"translations ({error}). Mend it, or move it away to start an empty glossary."
            ) from error


def _tidy(what: str, typed: str) -> str:
    if len(typed) > LONGEST_TERM:
        raise CotransError(f"Too long: a {what} has at most {LONGEST_TERM} characters.")
    if not any(map(str.isalnum, text := tidy_line(typed))):
        raise CotransError(f"The {what} {text!r} has no letter or digit. Give a word or a phrase.")
    return text
