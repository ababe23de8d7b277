"""The JSON API's own response types, and the encoding of any response."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import orjson
from fastapi import Response

from cotrans.lookup import export
from cotrans.lookup.attestation import Attestation
from cotrans.lookup.concordance import Line
from cotrans.terminology import exports
from cotrans.translate import Candidate, Translation

MEDIA_TYPES = exports.MEDIA_TYPES | export.MEDIA_TYPES
A_FILE: dict[int | str, Any] = {200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}


@dataclass
class ShownCandidate(Candidate):
    examples: list[Line] = field(default_factory=list)
    concordance: Attestation | None = None


@dataclass
class ShownTranslation(Translation):
    candidates: list[ShownCandidate] = field(default_factory=list)  # type: ignore[assignment]


@dataclass
class Problem:
    message: str
    suggestions: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class ConflictProblem(Problem):
    """Both versions of an entry. `kind` is changed, removed or exists."""

    kind: str
    saved: str
    yours: str
    revision: int


def encoded(answer: object) -> bytes:
    """Return JSON. FastAPI's own encoding validates again, which outlasts most lookups."""
    return orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY)


def json_response(content: bytes, status: int = 200) -> Response:
    return Response(content, status, media_type="application/json")


def as_json(answer: object, status: int = 200) -> Response:
    return json_response(encoded(answer), status)


def as_file(content: bytes, name: str, kind: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{quote(name)}.{kind}"'}
    return Response(content, media_type=MEDIA_TYPES[kind], headers=saved_as)
