"""A stage, and what it is handed when it runs."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cotrans.lake.schemas import Table
from cotrans.lake.session import spark_session
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.origin import Origin
from cotrans.store.manifest import Result
from cotrans.store.tables import Snapshot

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession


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
    """One run of a stage: where it reads, and where it writes."""

    stage: Stage
    ledger: Ledger
    folder: Path
    fingerprint: str = ""
    last: Result | None = None  # the stage's last finished run, if its tables can still be read
    written: dict[str, int] = field(default_factory=dict)

    @property
    def spark(self) -> "SparkSession":
        return spark_session()

    def folder_of(self, stage: str) -> Path:
        return self.ledger.folder_of(stage)

    def table(self, name: str, scope: str) -> Snapshot:
        """Return a language's or pair's rows as the last finished stage left them."""
        return self.ledger.lake.snapshot(name, self._version(name, scope), scope)

    def read(self, name: str, scope: str) -> "DataFrame":
        return self.ledger.lake.read(name, self._version(name, scope), scope)

    def rows(self, table: Table) -> int:
        scope = self.stage.scope
        return self.ledger.lake.count(table.name, self._version(table.name, scope), scope)

    def write(self, table: Table, rows: "DataFrame") -> None:
        """Replace this stage's language or pair in a table; that column is filled in."""
        self.commit(table, partial(self.ledger.lake.replace, table, rows, self.stage.scope))

    def commit(self, table: Table, change: Callable[[], int]) -> None:
        # If we die after the commit, the table no longer holds what the old result says.
        self.ledger.forget(self.stage.name)
        self.written[table.name] = change()

    def _version(self, name: str, scope: str) -> int:
        is_ours = scope == self.stage.scope and name in self.written
        return self.written[name] if is_ours else self.ledger.version_of(name, scope)
