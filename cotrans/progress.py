"""Progress on standard error: a bar on a terminal, an occasional line in a log."""

import sys

from tqdm import tqdm


class _Lines(tqdm):
    def display(self, msg: str | None = None, pos: int | None = None) -> bool:
        if msg is None:
            print(self, file=sys.stderr)
        return False


def progress_bar(description: str, *, total: float | None, unit: str) -> tqdm:
    """Return a bar with a rate and the time left. Work that ends at once shows none."""
    on_terminal = sys.stderr.isatty()
    return (tqdm if on_terminal else _Lines)(
        desc=description,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        file=sys.stderr,
        delay=2 if on_terminal else 15,
        mininterval=0.2 if on_terminal else 15,
        maxinterval=60,
        smoothing=0,
        leave=on_terminal,
    )
