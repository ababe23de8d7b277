"""Work through a stream in batches, on several cores when it is long."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from functools import cache, partial
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from cotrans.errors import CotransError
from cotrans.workers import RARE_COLLECTIONS, Worker, WorkerLostError, usual_processes

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[list[Item]], list[Result]]
# The first batch is small, so that its answers come soon.
FIRST_BATCH, BATCH = 64, 128
# So many batches are read ahead. With fewer, this process ends before another has warmed up.
AHEAD = 8
# A worker has its next batch at hand while its last answers are read.
QUEUED, MOST_HELD = 2, 48


def in_batches(
    work: Work[Item, Result], items: Iterator[Item], processes: int | None = None
) -> Iterator[Result]:
    """Yield results in order, also for the items before a fault in the stream.

    This process is one of the `processes`, and `work` is pickled once for each of the others.
    """
    faults: list[CotransError] = []
    batches, work = _batches(items, faults), partial(_undisturbed, work)
    yield from chain.from_iterable(map(work, islice(batches, 1)))
    ahead = list(islice(batches, AHEAD))
    # In a frozen program, `sys.executable` is the program itself.
    is_shared = len(ahead) == AHEAD and not getattr(sys, "frozen", False)
    with ExitStack() as stack:
        if ahead:
            stack.enter_context(_rare_collections())
        workers = []
        for _ in range((processes or usual_processes()) - 1 if is_shared else 0):
            with suppress(OSError):
                workers.append(stack.enter_context(closing(Worker(work))))
        yield from _shared(work, chain(ahead, batches), workers)
    if faults:
        raise faults[0]


def _batches(items: Iterator[Item], faults: list[CotransError]) -> Iterator[list[Item]]:
    size = FIRST_BATCH
    while True:
        batch: list[Item] = []
        try:
            batch.extend(islice(items, size))
        except CotransError as fault:
            faults.append(fault)
        if batch:
            yield batch
        if len(batch) < size:
            return
        size = BATCH


def _shared(
    work: Work[Item, Result], batches: Iterator[list[Item]], workers: list[Worker]
) -> Iterator[Result]:
    """Give each batch to a worker that has room for it, or else do it here."""
    held: deque[tuple[list[Item], Worker | None, Future[list[Result]]]] = deque()

    def oldest() -> list[Result]:
        batch, _, future = held.popleft()
        try:
            return future.result()
        except WorkerLostError:
            return work(batch)

    for batch in batches:
        busy = [worker for _, worker, future in held if not future.done()]
        free = [each for each in workers if busy.count(each) < QUEUED and each.is_alive]
        if worker := min(free, key=busy.count, default=None):
            future = worker.submit(batch)
        else:
            future = Future()
            future.set_result(work(batch))
        held.append((batch, worker, future))
        while held and (held[0][2].done() or len(held) > MOST_HELD):
            yield from oldest()
    while held:
        yield from oldest()


def _undisturbed(work: Work[Item, Result], batch: list[Item]) -> list[Result]:
    # The products are small, and between them BLAS's own threads would spin on the other cores.
    one_thread = _thread_pools().limit(limits=1) if len(batch) >= FIRST_BATCH else nullcontext()
    with one_thread:
        return work(batch)


@cache
def _thread_pools() -> "ThreadpoolController":
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def _rare_collections() -> Iterator[None]:
    before = gc.get_threshold()
    gc.set_threshold(*RARE_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
