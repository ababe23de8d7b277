"""Make Ctrl-C print one line and end the command, whatever it was doing."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

INTERRUPTED = 128 + signal.SIGINT
# Time to release locks and remove partial files. A stage in another thread cannot be stopped, and
# a store survives a kill, so the process does not wait for it any longer.
GRACE_SECONDS = 3
_STDERR = 2


@contextmanager
def quiet_interrupts() -> Iterator[None]:
    # A background job ignores the signal, and a notebook has a handler of its own.
    is_ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_ours or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        # Libraries turn the interrupt into errors of their own, or swallow it.
        if signal.getsignal(signal.SIGINT) is _exit_now:
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(INTERRUPTED)
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _interrupt(number: int, frame: FrameType | None) -> None:
    signal.signal(signal.SIGINT, _exit_now)
    # A terminal has echoed ^C, perhaps after a progress bar.
    os.write(_STDERR, b"\n" * os.isatty(_STDERR) + b"Interrupted.\n")
    # Py4J, progress bars and other threads would each report the interrupt again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STDERR)
    timer = threading.Timer(GRACE_SECONDS, _exit_now)
    timer.daemon = True
    timer.start()
    raise KeyboardInterrupt


def _exit_now(*_: object) -> None:
    os._exit(INTERRUPTED)
