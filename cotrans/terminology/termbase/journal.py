"""Keep a termbase as numbered files, one for each change, that are never rewritten.

That needs only whole-file writes and a lock, which object stores and Windows have too.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

import orjson

from cotrans.errors import CotransError
from cotrans.formats.concepts import Concept, Designation
from cotrans.store.files import Files

FORMAT = 1
# A snapshot spares readers the changes before it.
CHANGES_PER_SNAPSHOT = 50
_FAULTS = (ValueError, LookupError, TypeError, AttributeError)
Concepts = Mapping[int, Concept]


class Change(NamedTuple):
    """One step of the history, with how many concepts it added, changed and removed."""

    number: int
    time: str
    description: str
    added: int
    changed: int
    removed: int
    last_id: int
    """The highest id that any concept has had so far."""
    undoes: int | None = None
    is_migration: bool = False


class Commit(NamedTuple):
    """A change with its concepts. One that is only in `before` was removed."""

    change: Change
    before: Concepts
    after: Concepts


@dataclass(frozen=True, eq=False)
class Revision:
    """A termbase as it was after one change."""

    concepts: Concepts = field(default_factory=dict)
    history: tuple[Change, ...] = ()

    @property
    def number(self) -> int:
        return len(self.history)

    @property
    def last_id(self) -> int:
        return self.history[-1].last_id if self.history else 0

    @cached_property
    def ids_by_term(self) -> dict[tuple[str, str], list[int]]:
        index: dict[tuple[str, str], list[int]] = {}
        for concept in self.concepts.values():
            for term in concept.terms:
                index.setdefault(term.key, []).append(concept.id)
        return index

    @cached_property
    def undone(self) -> set[int]:
        """The numbers of the changes that are undone now."""
        numbers = set()
        for change in reversed(self.history):
            if change.undoes and change.number not in numbers:
                numbers.add(change.undoes)
        return numbers

    @property
    def last_undoable(self) -> Change | None:
        """The newest change that stands, so that repeated undos go further back."""
        standing = (each for each in reversed(self.history) if each.number not in self.undone)
        return next((each for each in standing if not (each.undoes or each.is_migration)), None)

    def after(self, *commits: Commit) -> "Revision":
        concepts = dict(self.concepts)
        for _, before, after in commits:
            for removed in before.keys() - after.keys():
                concepts.pop(removed, None)
            concepts.update(after)
        return Revision(concepts, (*self.history, *(commit.change for commit in commits)))

    def commit(self, edits: Mapping[int, Concept | None], description: str, **kind: Any) -> Commit:
        """Make the next change from concepts by id, with None for one to remove."""
        number = self.number + 1
        before = {id: self.concepts[id] for id in edits if id in self.concepts}
        after = {id: new._replace(id=id, revision=number) for id, new in edits.items() if new}
        changed = len(before.keys() & after.keys())
        counts = len(after) - changed, changed, len(before) - changed
        now = datetime.now(UTC).isoformat(timespec="seconds")
        change = Change(number, now, description, *counts, max([self.last_id, *edits]), **kind)
        return Commit(change, before, after)


class Journal:
    """The changes in one folder. Threads may share one, and processes may share the folder."""

    def __init__(self, files: Files, folder: str) -> None:
        self.files, self.folder = files, folder
        self._snapshot = f"{folder}/snapshot.json"
        self._known: tuple[Revision, object] | None = None

    def read(self) -> Revision:
        """Return the newest revision: the same object while nothing changes."""
        known = self._known
        # The folder may have been restored from a backup.
        if known and known[1] == self.files.stamp(self._name(known[0].number)):
            revision = self._caught_up(known[0])
            if revision is known[0] and revision.number:
                return revision
        else:
            revision = self._opened()
        self._known = revision, self.files.stamp(self._name(revision.number))
        return revision

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self.files.lock(self.folder.partition("/")[0]):
            yield

    def append(self, commit: Commit) -> Revision:
        """Save a change that was made from `read`, inside `writing`."""
        change, before, after = commit
        record: dict[str, Any] = {
            "change": change._asdict(),
            "before": _rows(before),
            "after": _rows(after),
        }
        revision = self.read().after(commit)
        self.files.write(name := self._name(change.number), _encoded(record))
        self._known = revision, self.files.stamp(name)
        if change.number % CHANGES_PER_SNAPSHOT == 0:
            history = [each._asdict() for each in revision.history]
            # The change is saved. On Windows this fails while a reader has the old snapshot open.
            with suppress(OSError):
                record = {"history": history, "concepts": _rows(revision.concepts)}
                self.files.write(self._snapshot, _encoded(record))
        return revision

    def commit_of(self, number: int) -> Commit | None:
        if (content := self.files.read(name := self._name(number))) is None:
            return None
        try:
            record = self._decoded(name, content)
            change = Change(**record["change"])
            if change.number == number:
                return Commit(change, _concepts(record["before"]), _concepts(record["after"]))
        except _FAULTS as error:
            raise self.damaged(number, "damaged") from error
        raise self.damaged(number, "another change's file")

    def damaged(self, number: int, state: str) -> CotransError:
        return CotransError(
            f"The termbase's {self.files.uri(self._name(number))} is {state}. Restore it from a "
            "backup. If there is none, move it away, with all later changes and snapshot.json."
        )

    def _name(self, number: int) -> str:
        return f"{self.folder}/changes/{number:07}.json"

    def _opened(self) -> Revision:
        names = [name.removesuffix(".json") for name in self.files.names(f"{self.folder}/changes")]
        newest = max((int(name) for name in names if name.isdecimal()), default=0)
        start = Revision()
        # A snapshot only repeats the changes, so one that is cut or left over is passed by.
        with suppress(*_FAULTS):
            record = self._decoded(self._snapshot, self.files.read(self._snapshot) or b"")
            history = tuple(Change(**change) for change in record["history"])
            last = self.commit_of(len(history))
            if last is None and not newest:
                raise self.damaged(len(history), "missing")
            if last and last.change == history[-1]:
                start = Revision(_concepts(record["concepts"]), history)
        revision = self._caught_up(start)
        if revision.number < newest:
            raise self.damaged(revision.number + 1, "missing")
        return revision

    def _caught_up(self, revision: Revision) -> Revision:
        commits: list[Commit] = []
        while commit := self.commit_of(revision.number + len(commits) + 1):
            commits.append(commit)
        return revision.after(*commits) if commits else revision

    def _decoded(self, name: str, content: bytes) -> dict[str, Any]:
        record = orjson.loads(content)
        if record["format"] > FORMAT:
            raise CotransError(f"A newer cotrans wrote {self.files.uri(name)}. Upgrade to read it.")
        return record


def plain_concept(concept: Concept) -> dict[str, Any]:
    """Return a concept as JSON's types."""
    return concept._asdict() | {"terms": [term._asdict() for term in concept.terms]}


def _rows(concepts: Concepts) -> list[list[Any]]:
    """Return concepts as lists in the order of their fields, which load faster than objects."""
    return [[list(map(tuple, concept.terms)), *concept[1:]] for concept in concepts.values()]


def _concepts(rows: list[list[Any]]) -> Concepts:
    return {
        id: Concept(tuple(map(Designation._make, terms)), definition, id, revision, tuple(sources))
        for terms, definition, id, revision, sources in rows
    }


def _encoded(record: dict[str, Any]) -> bytes:
    return orjson.dumps({"format": FORMAT} | record, option=orjson.OPT_APPEND_NEWLINE)
