"""Each stage's last finished run, published or not, so that a relaunch skips finished work."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.lake.delta import open_lake
from cotrans.lake.session import SessionOptions
from cotrans.pipeline.origin import ORIGIN, Origin, read_origin
from cotrans.store import Store
from cotrans.store.integrity import Damage, damage_in, list_sizes, run_folder
from cotrans.store.manifest import Result, encoded

RESULT = "result.json"


class Ledger:
    """Keeps STORE/work/STAGE/: a result.json, and the files of that run in a folder beside it."""

    def __init__(self, store: Store, options: SessionOptions | None = None) -> None:
        self.store = store
        self.files = store.files
        self.lake = open_lake(store, options)

    def recorded(self, stage: str) -> Result | None:
        saved = self.files.read(f"work/{stage}/{RESULT}")
        return Result(**json.loads(saved)) if saved else None

    def result(self, stage: str) -> Result | None:
        """Return the stage's last result, if all that it made is still there."""
        result = self.recorded(stage)
        whole = result and self.files.exists(run_folder(stage, result.run_id))
        return result if result and whole and self.has_tables(result) else None

    def published(self, stage: str) -> Result | None:
        result = self.store.manifest().stages.get(stage)
        return result if result and self.has_tables(result) else None

    def has_tables(self, result: Result) -> bool:
        return all(self.lake.has_version(*table) for table in result.tables.items())

    def required(self, stage: str) -> Result:
        result = self.result(stage)
        if result is None:
            raise CotransError(
                f"{self.store} has no finished {stage} stage. Run the stages before this one, or "
                "all of them with: cotrans build"
            )
        return result

    def current(self, stages: Sequence[str]) -> dict[str, str]:
        """Return these stages' run ids, unless one of them rests on a run that is replaced."""
        runs: dict[str, str] = {}

        def run_of(stage: str) -> str:
            if stage not in runs:
                result = self.required(stage)
                if newer := [need for need, run in result.needs.items() if run_of(need) != run]:
                    raise CotransError(
                        f"{stage} is out of date, since {newer[0]} has run again. Run the parts in "
                        "their order, or all of them: cotrans build without --only"
                    )
                runs[stage] = result.run_id
            return runs[stage]

        return {stage: run_of(stage) for stage in stages}

    def folder_of(self, stage: str) -> Path:
        return self.files.fetch(run_folder(stage, self.required(stage).run_id))

    def damage(self, stage: str) -> Damage | None:
        """Return a file of the stage's last run that is missing or cut short."""
        result = self.recorded(stage)
        found = damage_in(self.files, run_folder(stage, result.run_id)) if result else []
        return next(iter(found), None)

    def origin(self, stage: str) -> Origin:
        return read_origin(self.files, stage)

    def note_origin(self, stage: str, origin: Origin | None) -> None:
        if origin and origin != self.origin(stage):
            self.files.write(f"work/{stage}/{ORIGIN}", json.dumps(asdict(origin)).encode())

    def forget(self, stage: str) -> None:
        self.files.remove(f"work/{stage}/{RESULT}")

    def save(self, stage: str, result: Result) -> None:
        self.files.write(f"work/{stage}/{RESULT}", encoded(result))

    def record(self, stage: str, result: Result) -> None:
        """Save a result, and remove the files of the stage's earlier and broken-off runs."""
        list_sizes(self.files, run_folder(stage, result.run_id))
        self.files.send(run_folder(stage, result.run_id))
        self.save(stage, result)
        for name in set(self.files.names(f"work/{stage}")) - {RESULT, ORIGIN, result.run_id}:
            self.files.remove(f"work/{stage}/{name}")
