"""Where a stage's input came from. `status` looks there for changes; no fingerprint holds it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cotrans.formats.files import absolute, expand
from cotrans.store.files import Files

ORIGIN = "origin.json"


@dataclass(frozen=True)
class Origin:
    corpus: list[str] = field(default_factory=list)  # folders and globs may gain files
    files: dict[str, list[int]] = field(default_factory=dict)  # URI: its size and time


def read_origin(files: Files, stage: str) -> Origin:
    return Origin(**json.loads(files.read(f"work/{stage}/{ORIGIN}") or "{}"))


def corpus_origin(locations: Sequence[str]) -> Origin:
    return Origin(corpus=list(map(absolute, locations)))


def file_origin(*locations: str | Path) -> Origin:
    entries = [entry for location in locations for entry in expand(str(location))]
    return Origin(files={entry.uri: [entry.size, entry.modified] for entry in entries})
