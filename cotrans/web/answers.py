"""The JSON API's own kinds of answer, and how any answer is sent."""

from dataclasses import dataclass, field

import orjson
from fastapi import Response

from cotrans.lookup.concordance import Line
from cotrans.terminology.exports import MEDIA_TYPES
from cotrans.translate import Candidate, Translation


@dataclass
class ShownCandidate(Candidate):
    examples: list[Line] = field(default_factory=list)


@dataclass
class ShownTranslation(Translation):
    candidates: list[ShownCandidate] = field(default_factory=list)  # type: ignore[assignment]


@dataclass
class Problem:
    message: str
    suggestions: list[str] = field(default_factory=list)


def encoded(answer: object) -> bytes:
    """FastAPI would validate our own dataclasses again, which takes longer than most lookups."""
    return orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY)


def json_response(content: bytes, status: int = 200) -> Response:
    return Response(content, status, media_type="application/json")


def as_json(answer: object, status: int = 200) -> Response:
    return json_response(encoded(answer), status)


def as_file(content: bytes, name: str, kind: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(content, media_type=MEDIA_TYPES[kind], headers=saved_as)
