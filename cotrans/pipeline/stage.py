"""A stage, and what it is handed when it runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cotrans.lake.schemas import Table
from cotrans.lake.session import spark_session
from cotrans.pipeline.ledger import Ledger
from cotrans.store.tables import Snapshot

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession


@dataclass(frozen=True)
class Stage:
    """A step that is skipped while its settings and the runs that it needs stay the same."""

    name: str  # "en/vectors" or "en-es/align": a scope, and what is made for it
    settings: Mapping[str, Any]  # as JSON; with a version that changes when the output would
    needs: Sequence[str]
    work: Callable[["Job"], Mapping[str, int] | None]  # returns counts for the runs table
    exported: bool = False  # its folder becomes part of the model

    @property
    def scope(self) -> str:
        return self.name.split("/")[0]


@dataclass
class Job:
    """One run of a stage: where it reads, and where it writes."""

    stage: Stage
    ledger: Ledger
    folder: Path
    written: dict[str, int] = field(default_factory=dict)

    @property
    def spark(self) -> "SparkSession":
        return spark_session()

    def folder_of(self, stage: str) -> Path:
        return self.ledger.folder_of(stage)

    def table(self, name: str, scope: str) -> Snapshot:
        """Return a language's or pair's rows as the last finished stage left them."""
        if scope == self.stage.scope and name in self.written:
            return Snapshot(self.ledger.store.table_path(name), self.written[name], scope)
        return self.ledger.table(name, scope)

    def read(self, name: str, scope: str) -> "DataFrame":
        from cotrans.lake.delta import read_snapshot

        return read_snapshot(self.spark, self.table(name, scope))

    def write(self, table: Table, rows: "DataFrame") -> None:
        """Replace this stage's language or pair in a table; that column is filled in."""
        from cotrans.lake.delta import replace_scope

        # If we die after the commit, the table no longer holds what the old result says.
        self.ledger.forget(self.stage.name)
        path = self.ledger.store.table_path(table.name)
        self.written[table.name] = replace_scope(rows, table, path, self.stage.scope)
