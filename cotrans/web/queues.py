"""Hand jobs to worker processes, so that none holds up the server's event loop."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import RLock
from typing import NamedTuple

from cotrans.web import jobs
from cotrans.web.jobs import Job
from cotrans.workers import Worker

MOST_IN_BATCH = 16


class RestartedWorker:
    """A worker that starts when it is first needed, and again if it has died."""

    def __init__(self, start: Callable[[], Worker]) -> None:
        self._start = start
        self._worker: Worker | None = None

    def running(self) -> Worker:
        if not (self._worker and self._worker.is_alive):
            self._worker = self._start()
        return self._worker

    def submit(self, job: Job) -> Future:
        try:
            return self.running().submit(job)
        except OSError as error:
            (failed := Future[None]()).set_exception(error)
            return failed

    def close(self) -> None:
        if self._worker:
            self._worker.close()


class _Waiting(NamedTuple):
    job: Job
    future: Future


class LookupQueue:
    """One queue for all workers, in the order of arrival.

    With a queue each, a client's wait would depend on how many others share its worker. Waiting
    translations that have the same options go as one batch, which costs little more than one does.
    """

    def __init__(self, workers: list[RestartedWorker]) -> None:
        self._idle, self._waiting, self._lock = list(workers), deque[_Waiting](), RLock()

    def submit(self, job: Job) -> Future:
        with self._lock:
            self._waiting.append(waiting := _Waiting(job, Future()))
            self._hand_out()
        return waiting.future

    def _hand_out(self) -> None:
        while self._idle and self._waiting:
            # A request whose client has left is dropped.
            batch = [e for e in self._next_batch() if e.future.set_running_or_notify_cancel()]
            if batch:
                # The last to have worked has the warmest caches.
                worker, job = self._idle.pop(), batch[0].job
                more = (each.job.arguments[-1] for each in batch[1:])
                done = worker.submit(job._replace(arguments=(*job.arguments, *more)))
                done.add_done_callback(partial(self._finish, worker, batch))

    def _next_batch(self) -> list[_Waiting]:
        first = self._waiting.popleft()
        others = [each for each in self._waiting if _go_together(first.job, each.job)]
        for each in (others := others[: MOST_IN_BATCH - 1]):
            self._waiting.remove(each)
        return [first, *others]

    def _finish(self, worker: RestartedWorker, batch: list[_Waiting], done: Future) -> None:
        with self._lock:
            self._idle.append(worker)
            self._hand_out()
        for place, (job, future) in enumerate(batch):
            if error := done.exception():
                future.set_exception(error)
            else:
                result = done.result()
                future.set_result(result[place] if job.work is jobs.translations else result)


def _go_together(first: Job, second: Job) -> bool:
    return (
        first.work is second.work is jobs.translations
        and first.arguments[0] == second.arguments[0]
        and first.revision == second.revision
    )
