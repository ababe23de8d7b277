"""Open a dictionary in XML, Apertium's or TEI: plain, compressed, or in FreeDict's archive."""

import lzma
import tarfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from cotrans.errors import CotransError
from cotrans.formats.bilingual.direction import starts_with_source
from cotrans.formats.dictionary.apertium import read_pairs, spelled_entries
from cotrans.formats.dictionary.entry import DictionaryEntry
from cotrans.formats.dictionary.tei import read_tei
from cotrans.formats.files import damaged, decompressed


def is_xml(path: Path) -> bool:
    return bool({".dix", ".metadix", ".xml", ".tei", ".tar"} & _suffixes(path))


def read_xml(path: Path, source: str, target: str) -> list[DictionaryEntry]:
    """Return the entries from language `source` to `target`, whichever way the file goes."""
    with _opened(path) as stream:
        try:
            events = ElementTree.iterparse(stream, ("start", "end"))
            _, root = next(events)
            if is_tei := root.tag.rpartition("}")[2] == "TEI":
                entries = list(read_tei(element for event, element in events if event == "end"))
            deque(events, maxlen=0)
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            kind = "Apertium" if {".dix", ".metadix"} & _suffixes(path) else "XML"
            raise CotransError(
                f"{path} is not a whole {kind} dictionary: {error}. Download it again."
            ) from error
    if is_tei:
        is_forward = starts_with_source(path, entries, source, target)
        return entries if is_forward else [entry.reversed() for entry in entries]
    pairs = read_pairs(root)
    if not starts_with_source(path, [(a.lemma, b.lemma) for a, b in pairs], source, target):
        pairs = [(right, left) for left, right in pairs]
    return list(spelled_entries(pairs, source, target))


def _suffixes(path: Path) -> set[str]:
    # A browser names a second download "words.tar (1).xz".
    return {suffix.lower().partition("(")[0].strip() for suffix in path.suffixes[-2:]}


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb") as raw, decompressed(raw, str(path)) as content:
        try:
            is_xz = path.suffix.lower() == ".xz"
            stream = lzma.LZMAFile(content) if is_xz else content  # noqa: SIM115
            is_archive = ".tar" in _suffixes(path)
            with _tei_member(path, stream) if is_archive else nullcontext(stream) as file:
                yield file
        except (tarfile.TarError, lzma.LZMAError) as error:
            raise damaged(str(path), str(error)) from error


@contextmanager
def _tei_member(path: Path, stream: IO[bytes]) -> Iterator[IO[bytes]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            if member.name.endswith(".tei") and (file := archive.extractfile(member)):
                yield file
                return
    raise CotransError(f"{path} holds no .tei file. Of FreeDict's archives, take the .src.tar.xz.")
