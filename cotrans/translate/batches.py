"""Work through a stream in batches, on two cores when it is long."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice, repeat
from typing import TypeVar

from cotrans.errors import CotransError

Item = TypeVar("Item")
Result = TypeVar("Result")
BATCH, BATCHES_A_ROUND = 64, 12
# NumPy frees the interpreter's lock for about half of the work, so a third thread would only wait.
THREADS = 2


def in_batches(
    work: Callable[[list[Item]], list[Result]], items: Iterator[Item]
) -> Iterator[Result]:
    """Yield results in order, also for the items before a fault in the stream."""
    # The first batch goes alone: it opens the model's parts, and its answers come soon.
    for size in chain([BATCH], repeat(BATCH * BATCHES_A_ROUND)):
        some: list[Item] = []
        try:
            some.extend(islice(items, size))
        except CotransError:
            yield from _side_by_side(work, some)
            raise
        yield from _side_by_side(work, some)
        if len(some) < size:
            return


def _side_by_side(work: Callable[[list[Item]], list[Result]], items: list[Item]) -> list[Result]:
    if len(items) <= BATCH:
        return work(items)
    from threadpoolctl import threadpool_limits

    batches = [items[start : start + BATCH] for start in range(0, len(items), BATCH)]
    # The products are small, and between them BLAS's own threads would spin on our cores.
    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as pool:
        return list(chain.from_iterable(pool.map(work, batches)))
