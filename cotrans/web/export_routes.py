"""Each lookup's answer as a file: /api/sketch.csv takes the parameters of /api/sketch."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from cotrans.web import jobs, queries
from cotrans.web.dependencies import Batcher
from cotrans.web.queries import AnswerFormat
from cotrans.web.responses import A_FILE, as_file

router = APIRouter(default_response_class=Response, responses=A_FILE)


@router.get("/sketch.{format}")
async def export_sketch(
    format: AnswerFormat, query: Annotated[queries.SketchQuery, Query()], batcher: Batcher
) -> Response:
    return await _file(batcher, "sketch", dict(query), format)


@router.get("/difference.{format}")
async def export_difference(
    format: AnswerFormat, query: Annotated[queries.DifferenceQuery, Query()], batcher: Batcher
) -> Response:
    return await _file(batcher, "difference", dict(query), format)


@router.get("/similar.{format}")
async def export_similar(
    format: AnswerFormat, query: Annotated[queries.SimilarQuery, Query()], batcher: Batcher
) -> Response:
    return await _file(batcher, "similar", dict(query), format)


@router.get("/concordance.{format}")
async def export_concordance(
    format: AnswerFormat, query: Annotated[queries.ConcordanceQuery, Query()], batcher: Batcher
) -> Response:
    return await _file(batcher, "concordance", dict(query), format)


@router.get("/translate.{format}")
async def export_translation(
    format: AnswerFormat, query: Annotated[queries.TranslateQuery, Query()], batcher: Batcher
) -> Response:
    return await _file(batcher, "translate", query.model_dump(exclude={"examples"}), format)


async def _file(batcher: Batcher, method: str, arguments: jobs.Arguments, kind: str) -> Response:
    content, name = await batcher.run("slow", jobs.as_file, method, arguments, kind)
    return as_file(content, name, kind)
