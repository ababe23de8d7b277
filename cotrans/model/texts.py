"""Long lists of texts that are read one at a time."""

from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING
from weakref import finalize

import numpy as np

from cotrans.model.arrays import StringArrays, save_arrays

if TYPE_CHECKING:
    import pyarrow as pa


class TextWriter:
    """Appends Arrow strings to a folder that `Texts` reads once `close` has been called."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        self.folder = folder
        self.file = (folder / "text.bin").open("wb")
        self.lengths = [np.zeros(1, np.int64)]

    def write(self, chunks: Iterable["pa.Array"]) -> None:
        for chunk in filter(len, chunks):
            _, offsets, text = chunk.cast("large_string").buffers()
            ends = np.frombuffer(offsets, np.int64)[chunk.offset :][: len(chunk) + 1]
            self.file.write(text[ends[0] : ends[-1]])
            self.lengths.append(np.diff(ends))

    def close(self, order: np.ndarray | None = None) -> None:
        """With `order`, text i is the one that was written order[i]th."""
        self.file.close()
        offsets = np.cumsum(np.concatenate(self.lengths))
        if order is not None:
            self._rearrange(offsets[order], offsets[order + 1])
            offsets = np.append(0, np.cumsum(np.diff(offsets)[order]))
        save_arrays(self.folder, offsets=offsets)

    def _rearrange(self, starts: np.ndarray, stops: np.ndarray) -> None:
        """Rewrite the file with these byte ranges in order, copying adjacent ones in one read."""
        begins = starts != np.append(-1, stops)[:-1]
        path = self.folder / "text.bin"
        with path.open("rb") as old:
            path.unlink()
            with path.open("wb") as new:
                for start, stop in zip(starts[begins], stops[np.roll(begins, -1)], strict=True):
                    old.seek(start)
                    new.write(old.read(stop - start))


def save_texts(folder: Path, texts: "pa.ChunkedArray") -> None:
    writer = TextWriter(folder)
    writer.write(texts.chunks)
    writer.close()


class UnmappedFile:
    """Reads a file and does not map it: scattered reads would soon keep all of it resident."""

    def __init__(self, path: Path) -> None:
        self._file, self._lock = path.open("rb", buffering=0), Lock()
        finalize(self, self._file.close)

    def read(self, start: int, stop: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(stop - start)


class Texts:
    def __init__(self, folder: Path) -> None:
        self._offsets = StringArrays(folder).offsets.data
        self._file = UnmappedFile(folder / "text.bin")

    def __getitem__(self, index: int) -> str:
        return self._file.read(self._offsets[index], self._offsets[index + 1]).decode()
