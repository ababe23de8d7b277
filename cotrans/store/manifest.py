"""The manifest: what a store's finished runs left, and so what readers may use."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from cotrans.errors import CotransError

# A model of format 1 has two more arrays, which nothing reads, so it opens as it is.
# Format 3 keeps saved terms in a termbase, which older releases would not see.
# Format 4 takes example sentences from the positional index.
FORMAT_VERSION = 4
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Result:
    """One finished run of a stage."""

    run_id: str
    fingerprint: str
    settings: dict[str, Any]
    needs: dict[str, str]  # stage name: the run of it that was read
    tables: dict[str, int]  # table name: its Delta version
    counts: dict[str, int]
    started: float
    finished: float


@dataclass(frozen=True)
class Manifest:
    format_version: int = FORMAT_VERSION
    stages: dict[str, Result] = field(default_factory=dict)
    models: dict[str, str] = field(default_factory=dict)  # pair: its folder in the store

    def finished(self, scope: str) -> float:
        """Return when a language's or a pair's last stage ended."""
        own = (run for name, run in self.stages.items() if name.startswith(f"{scope}/"))
        return max((run.finished for run in own), default=0)

    def is_stale(self, stage: str) -> bool:
        """Tell whether a stage read something that has been rebuilt since."""
        return any(
            need not in self.stages or self.stages[need].run_id != run_id or self.is_stale(need)
            for need, run_id in self.stages[stage].needs.items()
        )


def parse_manifest(content: bytes | None, location: str) -> Manifest:
    if content is None:
        return Manifest()
    try:
        saved = json.loads(content)
        if saved["format_version"] > FORMAT_VERSION:
            raise CotransError(
                f"{location} has store format {saved['format_version']}, and this cotrans reads "
                f"formats up to {FORMAT_VERSION}. Upgrade cotrans to use it."
            )
        stages = {name: Result(**result) for name, result in saved["stages"].items()}
        return Manifest(saved["format_version"], stages, saved["models"])
    except (ValueError, KeyError, TypeError) as error:
        raise CotransError(
            f"{location} is not a cotrans manifest ({error!r}). Give another --store. If the "
            "store's manifest was damaged, delete that file and run the same build again."
        ) from error


def encoded(record: Manifest | Result) -> bytes:
    return json.dumps(asdict(record), indent=1).encode()
