"""Run stages two at a time, each as soon as those that it needs have ended."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from graphlib import TopologicalSorter

from threadpoolctl import threadpool_limits

from cotrans.pipeline.stage import Stage
from cotrans.vectors.settings import half_the_cores


def run_two_at_a_time(stages: Sequence[Stage], run: Callable[[Stage], object]) -> None:
    """Of the stages that may start, the first goes first. Their heavy parts release the GIL."""
    queue = _Queue(stages)
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(queue.work, run, with_spark=False)
        # Spark's stages share its settings, and Ctrl-C reaches them only in this thread.
        queue.work(run, with_spark=True)
        other.result()


def limited_blas() -> AbstractContextManager[object]:
    """BLAS threads spin while they wait for a core that the other thread has."""
    # The limit reaches only the libraries that are loaded, and SciPy has a BLAS of its own.
    import scipy.linalg  # noqa: F401

    return threadpool_limits(half_the_cores())


class _Queue:
    def __init__(self, stages: Sequence[Stage]) -> None:
        self._graph = TopologicalSorter[str]()
        for place, stage in enumerate(stages):
            before = (one for one in stages[:place] if one.holds_back or one.name in stage.needs)
            self._graph.add(stage.name, *(one.name for one in before))
        self._graph.prepare()
        self._waiting, self._ready = list(stages), set[str]()
        self._changed = threading.Condition()
        self._is_other_busy = False

    def work(self, run: Callable[[Stage], object], *, with_spark: bool) -> None:
        try:
            while stage := self._take(with_spark):
                run(stage)
                with self._changed:
                    self._graph.done(stage.name)
                    self._is_other_busy &= with_spark
                    self._changed.notify_all()
        finally:
            # After a failure, the other thread ends its stage and starts no more.
            with self._changed:
                self._waiting.clear()
                self._changed.notify_all()

    def _take(self, with_spark: bool) -> Stage | None:
        with self._changed:
            while self._waiting:
                self._ready.update(self._graph.get_ready())
                for stage in self._waiting:
                    if stage.name in self._ready and self._suits(stage, with_spark):
                        self._waiting.remove(stage)
                        self._is_other_busy |= not with_spark
                        self._changed.notify_all()
                        return stage
                self._changed.wait()
        return None

    def _suits(self, stage: Stage, with_spark: bool) -> bool:
        """Spark's thread stays free for Spark as long as the other one can do the rest."""
        return stage.on_spark or self._is_other_busy if with_spark else not stage.on_spark
