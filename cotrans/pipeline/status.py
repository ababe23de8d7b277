"""What a store holds, from which inputs, and what is stale. Starts no JVM."""

from dataclasses import dataclass
from datetime import UTC, datetime

from cotrans.corpus.sources import find_sources
from cotrans.errors import CotransError
from cotrans.formats.files import expand
from cotrans.pipeline.ledger import Ledger
from cotrans.store import Store
from cotrans.store.integrity import model_damage
from cotrans.store.manifest import Manifest, Result
from cotrans.store.tables import open_table

Inputs = dict[str, list[int]]  # URI: its size and time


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
    found: dict[str, StageStatus] = {}
    damaged = _damaged_stages(store, manifest)
    # A stage ends after those that it needs, unless they were rebuilt, and then it is stale anyway.
    for name, result in sorted(manifest.stages.items(), key=lambda item: item[1].finished):
        origin = ledger.origin(name)
        inputs = result.settings.get("inputs", {}) | origin.files
        found[name] = StageStatus(
            name,
            datetime.fromtimestamp(result.finished, UTC).isoformat(timespec="seconds"),
            round(result.finished - result.started, 1),
            result.counts,
            result.tables,
            list(inputs),
            damaged.get(name)
            or _unpublished(ledger, name, result)
            or _damaged_run(ledger, name)
            or _changed_input(inputs)
            or _added_input(origin.corpus, inputs)
            or _changed_need(manifest, result, found),
        )
    return list(found.values())


def _damaged_stages(store: Store, manifest: Manifest) -> dict[str, str]:
    """Name a damaged file for each stage that has one in a published model."""
    found: dict[str, str] = {}
    for pair, folder in manifest.models.items():
        for damage in model_damage(store.files, manifest, pair):
            inside = damage.name.removeprefix(folder).split("/")[1:3]
            # A model that is gone altogether is put down to its pair's stages.
            start = "/".join(inside or [pair]) + "/"
            stages = (stage for stage in manifest.stages if f"{stage}/".startswith(start))
            found = dict.fromkeys(stages, str(damage)) | found
    return found


def _damaged_run(ledger: Ledger, name: str) -> str | None:
    damage = ledger.damage(name)
    return str(damage) if damage else None


def _unpublished(ledger: Ledger, name: str, result: Result) -> str | None:
    is_last = ledger.recorded(name) == result
    return None if is_last else "a later run is under way, or was broken off"


def _changed_input(inputs: Inputs) -> str | None:
    for uri, (size, modified) in inputs.items():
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


def _added_input(corpus: list[str], inputs: Inputs) -> str | None:
    try:
        sources = find_sources(corpus) if corpus else []
    except CotransError as error:
        return str(error)
    return next((f"{one.uri} is new" for one in sources if one.uri not in inputs), None)


def _changed_need(manifest: Manifest, result: Result, found: dict[str, StageStatus]) -> str | None:
    for need, run_id in result.needs.items():
        if need not in manifest.stages or manifest.stages[need].run_id != run_id:
            return f"{need} was rebuilt"
        if need in found and found[need].stale:
            return f"{need} is stale"
    return None
