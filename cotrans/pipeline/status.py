"""What a store holds, from which inputs, and what is stale. Starts no JVM."""

from dataclasses import dataclass
from datetime import UTC, datetime

from cotrans.corpus.files import expand
from cotrans.errors import CotransError
from cotrans.pipeline.ledger import Ledger
from cotrans.store import Store
from cotrans.store.manifest import Manifest, Result
from cotrans.store.tables import open_table


@dataclass(frozen=True)
class StageStatus:
    stage: str
    finished: str
    seconds: float
    counts: dict[str, int]
    tables: dict[str, int]
    inputs: list[str]
    stale: str | None  # why


def store_status(store: Store) -> list[StageStatus]:
    manifest, ledger = store.manifest(), Ledger(store)
    if not manifest.stages:
        raise CotransError(
            f"{store} holds no finished run. Check --store, or make one with: cotrans build"
        )
    reasons: dict[str, str | None] = {}
    # A stage ends after those that it needs, unless they were rebuilt, and then it is stale anyway.
    in_order = sorted(manifest.stages.items(), key=lambda item: item[1].finished)
    for name, result in in_order:
        reasons[name] = (
            _unpublished(ledger, name, result)
            or _changed_input(result)
            or _changed_need(manifest, result, reasons)
        )
    return [
        StageStatus(
            name,
            datetime.fromtimestamp(result.finished, UTC).isoformat(timespec="seconds"),
            round(result.finished - result.started, 1),
            result.counts,
            result.tables,
            list(result.settings.get("inputs", {})),
            reasons[name],
        )
        for name, result in in_order
    ]


def _unpublished(ledger: Ledger, name: str, result: Result) -> str | None:
    is_last = ledger.recorded(name) == result
    return None if is_last else "a later run is under way, or was broken off"


def _changed_input(result: Result) -> str | None:
    for uri, (size, modified) in result.settings.get("inputs", {}).items():
        try:
            entries = expand(uri)
        except (CotransError, OSError):
            return f"{uri} cannot be reached"
        if not entries:
            return f"{uri} is gone"
        if entries[0].is_folder:
            is_same = open_table(uri).version() == modified
        else:
            is_same = (entries[0].size, entries[0].modified) == (size, modified)
        if not is_same:
            return f"{uri} has changed"
    return None


def _changed_need(manifest: Manifest, result: Result, reasons: dict[str, str | None]) -> str | None:
    for need, run_id in result.needs.items():
        if need not in manifest.stages or manifest.stages[need].run_id != run_id:
            return f"{need} was rebuilt"
        if reasons.get(need):
            return f"{need} is stale"
    return None
