"""What a build on this machine needs, scaled from the one in docs/figures.md."""

import os
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

GB = 10**9
# The measured build: both languages' words, and what they took on two cores.
MEASURED_WORDS = 100_000_000
MEASURED_BY_CORPUS = 6.2 * GB  # the tables, the pairs and the positional index
MEASURED_BY_VOCABULARY = 4.3 * GB  # vectors and the lexicon, in model/ and work/
MEASURED_MEMORY = 9.5 * GB
MEASURED_MINUTES = 16.9
# Allowances for what that build did not measure.
CLEANING_MINUTES = 8
LEAST_MINUTES = 3
LEAST_MEMORY = 5.3 * GB
MOST_MEMORY = 32 * GB  # The driver's stages are capped.
WORKER_MEMORY = 1.2 * GB
TOOLS = 1 * GB  # Java, the JARs and two spaCy models
TEXT_BYTES_A_WORD = 6.5
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


@dataclass(frozen=True)
class Costs:
    words: int  # of both languages
    download: int

    @property
    def downloads_disk(self) -> float:
        return self.download + TEXT_BYTES_A_WORD * self.words

    @property
    def store_disk(self) -> float:
        # A vocabulary grows about as the square root of its corpus (Heaps' law).
        return MEASURED_BY_CORPUS * self._scale + MEASURED_BY_VOCABULARY * self._scale**0.5

    @property
    def memory(self) -> float:
        return min(LEAST_MEMORY + (MEASURED_MEMORY - LEAST_MEMORY) * self._scale, MOST_MEMORY)

    @property
    def minutes(self) -> float:
        whole = MEASURED_MINUTES + CLEANING_MINUTES
        return LEAST_MINUTES + (whole - LEAST_MINUTES) * self._scale

    @property
    def _scale(self) -> float:
        return self.words / MEASURED_WORDS


def gigabytes(size: float) -> str:
    return f"{size / GB:,.1f} GB" if size >= GB else f"{size / 10**6:.0f} MB"


def machine_memory() -> int:
    """Return the machine's memory, or its container's if that is less."""
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):  # No container, or the limit "max".
        return min(total, int(CONTAINER_LIMIT.read_text()))
    return total


def cores_that_fit(memory: int) -> int:
    """Each core runs a Python worker, and the JVM may take a third of the memory."""
    return max(1, min(os.cpu_count() or 1, int(memory * 2 / 3 / WORKER_MEMORY)))


def folder_bytes(folder: Path) -> int:
    """Count each file once, since a store has hard links."""
    found = (path.stat() for path in folder.rglob("*") if path.is_file())
    return sum({status.st_ino: status.st_size for status in found}.values())


def disk_shortages(needs: Mapping[Path, float]) -> Iterator[str]:
    """Name each disk that lacks room for its folders together. The folders need not exist."""
    totals, places = Counter[int](), {}
    for folder, size in needs.items():
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        totals[device := existing.stat().st_dev] += round(size)
        places[device] = existing
    for device, size in totals.items():
        if size > (free := shutil.disk_usage(places[device]).free):
            yield (
                f"it needs {gigabytes(size)} on the disk of {places[device].absolute()}, "
                f"which has {gigabytes(free)} free"
            )
