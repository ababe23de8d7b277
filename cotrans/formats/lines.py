"""The lines of a text file that a user saved or typed."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

from cotrans.errors import CotransError
from cotrans.formats.files import decompressed
from cotrans.formats.limits import MAX_TABLE_BYTES, MAX_TABLE_LINE

Line = tuple[int, str]

_RESAVE = 'Save it as UTF-8 text ("CSV UTF-8" in a spreadsheet).'


class UserFile(NamedTuple):
    """A file's content, from a path or an upload, and the name that messages call it by."""

    name: str
    content: bytes

    @classmethod
    def read(cls, path: "str | Path | UserFile", limit: int = MAX_TABLE_BYTES) -> "UserFile":
        """Read a file whole, and unpack it if it is compressed. The path "-" is standard input."""
        if isinstance(path, UserFile):
            return path
        with _opened(path) as stream:
            content = stream.read(limit + 1)
        if len(content) > limit:
            raise CotransError(f"{path} is larger than {limit // 10**6} MB. Split it.")
        return cls(str(path), content)

    def text(self) -> str:
        """Decode what editors and Excel save: UTF-8, UTF-16 or Windows-1252."""
        from charset_normalizer import from_bytes

        encodings = ["utf_8", "utf_16", "cp1252"]
        found = from_bytes(self.content, cp_isolation=encodings, threshold=1.0).best()
        if found is None or "\0" in (text := str(found)):
            raise CotransError(f"{self.name} is not text that cotrans can read. {_RESAVE}")
        return text

    def lines(self) -> Iterator[Line]:
        return _numbered(self.name, io.StringIO(self.text(), newline=None), MAX_TABLE_LINE)


def read_lines(path: str | Path, longest: int = MAX_TABLE_LINE) -> Iterator[Line]:
    """Stream a UTF-8 file's numbered lines, without their ends. The path "-" is standard input."""
    with _opened(path) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8-sig")
        try:
            yield from _numbered(str(path), text, longest)
        except UnicodeDecodeError as error:
            raise CotransError(f"{path} is not UTF-8 text. {_RESAVE}") from error
        finally:
            # The wrapper would otherwise close standard input.
            text.detach()


@contextmanager
def _opened(path: str | Path) -> Iterator[IO[bytes]]:
    opened = nullcontext(sys.stdin.buffer) if path == "-" else existing_file(path).open("rb")
    with opened as raw, decompressed(raw, str(path)) as stream:
        yield stream


def _numbered(name: str, text: IO[str], longest: int) -> Iterator[Line]:
    for number in count(1):
        if not (line := text.readline(longest + 1)):
            return
        if len(line) > longest:
            raise CotransError(
                f"{name}, line {number}: longer than {longest:,} characters. "
                "Put one entry or paragraph on each line."
            )
        yield number, line.rstrip("\n")


def existing_file(path: str | Path) -> Path:
    file = Path(path).expanduser()
    if file.is_dir() or not file.exists():
        state = "is a folder, not a file" if file.is_dir() else "does not exist"
        raise CotransError(f"{path} {state}. Check the path.")
    return file
