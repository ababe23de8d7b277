"""Give an older release's model the positional index."""

import logging
import shutil
from dataclasses import replace

from cotrans.errors import CotransError
from cotrans.lake.delta import Lake, open_lake
from cotrans.lake.failures import plain_failures
from cotrans.lake.session import SessionOptions
from cotrans.model.index.shard import CONTENTS, VERSION
from cotrans.model.index.writer import write_index
from cotrans.pipeline.publish import remove_models
from cotrans.pipeline.runner import locking
from cotrans.pipeline.stage import digest, stages_of
from cotrans.store import Store
from cotrans.store.files import link_or_copy
from cotrans.store.integrity import list_sizes
from cotrans.store.manifest import MANIFEST, encoded
from cotrans.store.tables import Snapshot

log = logging.getLogger(__name__)


def upgrade(store: Store, options: SessionOptions | None = None) -> list[str]:
    """Give each model that lacks it the index, from the store's tables. Return those pairs."""
    store.refuse_pack()
    pairs = sorted(store.manifest().models)
    if not pairs:
        raise CotransError(f"{store} holds no model. Check --store, or run: cotrans build")
    upgraded = []
    for pair in pairs:
        with locking(store, [pair, *pair.split("-")]), plain_failures():
            if _lacks_index(store, pair):
                _add_index(store, open_lake(store, options), pair)
                upgraded.append(pair)
    return upgraded


def _lacks_index(store: Store, pair: str) -> bool:
    folder = store.manifest().models[pair]
    return not any(
        store.files.exists(f"{folder}/{stage}/{CONTENTS}")
        for stage in stages_of(pair, "examples/index", "index")
    )


def _add_index(store: Store, lake: Lake, pair: str) -> None:
    """Readers see the old model until the last step, so a run that is killed loses nothing."""
    manifest, languages = store.manifest(), pair.split("-")
    if any(map(manifest.is_stale, stages_of(pair, "examples"))):
        raise CotransError(
            f"The tables of {store} are newer than its {pair} model. Run cotrans build, which "
            "renews the model and indexes it."
        )
    old, source = manifest.models[pair], store.model_folder(*languages)
    new = f"model/{digest([old, 'index', VERSION])[:12]}/{pair}"
    store.files.remove(new)
    shutil.copytree(source, store.root / new, copy_function=link_or_copy)
    for lang in languages:
        log.info("%s/index: running", lang)

        def table(name: str, lang: str = lang) -> Snapshot:
            return lake.snapshot(name, store.published_version(name, lang), lang)

        write_index(store.root / new / lang / "index", table)
    list_sizes(store.files, new)
    store.files.send(new)
    with store.files.lock("manifest"):
        current = store.manifest()
        store.files.write(MANIFEST, encoded(replace(current, models=current.models | {pair: new})))
    remove_models(store, pair, keep={old, new})
