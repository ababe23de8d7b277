"""Work through a stream in batches, on several cores when it is long."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, count, islice
from typing import Any, TypeVar

from cotrans.errors import CotransError

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[list[Item]], list[Result]]
BATCH, BATCHES_A_ROUND = 64, 12
# NumPy frees the interpreter's lock for about half of the work, so a third thread would only wait.
THREADS = 2
# A process takes about as long to start as a round takes to translate.
ROUNDS_ON_THREADS = 2
_adopted: list[Work] = []


def in_batches(
    work: Work[Item, Result], items: Iterator[Item], processes: int = 1
) -> Iterator[Result]:
    """Yield results in order, also for the items before a fault in the stream.

    With several `processes`, `work` is pickled once for each.
    """
    with ExitStack() as stack:
        pool = None
        for number in count():
            if number == ROUNDS_ON_THREADS and processes > 1:
                pool = stack.enter_context(_process_pool(work, processes))
            # The first batch goes alone: it opens the model's parts, and its answers come soon.
            size = BATCH * (BATCHES_A_ROUND * (processes if pool else 1) if number else 1)
            some: list[Item] = []
            try:
                some.extend(islice(items, size))
            except CotransError:
                yield from _side_by_side(work, some, pool)
                raise
            yield from _side_by_side(work, some, pool)
            if len(some) < size:
                return


def collect_seldom() -> None:
    """For a process that only translates: the collector would keep walking its large caches."""
    gc.set_threshold(50_000, 20, 50)


def _side_by_side(
    work: Work[Item, Result], items: list[Item], pool: Executor | None
) -> list[Result]:
    if len(items) <= BATCH:
        return work(items)
    batches = [items[start : start + BATCH] for start in range(0, len(items), BATCH)]
    if pool:
        return list(chain.from_iterable(pool.map(_run_adopted, batches)))
    from threadpoolctl import threadpool_limits

    # The products are small, and between them BLAS's own threads would spin on our cores.
    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as threads:
        return list(chain.from_iterable(threads.map(work, batches)))


def _process_pool(work: Work, processes: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(processes, get_context("spawn"), _adopt, (work,))


def _adopt(work: Work) -> None:
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)
    collect_seldom()
    # The parent answers Ctrl-C, and a worker must not outlive it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _adopted.append(work)


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run_adopted(batch: list[Any]) -> list[Any]:
    return _adopted[0](batch)
