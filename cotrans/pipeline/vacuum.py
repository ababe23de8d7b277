"""Compact a store, and delete the files that only old versions of its tables use."""

import logging

from cotrans.errors import CotransError
from cotrans.lake.failures import plain_failures
from cotrans.lake.schemas import RUNS
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.runner import holding
from cotrans.store import Store

log = logging.getLogger(__name__)


def vacuum(store: Store, *, keep_days: int) -> None:
    ledger = Ledger(store)
    if not store.manifest().stages:
        raise CotransError(f"{store} holds no finished run. Check --store.")
    scopes = [name for name in store.files.names("work") if not name.endswith(".lock")]
    with holding(store, scopes), plain_failures():
        stages = store.manifest().stages
        # Delta spares the newest version's files, so the published rows must be those.
        if ahead := [name for name, result in stages.items() if ledger.recorded(name) != result]:
            raise CotransError(
                f"A run of {ahead[0]} was broken off, and readers still use the files that it "
                "replaced. Finish it with the same build or extract command, then vacuum."
            )
        # Each run rewrites its part of the other tables in files of a good size.
        ledger.lake.compact(RUNS.name)
        for name in sorted({RUNS.name}.union(*(result.tables for result in stages.values()))):
            log.info("%s: vacuuming", name)
            ledger.lake.vacuum(name, keep_days=keep_days)
