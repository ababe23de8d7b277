"""Index the tables of a language that has no model of them, once, in the user's cache."""

import hashlib
import logging
import shutil

from cotrans.cache import cache_folder
from cotrans.model.index import PositionalIndex
from cotrans.model.index.shard import VERSION
from cotrans.store import Store

log = logging.getLogger(__name__)


def cached_index(store: Store, lang: str) -> PositionalIndex:
    """The store may be read-only, so nothing is written to it."""
    from filelock import FileLock

    tables = {name: store.table(name, lang) for name in ("sentences", "boilerplate", "documents")}
    run_id = store.manifest().stages[f"{lang}/count"].run_id
    place = hashlib.sha256(store.location.encode(errors="replace")).hexdigest()[:12]
    parent = cache_folder("indexes") / f"{place}-{lang}"
    folder = parent / f"{run_id}-{VERSION}"
    with FileLock(parent.with_suffix(".lock")):
        if not folder.exists():
            from cotrans.model.index.writer import write_index

            log.info("Indexing the %s sentences of %s, once, in %s", lang, store, parent)
            shutil.rmtree(parent, ignore_errors=True)
            write_index(parent / "draft", tables.__getitem__)
            (parent / "draft").rename(folder)
        return PositionalIndex(folder)
