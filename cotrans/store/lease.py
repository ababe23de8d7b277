"""A lock for storage that has none. It needs only that a listing shows every finished write."""

import logging
import random
import threading
import time
import uuid
from contextlib import suppress
from typing import Self

from pyarrow import fs

from cotrans.errors import CotransError

log = logging.getLogger(__name__)

EXPIRY_SECONDS = 120.0
RENEWALS = 12


class Lease:
    """Each contender writes a claim, then looks for others. One that finds none holds the lock.

    Of two that both claim, the later one must see the earlier, so they cannot both hold it.
    """

    def __init__(self, system: fs.FileSystem, folder: str, expiry: float = EXPIRY_SECONDS) -> None:
        self._system, self._folder, self._expiry = system, folder, expiry
        self._name = uuid.uuid4().hex
        self._claim = f"{folder}/{self._name}"
        self._released = threading.Event()
        self._keeper = threading.Thread(target=self._keep, daemon=True)

    def __enter__(self) -> Self:
        if not self._try():
            log.info("Waiting for %s; a dead run's lasts %.0f s", self._folder, self._expiry)
            while not self._try():
                time.sleep(random.uniform(0, min(self._expiry / RENEWALS, 3)))
        self._keeper.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._released.set()
        self._keeper.join()
        with suppress(OSError):  # It will expire.
            self._system.delete_file(self._claim)

    def check(self) -> None:
        if self._has_lapsed():
            raise CotransError(
                f"The store could not be reached for {self._expiry:.0f} s, so another run may have "
                "taken over. Run the same command again: finished stages are kept."
            )

    def _try(self) -> bool:
        self._renew()
        claims = {
            info.base_name: info.mtime.timestamp()
            for info in self._system.get_file_info(fs.FileSelector(self._folder))
            if info.is_file
        }
        # Our own claim gives the time on the storage's clock.
        now = claims.pop(self._name)
        if all(now - renewed > self._expiry for renewed in claims.values()):
            return True
        self._system.delete_file(self._claim)
        return False

    def _renew(self) -> None:
        started = time.time()
        with self._system.open_output_stream(self._claim) as file:
            file.write(b"held")
        self._renewed = started

    def _keep(self) -> None:
        while not self._released.wait(self._expiry / RENEWALS) and not self._has_lapsed():
            with suppress(OSError):
                self._renew()

    def _has_lapsed(self) -> bool:
        return time.time() - self._renewed > self._expiry * 0.9
