"""The terms that users approve, kept in a store as concepts. No build touches them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cotrans.errors import CotransError
from cotrans.formats.concepts import Concept, Designation, translations_by_term
from cotrans.formats.text import tidy_line, without_accents
from cotrans.terminology.termbase.draft import ConflictError, Draft, ReportLine
from cotrans.terminology.termbase.journal import Change, Commit, Revision
from cotrans.terminology.termbase.merging import compared
from cotrans.terminology.termbase.storage import TermbaseStorage
from cotrans.terminology.termbase.undo import reversal

if TYPE_CHECKING:
    from cotrans.formats.bilingual.direction import WordCounts
    from cotrans.formats.glossary import GlossaryFile
    from cotrans.formats.lines import UserFile
    from cotrans.translate import Glossary

__all__ = ["Change", "Concept", "ConflictError", "Designation", "EditReport", "Entry", "Termbase"]

MOST_CONCEPTS = 200_000


class Entry(NamedTuple):
    """A source term and its preferred translation."""

    term: str
    translation: str


@dataclass
class EditReport:
    """`change` is the number to undo, or None if nothing was written."""

    lines: list[ReportLine]
    change: int | None
    revision: int
    notices: list[str] = field(default_factory=list)

    def counts(self) -> Counter[str]:
        return Counter(line.action for line in self.lines)


class Termbase:
    """A store's termbase, seen in one direction. Each write is one change, whole or not at all.

    A write that is given the `revision` that it rests on replaces nothing saved after that.
    """

    def __init__(
        self,
        storage: TermbaseStorage,
        source: str,
        target: str,
        counts: "Callable[[], WordCounts | None]" = lambda: None,
    ) -> None:
        """`counts` opens the corpora that tell which column of a file is in which language."""
        if source == target:
            raise CotransError(f"Both languages are {source}. Give two different ones.")
        self.storage, self.source, self.target, self._counts = storage, source, target, counts
        # Each is worked out once for a revision.
        self._concepts = lru_cache(1)(self._sorted_concepts)
        self._entries = lru_cache(1)(self._first_translations)
        self._glossary = lru_cache(1)(self._as_glossary)
        self._texts = lru_cache(1)(self._searchable)

    def revision(self) -> int:
        """Return the number of the last change."""
        return self.storage.current().number

    def entries(self) -> tuple[Entry, ...]:
        """List each source term with its preferred translation."""
        return self._entries(self.storage.current())

    def concepts(self, containing: str = "", at: Revision | None = None) -> tuple[Concept, ...]:
        """List the concepts that have both languages. The filter ignores case and accents."""
        revision = at or self.storage.current()
        if not (sought := without_accents(tidy_line(containing))):
            return self._concepts(revision)
        both = zip(self._concepts(revision), self._texts(revision), strict=True)
        return tuple(concept for concept, text in both if sought in text)

    def glossary(self) -> "Glossary | None":
        """Return what the translator needs: the same object while nothing changes."""
        return self._glossary(self.storage.current())

    def history(self) -> list[Change]:
        """List the changes in every direction, the newest first."""
        return list(reversed(self.storage.current().history))

    def save(
        self, entries: Iterable[tuple[str, str]], *, revision: int | None = None, **details: str
    ) -> list[Entry]:
        """Save pairs, and return them as they were saved. Details: status, pos, note, example."""
        pairs, saved = list(entries), []

        def save_all(draft: Draft) -> None:
            for term, translation in pairs:
                pair = draft.save(term, translation, **details)
                saved.append(Entry(*(each.text for each in pair.terms)))

        self.edit(save_all, revision=revision)
        return saved

    def remove(self, term: str, *, revision: int | None = None) -> bool:
        """Drop a source term, and tell whether the termbase had it."""
        return bool(self.edit(lambda draft: draft.remove(term), revision=revision).change)

    def put(self, concept: Concept, *, homonym: bool = False) -> EditReport:
        """Add a concept, or save an edited one. Its own `revision` shows a stale read."""
        return self.edit(lambda draft: draft.put(concept, homonym=homonym))

    def delete(self, concepts: Iterable[Concept]) -> EditReport:
        """Remove concepts, unless one was changed since it was read."""
        return self.edit(lambda draft: draft.delete(concepts))

    def read_file(
        self, path: "str | Path | UserFile", columns: tuple[Any, ...] | None = None
    ) -> "GlossaryFile":
        """Read a table or a TBX file in this direction, and save nothing."""
        from cotrans.formats.bilingual.tables import ColumnChoice
        from cotrans.formats.glossary import read_glossary

        choice = ColumnChoice(str(columns[0]), str(columns[1]), *columns[2:]) if columns else None
        return read_glossary(path, self.source, self.target, choice=choice, counts=self._counts())

    def import_file(
        self,
        path: "str | Path | UserFile",
        *,
        columns: tuple[Any, ...] | None = None,
        overwrite: bool = False,
        **options: Any,
    ) -> EditReport:
        """Save a file's entries as one change. The other options are those of `edit`."""
        return self.edit(imported=self.read_file(path, columns), overwrite=overwrite, **options)

    def edit(
        self,
        work: Callable[[Draft], object] | None = None,
        *,
        imported: "GlossaryFile | None" = None,
        overwrite: bool = False,
        revision: int | None = None,
        dry_run: bool = False,
    ) -> EditReport:
        """Let `work` edit a draft, merge a file's concepts into it, and save it as one change."""
        lines: list[ReportLine] = []

        def commit_on(base: Revision) -> Commit | None:
            draft = Draft(base, self.source, self.target, revision)
            if work:
                work(draft)
            if imported:
                draft.merge(imported.concepts, overwrite=overwrite)
                draft.lines += [ReportLine("skipped", "", *each) for each in imported.skipped]
                order = {row.place: at for at, row in enumerate(imported.table.rows)}
                draft.lines.sort(key=lambda line: order.get(line.place, -1))
            lines.extend(draft.lines)
            description = _description(lines, imported.table.name if imported else "")
            return base.commit(draft.edits, description) if draft.edits else None

        notices = imported.table.notices if imported else []
        return EditReport(lines, *self._write(commit_on, dry_run), notices)

    def undo(self, change: int | None = None, *, dry_run: bool = False) -> EditReport:
        """Take back a change, by default the last that stands. Undoing an undo redoes."""
        lines: list[ReportLine] = []
        notices: list[str] = []

        def commit_on(base: Revision) -> Commit:
            commit = reversal(self.storage.journal, base, change)
            notices.append(commit.change.description)
            for id in sorted(commit.before.keys() | commit.after.keys()):
                old, new = commit.before.get(id), commit.after.get(id)
                if old and new:
                    now, before = compared(new, old)
                    lines.append(ReportLine("changed", now, detail=f"was: {before}"))
                else:
                    lines.append(ReportLine("added" if new else "removed", str(new or old)))
            return commit

        return EditReport(lines, *self._write(commit_on, dry_run), notices)

    def _write(
        self, commit_on: Callable[[Revision], Commit | None], dry_run: bool
    ) -> tuple[int | None, int]:
        """Return the change's number, if one was saved, and the termbase's revision."""
        if dry_run:
            commit_on(base := self.storage.current())
            return None, base.number
        with self.storage.writing() as base:
            if not (commit := commit_on(base)):
                return None, base.number
            growth = commit.change.added - commit.change.removed
            if growth > 0 and len(base.concepts) + growth > MOST_CONCEPTS:
                raise CotransError(f"A termbase holds at most {MOST_CONCEPTS:,} entries.")
            self.storage.append(commit)
            return commit.change.number, commit.change.number

    def _sorted_concepts(self, revision: Revision) -> tuple[Concept, ...]:
        wanted = {self.source, self.target}
        found = (c for c in revision.concepts.values() if wanted <= {t.lang for t in c.terms})
        return tuple(
            sorted(found, key=lambda c: (c.terms_in(self.source)[0].text.casefold(), c.id))
        )

    def _first_translations(self, revision: Revision) -> tuple[Entry, ...]:
        terms = translations_by_term(self._concepts(revision), self.source, self.target)
        entries = (Entry(ranked[0][1].text, ranked[0][2].text) for ranked in terms)
        return tuple(sorted(entries, key=lambda entry: (entry.term.casefold(), entry.term)))

    def _as_glossary(self, revision: Revision) -> "Glossary | None":
        from cotrans.translate import Glossary

        glossary = Glossary.from_concepts([*revision.concepts.values()], self.source, self.target)
        return glossary if glossary.entries or glossary.forbidden else None

    def _searchable(self, revision: Revision) -> list[str]:
        return [
            without_accents("\n".join(f"{term.text}\n{term.note}" for term in concept.terms))
            for concept in self._concepts(revision)
        ]


def _description(lines: list[ReportLine], file: str) -> str:
    if file:
        return f"Import {tidy_line(Path(file).name)[:100]}"
    verbs = {"added": "Add", "changed": "Change", "removed": "Remove"}
    done = [line for line in lines if line.action in verbs]
    actions = {line.action for line in done}
    verb = verbs[done[0].action] if len(actions) == 1 else "Edit"
    return f"{verb} {done[0].entry[:200]}" if len(done) == 1 else f"{verb} {len(done):,} entries"
