"""Find the files of a Wikipedia's newest finished dump."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from cotrans.corpus.download.transfer import Client, Remote
from cotrans.errors import CotransError

_DATE_LINK = re.compile(r'href="(?:[^"]*/)?(\d{4}-?\d\d-?\d\d)/?"')
_SUM = re.compile(r"^([0-9a-fA-F]{64}) [ *](?:\S*/)?(\w[\w.-]*\.xml[\w.-]*)\s*$", re.M)
_ARTICLES = re.compile(r"\w[\w-]*-pages-articles(?:-multistream)?\d*\.xml[\w-]*\.bz2")
_DATES_TO_TRY = 4

Lister = Callable[[Client, str], list[Remote]]


class Dump(NamedTuple):
    name: str
    files: list[Remote]
    """In the order of their pages."""


def find_dump(client: Client, mirror: str, lang: str, date: str | None = None) -> Dump:
    """On one date, prefer pages-articles to the content export, which is larger."""
    if not re.fullmatch(r"[a-z]{2,3}(?:-[a-z]+)*|simple", lang):
        raise CotransError(f"{lang!r} is not a Wikipedia's language code, such as en or es.")
    wiki = f"{lang.replace('-', '_')}wiki"
    kinds: dict[str, Lister] = {
        f"{mirror.rstrip('/')}/other/mediawiki_content_current/{wiki}/": _content_export,
        f"{mirror.rstrip('/')}/{wiki}/": _pages_articles,
    }
    runs = [
        (day.replace("-", ""), place, f"{base}{day}/", lister)
        for place, (base, lister) in enumerate(kinds.items())
        for day in {*_DATE_LINK.findall(client.text(base) or "")}
    ]
    runs.sort(key=lambda run: run[:2], reverse=True)
    wanted = [run for run in runs if not date or run[0] == date.replace("-", "")]
    for day, place, url, lister in wanted[: _DATES_TO_TRY * len(kinds)]:
        if files := lister(client, url):
            name = f"{wiki}-{day}" if place else f"{wiki}-{day}-content"
            return Dump(name, sorted(files, key=_page_order))
    days = ", ".join(dict.fromkeys(run[0] for run in runs[:12])) or "none"
    raise CotransError(
        f"{mirror} has no finished dump of {wiki}{f' for {date}' if date else ''} "
        f"(dates listed: {days}). Check --lang, --date and --mirror."
    )


def _pages_articles(client: Client, url: str) -> list[Remote]:
    """The status file tells a finished job from one that has written only some of its parts."""
    try:
        jobs = json.loads(client.text(f"{url}dumpstatus.json") or '{"jobs": {}}')["jobs"]
        done = (jobs.get(name, {}) for name in ("articlesmultistreamdump", "articlesdump"))
        files: dict = next((job["files"] for job in done if job.get("status") == "done"), {})
        return [
            Remote(url + name, name, "sha1", about["sha1"])
            for name, about in files.items()
            if _ARTICLES.fullmatch(name)
        ]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CotransError(f"Cannot read {url}dumpstatus.json. Try another mirror.") from error


def _content_export(client: Client, url: str) -> list[Remote]:
    """The list of checksums is written last."""
    folder = f"{url}xml/bzip2/"
    sums = _SUM.findall(client.text(f"{folder}SHA256SUMS") or "")
    return [Remote(folder + name, name, "sha256", checksum) for checksum, name in sums]


def _page_order(file: Remote) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", file.name)]
