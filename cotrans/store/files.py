"""A store's own files: the manifest, each stage's output, the models and the locks."""

import logging
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from cotrans.formats.output import replace_file, when_free

log = logging.getLogger(__name__)


class Files:
    """Files in a folder that this machine can map, link and lock. Names are relative to it."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def uri(self, name: str) -> str:
        return str(self.root / name)

    def exists(self, name: str) -> bool:
        return (self.root / name).exists()

    def stamp(self, name: str) -> object:
        """Return what changes whenever a file is replaced, or None if there is no such file."""
        try:
            status = (self.root / name).stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_size, status.st_mtime_ns, status.st_ino

    def names(self, folder: str) -> list[str]:
        return sorted(path.name for path in (self.root / folder).glob("*"))

    def sizes(self, folder: str) -> dict[str, int]:
        """Return the size of each file at any depth, by its name relative to the folder."""
        top = self.root / folder
        paths = (Path(parent, name) for parent, _, names in os.walk(top) for name in names)
        return {path.relative_to(top).as_posix(): path.stat().st_size for path in paths}

    def read(self, name: str) -> bytes | None:
        try:
            return when_free((self.root / name).read_bytes)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, name: str, content: bytes) -> None:
        """Replace a file at once: a reader sees the old one or the new one."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            replace_file(draft, path)
        finally:
            draft.unlink(missing_ok=True)

    def remove(self, name: str) -> None:
        path = self.root / name
        if path.is_dir():
            when_free(partial(shutil.rmtree, path))
        else:
            when_free(partial(path.unlink, missing_ok=True))

    def fetch(self, folder: str, is_whole: Callable[[], bool] = lambda: True) -> Path:
        """Return a finished folder on this machine. A copy that is not whole is made again."""
        return self.root / folder

    def send(self, folder: str) -> None:
        """Make a folder that was written under `root` last, before anything names it."""
        for path in (self.root / folder).rglob("*"):
            if path.is_file():
                # Windows flushes only a file that is open for writing.
                with path.open("r+b") as file:
                    os.fsync(file.fileno())

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Be the only holder of a name. The lock goes with the process."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.root / "work" / f"{name}.lock")
        try:
            lock.acquire(timeout=2)
        except Timeout:
            log.info("Waiting for another run on %s in %s", name, self.root)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


def link_or_copy(source: str | Path, target: str | Path) -> None:
    try:
        os.link(source, target)
    except OSError:  # Mounted object stores have no hard links.
        shutil.copyfile(source, target)
