"""The user's folder for downloads, and for indexes that are slow to make."""

import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from platformdirs import user_cache_path

T = TypeVar("T")


def cache_folder(name: str) -> Path:
    """Return a subfolder of $COTRANS_CACHE or of the platform's cache, creating it."""
    folder = Path(os.environ.get("COTRANS_CACHE") or user_cache_path("cotrans")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached_on_disk(name: str, key: str, make: Callable[[], T]) -> T:
    """Return what `make` does, as an earlier process saved it if one did.

    `key` must change with its inputs. A change to the file that defines `make` is noticed.
    """
    path = None
    # A cache may be read-only, and a file may be damaged or still being written.
    with suppress(Exception):
        digest = sha256(key.encode() + Path(make.__code__.co_filename).read_bytes()).hexdigest()
        path = cache_folder("indexes") / f"{name}-{digest[:16]}.pickle"
        checksum, content = path.read_bytes().split(b"\n", 1)
        if int(checksum) == crc32(content):
            return pickle.loads(content)
    made = make()
    if path:
        with suppress(OSError):
            content = pickle.dumps(made)
            path.write_bytes(b"%d\n%b" % (crc32(content), content))
    return made
