"""A stage, and what it is handed when it runs."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cotrans.lake.schemas import Table
from cotrans.model.monolingual import MonolingualModel
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.origin import Origin
from cotrans.store.integrity import run_folder
from cotrans.store.manifest import Result
from cotrans.store.tables import Snapshot

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

    from cotrans.lake.scanning import Batches, Transform

Counts = dict[str, int]


def stages_of(scope: str, *names: str) -> list[str]:
    """Name these stages for a language ("en"), or for each language of a pair ("en-es")."""
    return [f"{lang}/{name}" for lang in scope.split("-") for name in names]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Stage:
    """A step that is skipped while its settings and the runs that it needs stay the same."""

    name: str  # "en/vectors" or "en-es/align": a scope, and what is made for it
    settings: Mapping[str, Any]  # as JSON; with a version that changes when the output would
    needs: Sequence[str]
    work: Callable[["Job"], Mapping[str, int] | None]  # returns counts for the runs table
    exported: bool = False  # its folder becomes part of the model
    check: Callable[[], None] | None = None  # raises what can be known before any long work
    origin: Origin | None = None
    on_spark: bool = False
    holds_back: bool = False  # no later stage starts before it has ended

    @property
    def scope(self) -> str:
        return self.name.split("/")[0]

    @property
    def saved_settings(self) -> dict[str, Any]:
        return json.loads(json.dumps(self.settings, default=str))


@dataclass
class Job:
    """One run of a stage. It can read only the stages that it needs, and its own tables."""

    stage: Stage
    ledger: Ledger
    folder: Path
    fingerprint: str = ""
    last: Result | None = None  # the stage's last finished run, if its tables can still be read
    written: dict[str, int] = field(default_factory=dict)

    @property
    def spark(self) -> "SparkSession":
        return self.ledger.lake.spark

    def result_of(self, stage: str) -> Result:
        if stage not in self.stage.needs:
            raise LookupError(f"{self.stage.name} reads {stage}, which is not among its needs.")
        return self.ledger.required(stage)

    def folder_of(self, stage: str) -> Path:
        return self.ledger.files.fetch(run_folder(stage, self.result_of(stage).run_id))

    def shared(self, name: str) -> Path:
        """Return the folder of another stage of the same pair."""
        return self.folder_of(f"{self.stage.scope}/{name}")

    def models(self) -> list[MonolingualModel]:
        """Return a reader of the earlier stages' files for each of this stage's languages."""
        scope = self.stage.scope
        return [MonolingualModel(self.folder_of, scope, lang) for lang in scope.split("-")]

    def table(self, name: str, scope: str | None = None) -> Snapshot:
        """Return the rows of this stage's language or pair, for the driver to stream."""
        return self.ledger.lake.snapshot(*self._located(name, scope or self.stage.scope))

    def read(self, name: str, scope: str | None = None) -> "DataFrame":
        return self.ledger.lake.read(*self._located(name, scope or self.stage.scope))

    def scan(
        self,
        table: Table,
        columns: Sequence[str],
        transform: "Transform",
        schema: str,
        *,
        task_rows: int,
        scope: str | None = None,
    ) -> "DataFrame":
        """Run an Arrow function over a table's rows in tasks: see `lake.scanning.scan`."""
        from cotrans.contexts.worker import forget_words, freeze_once
        from cotrans.lake.scanning import scan

        def in_worker(batches: "Batches") -> "Batches":
            forget_words()
            freeze_once(table.name)
            return transform(batches)

        lake, located = self.ledger.lake, self._located(table.name, scope or self.stage.scope)
        return scan(
            lake, located, columns, in_worker, schema, task_rows=task_rows, encoded=table.repetitive
        )

    def rows(self, table: Table) -> int:
        return self.ledger.lake.count(*self._located(table.name, self.stage.scope))

    def write(self, table: Table, rows: "DataFrame") -> None:
        """Replace this stage's language or pair in a table; that column is filled in."""
        self.commit(table, partial(self.ledger.lake.replace, table, rows, self.stage.scope))

    def load(self, table: Table, rows: "DataFrame", make_rows: "Transform") -> None:
        """Like `write`, with the rows that an Arrow function makes of each task's batches."""
        from cotrans.lake.loading import replace_rows

        lake, scope = self.ledger.lake, self.stage.scope
        self.commit(table, partial(replace_rows, lake, table, scope, rows, make_rows, self.folder))

    def commit(self, table: Table, change: Callable[[], int]) -> None:
        # If we die after the commit, the table no longer holds what the old result says.
        self.ledger.forget(self.stage.name)
        self.written[table.name] = change()

    def _located(self, table: str, scope: str) -> tuple[str, int, str]:
        """Add the version in which this run, or a stage that it needs, left the table."""
        if scope == self.stage.scope and table in self.written:
            return table, self.written[table], scope
        for need in self.stage.needs:
            if need.startswith(f"{scope}/") and table in (tables := self.result_of(need).tables):
                return table, tables[table], scope
        raise LookupError(f"{self.stage.name} reads {table}, which none of its needs writes.")
