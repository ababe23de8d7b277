"""A store's files on an object store or a volume, with a copy in the user's cache."""

import hashlib
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from pyarrow import fs

from cotrans.cache import cache_folder
from cotrans.formats.files import locate
from cotrans.store.files import Files
from cotrans.store.lease import Lease


class RemoteFiles(Files):
    """Such places allow no append, link or lock, so folders are written in `root`, then sent."""

    def __init__(self, location: str) -> None:
        self.location = location.rstrip("/")
        system, base = locate(self.location)
        self.system = fs.SubTreeFileSystem(base, system)
        self._has_folders = system.type_name in ("local", "hdfs")
        self._leases: list[Lease] = []
        super().__init__(
            cache_folder("stores") / hashlib.sha256(self.location.encode()).hexdigest()[:16]
        )

    def uri(self, name: str) -> str:
        return f"{self.location}/{name}"

    def exists(self, name: str) -> bool:
        return self.system.get_file_info(name).type != fs.FileType.NotFound

    def stamp(self, name: str) -> object:
        info = self.system.get_file_info(name)
        return (info.size, info.mtime_ns) if info.is_file else None

    def names(self, folder: str) -> list[str]:
        listed = self.system.get_file_info(fs.FileSelector(folder, allow_not_found=True))
        return sorted(info.base_name for info in listed)

    def sizes(self, folder: str) -> dict[str, int]:
        everything = fs.FileSelector(folder, recursive=True, allow_not_found=True)
        listed = (info for info in self.system.get_file_info(everything) if info.is_file)
        return {info.path.removeprefix(f"{folder}/"): info.size for info in listed}

    def read(self, name: str) -> bytes | None:
        try:
            with self.system.open_input_stream(name, compression=None) as file:
                return file.read()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, name: str, content: bytes) -> None:
        for lease in self._leases:
            lease.check()
        # An object appears whole; a file in a folder does so only by being renamed.
        draft = f"{name}.{uuid.uuid4().hex}" if self._has_folders else name
        self._make_folder(name.rpartition("/")[0])
        with self.system.open_output_stream(draft, compression=None) as file:
            file.write(content)
        if draft != name:
            self.system.move(draft, name)

    def remove(self, name: str) -> None:
        super().remove(name)
        kind = self.system.get_file_info(name).type
        if kind == fs.FileType.Directory:
            self.system.delete_dir(name)
        elif kind == fs.FileType.File:
            self.system.delete_file(name)

    def fetch(self, folder: str, is_whole: Callable[[], bool] = lambda: True) -> Path:
        local = self.root / folder
        with FileLock(self.root / "fetch.lock"):
            if local.exists() and not is_whole():
                super().remove(folder)
            if not local.exists():
                self._drop_outdated(folder.rpartition("/")[0])
                local.parent.mkdir(parents=True, exist_ok=True)
                with TemporaryDirectory(dir=self.root) as scratch:
                    draft = Path(scratch, "draft")
                    draft.mkdir()
                    self._download(folder, draft)
                    draft.rename(local)
        return local

    def send(self, folder: str) -> None:
        self.system.create_dir(folder)
        for path in (self.root / folder).rglob("*"):
            if path.is_file():
                name = path.relative_to(self.root).as_posix()
                self._make_folder(name.rpartition("/")[0])
                fs.copy_files(str(path), name, fs.LocalFileSystem(), self.system)

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        self._make_folder(f"work/{name}.lock")
        with Lease(self.system, f"work/{name}.lock") as lease:
            self._leases.append(lease)
            try:
                yield
            finally:
                self._leases.remove(lease)

    def _download(self, folder: str, draft: Path) -> None:
        for info in self.system.get_file_info(fs.FileSelector(folder, recursive=True)):
            if info.is_file:
                path = draft / info.path.removeprefix(f"{folder}/")
                path.parent.mkdir(parents=True, exist_ok=True)
                fs.copy_files(info.path, str(path), self.system, fs.LocalFileSystem())

    def _drop_outdated(self, parent: str) -> None:
        for name in set(super().names(parent)) - set(self.names(parent)):
            super().remove(f"{parent}/{name}")

    def _make_folder(self, name: str) -> None:
        if self._has_folders and name:
            self.system.create_dir(name)
