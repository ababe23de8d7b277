"""Fetch files over one connection: resumed, checked, and as slowly as the server asks."""

import hashlib
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import requests
from filelock import FileLock, Timeout

from cotrans.errors import CotransError
from cotrans.formats.files import UNFINISHED
from cotrans.formats.output import check_output
from cotrans.progress import progress_bar

logger = logging.getLogger(__name__)

T = TypeVar("T")

_ATTEMPTS = 6
_SECONDS_OF_SILENCE = 60
_LONGEST_PAUSE = 600
_NOTICEABLE_PAUSE = 8
_CHUNK = 1 << 16
_PASSING = (408, 429, 500, 502, 503, 504)


class NotPublishedError(CotransError):
    """The site answered, and does not have what was asked for."""


@dataclass(frozen=True)
class Remote:
    url: str
    name: str
    algorithm: str
    checksum: str
    salt: bytes = b""
    """What is hashed before the content, as Git does."""

    def matches(self, path: Path) -> bool:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, lambda: hashlib.new(self.algorithm, self.salt))
        return digest.hexdigest() == self.checksum.lower()


class Client:
    def __init__(self, contact: str = "", first_pause: float = 1.0) -> None:
        about = "; ".join(filter(None, ["corpus download for linguistic research", contact]))
        agent = f"cotrans/{version('cotrans')} ({ascii(about)[1:-1]})"
        self._session = requests.Session()
        # Offsets must count the file's own bytes.
        self._session.headers.update({"User-Agent": agent, "Accept-Encoding": "identity"})
        self._first_pause = first_pause

    def text(self, url: str) -> str | None:
        """Return a small page, or None if the server does not have it."""

        def attempt() -> str | None:
            response = self._session.get(url, timeout=_SECONDS_OF_SILENCE)
            if response.status_code == requests.codes.not_found:
                return None
            response.raise_for_status()
            return response.text

        return self._persist(url, attempt, progress=int)

    def size(self, remote: Remote) -> int:
        """Return a file's bytes without fetching it, or 0 if the server does not say."""

        def attempt() -> int:
            response = self._session.head(
                remote.url, timeout=_SECONDS_OF_SILENCE, allow_redirects=True
            )
            response.raise_for_status()
            return int(response.headers.get("Content-Length", 0))

        return self._persist(remote.url, attempt, progress=int)

    def fetch(self, remote: Remote, folder: Path, *, overwrite: bool = True) -> Path:
        """Return the file, which gets its name only once it is whole and its checksum is right."""
        path = folder / remote.name
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(folder / ".download.lock", blocking=False):
                if not (path.exists() and remote.matches(path)):
                    check_output(path, overwrite=overwrite)
                    self._fetch_checked(remote, path)
        except Timeout as error:
            raise CotransError(f"Another download is writing to {folder}. Let it end.") from error
        return path

    def fetch_all(self, remotes: Sequence[Remote], folder: Path) -> None:
        """Fetch a corpus's files. Until all are there, the folder is marked as unfinished."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / UNFINISHED).touch()
        for remote in remotes:
            self.fetch(remote, folder)
        (folder / UNFINISHED).unlink(missing_ok=True)

    def _fetch_checked(self, remote: Remote, path: Path) -> None:
        partial = path.with_name(f"{path.name}.part")
        # What an earlier run left may be the faulty part, so a mismatch earns one fresh start.
        for _ in range(2 if partial.exists() else 1):
            partial.touch()
            self._persist(
                remote.url, lambda: self._resume(remote, partial), lambda: partial.stat().st_size
            )
            if remote.matches(partial):
                partial.replace(path)
                return
            partial.unlink()
        raise CotransError(
            f"{remote.url} does not have its published {remote.algorithm} checksum, so it was "
            "not kept. Run the command again, or try another mirror."
        )

    def _resume(self, remote: Remote, partial: Path) -> None:
        have = partial.stat().st_size
        headers = {"Range": f"bytes={have}-"} if have else {}
        get = self._session.get
        with get(remote.url, headers=headers, stream=True, timeout=_SECONDS_OF_SILENCE) as response:
            if have and response.status_code == requests.codes.range_not_satisfiable:
                return
            response.raise_for_status()
            resumed = response.status_code == requests.codes.partial_content
            left = int(response.headers.get("Content-Length", 0)) or None
            with (
                partial.open("ab" if resumed else "wb") as file,
                progress_bar(remote.name, total=left, unit="B") as bar,
            ):
                for chunk in response.iter_content(_CHUNK):
                    bar.update(file.write(chunk))

    def _persist(self, url: str, attempt: Callable[[], T], progress: Callable[[], int]) -> T:
        """Try until several attempts in a row have got no further."""
        failures, furthest = 0, progress()
        while True:
            try:
                return attempt()
            except requests.RequestException as error:
                failures = 1 if progress() > furthest else failures + 1
                furthest = max(furthest, progress())
                if failures == _ATTEMPTS or not _may_pass(error):
                    raise CotransError(
                        f"Could not fetch {url}: {_cause(error)}. What has arrived is kept; "
                        "run the command again to resume."
                    ) from error
                pause = _asked_pause(error) or self._first_pause * 2 ** (failures - 1)
                if pause >= _NOTICEABLE_PAUSE:
                    logger.info("%s: %s. Trying again in %d s.", url, _cause(error), pause)
                time.sleep(pause)


def _may_pass(error: requests.RequestException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code in _PASSING
    return not isinstance(error, ValueError | requests.exceptions.SSLError)


def _asked_pause(error: requests.RequestException) -> int:
    asked = "" if error.response is None else error.response.headers.get("Retry-After", "")
    return min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else 0


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, ValueError):
        return "that is not an http or https address"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection could be made"
    return "the connection failed or was dropped"
