"""The JSON API: each route passes its query to one method of `Cotrans`."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from cotrans.api import Contents, Cotrans, direction
from cotrans.lookup.concordance import Concordance
from cotrans.lookup.corpus import Article, NotFoundError
from cotrans.lookup.similarity import Similar, Similarity
from cotrans.lookup.sketch import Sketch
from cotrans.lookup.sketch.difference import Difference
from cotrans.terminology.exports import MEDIA_TYPES
from cotrans.terminology.terms import Term
from cotrans.web import queries
from cotrans.web.answers import Problem, ShownTranslation, as_file, as_json
from cotrans.web.batcher import RequestBatcher


async def _desk(request: Request) -> RequestBatcher:
    return request.app.state.batcher


async def _model(request: Request) -> Cotrans:
    return request.app.state.batcher.model


AtDesk = Annotated[RequestBatcher, Depends(_desk)]
Model = Annotated[Cotrans, Depends(_model)]
# A bilingual sketch of more collocations than this would hold up everyone else.
MOST_TRANSLATED_IN_TURN = 50
A_FILE: dict[int | str, Any] = {200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}
router = APIRouter(prefix="/api", responses={"4XX": {"model": Problem, "description": "Refused"}})


@router.get("/store", response_model=Contents)
async def store(model: Model) -> Response:
    """The languages that can be sketched, and the pairs that can be translated."""
    return as_json(model.contents())


@router.get("/translate", response_model=ShownTranslation)
async def translate(query: Annotated[queries.TranslateQuery, Query()], batcher: AtDesk) -> Response:
    """Ranked translations. With none, `message` says why."""
    return await batcher.translate(query)


@router.get("/sketch", response_model=Sketch)
async def sketch(query: Annotated[queries.SketchQuery, Query()], batcher: AtDesk) -> Response:
    """A word's collocates by relation; with `to`, each beside its translation."""
    work = partial(batcher.model.sketch, **dict(query))
    if not query.to:
        return await batcher.look_up(query, work, slow=batcher.model.reads_tables(query.lang))
    slow = query.top * query.groups > MOST_TRANSLATED_IN_TURN
    return await batcher.look_up(query, work, slow=slow, translated=(query.lang, query.to))


@router.get("/difference", response_model=Difference)
async def difference(
    query: Annotated[queries.DifferenceQuery, Query()], batcher: AtDesk
) -> Response:
    """Two words' collocates, from those of the first to those of the second."""
    work = partial(batcher.model.difference, **dict(query))
    return await batcher.look_up(query, work, slow=batcher.model.reads_tables(query.lang))


@router.get("/concordance", response_model=Concordance)
async def concordance(
    query: Annotated[queries.ConcordanceQuery, Query()], batcher: AtDesk
) -> Response:
    """Sentences that have a word, or two linked words."""
    work = partial(batcher.model.concordance, **dict(query))
    return await batcher.look_up(query, work, slow=batcher.model.reads_tables(query.lang))


@router.get("/article", response_model=Article)
def article(query: Annotated[queries.ArticleQuery, Query()], model: Model) -> Response:
    """The sentences of the article that a line comes from."""
    return as_json(model.article(**dict(query)))


@router.get("/similar", response_model=Similar)
async def similar(query: Annotated[queries.SimilarQuery, Query()], batcher: AtDesk) -> Response:
    """The nearest words, with the contexts that they share."""
    return await batcher.look_up(query, partial(batcher.model.similar, **dict(query)))


@router.get("/similarity", response_model=Similarity)
async def similarity(
    query: Annotated[queries.SimilarityQuery, Query()], batcher: AtDesk
) -> Response:
    """How alike two words or terms are."""
    return await batcher.look_up(query, partial(batcher.model.similarity, **dict(query)))


@router.post("/terms", response_model=list[Term])
def terms(body: queries.Document, model: Model) -> Response:
    """A document's terms by keyness, each translated. The document is not stored."""
    return as_json(model.terms(**dict(body)))


@router.post("/terms/export", response_class=Response, responses=A_FILE)
def export_terms(body: queries.Document, model: Model, format: queries.Format = "tsv") -> Response:
    """The same terms as a file, with the saved translation for each that has one."""
    source, target = direction(body.source, body.target)
    content = model.export(format, model.terms(**dict(body)), source=source, target=target)
    return as_file(content, f"terms-{source}-{target}", format)


@router.get("/glossary", response_model=list[queries.Entry])
def glossary(query: Annotated[queries.Direction, Query()], model: Model) -> Response:
    """The saved entries, which `translate` puts first."""
    return as_json([entry._asdict() for entry in model.glossary(**dict(query)).entries()])


@router.put("/glossary", response_model=list[queries.Entry])
def save_entries(body: queries.NewEntries, model: Model) -> Response:
    """Add or replace entries, all or none. The answer has them as they were saved."""
    edits = model.glossary(body.source, body.target)
    saved = edits.save((entry.term, entry.translation) for entry in body.entries)
    return as_json([entry._asdict() for entry in saved])


@router.delete("/glossary", status_code=204)
def remove_entry(query: Annotated[queries.EntryQuery, Query()], model: Model) -> None:
    """Drop a term's entry."""
    if not model.glossary(query.source, query.target).remove(query.term):
        raise NotFoundError(f"The glossary has no {query.term!r}.")


@router.get("/glossary/export", response_class=Response, responses=A_FILE)
def export_glossary(query: Annotated[queries.ExportQuery, Query()], model: Model) -> Response:
    """The saved entries as a file."""
    source, target = direction(query.source, query.target)
    content = model.export(query.format, source=source, target=target)
    return as_file(content, f"glossary-{source}-{target}", query.format)
