"""Each stage's last finished run, published or not, so that a relaunch skips finished work."""

import json
import shutil
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.store import Store
from cotrans.store.manifest import Result, save_atomically
from cotrans.store.tables import Snapshot, has_version


class Ledger:
    """Keeps STORE/work/STAGE/: a result.json, and the files of that run in a folder beside it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.root = store.root / "work"

    def result(self, stage: str) -> Result | None:
        """Return the stage's last result, if all that it made is still there."""
        path = self.root / stage / "result.json"
        if not path.exists():
            return None
        result = Result(**json.loads(path.read_bytes()))
        whole = self.run_folder(stage, result.run_id).is_dir() and self.has_tables(result)
        return result if whole else None

    def published(self, stage: str) -> Result | None:
        result = self.store.manifest().stages.get(stage)
        return result if result and self.has_tables(result) else None

    def has_tables(self, result: Result) -> bool:
        return all(
            has_version(self.store.table_path(name), version)
            for name, version in result.tables.items()
        )

    def required(self, stage: str) -> Result:
        result = self.result(stage)
        if result is None:
            raise CotransError(
                f"{self.store} has no finished {stage} stage. Run the stages before this one, or "
                "all of them with: cotrans build"
            )
        return result

    def run_folder(self, stage: str, run_id: str) -> Path:
        return self.root / stage / run_id

    def folder_of(self, stage: str) -> Path:
        return self.run_folder(stage, self.required(stage).run_id)

    def table(self, name: str, scope: str) -> Snapshot:
        for path in sorted((self.root / scope).glob("*/result.json")):
            result = self.result(f"{scope}/{path.parent.name}")
            if result and name in result.tables:
                return Snapshot(self.store.table_path(name), result.tables[name], scope)
        return self.store.table(name, scope)

    def forget(self, stage: str) -> None:
        (self.root / stage / "result.json").unlink(missing_ok=True)

    def record(self, stage: str, result: Result) -> None:
        """Save a result, and remove the files of the stage's earlier and broken-off runs."""
        save_atomically(result, self.root / stage / "result.json")
        for folder in (self.root / stage).iterdir():
            if folder.is_dir() and folder.name != result.run_id:
                shutil.rmtree(folder)
