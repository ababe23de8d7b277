"""Keep other sites from using the server through a user's browser."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cotrans.web.responses import Problem, as_json

HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    # A rebuild or an edit changes the answers, and an upgrade changes the page.
    (b"cache-control", b"no-cache"),
]


class SameOrigin:
    """Refuses a write that another origin sent, and lets the page load only its own files."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *HEADERS]
            await send(message)

        app = self.app
        if scope.get("method", "GET") not in ("GET", "HEAD") and _is_foreign(Headers(scope=scope)):
            app = as_json(Problem("Refused: this request came from another site's page."), 403)
        await app(scope, receive, with_headers)


def _is_foreign(headers: Headers) -> bool:
    """Tell whether another site's page sent a request. Only browsers send these headers."""
    if site := headers.get("sec-fetch-site"):
        return site != "same-origin"
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")
