"""Run the stages that are out of date."""

import logging
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

import pyarrow as pa

from cotrans.errors import CotransError
from cotrans.lake.failures import plain_failures
from cotrans.lake.session import SessionOptions
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.publish import Models, publish
from cotrans.pipeline.schedule import run_two_at_a_time
from cotrans.pipeline.stage import Job, Stage, digest
from cotrans.store import Store
from cotrans.store.integrity import run_folder
from cotrans.store.manifest import Result

log = logging.getLogger(__name__)


def run(
    store: Store,
    stages: Sequence[Stage],
    options: SessionOptions | None = None,
    *,
    models: Models | None = None,
) -> None:
    """Bring the stages up to date and publish them. Each comes after those that it needs."""
    store.manifest()  # A store of a newer format is refused before anything is written.
    ledger = Ledger(store, options)
    for stage in stages:
        last = ledger.recorded(stage.name)
        if stage.check and (not last or last.settings != stage.saved_settings):
            stage.check()
    with locking(store, (name for stage in stages for name in (stage.name, *stage.needs))):
        _check_other_stages(ledger, stages, models or {})
        run_two_at_a_time(stages, partial(ensure, store, options=options))
        publish(ledger, stages, models or {})
        for stage in stages:
            ledger.note_origin(stage.name, stage.origin)


def _check_other_stages(ledger: Ledger, stages: Sequence[Stage], models: Models) -> None:
    """Refuse to build on the damaged files of a stage that this run does not include."""
    read = {need for stage in stages for need in stage.needs}
    read |= {stage.name for parts in models.values() for stage in parts}
    for name in sorted(read - {stage.name for stage in stages}):
        if damage := ledger.damage(name):
            raise CotransError(f"{damage}. Repair it with: cotrans build without --only")


def ensure(store: Store, stage: Stage, options: SessionOptions | None = None) -> Result:
    """Return the stage's result, running it first if it is out of date."""
    ledger = Ledger(store, options)
    needs = ledger.current(stage.needs)
    settings = stage.saved_settings
    fingerprint = digest([settings, needs])
    last = ledger.result(stage.name)
    if last and last.fingerprint == fingerprint:
        if not (damage := ledger.damage(stage.name)):
            log.info("%s: up to date", stage.name)
            return last
        log.warning("%s: %s", stage.name, damage)

    log.info("%s: running", stage.name)
    run_id, started = uuid.uuid4().hex[:12], time.time()
    folder = store.root / run_folder(stage.name, run_id)
    job = Job(stage, ledger, folder, fingerprint, last or ledger.published(stage.name))
    job.folder.mkdir(parents=True)
    try:
        with plain_failures():
            counts = {name: int(count) for name, count in (stage.work(job) or {}).items()}
    except BaseException:
        shutil.rmtree(job.folder, ignore_errors=True)
        raise
    # Arrow's allocator would keep this stage's memory from the NumPy arrays of the next.
    pa.default_memory_pool().release_unused()
    result = Result(run_id, fingerprint, settings, needs, job.written, counts, started, time.time())
    ledger.record(stage.name, result)
    figures = "".join(f", {name} {count:,}" for name, count in counts.items())
    log.info("%s: done in %.0f s%s", stage.name, result.finished - started, figures)
    return result


@contextmanager
def locking(store: Store, stages: Iterable[str]) -> Iterator[None]:
    """Lock these stages' languages and pairs against other runs."""
    with ExitStack() as held:
        for scope in sorted({stage.split("/")[0] for stage in stages}):
            held.enter_context(store.files.lock(scope))
        yield
