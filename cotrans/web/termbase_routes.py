"""The JSON API of the termbase. /glossary has its plain pairs, and /termbase its concepts."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from cotrans.api import Cotrans, direction
from cotrans.formats.concepts import Concept, Designation
from cotrans.formats.lines import UserFile
from cotrans.lookup.corpus import NotFoundError
from cotrans.terminology.termbase import EditReport, Termbase
from cotrans.terminology.termbase.journal import plain_concept
from cotrans.web.dependencies import A_BODY, Model, RawBody
from cotrans.web.queries import Count, Format, PairQuery, StrictModel
from cotrans.web.responses import A_FILE, ConflictProblem, as_file, as_json

ReadRevision = Annotated[
    Count | None,
    Field(description="The revision that you read. What was saved after it is not replaced."),
]
TermbaseOwner = Annotated[
    str | None, Field(description="The field whose termbase is meant. Default: the store's.")
]
CONFLICT: dict[int | str, Any] = {409: {"model": ConflictProblem, "description": "A stale write"}}
router = APIRouter()


class TermbaseQuery(PairQuery):
    field: TermbaseOwner = None


class TermPair(StrictModel):
    term: str
    translation: str


class NewPairs(TermbaseQuery):
    entries: list[TermPair]
    revision: ReadRevision = None


class NewPair(TermbaseQuery, TermPair):
    status: str = "preferred"
    pos: str = ""
    note: str = ""
    example: str = ""
    revision: ReadRevision = 0


class RemovalQuery(TermbaseQuery):
    term: str
    revision: ReadRevision = None


class ExportQuery(TermbaseQuery):
    format: Format = "tsv"


class DesignationBody(StrictModel):
    lang: str
    text: str
    status: str = Field("preferred", description="preferred, admitted or forbidden.")
    pos: str = ""
    note: str = ""
    example: str = ""


class ConceptBody(StrictModel):
    id: Count = Field(0, description="0 for a new one.")
    revision: Count = 0
    terms: tuple[DesignationBody, ...] = ()
    definition: str = ""
    source_languages: list[str] = Field([], description="Set by the termbase.")

    def concept(self) -> Concept:
        terms = tuple(Designation(**dict(term)) for term in self.terms)
        return Concept(terms, self.definition, self.id, self.revision)


class ConceptEdit(TermbaseQuery):
    concept: ConceptBody
    homonym: bool = Field(False, description="Allow a source term that another entry has.")


class ConceptRemoval(TermbaseQuery):
    concepts: list[ConceptBody] = Field(description="Each needs only its id and revision.")


class ConceptQuery(TermbaseQuery):
    containing: str = Field("", description="Text in a term or a note, in any case and accents.")
    offset: Count = 0
    top: int = Field(50, ge=1, le=50_000)


class UndoQuery(TermbaseQuery):
    change: Count | None = Field(None, description="Default: the last that stands.")


class HistoryQuery(StrictModel):
    field: TermbaseOwner = None
    top: int = Field(20, ge=1, le=1_000)


class ImportQuery(TermbaseQuery):
    name: str = Field("upload", max_length=255, description="The file's name.")
    source_column: str = Field("", description="A heading or a number. Default: found.")
    target_column: str = ""
    header: bool | None = Field(None, description="With chosen columns: is row 1 a header?")
    overwrite: bool = Field(False, description="Let the file win over a saved entry.")
    dry_run: bool = False
    revision: ReadRevision = None


@dataclass
class ConceptPage:
    revision: int
    total: int
    matching: int
    concepts: list[ConceptBody]


@dataclass
class ShownChange:
    number: int
    time: str
    description: str
    undone: bool
    can_undo: bool
    is_next_undo: bool


@dataclass
class ImportReport:
    report: EditReport
    columns: list[str]
    chosen: list[int]
    header: bool


def _termbase(model: Cotrans, query: TermbaseQuery) -> Termbase:
    return model.glossary(query.source, query.target, query.field)


@router.get("/glossary", response_model=list[TermPair])
def glossary(query: Annotated[TermbaseQuery, Query()], model: Model) -> Response:
    """Each source term with its preferred translation."""
    return as_json([entry._asdict() for entry in _termbase(model, query).entries()])


@router.put("/glossary", response_model=list[TermPair], responses=CONFLICT)
def save_entries(body: NewPairs, model: Model) -> Response:
    """Add or replace pairs, all or none. The answer has them as they were saved."""
    pairs = ((entry.term, entry.translation) for entry in body.entries)
    saved = _termbase(model, body).save(pairs, revision=body.revision)
    return as_json([entry._asdict() for entry in saved])


@router.delete("/glossary", status_code=204, responses=CONFLICT)
def remove_entry(query: Annotated[RemovalQuery, Query()], model: Model) -> None:
    """Drop a source term."""
    if not _termbase(model, query).remove(query.term, revision=query.revision):
        raise NotFoundError(f"The termbase has no {query.term!r}.")


@router.get("/glossary/export", response_class=Response, responses=A_FILE)
def export_glossary(query: Annotated[ExportQuery, Query()], model: Model) -> Response:
    """The termbase as a file."""
    source, target = direction(query.source, query.target)
    concepts = _termbase(model, query).concepts()
    content = model.export(query.format, concepts, source=source, target=target)
    name = "-".join(filter(None, ["glossary", query.field, source, target]))
    return as_file(content, name, query.format)


@router.get("/termbase", response_model=ConceptPage)
def concepts(query: Annotated[ConceptQuery, Query()], model: Model) -> Response:
    """A page of concepts, in the order of their source terms."""
    termbase = _termbase(model, query)
    revision = termbase.storage.current()
    found = termbase.concepts(query.containing, revision)
    page: list[Any] = [plain_concept(each) for each in found[query.offset :][: query.top]]
    return as_json(
        ConceptPage(revision.number, len(termbase.concepts("", revision)), len(found), page)
    )


@router.post("/termbase/pair", response_model=EditReport, responses=CONFLICT)
def save_pair(body: NewPair, model: Model) -> Response:
    """Save one translation with its details. By default it replaces nothing."""
    fields = body.model_dump(exclude={"source", "target", "field", "revision"})
    termbase = _termbase(model, body)
    return as_json(termbase.edit(lambda draft: draft.save(**fields), revision=body.revision))


@router.put("/termbase/concept", response_model=EditReport, responses=CONFLICT)
def put_concept(body: ConceptEdit, model: Model) -> Response:
    """Add a concept, or save an edited one."""
    return as_json(_termbase(model, body).put(body.concept.concept(), homonym=body.homonym))


@router.post("/termbase/delete", response_model=EditReport, responses=CONFLICT)
def delete_concepts(body: ConceptRemoval, model: Model) -> Response:
    """Remove concepts, as one change."""
    return as_json(_termbase(model, body).delete(each.concept() for each in body.concepts))


@router.post(
    "/termbase/import", response_model=ImportReport, responses=CONFLICT, openapi_extra=A_BODY
)
def import_file(query: Annotated[ImportQuery, Query()], content: RawBody, model: Model) -> Response:
    """Save the entries of the file that is the body. If it is refused for its columns,
    `suggestions` is its first row.
    """
    termbase, chosen = _termbase(model, query), (query.source_column, query.target_column)
    columns = (*chosen, query.header) if any(chosen) else None
    file = termbase.read_file(UserFile(query.name, content), columns)
    report = termbase.edit(
        imported=file, overwrite=query.overwrite, revision=query.revision, dry_run=query.dry_run
    )
    return as_json(
        ImportReport(report, file.table.columns, file.table.chosen, file.table.has_header)
    )


@router.post("/termbase/undo", response_model=EditReport, responses=CONFLICT)
def undo(body: UndoQuery, model: Model) -> Response:
    """Take back a change."""
    return as_json(_termbase(model, body).undo(body.change))


@router.get("/termbase/history", response_model=list[ShownChange])
def history(query: Annotated[HistoryQuery, Query()], model: Model) -> Response:
    """The latest changes, the newest first."""
    revision = model.glossary(field=query.field).storage.current()
    changes = [
        ShownChange(
            *each[:3],
            undone := each.number in revision.undone,
            can_undo=not (undone or each.is_migration),
            is_next_undo=each is revision.last_undoable,
        )
        for each in reversed(revision.history[-query.top :])
    ]
    return as_json(changes)
