"""The one rule for a file that a command writes: what exists is replaced only on request."""

import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from cotrans.errors import CotransError

T = TypeVar("T")
# Windows cannot replace or remove an open file, nor open one that is being replaced. A reader, a
# virus scanner or a backup soon lets go.
SECONDS_FOR_OPEN_FILE = 3 if os.name == "nt" else 0


def check_output(path: Path, *, overwrite: bool) -> None:
    """Raise unless `path` may be written. Call it before the work, so that none is wasted."""
    if path.is_dir():
        raise CotransError(f"{path} is a folder. Give a file's name.")
    if not path.parent.is_dir():
        raise CotransError(f"There is no folder {path.parent} to write {path.name} in.")
    # An empty file holds nobody's work, and mktemp makes one.
    if not overwrite and path.is_file() and path.stat().st_size:
        raise CotransError(
            f"{path} exists already, and was left as it is. Give another --output, or add "
            "--overwrite to replace it."
        )


def write_output(path: Path, content: bytes, *, overwrite: bool) -> None:
    """Write a whole file, or on a failure leave the old one."""
    check_output(path, overwrite=overwrite)
    if path.exists() and not (path.is_file() and path.stat().st_size):
        path.write_bytes(content)  # It may be a pipe or a device.
        return
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a file to write, which takes the place of `path` unless the block fails."""
    path = path.resolve()
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield draft
        if path.exists():
            draft.chmod(path.stat().st_mode)
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def replace_file(draft: Path, path: Path) -> None:
    try:
        when_free(partial(draft.replace, path))
    except PermissionError as error:
        raise PermissionError(
            f"{path} cannot be replaced, and was left as it is. It may be read-only, or open in "
            "a program such as Excel or cotrans serve."
        ) from error


def when_free(action: Callable[[], T]) -> T:
    """Act on a file that another process may have open for a moment."""
    deadline = time.monotonic() + SECONDS_FOR_OPEN_FILE
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.005)
    return action()
