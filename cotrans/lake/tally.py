"""Progress of Spark tasks, through files: Spark Connect has no accumulators."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from cotrans.progress import progress_bar

STEP = 10_000


@dataclass(frozen=True)
class Tally:
    """Each worker adds a byte to its own file for every STEP units of work."""

    folder: Path

    def add(self, units: int) -> None:
        # An executor that cannot reach the folder still does its work.
        with (
            suppress(OSError),
            (self.folder / f"{socket.gethostname()}-{os.getpid()}").open("ab") as file,
        ):
            file.write(b"." * round(units / STEP))

    def total(self) -> int:
        return STEP * sum(file.stat().st_size for file in self.folder.iterdir())


@contextmanager
def tallied(parent: Path, description: str, *, total: int | None, unit: str) -> Iterator[Tally]:
    done = threading.Event()
    with (
        TemporaryDirectory(dir=parent) as folder,
        progress_bar(description, total=total, unit=unit) as bar,
    ):
        tally = Tally(Path(folder))

        def follow() -> None:
            while not done.wait(1):
                bar.update(min(tally.total(), total or tally.total()) - bar.n)

        follower = threading.Thread(target=follow, daemon=True)
        follower.start()
        try:
            yield tally
        finally:
            done.set()
            follower.join()
