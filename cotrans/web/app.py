"""Put the JSON API, the page and their guards together."""

import mimetypes
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from cotrans.api import Cotrans
from cotrans.errors import CotransError
from cotrans.formats.bilingual.tables import ColumnError
from cotrans.lookup.corpus import NotFoundError
from cotrans.terminology.termbase import ConflictError
from cotrans.web import export_routes, routes, termbase_routes
from cotrans.web.batcher import RequestBatcher
from cotrans.web.responses import ConflictProblem, Problem, as_json
from cotrans.web.same_origin import SameOrigin
from cotrans.workers import WorkerLostError

STATIC = Path(__file__).parent / "static"
# Windows's registry often calls a script text/plain, which a browser refuses to run.
STATIC_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
LARGEST_BODY, LARGEST_DOCUMENT = 2_000_000, 50_000_000
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def create_app(model: Cotrans, hosts: Sequence[str] = (), workers: int = 1) -> FastAPI:
    """Return the app for a store. It answers to the names in `hosts`, and to loopback's."""
    app = FastAPI(
        title="cotrans",
        lifespan=_with_workers,
        version=version("cotrans"),
        openapi_url="/api/openapi.json",
        # These two pages load their scripts from the network.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            CotransError: _refusal,
            OSError: _refusal,
            RequestValidationError: _refusal,
            HTTPException: _refusal,
        },
    )
    app.state.batcher = RequestBatcher(model, workers)
    refused: dict[int | str, Any] = {"4XX": {"model": Problem, "description": "Refused"}}
    for router in (routes.router, export_routes.router, termbase_routes.router):
        app.include_router(router, prefix="/api", responses=refused)
    for ending, media_type in STATIC_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=STATIC))
    for path in ["", *(view.stem for view in STATIC.glob("views/*.js"))]:
        app.add_route(f"/{path}", _page)
    app.add_middleware(_limit_bodies)
    # Any site can point its own name at 127.0.0.1, and would then be of the same origin.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[*LOOPBACK_NAMES, *hosts])
    app.add_middleware(SameOrigin)
    return app


@asynccontextmanager
async def _with_workers(app: FastAPI) -> AsyncIterator[None]:
    app.state.batcher.start()
    yield
    app.state.batcher.close()


def _limit_bodies(app: ASGIApp) -> ASGIApp:
    """An uploaded document may be large, since most of a PDF or a DOCX is pictures."""

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        largest = LARGEST_DOCUMENT if scope.get("path") == "/api/document" else LARGEST_BODY
        await RequestBodyLimitMiddleware(app, largest)(scope, receive, send)

    return limited


async def _page(_: Request) -> Response:
    return FileResponse(STATIC / "index.html")


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, NotFoundError):
        return as_json(Problem(str(error), error.suggestions), 404)
    if isinstance(error, ConflictError):
        versions = {name: getattr(error, name) for name in ("kind", "saved", "yours", "revision")}
        return as_json(ConflictProblem(error.cause, **versions), 409)
    if isinstance(error, ColumnError):
        return as_json(Problem(_without_flags(error), error.columns), 400)
    if isinstance(error, HTTPException):
        return as_json(Problem(error.detail), error.status_code)
    if isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]!a}: {fault['msg']}." for fault in error.errors()[:5])
        return as_json(Problem(" ".join(faults)), 400)
    if isinstance(error, WorkerLostError):
        return as_json(Problem(str(error)), 503)
    if isinstance(error, OSError):
        return as_json(Problem(f"The store cannot be used: {error}"), 503)
    return as_json(Problem(_without_flags(error)), 400)


def _without_flags(error: Exception) -> str:
    """Keep the cause, and drop the advice that only a command's user can follow."""
    cause, *advice = re.split(r"(?<=\.) (?=[A-Z])", str(error))
    return " ".join([cause, *(each for each in advice if not re.search(r" --[a-z]", each))])
