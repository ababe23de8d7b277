"""Read bz2 through indexed_bzip2, which is about four times as fast as Python's own module."""

import io
from typing import Any

import indexed_bzip2

# A stream ends with a mark, a checksum and padding, which the decoder may not have counted yet.
_TRAILER = 12


class Bzip2Reader(io.RawIOBase):
    """Raises OSError for a damaged file, as the readers of the other compressions do."""

    def __init__(self, raw: Any) -> None:
        self._size = raw.seek(0, io.SEEK_END)
        raw.seek(0)
        self._decoder = indexed_bzip2.open(raw, parallelization=1)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._decoder.readinto(buffer)
        except (RuntimeError, ValueError) as error:
            raise OSError("its bz2 data cannot be unpacked") from error
        # The decoder takes a stream with a damaged start for the end of the file.
        if not count and self.stored_position() < self._size - _TRAILER:
            raise OSError("one of its bz2 streams is damaged")
        return count

    def stored_position(self) -> int:
        return self._decoder.tell_compressed() // 8

    def close(self) -> None:
        self._decoder.close()
        super().close()
