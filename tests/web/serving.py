"""Run `cotrans serve` as a user does."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread


@contextmanager
def serving(store: Path, *flags: str) -> Iterator[str]:
    """Yield the address that the command prints."""
    command = [sys.executable, "-m", "cotrans", "serve", "--port", "0", "--store", str(store)]
    flags = flags or ("--workers", "1")
    process = subprocess.Popen([*command, *flags], stderr=subprocess.PIPE, text=True)
    try:
        first = process.stderr.readline()
        address = re.search(r"http://\S+\d", first)
        assert address, first + process.stderr.read()
        Thread(target=sys.stderr.writelines, args=[process.stderr], daemon=True).start()
        yield address[0]
    finally:
        process.terminate()
        process.wait(30)
