"""Make the change that takes back an earlier one."""

from cotrans.errors import CotransError
from cotrans.formats.concepts import Concept
from cotrans.terminology.termbase.draft import ConflictError
from cotrans.terminology.termbase.journal import Change, Commit, Journal, Revision
from cotrans.terminology.termbase.merging import compared, same_content, shares_pos


def reversal(journal: Journal, revision: Revision, number: int | None) -> Commit:
    """Return the change that undoes another, unless a later one would be lost with it."""
    if number is None:
        if not (last := revision.last_undoable):
            raise CotransError("There is no change to undo.")
        number = last.number
    if not 1 <= number <= revision.number:
        raise CotransError(f"There is no change {number}. See: cotrans glossary --history")
    if revision.history[number - 1].is_migration:
        raise CotransError(f"Change {number} migrated the old glossary, and cannot be undone.")
    if number in revision.undone:
        raise CotransError(f"Change {number} is undone already.")
    if not (commit := journal.commit_of(number)):
        raise journal.damaged(number, "missing")
    change, before, after = commit
    edits = {id: before.get(id) for id in sorted(before.keys() | after.keys())}
    cause = f"A later change rests on change {number}. Undo that one first."
    for id, restored in edits.items():
        saved = revision.concepts.get(id)
        newer = restored and _newer_entry(revision, change, restored, saved)
        if newer or not same_content(saved, after.get(id)):
            raise ConflictError(
                "changed", cause, *compared(newer or saved, restored), revision.number
            )
    verb = "Redo" if change.description.startswith("Undo") else "Undo"
    subject = change.description.partition(": ")[2] if change.undoes else change.description
    return revision.commit(edits, f"{verb}: {subject}", undoes=number)


def _newer_entry(
    revision: Revision, change: Change, restored: Concept, current: Concept | None
) -> Concept | None:
    """Return an entry that was made since for a term that would come back, and be outranked."""
    for term in restored.terms:
        if term.lang in restored.source_languages and not (current and current.find(term)):
            for id in revision.ids_by_term.get(term.key, ()):
                if id > change.last_id and shares_pos(revision.concepts[id], restored):
                    return revision.concepts[id]
    return None
