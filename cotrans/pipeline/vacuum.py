"""Compact a store, and delete the files that only old versions of its tables use."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from cotrans.errors import CotransError
from cotrans.lake.failures import plain_failures
from cotrans.lake.schemas import RUNS
from cotrans.lake.session import SessionOptions
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.runner import locking
from cotrans.store import Store
from cotrans.store.manifest import MANIFEST, encoded

log = logging.getLogger(__name__)


def vacuum(
    store: Store, options: SessionOptions, *, keep_days: int, tables: Sequence[str] = ()
) -> None:
    ledger = Ledger(store, options)
    held = {name for result in store.manifest().stages.values() for name in result.tables}
    if not held:
        raise CotransError(f"{store} holds no finished run. Check --store.")
    held.add(RUNS.name)
    if unknown := sorted(set(tables) - held):
        raise CotransError(f"{store} has no table {unknown[0]}. It has: {', '.join(sorted(held))}.")
    scopes = [name for name in store.files.names("work") if not name.endswith(".lock")]
    with locking(store, scopes), plain_failures():
        _publish_newest_versions(ledger)
        for name in tables or sorted(held):
            log.info("%s: vacuuming", name)
            # Each run rewrites its part of the other tables in files of a good size.
            if name == RUNS.name:
                ledger.lake.compact(name)
            ledger.lake.vacuum(name, keep_days=keep_days)


def _publish_newest_versions(ledger: Ledger) -> None:
    """Delta spares the newest version's files, and someone's OPTIMIZE may have replaced ours."""
    with ledger.files.lock("manifest"):
        manifest = ledger.store.manifest()
        if ahead := [name for name, run in manifest.stages.items() if ledger.recorded(name) != run]:
            raise CotransError(
                f"A run of {ahead[0]} was broken off, and readers still use the files that it "
                "replaced. Finish it with the same build or extract command, then vacuum."
            )
        stages = {
            name: replace(run, tables={one: ledger.lake.latest_version(one) for one in run.tables})
            for name, run in manifest.stages.items()
        }
        for name, run in stages.items():
            ledger.save(name, run)
        ledger.files.write(MANIFEST, encoded(replace(manifest, stages=stages)))
