"""Compile with Numba, and keep the machine code for the next process."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
import numba.extending
from llvmlite import binding

from cotrans.cache import cache_folder


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    folder = _code_folder()
    # Numba reads this setting as it decorates, so other users of Numba keep their own.
    config: Any = numba.config
    theirs, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return numba.njit(cache=folder is not None, **options)(function)
    finally:
        config.CACHE_DIR = theirs


# Kernels allocate nothing, so they can do without reference counts.
kernel = partial(compiled, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
helper: Any = numba.njit(  # type: ignore[call-overload]
    error_model="numpy",
    _nrt=False,
    forceinline=True,
    no_cpython_wrapper=True,
    no_cfunc_wrapper=True,
)
intrinsic: Any = numba.extending.intrinsic


@cache
def _code_folder() -> Path | None:
    """Name it after the sources and the processor.

    Numba misses a change to a file that a kernel imports, and two kinds of machine that share a
    home could overwrite each other's code.
    """
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    host = f"{numba.__version__} {binding.get_host_cpu_features().flatten()}".encode()
    digest = hashlib.sha256(b"".join([host, *map(Path.read_bytes, sources)])).hexdigest()[:12]
    for parent in (partial(cache_folder, "kernels"), _private_folder):
        with suppress(OSError, RuntimeError):
            folder = parent() / digest
            folder.mkdir(exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return None


def _private_folder() -> Path:
    """For executors with no home. Code is loaded from here, so nobody else may write to it."""
    if os.name == "nt":
        raise PermissionError("a folder's owner cannot be checked")
    folder = Path(tempfile.gettempdir(), f"cotrans-kernels-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(folder)
    return folder
