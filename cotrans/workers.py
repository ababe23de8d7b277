"""Call a function in another Python process.

Unlike `multiprocessing`, this neither forks nor imports the program's main module, so it works on
every system from a notebook or from a script that has no `if __name__ == "__main__"`.
"""

import gc
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Lock, Thread
from typing import IO, Any, cast

from cotrans.errors import CotransError

MOST_USUAL_PROCESSES = 4
# On a busy core, a background process gets about a tenth of the time.
BACKGROUND_NICENESS = 10
# Under Python's own thresholds, the garbage collector keeps walking the model's growing caches.
RARE_COLLECTIONS = (50_000, 20, 50)
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class WorkerLostError(CotransError):
    def __init__(self) -> None:
        super().__init__("A worker process ended, perhaps for lack of memory. Try again.")


def usual_processes() -> int:
    """One for each core that this process may use, up to a few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_USUAL_PROCESSES)


class Worker:
    """Works on as many calls at once as it has threads. It ends when this process does."""

    def __init__(
        self, function: Callable[[Any], Any], *, threads: int = 1, in_background: bool = False
    ) -> None:
        on_windows = ["CREATE_NO_WINDOW", *["BELOW_NORMAL_PRIORITY_CLASS"] * in_background]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
            | dict.fromkeys(_ONE_THREAD, "1"),
            # Only this process answers Ctrl-C.
            process_group=0,
            creationflags=sum(getattr(subprocess, flag, 0) for flag in on_windows),
        )
        self.is_alive = True
        self._calls = cast(IO[bytes], self._process.stdin)
        self._numbers, self._waiting, self._lock = count(), dict[int, Future](), Lock()
        self._sender = ThreadPoolExecutor(1)
        self._sender.submit(_send, pickle.dumps((function, threads, in_background)), self._calls)
        Thread(target=self._receive, daemon=True).start()

    def submit(self, argument: object) -> Future:
        future, number = Future[Any](), next(self._numbers)
        future.set_running_or_notify_cancel()
        call = pickle.dumps((number, argument))
        with self._lock:
            if self.is_alive:
                self._waiting[number] = future
                self._sender.submit(_send, call, self._calls)
            else:
                future.set_exception(WorkerLostError())
        return future

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _receive(self) -> None:
        answers = cast(IO[bytes], self._process.stdout)
        try:
            with answers, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    number, result, error = pickle.load(answers)
                    future = self._waiting.pop(number)
                    future.set_exception(error) if error else future.set_result(result)
        finally:
            with self._lock:
                self.is_alive = False
            self.close()
            self._sender.shutdown()
            with suppress(OSError):
                self._calls.close()
            for future in self._waiting.values():
                future.set_exception(WorkerLostError())


def _send(message: bytes, pipe: IO[bytes]) -> None:
    pipe.write(message)
    pipe.flush()


def _answer(function: Callable[[Any], Any], number: int, argument: object) -> bytes:
    try:
        return pickle.dumps((number, function(argument), None))
    except (CotransError, OSError) as error:
        return pickle.dumps((number, None, error))
    except Exception:
        # Pickling would lose the traceback.
        return pickle.dumps((number, None, RuntimeError(traceback.format_exc())))


def _serve() -> None:
    # Whatever a library prints must stay out of the answers.
    calls, answers, lock = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), Lock()
    os.dup2(sys.stderr.fileno() if sys.stderr else os.open(os.devnull, os.O_WRONLY), 1)
    # On Windows, importing NumPy hangs while another thread waits on standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    gc.set_threshold(*RARE_COLLECTIONS)

    def reply(function: Callable[[Any], Any], number: int, argument: object) -> None:
        message = _answer(function, number, argument)
        with lock:
            _send(message, answers)

    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        function, threads, in_background = pickle.load(calls)
        if in_background and hasattr(os, "nice"):
            os.nice(BACKGROUND_NICENESS)
        pool = ThreadPoolExecutor(threads)
        while call := pickle.load(calls):
            pool.submit(reply, function, *call) if threads > 1 else reply(function, *call)
    # Nobody waits for the calls that are still running.
    os._exit(0)


if __name__ == "__main__":
    _serve()
