"""Catch a cut file from its last bytes, before hours go into the rest of it."""

import bz2
import io
import re

import orjson

from cotrans.formats.files import compression, damaged, open_raw

END_OF_DUMP = "</mediawiki>"
UNFINISHED_DUMP = f"it does not end with {END_OF_DUMP}"

_INDEX_LINE = re.compile(rb'\{ ?"index" ?: ?\{')
_TAIL = 1 << 20
_BZ2_END = 0x177245385090
_BZ2_FIRST_BLOCK = b"1AY&SY"


def check_ending(uri: str, file_format: str) -> None:
    """Raise where the end shows a cut. In gz and zst files only reading them through does."""
    if compression(uri) not in (None, ".bz2"):
        return
    with open_raw(uri) as raw:
        raw.seek(max(raw.seek(0, io.SEEK_END) - _TAIL, 0))
        tail = raw.read()
    if compression(uri):
        if not _ends_bz2_stream(tail):
            raise damaged(uri, "its bz2 stream stops short")
        tail = _last_bz2_stream(tail) if file_format == "dump" else b""
    if file_format == "dump" and len(tail.strip()) > len(END_OF_DUMP):
        if END_OF_DUMP.encode() not in tail.rpartition(b"</page>")[2]:
            raise damaged(uri, UNFINISHED_DUMP)
    elif file_format in ("jsonl", "cirrus"):
        _check_last_json_line(uri, tail)
        if file_format == "cirrus" and _INDEX_LINE.match(tail.rstrip().rpartition(b"\n")[2]):
            raise damaged(uri, "its last page is announced, but missing")


def _ends_bz2_stream(tail: bytes) -> bool:
    """A stream ends with a 48-bit mark, a 32-bit checksum and up to 7 bits of padding."""
    bits = int.from_bytes(tail[-11:])
    return any((bits >> (32 + padding)) % (1 << 48) == _BZ2_END for padding in range(8))


def _last_bz2_stream(tail: bytes) -> bytes:
    """Return the last stream's content where it is short, as in a multistream dump."""
    start = tail.rfind(_BZ2_FIRST_BLOCK) - len(b"BZh9")
    if start < 0 or not tail.startswith(b"BZh", start):
        return b""
    decompressor = bz2.BZ2Decompressor()
    try:
        content = decompressor.decompress(tail[start:], 8 * _TAIL)
    except OSError:
        # The mark can occur by chance. Real damage shows when the file is read.
        return b""
    return content if decompressor.eof and not decompressor.unused_data else b""


def _check_last_json_line(uri: str, tail: bytes) -> None:
    _, line_end, last = tail.rpartition(b"\n")
    if line_end and last.lstrip().startswith(b"{"):
        try:
            orjson.loads(last.rstrip(b", "))
        except orjson.JSONDecodeError as error:
            raise damaged(uri, "its last line stops in the middle of a record") from error
