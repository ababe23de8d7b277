"""Find the files of a corpus among what the user named."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from cotrans.corpus.formats import Source, identify
from cotrans.errors import CotransError
from cotrans.formats.files import UNFINISHED, FileEntry, children, expand, open_raw

__all__ = ["Source", "find_sources"]

logger = logging.getLogger(__name__)

_PARTIAL = re.compile(r"\.(part|partial|crdownload|download|tmp|aria2)$", re.I)
# What lies beside a corpus in a download, a checkout or a data set.
_BYSTANDER = re.compile(
    r"""^[._] | ~$
    | ^(readme|licen[cs]e|copying|changelog|contributing|notice)(\.\w+)?$
    | ^(dumpstatus|dumpruninfo|dataset_infos?|report|state|status|stats)\.(json|txt|html|xml)$
    | ^(index\.html|thumbs\.db|desktop\.ini)$
    | -rss\.xml$ | \.(sql|dix|crc|lock|torrent|md5|sha1|sha256)(\.(gz|bz2|zst))?$""",
    re.I | re.X,
)


def find_sources(inputs: Sequence[str]) -> list[Source]:
    """Return the corpus files that paths, folders, globs and URIs name: sorted, each once."""
    if not inputs:
        raise CotransError("No input was given. Name a file, a folder, a glob or a URI.")
    seen: set[str] = set()
    entries = [entry for location in inputs for entry in _named(os.fspath(location), seen)]
    # Looking into a bz2 file costs a whole block, and a URI a round trip.
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(identify, sorted(entries, key=lambda entry: entry.uri))
        sources = [source for source in found if source]
    if not sources:
        raise CotransError(
            f"Nothing to read in {', '.join(map(str, inputs))}: the corpus is empty. Empty and "
            "hidden files, indexes, checksum lists and partial downloads are left out. Give a "
            "dump, JSON Lines, Parquet, a Delta table, CoNLL-U or plain text."
        )
    return sources


def _named(location: str, seen: set[str]) -> Iterator[FileEntry]:
    if not location.strip():
        raise CotransError("An input's path is empty. Name a file, a folder, a glob or a URI.")
    matches = expand(location)
    if not matches:
        raise CotransError(f"{location} does not exist, or matches no file. Check the path.")
    for entry in matches:
        if len(matches) == 1 or entry.is_folder or not _BYSTANDER.search(entry.name):
            yield from _walk(entry, seen)


def _walk(entry: FileEntry, seen: set[str]) -> Iterator[FileEntry]:
    """Yield files and Delta tables. Links may lead to one twice, or round in a circle."""
    identity = entry.uri if "://" in entry.uri else os.path.realpath(entry.uri)
    if identity in seen:
        return
    seen.add(identity)
    if not entry.is_folder:
        if _PARTIAL.search(entry.name):
            logger.warning("Leaving out %s, an unfinished download.", entry.uri)
        else:
            yield entry
        return
    inside = sorted(children(entry), key=lambda child: child.uri)
    if any(child.name == UNFINISHED for child in inside):
        raise CotransError(
            f"{entry.uri} is an unfinished download. Run cotrans download again to finish it, "
            f"or read the parts that are there with '{entry.uri}/*.bz2'."
        )
    if _is_store(inside):
        logger.info("Leaving out %s, a cotrans store.", entry.uri)
        return
    if any(child.name == "_delta_log" for child in inside):
        yield entry
        return
    for child in inside:
        if not _BYSTANDER.search(child.name):
            yield from _walk(child, seen)


def _is_store(inside: Sequence[FileEntry]) -> bool:
    """Even a broken-off first run leaves its locks, but on Windows a finished one does not."""
    folders = [child for child in inside if child.is_folder and child.name == "work"]
    if folders and any(child.name == "manifest.json" and _is_manifest(child) for child in inside):
        return True
    names = (entry.name for folder in folders for entry in children(folder))
    return any(re.fullmatch(r"[a-z]{2,3}\.lock", name) for name in names)


def _is_manifest(entry: FileEntry) -> bool:
    with open_raw(entry.uri) as file:
        return b'"format_version"' in file.read(100)
