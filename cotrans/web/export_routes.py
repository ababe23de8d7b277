"""Each lookup's answer as a file: /api/sketch.csv takes the parameters of /api/sketch."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from cotrans.lookup.export import export
from cotrans.lookup.export.tables import Answer
from cotrans.web import queries
from cotrans.web.dependencies import Model
from cotrans.web.queries import AnswerFormat
from cotrans.web.responses import A_FILE, as_file

router = APIRouter(default_response_class=Response, responses=A_FILE)


@router.get("/sketch.{format}")
def export_sketch(
    format: AnswerFormat, query: Annotated[queries.SketchQuery, Query()], model: Model
) -> Response:
    return _file(model.sketch(**dict(query)), format)


@router.get("/difference.{format}")
def export_difference(
    format: AnswerFormat, query: Annotated[queries.DifferenceQuery, Query()], model: Model
) -> Response:
    return _file(model.difference(**dict(query)), format)


@router.get("/similar.{format}")
def export_similar(
    format: AnswerFormat, query: Annotated[queries.SimilarQuery, Query()], model: Model
) -> Response:
    return _file(model.similar(**dict(query)), format)


@router.get("/concordance.{format}")
def export_concordance(
    format: AnswerFormat, query: Annotated[queries.ConcordanceQuery, Query()], model: Model
) -> Response:
    return _file(model.concordance(**dict(query)), format)


@router.get("/translate.{format}")
def export_translation(
    format: AnswerFormat, query: Annotated[queries.TranslateQuery, Query()], model: Model
) -> Response:
    return _file(model.translate(**query.model_dump(exclude={"examples"})), format)


def _file(answer: Answer, kind: str) -> Response:
    return as_file(export(answer, kind), type(answer).__name__.lower(), kind)
