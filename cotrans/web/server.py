"""Listen on an address, and run the workbench there."""

import logging
import os
import signal
import socket
from collections.abc import Sequence
from functools import partial
from ipaddress import ip_address
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from threading import Thread

import uvicorn
from fastapi import FastAPI
from threadpoolctl import threadpool_limits
from uvicorn.supervisors import Multiprocess

from cotrans.api import Cotrans
from cotrans.errors import CotransError
from cotrans.web.app import create_app

log = logging.getLogger(__name__)

MOST_USUAL_WORKERS = 4


def serve(store: str, host: str, port: int, names: Sequence[str], workers: int | None) -> None:
    workers = workers or min(os.cpu_count() or 1, MOST_USUAL_WORKERS)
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
        app = partial(_worker_app, model.store.location, [shown, *names])
        config = uvicorn.Config(
            app,
            factory=True,
            workers=workers,
            # On a busy machine a worker takes longer than the default 5 s to start.
            timeout_worker_healthcheck=120,
            log_level="warning",
            ws="none",
        )
        log.info("Serving %s at http://%s:%d/ (Ctrl+C stops it)", model.store, shown, port)
        if workers > 1:
            _Workers(config, sockets=[listener]).run()
            log.info("Stopped.")
        else:
            uvicorn.Server(config).run([listener])


class _Workers(Multiprocess):
    def init_processes(self) -> None:
        """Workers inherit the ignored signal, so Ctrl-C gives no traceback while they load."""
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        super().init_processes()
        signal.signal(signal.SIGINT, handler)


def _worker_app(store: str, hosts: Sequence[str]) -> FastAPI:
    # A lookup's products are too small to share out, and idle BLAS threads spin.
    threadpool_limits(1)
    if parent := parent_process():
        Thread(target=_stop_with, args=[parent], daemon=True).start()
    return create_app(Cotrans(store), hosts)


def _stop_with(parent: BaseProcess) -> None:
    """Stop this worker when the server dies, so that its port is freed."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise CotransError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "Give another --port or --host."
        ) from error
