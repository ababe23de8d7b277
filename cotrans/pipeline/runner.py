"""Run the stages that are out of date."""

import hashlib
import json
import logging
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout

from cotrans.lake.failures import plain_failures
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.stage import Job, Stage
from cotrans.store import Store
from cotrans.store.manifest import Result

log = logging.getLogger(__name__)


def ensure(store: Store, stage: Stage) -> Result:
    """Return the stage's result, running it first if it is out of date."""
    ledger = Ledger(store)
    needs = {name: ledger.required(name).run_id for name in stage.needs}
    settings = json.loads(json.dumps(stage.settings, default=str))
    fingerprint = hashlib.sha256(json.dumps([settings, needs], sort_keys=True).encode()).hexdigest()
    last = ledger.result(stage.name)
    if last and last.fingerprint == fingerprint:
        log.info("%s: up to date", stage.name)
        return last

    log.info("%s: running", stage.name)
    run_id, started = uuid.uuid4().hex[:12], time.time()
    job = Job(stage, ledger, ledger.run_folder(stage.name, run_id))
    job.folder.mkdir(parents=True)
    try:
        with plain_failures():
            counts = {name: int(count) for name, count in (stage.work(job) or {}).items()}
    except BaseException:
        shutil.rmtree(job.folder, ignore_errors=True)
        raise
    result = Result(run_id, fingerprint, settings, needs, job.written, counts, started, time.time())
    ledger.record(stage.name, result)
    figures = "".join(f", {name} {count:,}" for name, count in counts.items())
    log.info("%s: done in %.0f s%s", stage.name, result.finished - started, figures)
    return result


def ensure_together(store: Store, stages: Sequence[Stage]) -> None:
    """Run independent stages side by side; their heavy parts release the interpreter's lock."""
    with ThreadPoolExecutor(len(stages)) as pool:
        list(pool.map(lambda stage: ensure(store, stage), stages))


@contextmanager
def holding(store: Store, scopes: Iterable[str]) -> Iterator[None]:
    """Be the only run on these languages and pairs. The locks go with the process."""
    store.manifest()  # A store of a newer format is refused before anything is written.
    with ExitStack() as held:
        for scope in sorted(set(scopes)):
            lock = FileLock(Ledger(store).root / f"{scope}.lock")
            try:
                held.enter_context(lock.acquire(blocking=False))
            except Timeout:
                log.info("Waiting for another run on %s in %s", scope, store)
                held.enter_context(lock)
        yield
