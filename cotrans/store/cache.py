"""What a store has published, opened once and replaced when a build publishes again."""

import time
from collections.abc import Callable, Hashable
from threading import RLock
from typing import Any, TypeVar

from cotrans.store import Store
from cotrans.store.manifest import Manifest

T = TypeVar("T")
SECONDS_BETWEEN_CHECKS = 1.0


class ModelCache:
    """A build removes the model before the last, so nothing opened may outlive its manifest."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._current: tuple[Manifest, dict[Hashable, Any]] = store.manifest(), {}
        self._checked = time.monotonic()
        self._lock = RLock()
        self._revision = 0

    def manifest(self) -> Manifest:
        return self._refreshed()[0]

    def revision(self) -> int:
        self._refreshed()
        return self._revision

    def get(self, key: Hashable, open_it: Callable[[], T]) -> T:
        opened = self._refreshed()[1]
        if key not in opened:
            with self._lock:
                if key not in opened:
                    opened[key] = open_it()
        return opened[key]

    def _refreshed(self) -> tuple[Manifest, dict[Hashable, Any]]:
        if time.monotonic() - self._checked >= SECONDS_BETWEEN_CHECKS:
            if (manifest := self.store.manifest()) != self._current[0]:
                self._current = manifest, {}
                self._revision += 1
            self._checked = time.monotonic()
        return self._current
