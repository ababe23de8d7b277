"""The JSON API: each route passes its query to one method of `Cotrans`."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from cotrans.api import Contents, direction
from cotrans.check.results import CheckedDraft
from cotrans.formats.documents import read_document
from cotrans.formats.lines import UserFile
from cotrans.languages import language_code
from cotrans.lookup.concordance import Concordance
from cotrans.lookup.corpus import Article
from cotrans.lookup.similarity import Similar, Similarity
from cotrans.lookup.sketch import Sketch
from cotrans.lookup.sketch.difference import Difference
from cotrans.terminology.terms import Term
from cotrans.web import queries
from cotrans.web.dependencies import A_BODY, Batcher, Model, RawBody
from cotrans.web.responses import A_FILE, ShownTranslation, as_file, as_json

# A bilingual sketch of more collocations than this would hold up everyone else.
MOST_TRANSLATED_IN_TURN, MOST_IN_TURN = 50, 10_000
router = APIRouter()


@dataclass
class DocumentText:
    name: str
    paragraphs: list[str]


@router.get("/store", response_model=Contents)
async def store(model: Model) -> Response:
    """The languages that can be sketched, and the pairs that can be translated."""
    return as_json(model.contents())


@router.get("/translate", response_model=ShownTranslation)
async def translate(
    query: Annotated[queries.TranslateQuery, Query()], batcher: Batcher
) -> Response:
    """Ranked translations. With none, `message` says why."""
    return await batcher.translate(query)


@router.get("/sketch", response_model=Sketch)
async def sketch(query: Annotated[queries.SketchQuery, Query()], batcher: Batcher) -> Response:
    """A word's collocates by relation; with `to`, each beside its translation."""
    work = partial(batcher.model.sketch, **dict(query))
    if not query.to:
        return await batcher.look_up(query, work, slow=_is_slow(query, batcher))
    slow = query.top * query.groups > MOST_TRANSLATED_IN_TURN
    return await batcher.look_up(query, work, slow=slow, translated=(query.lang, query.to))


@router.get("/difference", response_model=Difference)
async def difference(
    query: Annotated[queries.DifferenceQuery, Query()], batcher: Batcher
) -> Response:
    """Two words' collocates, from those of the first to those of the second."""
    work = partial(batcher.model.difference, **dict(query))
    return await batcher.look_up(query, work, slow=_is_slow(query, batcher))


def _is_slow(query: queries.GroupsQuery, batcher: Batcher) -> bool:
    return query.top * query.groups > MOST_IN_TURN or batcher.model.reads_tables(query.lang)


@router.get("/concordance", response_model=Concordance)
async def concordance(
    query: Annotated[queries.ConcordanceQuery, Query()], batcher: Batcher
) -> Response:
    """Sentences that have a word, two linked words, a phrase or a CQL query."""
    work = partial(batcher.model.concordance, **dict(query))
    # The query does not tell how long it will take: "the" has millions of lines.
    return await batcher.look_up(query, work, slow=True)


@router.get("/article", response_model=Article)
def article(query: Annotated[queries.ArticleQuery, Query()], model: Model) -> Response:
    """The sentences of the article that a line comes from."""
    return as_json(model.article(**dict(query)))


@router.get("/similar", response_model=Similar)
async def similar(query: Annotated[queries.SimilarQuery, Query()], batcher: Batcher) -> Response:
    """The nearest words, with the contexts that they share."""
    work = partial(batcher.model.similar, **dict(query))
    return await batcher.look_up(query, work, slow=bool(query.field))


@router.get("/similarity", response_model=Similarity)
async def similarity(
    query: Annotated[queries.SimilarityQuery, Query()], batcher: Batcher
) -> Response:
    """How alike two words or terms are."""
    return await batcher.look_up(query, partial(batcher.model.similarity, **dict(query)))


@router.post("/document", response_model=DocumentText, openapi_extra=A_BODY)
def document(query: Annotated[queries.UploadQuery, Query()], content: RawBody) -> Response:
    """The mended text of the file that is the body, for /terms. The file is not stored."""
    found = read_document(UserFile(query.name, content), language_code(query.lang))
    return as_json(DocumentText(*found))


@router.post("/check", response_model=CheckedDraft)
def check(body: queries.CheckQuery, model: Model) -> Response:
    """A verdict on each word pair, with the usual wording. The draft is not stored."""
    return as_json(model.check(**dict(body)))


@router.post("/terms", response_model=list[Term])
def terms(body: queries.DocumentQuery, model: Model) -> Response:
    """A document's terms, the best first, each translated. The document is not stored."""
    return as_json(model.terms(**dict(body)))


@router.post("/terms/export", response_class=Response, responses=A_FILE)
def export_terms(
    body: queries.TermsExportQuery, model: Model, format: queries.Format = "tsv"
) -> Response:
    """The same terms as a file. Translations that nobody has approved are marked as proposed."""
    source, target = direction(body.source, body.target)
    found = model.terms(**body.model_dump(exclude={"corrections"}))
    for term in found:
        term.correct(body.corrections.get(term.term, ""))
    content = model.export(format, found, source=source, target=target)
    return as_file(content, f"terms-{source}-{target}", format)
