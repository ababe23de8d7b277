"""A store's termbase: its journal, and the glossary files of releases 0.1 and 0.2."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from cotrans.errors import CotransError
from cotrans.formats.concepts import ADMITTED, PREFERRED, Concept, Designation, translations_by_term
from cotrans.formats.text import tidy_line
from cotrans.store import Store
from cotrans.store.cache import SECONDS_BETWEEN_CHECKS
from cotrans.store.pack import GLOSSARIES as FOLDER
from cotrans.terminology.termbase.draft import Draft
from cotrans.terminology.termbase.journal import Commit, Journal, Revision

JOURNAL = f"{FOLDER}/termbase"
_RELEASED = re.compile(r"([a-z]{2,3})-([a-z]{2,3})\.json")
Pairs = dict[str, str]


class TermbaseStorage:
    """Reads and writes a store's revisions. Old glossary files are migrated at the first write."""

    def __init__(self, store: Store, field: str | None = None) -> None:
        self.store, self.files, self.field = store, store.files, field
        self.journal = Journal(store.files, f"{FOLDER}/fields/{field}" if field else JOURNAL)
        self._read: tuple[object, Revision] = None, Revision()
        self._trusted_until = 0.0

    def current(self) -> Revision:
        """Return what is saved now, by any process: the same object while nothing changes."""
        if time.monotonic() >= self._trusted_until:
            # In this order, a migration by another process is seen in one place or both.
            names = self._released_names()
            stamps = [(name, self.files.stamp(f"{FOLDER}/{name}")) for name in names]
            saved = self.journal.read()
            if self._read[0] != (saved, stamps):
                migration = self._migration(saved, names)
                if not migration:
                    saved = self.journal.read()
                self._read = (saved, stamps), saved.after(migration) if migration else saved
            # A request to an object store takes longer than a translation.
            self._trusted_until = time.monotonic() + SECONDS_BETWEEN_CHECKS * self.store.is_remote
        return self._read[1]

    @contextmanager
    def writing(self) -> Iterator[Revision]:
        """Be the only writer, and yield the newest revision for `append` to follow."""
        with self.journal.writing():
            self._trusted_until = 0.0
            try:
                yield self.current()
            finally:
                self._trusted_until = 0.0

    def append(self, commit: Commit) -> None:
        # Older releases would translate without the termbase, and save where nothing looks.
        self.store.raise_format()
        names = self._released_names()
        if migration := self._migration(self.journal.read(), names):
            self.journal.append(migration)
        for name in names:
            kept = f"{FOLDER}/migrated/{commit.change.number}-{name}"
            self.files.write(kept, self.files.read(f"{FOLDER}/{name}") or b"")
            self.files.remove(f"{FOLDER}/{name}")
        if commit.change.number != self.journal.read().number + 1:
            raise CotransError("The termbase changed during the write. Try again.")
        self.journal.append(commit)

    def _released_names(self) -> list[str]:
        names = [] if self.field else self.files.names(FOLDER)
        return [name for name in names if _RELEASED.fullmatch(name)]

    def _migration(self, saved: Revision, names: list[str]) -> Commit | None:
        glossaries = {
            tuple(name.removesuffix(".json").split("-")): self._pairs(name) for name in names
        }
        edits: dict[int, Concept | None] = {}
        if saved.number:
            # An old server was still running, a file was copied in, or a migration was cut short.
            revision = saved
            for (source, target), pairs in glossaries.items():
                draft = Draft(revision, source, target)
                ranked = translations_by_term(revision.concepts.values(), source, target)
                known = {(first[1].text, first[2].text) for first, *_ in ranked}
                for term, text in (pair for pair in pairs.items() if pair not in known):
                    draft.merge_pair(Designation(source, term), Designation(target, text))
                edits |= draft.edits
                revision = revision.after(revision.commit(draft.edits, ""))
        else:
            edits = dict(enumerate(_concepts(glossaries), 1))
        description = f"Migrate {', '.join(names)}"
        return saved.commit(edits, description, is_migration=True) if edits else None

    def _pairs(self, name: str) -> Pairs:
        try:
            saved = json.loads(self.files.read(f"{FOLDER}/{name}") or b"{}").items()
            return {tidy_line(term): tidy_line(translation) for term, translation in saved}
        except (ValueError, AttributeError) as error:
            raise CotransError(
                f"{self.files.uri(f'{FOLDER}/{name}')} is not a JSON object of terms and their "
                f"translations ({error}). Mend it, or move it away to go on without it."
            ) from error


def _concepts(glossaries: dict[tuple[str, ...], Pairs]) -> Iterator[Concept]:
    """Make a concept of each pair, such that both directions translate as they did."""
    for (source, target), pairs in glossaries.items():
        backward = glossaries.get((target, source), {})
        own_entries = {term.casefold() for term in backward}
        for term, translation in pairs.items():
            if is_mutual := backward.get(translation) == term:
                if source > target:
                    continue
                status = PREFERRED
            else:
                # The translation's own entry must still come first in the other direction.
                status = ADMITTED if translation.casefold() in own_entries else PREFERRED
            terms = Designation(source, term), Designation(target, translation, status)
            yield Concept(terms, source_languages=(source, target) if is_mutual else (source,))
