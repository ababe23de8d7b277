"""Call a function in another Python process.

Unlike `multiprocessing`, this neither forks nor imports the program's main module, so it works on
every system from a notebook or from a script that has no `if __name__ == "__main__"`.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

from cotrans.errors import CotransError

MOST_USUAL_PROCESSES = 4
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class WorkerLostError(OSError):
    """The process ended before it answered."""


def usual_processes() -> int:
    """One for each core that this process may use, up to a few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_USUAL_PROCESSES)


class Worker:
    """Answers its calls in turn, and ends when it is closed or this process ends."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
            | dict.fromkeys(_ONE_THREAD, "1"),
            # Only this process answers Ctrl-C.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._calls = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._sender, self._receiver = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._sender.submit(_send, pickle.dumps(function), self._calls)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def submit(self, argument: object) -> Future:
        self._sender.submit(_send, pickle.dumps(argument), self._calls)
        return self._receiver.submit(self._receive)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for threads, pipe in ((self._sender, self._calls), (self._receiver, self._answers)):
            threads.shutdown()
            with suppress(OSError):
                pipe.close()

    def _receive(self) -> object:
        try:
            result, error = pickle.load(self._answers)
        except (EOFError, pickle.UnpicklingError):
            raise WorkerLostError("a worker process ended, perhaps for lack of memory") from None
        if error:
            raise error
        return result


def _send(message: bytes, pipe: IO[bytes]) -> None:
    pipe.write(message)
    pipe.flush()


def _serve() -> None:
    calls, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        function = pickle.load(calls)
        while True:
            argument = pickle.load(calls)
            try:
                answer = pickle.dumps((function(argument), None))
            except (CotransError, OSError) as error:
                answer = pickle.dumps((None, error))
            _send(answer, answers)
    # Python's own exit would complain of the broken pipe.
    os._exit(0)


if __name__ == "__main__":
    _serve()
