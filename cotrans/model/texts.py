"""Long lists of texts that are read one at a time."""

import zlib
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from cotrans.model.arrays import StartsWriter, StringArrays, save_arrays
from cotrans.model.storage import UnmappedFile, exists

if TYPE_CHECKING:
    import pyarrow as pa

DEFLATED, BLOCK_TEXTS = "blocks.bin", 32
_SEPARATOR = b"\xff"  # No UTF-8 text has this byte.


class TextWriter:
    """Appends Arrow strings to a folder that `Texts` reads."""

    def __init__(self, folder: Path) -> None:
        self._offsets = StartsWriter(folder, "offsets")
        self._file = (folder / "text.bin").open("wb")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._offsets:
            self._file.close()

    def write(self, chunks: Iterable["pa.Array"]) -> None:
        for chunk in filter(len, chunks):
            _, offsets, text = chunk.cast("large_string").buffers()
            ends = np.frombuffer(offsets, np.int64)[chunk.offset :][: len(chunk) + 1]
            self._file.write(text[ends[0] : ends[-1]])
            self._offsets.write_lengths(np.diff(ends))


def save_deflated_texts(folder: Path, texts: Iterable[bytes]) -> None:
    """Write UTF-8 texts in compressed blocks, as a pack holds them."""
    folder.mkdir(parents=True, exist_ok=True)
    remaining, offsets = iter(texts), [0]
    with (folder / DEFLATED).open("wb") as file:
        while block := list(islice(remaining, BLOCK_TEXTS)):
            offsets.append(offsets[-1] + file.write(zlib.compress(_SEPARATOR.join(block), 9, -15)))
    save_arrays(folder, offsets=np.array(offsets))


class Texts:
    def __init__(self, folder: Path) -> None:
        self._offsets = StringArrays(folder).offsets.data
        self._is_deflated = exists(folder / DEFLATED)
        self._file = UnmappedFile(folder / (DEFLATED if self._is_deflated else "text.bin"))

    def __getitem__(self, index: int) -> str:
        if not self._is_deflated:
            return self._stored(index).decode()
        block, place = divmod(index, BLOCK_TEXTS)
        return zlib.decompress(self._stored(block), -15).split(_SEPARATOR)[place].decode()

    def _stored(self, index: int) -> bytes:
        return self._file.read(self._offsets[index], self._offsets[index + 1])
