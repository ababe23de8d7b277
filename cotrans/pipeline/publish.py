"""Make finished stages visible to readers: the model's folder, the runs table, the manifest."""

import hashlib
import json
import shutil
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version

from cotrans.lake.delta import Lake
from cotrans.lake.failures import plain_failures
from cotrans.lake.schemas import RUNS
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.stage import Stage, stages_of
from cotrans.store import Store
from cotrans.store.files import link_or_copy
from cotrans.store.integrity import SIZES, list_sizes, model_damage
from cotrans.store.manifest import MANIFEST, Manifest, Result, encoded

PAGES_READ = "pages"
DROPPED = "dropped:"
LIBRARIES = ("cotrans", "spacy", "gensim", "numpy", "pyarrow")

Models = Mapping[str, Sequence[Stage]]  # pair: the stages whose files make its model


def publish(ledger: Ledger, stages: Sequence[Stage], models: Models) -> None:
    """Publish these stages and models at once."""
    store, before = ledger.store, ledger.store.manifest()
    results = {stage.name: ledger.required(stage.name) for stage in stages}
    new = {name: result for name, result in results.items() if before.stages.get(name) != result}
    folders = {pair: export_model(ledger, parts, pair) for pair, parts in models.items()}
    if not new and folders.items() <= before.models.items():
        return
    if new:
        with plain_failures():
            log_runs(ledger.lake, new)
    with store.files.lock("manifest"):
        current = store.manifest()
        # In format 3 the index was a stage of its own.
        retired = [stage for pair in folders for stage in stages_of(pair, "index")]
        kept = {name: run for name, run in current.stages.items() if name not in retired}
        updated = Manifest(stages=kept | results, models=current.models | folders)
        store.files.write(MANIFEST, encoded(updated))
    for stage in retired:
        store.files.remove(f"work/{stage}")
    for pair, folder in folders.items():
        # A query that started before this build may still open files of the model before.
        remove_models(store, pair, keep={folder, before.models.get(pair)})


def export_model(ledger: Ledger, stages: Sequence[Stage], pair: str) -> str:
    """Gather the stages' files in a folder that never changes, and name it."""
    runs = " ".join(ledger.current([stage.name for stage in stages]).values())
    name = f"model/{hashlib.sha256(runs.encode()).hexdigest()[:12]}/{pair}"
    manifest = ledger.store.manifest()
    if name != manifest.models.get(pair) or model_damage(ledger.files, manifest, pair):
        ledger.files.remove(name)
        ignore = shutil.ignore_patterns(SIZES)
        for stage in stages:
            part = ledger.store.root / name / stage.name
            shutil.copytree(
                ledger.folder_of(stage.name), part, ignore=ignore, copy_function=link_or_copy
            )
        list_sizes(ledger.files, name)
        ledger.files.send(name)
    return name


def remove_models(store: Store, pair: str, *, keep: set[str | None]) -> None:
    for build in store.files.names("model"):
        name = f"model/{build}/{pair}"
        if name not in keep and store.files.exists(name):
            store.files.remove(f"model/{build}")


def log_runs(lake: Lake, results: Mapping[str, Result]) -> None:
    spark = lake.spark
    versions = {name: version(name) for name in LIBRARIES} | {"spark": spark.version}
    rows = [run_row(name, result, versions) for name, result in results.items()]
    lake.append(RUNS, spark.createDataFrame(rows, RUNS.ddl).coalesce(1))


def run_row(stage: str, result: Result, versions: dict[str, str]) -> dict[str, object]:
    scope, name = stage.split("/")
    counts = dict(result.counts)
    pages = counts.pop(PAGES_READ, None)
    dropped = {
        key.removeprefix(DROPPED): counts.pop(key)
        for key in list(counts)
        if key.startswith(DROPPED)
    }
    return {
        "lang": scope,
        "stage": name,
        "run_id": result.run_id,
        "fingerprint": result.fingerprint,
        "settings": json.dumps(result.settings, ensure_ascii=False),
        "versions": versions,
        "started": datetime.fromtimestamp(result.started, UTC),
        "finished": datetime.fromtimestamp(result.finished, UTC),
        "pages_read": pages,
        "pages_dropped": None if pages is None else dropped,
        "counts": counts,
    }
