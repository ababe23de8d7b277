"""Listen on an address, and run the workbench there."""

import logging
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from cotrans.api import Cotrans
from cotrans.errors import CotransError
from cotrans.web.app import create_app
from cotrans.workers import usual_processes

log = logging.getLogger(__name__)


def serve(store: str, host: str, port: int, names: Sequence[str], workers: int | None) -> None:
    model = Cotrans(store)
    if not model.contents().languages:
        raise CotransError(
            f"{model.store} has nothing to show. Give another --store, or fill it with: "
            "cotrans build, cotrans extract or cotrans demo"
        )
    with _listen(host, port) as listener:
        # Without uvloop nothing else sets this, and each answer would wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        bound, port = listener.getsockname()[:2]
        shown = f"[{host}]" if ":" in host else host
        if ip_address(bound).is_unspecified:
            shown, names = "localhost", [*names, socket.gethostname()]
        if not ip_address(bound).is_loopback:
            log.warning("There is no login: whoever reaches %s can read and edit.", host)
        app = create_app(model, [shown, *names], workers or usual_processes())
        log.info("Serving %s at http://%s:%d/ (Ctrl+C stops it)", model.store, shown, port)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none")).run([listener])
        log.info("Stopped.")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise CotransError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "Give another --port or --host."
        ) from error
