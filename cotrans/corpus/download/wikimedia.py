"""Find the files of a Wikipedia's newest finished dump."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from cotrans.corpus.download.transfer import Client, NotPublishedError, Remote
from cotrans.errors import CotransError
from cotrans.formats.files import UNFINISHED

_DATE_LINK = re.compile(r'href="(?:[^"]*/)?(\d{4}-?\d\d-?\d\d)/?"')
_SUM = re.compile(r"^([0-9a-fA-F]{64}) [ *](?:\S*/)?(\w[\w.-]*\.xml[\w.-]*)\s*$", re.M)
_ARTICLES = re.compile(r"\w[\w-]*-pages-articles(?:-multistream)?\d*\.xml[\w-]*\.bz2")
_DATES_TO_TRY = 4

KINDS = ("articles", "content")


class Dump(NamedTuple):
    name: str
    files: list[Remote]
    """In the order of their pages."""


class _Run(NamedTuple):
    wiki: str
    day: str
    kind: str
    url: str

    @property
    def name(self) -> str:
        return f"{self.wiki}-{self.day}{'-content' if self.kind == 'content' else ''}"


def find_dump(
    client: Client,
    mirror: str,
    lang: str,
    folder: Path,
    *,
    date: str | None = None,
    kind: str | None = None,
    reuse: bool = False,
) -> Dump:
    """Choose the dump whose download into `folder` is unfinished, or else the newest.

    With `date` or `reuse`, a finished download is chosen again too. On one date, pages-articles
    comes before the content export, which is larger.
    """
    if not re.fullmatch(r"[a-z]{2,3}(?:-[a-z]+)*|simple", lang):
        raise CotransError(f"{lang!r} is not a Wikipedia's language code, such as en or es.")
    if kind not in (None, *KINDS):
        raise CotransError(f"--kind takes {' or '.join(KINDS)}, not {kind!r}.")
    wiki, site = f"{lang.replace('-', '_')}wiki", mirror.rstrip("/")
    bases = {
        "articles": f"{site}/{wiki}/",
        "content": f"{site}/other/mediawiki_content_current/{wiki}/",
    }
    runs = [
        _Run(wiki, day.replace("-", ""), listed, f"{bases[listed]}{day}/")
        for listed in ([kind] if kind else KINDS)
        for day in {*_DATE_LINK.findall(client.text(bases[listed]) or "")}
    ]
    runs.sort(key=lambda run: (run.day, run.kind == "articles"), reverse=True)
    wanted = [run for run in runs if not date or run.day == date.replace("-", "")]
    marker = "" if date or reuse else UNFINISHED
    begun = [run for run in wanted if (folder / run.name / marker).exists()]
    for run in dict.fromkeys([*begun, *wanted[: _DATES_TO_TRY * len(KINDS)]]):
        if run.kind == "articles":
            files = _pages_articles(client, run.url, folder / run.name)
        else:
            files = _content_export(client, run.url)
        if files:
            return Dump(run.name, sorted(files, key=_page_order))
    days = ", ".join(dict.fromkeys(run.day for run in runs[:12])) or "none"
    raise NotPublishedError(
        f"{mirror} has no finished dump of {wiki}{f' for {date}' if date else ''}"
        f"{f' of the kind {kind!r}' if kind else ''} (dates listed: {days}). "
        "Check the language, --date, --kind and --mirror."
    )


def _pages_articles(client: Client, url: str, folder: Path) -> list[Remote]:
    """The status file tells a finished job from one that has written only some of its parts."""
    # Both jobs hold the same pages, so a folder must not get the files of both.
    has_single_stream = any(folder.glob("*-pages-articles[.0-9]*"))
    names = ("articlesmultistreamdump", "articlesdump")[:: -1 if has_single_stream else 1]
    try:
        jobs = json.loads(client.text(f"{url}dumpstatus.json") or '{"jobs": {}}')["jobs"]
        done = (jobs.get(name, {}) for name in names)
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
