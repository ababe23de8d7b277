"""Edits to a termbase that are saved together, as one change."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cotrans.errors import CotransError
from cotrans.formats.concepts import (
    ADMITTED,
    PREFERRED,
    Concept,
    Designation,
    ranked_translations,
)
from cotrans.formats.text import tidy_line
from cotrans.terminology.termbase.journal import Revision
from cotrans.terminology.termbase.merging import (
    checked_concept,
    compared,
    is_usable,
    merged,
    only_adds,
    same_content,
    saved_versions,
    shares_pos,
)

_CAUSES = {
    "changed": "The entry was changed since you read it.",
    "removed": "The entry was removed since you read it.",
    "exists": "The termbase has this term already.",
}


class ConflictError(CotransError):
    """A write would replace something that its author has not seen. Nothing was written.

    `kind` is "changed", "removed" or "exists". `revision` is the termbase's, to try again with.
    """

    def __init__(self, kind: str, cause: str, saved: str, yours: str, revision: int) -> None:
        super().__init__(f"{cause}\n  saved: {saved}\n  yours: {yours}")
        self.kind, self.cause = kind, cause
        self.saved, self.yours, self.revision = saved, yours, revision


@dataclass
class ReportLine:
    """`action` is added, changed, removed, unchanged, conflict or skipped."""

    action: str
    entry: str = ""
    place: str = ""
    detail: str = ""


class Draft:
    """Edits in one direction. With `seen`, none may replace what changed after that revision."""

    def __init__(self, base: Revision, source: str, target: str, seen: int | None = None) -> None:
        self.base, self.source, self.target, self.seen = base, source, target, seen
        self.edits: dict[int, Concept | None] = {}
        self.lines: list[ReportLine] = []
        self._new_ids: dict[tuple[str, str], set[int]] = {}
        self._last_id = base.last_id

    def save(
        self,
        term: str,
        translation: str,
        *,
        status: str = PREFERRED,
        pos: str = "",
        note: str = "",
        example: str = "",
    ) -> Concept:
        """Give a term a translation of this status, and return the pair as it was understood."""
        terms = (
            Designation(self.source, term, PREFERRED, pos, example=example),
            Designation(self.target, translation, status, pos, note),
        )
        pair = checked_concept(Concept(terms))
        self.merge_pair(*pair.terms)
        return pair

    def merge_pair(self, term: Designation, translation: Designation) -> None:
        pair = Concept((term, translation))
        holders = [each for each in self.holders([term]) if shares_pos(each, pair)]
        if not holders:
            self._add(pair)
            return
        ranked = [concept for concept, _, _ in ranked_translations(holders, term, self.target)]
        saved = (
            [each for each in (*ranked, *holders) if each.find(translation)] or ranked or holders
        )[0]
        result = merged(saved, pair, self.source, self.target)
        if translation.status != PREFERRED:
            # Forbidding a word in one sense must not leave it on offer in another.
            for other in holders if translation.status != ADMITTED else ():
                if other is not saved and is_usable(other.find(translation)):
                    self._replace(other, merged(other, pair, self.source, self.target), pair)
        else:
            result = self._put_first(result, [each for each in holders if each is not saved], pair)
        self._replace(saved, result, pair)

    def _put_first(self, concept: Concept, others: list[Concept], pair: Concept) -> Concept:
        """Make a pair's translation the term's first, also where the term has other concepts."""
        term, translation = pair.terms
        if ranked_translations([concept], term, self.target)[0][2].key != translation.key:
            terms = sorted(concept.terms, key=lambda each: each.key != translation.key)
            concept = concept._replace(terms=tuple(terms))
        if ranked_translations([concept, *others], term, self.target)[0][2].key == translation.key:
            return concept
        for other in others:
            if (own := other.find(term)) and own.status == PREFERRED:
                self._replace(other, _with_status(other, term, ADMITTED), pair)
        return _with_status(concept, term, PREFERRED)

    def remove(self, text: str) -> bool:
        """Take a source term out of its concepts, and tell whether it had any."""
        term = Designation(self.source, tidy_line(text))
        for saved in (holders := self.holders([term])):
            rest = saved._replace(terms=tuple(own for own in saved.terms if own.key != term.key))
            self._replace(saved, rest if rest.terms_in(self.source) else None)
        return bool(holders)

    def put(self, concept: Concept, *, homonym: bool = False) -> int:
        """Add a concept, or replace the one with its id, and return the id.

        A source term that another concept has is a conflict, unless it is a `homonym`.
        """
        concept = checked_concept(concept)
        if not (concept.terms_in(self.source) and concept.terms_in(self.target)):
            raise CotransError(f"An entry needs a term in {self.source} and in {self.target}.")
        saved = self._saved(concept) if concept.id else Concept(())
        if not saved.terms and concept.id:
            raise self._conflict("removed", None, concept)
        new_terms = [term for term in concept.terms_in(self.source) if not saved.find(term)]
        for other in [] if homonym else self.holders(new_terms):
            if other.id != concept.id and shares_pos(other, concept):
                raise self._conflict("exists", other, concept)
        if not concept.id:
            return self._add(concept)
        self._replace(saved, saved._replace(terms=concept.terms, definition=concept.definition))
        return concept.id

    def delete(self, concepts: Iterable[Concept]) -> None:
        """Remove the concepts with these ones' ids, if they are still as they were read."""
        for concept in concepts:
            if (saved := self._saved(concept, removing=True)).terms:
                self._replace(saved, None)

    def merge(self, concepts: Sequence[tuple[str, Concept]], *, overwrite: bool = False) -> None:
        """Add a file's concepts. One that contradicts a saved one needs `overwrite`."""
        new_concepts = [concept for _, concept in concepts]
        candidates = [
            [each for each in self.holders(new.terms_in(self.source)) if shares_pos(each, new)]
            for new in new_concepts
        ]
        matches = saved_versions(new_concepts, candidates, self.target)
        for (place, new), match, rivals in zip(concepts, matches, candidates, strict=True):
            saved = self._get(match)
            result = merged(saved, new, self.source, self.target) if saved else new
            if overwrite:
                kept = None
            elif saved and not only_adds(saved, result):
                kept = saved
            else:
                kept = self._outranked(result, rivals)
            if kept:
                shown, other = self._compared(new, kept)
                self.lines.append(ReportLine("conflict", shown, place, f"saved: {other}"))
            elif saved:
                self._replace(saved, result, new, place)
            else:
                self._add(new, place)

    def _outranked(self, concept: Concept, rivals: list[Concept]) -> Concept | None:
        """Return a saved concept whose translation would no longer be a term's first."""
        concept = concept._replace(id=concept.id or self._last_id + 1)
        others = [each for each in rivals if each.id != concept.id]
        for term in concept.terms_in(self.source) if others else ():
            before = ranked_translations(rivals, term, self.target)
            after = ranked_translations([*others, concept], term, self.target)
            if before and before[0][2].key != after[0][2].key:
                return before[0][0]
        return None

    def holders(self, terms: Iterable[Designation]) -> list[Concept]:
        """Return the concepts that have one of these terms and a target term, oldest first."""
        terms, ids = list(terms), set[int]()
        for key in (term.key for term in terms):
            ids.update(self.base.ids_by_term.get(key, ()), self._new_ids.get(key, ()))
        found = filter(None, map(self._get, sorted(ids)))
        return [each for each in found if any(map(each.find, terms)) and each.terms_in(self.target)]

    def _get(self, id: int) -> Concept | None:
        return self.edits.get(id, self.base.concepts.get(id))

    def _saved(self, read: Concept, *, removing: bool = False) -> Concept:
        saved = self._get(read.id) or Concept(())
        if saved.revision > read.revision and (removing or not same_content(saved, read)):
            yours = None if removing else read
            raise self._conflict("changed", saved, yours)
        return saved

    def _add(self, concept: Concept, place: str = "") -> int:
        self._last_id += 1
        self._set(
            self._last_id, concept._replace(id=self._last_id, source_languages=(self.source,))
        )
        self.lines.append(ReportLine("added", self._summary(concept), place))
        return self._last_id

    def _replace(
        self, saved: Concept, result: Concept | None, asked: Concept | None = None, place: str = ""
    ) -> None:
        if same_content(saved, result):
            self.lines.append(ReportLine("unchanged", self._summary(saved), place))
            return
        is_unseen = self.seen is not None and saved.revision > self.seen
        if is_unseen and not (result and only_adds(saved, result)):
            raise self._conflict("changed" if self.seen else "exists", saved, asked or result)
        if result:
            languages = dict.fromkeys((*result.source_languages, self.source))
            result = result._replace(source_languages=tuple(languages))
            now, before = self._compared(result, saved)
            self.lines.append(ReportLine("changed", now, place, f"was: {before}"))
        else:
            self.lines.append(ReportLine("removed", self._summary(saved), place))
        self._set(saved.id, result)

    def _set(self, id: int, concept: Concept | None) -> None:
        self.edits[id] = concept
        if same_content(concept, self.base.concepts.get(id)):
            del self.edits[id]
        for term in concept.terms if concept else ():
            self._new_ids.setdefault(term.key, set()).add(id)

    def _summary(self, concept: Concept) -> str:
        return concept.summary(self.source, self.target)

    def _compared(self, first: Concept | None, second: Concept | None) -> tuple[str, str]:
        return compared(first, second, (self.source, self.target))

    def _conflict(self, kind: str, saved: Concept | None, yours: Concept | None) -> ConflictError:
        return ConflictError(kind, _CAUSES[kind], *self._compared(saved, yours), self.base.number)


def _with_status(concept: Concept, term: Designation, status: str) -> Concept:
    terms = (own._replace(status=status) if own.key == term.key else own for own in concept.terms)
    return concept._replace(terms=tuple(terms))
