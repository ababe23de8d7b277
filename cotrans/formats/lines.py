"""The lines of a text file that a user saved or typed."""

import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import count
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.formats.files import decompressed
from cotrans.formats.limits import MAX_TABLE_LINE

Line = tuple[int, str]

_RESAVE = 'Save it as UTF-8 text ("CSV UTF-8" in a spreadsheet).'


def read_lines(path: str | Path, longest: int = MAX_TABLE_LINE) -> Iterator[Line]:
    """Yield numbered lines without their ends. The path "-" is standard input."""
    opened = nullcontext(sys.stdin.buffer) if path == "-" else existing_file(path).open("rb")
    with opened as raw, decompressed(raw, str(path)) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8-sig")
        try:
            for number in count(1):
                if not (line := text.readline(longest + 1)):
                    return
                if len(line) > longest:
                    raise CotransError(
                        f"{path}, line {number}: longer than {longest:,} characters. "
                        "Put one entry or paragraph on each line."
                    )
                yield number, line.rstrip("\n")
        except UnicodeDecodeError as error:
            raise CotransError(f"{path} is not UTF-8 text. {_RESAVE}") from error
        finally:
            # The wrapper would otherwise close standard input.
            text.detach()


def existing_file(path: str | Path) -> Path:
    file = Path(path).expanduser()
    if file.is_dir() or not file.exists():
        state = "is a folder, not a file" if file.is_dir() else "does not exist"
        raise CotransError(f"{path} {state}. Check the path.")
    return file
