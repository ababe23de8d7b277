"""The JSON API: each route passes its query to one method of `Cotrans`."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from cotrans.api import Contents, direction
from cotrans.check.results import CheckedDraft
from cotrans.lookup.concordance import Concordance
from cotrans.lookup.concordance.cql import is_cql
from cotrans.lookup.corpus import Article
from cotrans.lookup.similarity import Similar, Similarity
from cotrans.lookup.sketch import Sketch
from cotrans.lookup.sketch.difference import Difference
from cotrans.terminology.terms import Term
from cotrans.web import jobs, queries
from cotrans.web.dependencies import A_BODY, Batcher, Model, RawBody
from cotrans.web.responses import A_FILE, ShownTranslation, as_file, as_json, json_response

# A larger answer would hold up everyone else.
MOST_QUICK_TRANSLATIONS, MOST_QUICK_ROWS, MOST_QUICK_LINES = 50, 10_000, 200
router = APIRouter()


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
    slow = _is_slow(query, batcher, query.word)
    if not query.to:
        return await batcher.look_up("sketch", query, slow=slow)
    slow |= query.top * query.groups > MOST_QUICK_TRANSLATIONS
    return await batcher.look_up("sketch", query, slow=slow, translated=(query.lang, query.to))


@router.get("/difference", response_model=Difference)
async def difference(
    query: Annotated[queries.DifferenceQuery, Query()], batcher: Batcher
) -> Response:
    """Two words' collocates, from those of the first to those of the second."""
    slow = _is_slow(query, batcher, query.first, query.second)
    return await batcher.look_up("difference", query, slow=slow)


def _is_slow(query: queries.GroupsQuery, batcher: Batcher, *words: str) -> bool:
    """A headword of several words is counted anew, in all of the corpus."""
    return (
        query.top * query.groups > MOST_QUICK_ROWS
        or any(" " in word.strip() for word in words)
        or batcher.model.reads_tables(query.lang)
    )


@router.get("/concordance", response_model=Concordance)
async def concordance(
    query: Annotated[queries.ConcordanceQuery, Query()], batcher: Batcher
) -> Response:
    """Sentences that have a word, two linked words, a phrase or a CQL query."""
    slow = (
        is_cql(query.word)
        or " " in query.word.strip()
        or query.sort in ("left", "right", "random")
        or query.offset + query.top > MOST_QUICK_LINES
        or any((query.containing, query.without, query.sample, query.field))
        or batcher.model.reads_tables(query.lang)
    )
    return await batcher.look_up("concordance", query, slow=slow)


@router.get("/article", response_model=Article)
async def article(query: Annotated[queries.ArticleQuery, Query()], batcher: Batcher) -> Response:
    """The sentences of the article that a line comes from."""
    return await batcher.look_up("article", query, slow=True)


@router.get("/similar", response_model=Similar)
async def similar(query: Annotated[queries.SimilarQuery, Query()], batcher: Batcher) -> Response:
    """The nearest words, with the contexts that they share."""
    return await batcher.look_up("similar", query, slow=bool(query.field))


@router.get("/similarity", response_model=Similarity)
async def similarity(
    query: Annotated[queries.SimilarityQuery, Query()], batcher: Batcher
) -> Response:
    """How alike two words or terms are."""
    return await batcher.look_up("similarity", query)


@router.post("/document", response_model=jobs.DocumentText, openapi_extra=A_BODY)
async def document(
    query: Annotated[queries.UploadQuery, Query()], content: RawBody, batcher: Batcher
) -> Response:
    """The mended text of the file that is the body, for /terms. The file is not stored."""
    return json_response(
        await batcher.run("documents", jobs.document_text, query.name, content, query.lang)
    )


@router.post("/check", response_model=CheckedDraft)
async def check(body: queries.CheckQuery, batcher: Batcher) -> Response:
    """A verdict on each word pair, with the usual wording. The draft is not stored."""
    return json_response(await batcher.run("documents", jobs.as_json, "check", dict(body)))


@router.post("/terms", response_model=list[Term])
async def terms(body: queries.DocumentQuery, batcher: Batcher) -> Response:
    """A document's terms, the best first, each translated. The document is not stored."""
    return json_response(await batcher.run("documents", jobs.as_json, "terms", dict(body)))


@router.post("/terms/export", response_class=Response, responses=A_FILE)
async def export_terms(
    body: queries.TermsExportQuery, batcher: Batcher, format: queries.Format = "tsv"
) -> Response:
    """The same terms as a file. Translations that nobody has approved are marked as proposed."""
    source, target = direction(body.source, body.target)
    arguments = body.model_dump(exclude={"corrections"})
    content = await batcher.run("documents", jobs.terms_file, arguments, body.corrections, format)
    return as_file(content, f"terms-{source}-{target}", format)
