"""Tell a file's format from its start, and refuse what cannot be a corpus."""

import codecs
import html
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import IO, Literal

import orjson

from cotrans.corpus.endings import check_ending
from cotrans.errors import CotransError
from cotrans.formats.files import (
    COMPRESSIONS,
    FileEntry,
    compression,
    damaged,
    decompressed,
    open_raw,
)
from cotrans.formats.limits import MAX_RECORD

Format = Literal["dump", "cirrus", "jsonl", "text", "conllu", "parquet", "delta"]

TEXT_FIELDS = ("text", "content", "body")
ID_FIELDS = ("id", "page_id", "pageid", "document_id", "doc_id")
REVISION_FIELDS = ("revid", "revision", "revision_id")

_HEAD = 1 << 16
_INDEX_OR_SUMS = re.compile(r"(?:(?:\d+:\d+:|[0-9a-fA-F]{32,128} [ *]).+(?:\n+|\Z)){1,20}+")
_CONLLU = re.compile(r"(?:#.*\n|\s*\n)*+\d[\d.-]*(?:\t[^\t\n]*){9}$", re.M)
_JSON = re.compile(r'(?:(?:```|//|#).*+\s++)*+(\[?\s*+\{\s*+")')
_NAMESPACE = re.compile(r'<namespace [^<>]*?key="(-?\d+)"[^<>]*>([^<>]+)</namespace>')
_OTHER_MARKUP = re.compile(r"<(?:\?xml|!doctype|html|feed|rss)\b", re.I)


@dataclass(frozen=True)
class Source:
    """A file or a Delta table of a corpus, with what it takes to read its records."""

    uri: str
    format: Format
    size: int
    modified: int
    """A file's time of change in nanoseconds; a Delta table's version."""
    separator: str | None = None
    """What ends a record; None for any line end."""
    namespaces: tuple[tuple[int, str], ...] = ()
    columns: tuple[str, ...] = ()
    """The columns of a table that are worth reading, as it spells them."""
    language: str = ""
    """The code that a dump declares. Tools that make small dumps often leave "en" there."""


def identify(entry: FileEntry) -> Source | None:
    """Describe a file or a Delta table; None for an empty file, an index or a checksum list."""
    if entry.is_folder:
        return _delta_table(entry)
    if not entry.size and ".xml" in entry.name:
        raise damaged(entry.uri, "it is empty")
    with open_raw(entry.uri) as raw:
        magic = raw.read(4)
        if magic == b"PAR1":
            return _parquet_file(entry)
        raw.seek(0)
        _check_name(entry.uri, magic)
        with decompressed(raw, entry.uri) as stream:
            source = describe_text(entry, _read_head(stream, entry.uri))
    if source:
        check_ending(source.uri, source.format)
    return source


def _check_name(uri: str, magic: bytes) -> None:
    actual = next((name for name, start in COMPRESSIONS.items() if magic.startswith(start)), None)
    if actual and actual != compression(uri):
        raise CotransError(f"{uri} is compressed, so its name must end in {actual}. Rename it.")


def _read_head(stream: IO[bytes], uri: str) -> str:
    head = stream.read(_HEAD)
    # A JSON record can only be judged whole, and a Cirrus dump's first is on its second line.
    while head.count(b"\n") + head.count(b"\r") < 4 and b"<mediawiki" not in head[:_HEAD]:
        if len(head) > MAX_RECORD:
            if b"\n" in head:
                break
            raise CotransError(
                f"{uri} starts with a line of more than {MAX_RECORD:,} bytes. "
                "Put each paragraph, or each JSON record, on a line of its own."
            )
        if not (more := stream.read(len(head) or 1)):
            break
        head += more
    text = codecs.getincrementaldecoder("utf-8-sig")("replace").decode(head)
    if b"\0" in head[:1024] or _is_misencoded(head, text):
        # A damaged block unpacks to nonsense; its checksum, at its end, names the real cause.
        stream.read(MAX_RECORD)
        raise CotransError(
            f"{uri} is binary, or text that is not UTF-8. Convert it to UTF-8, unpack it (only "
            "gz, bz2 and zst are read as they are), or move it out of the corpus."
        )
    return text


def _is_misencoded(head: bytes, text: str) -> bool:
    """Bad bytes in a dump, or in a single JSON record, cost only their own page."""
    if "<mediawiki" in text[:2048] or text.count("\ufffd") == head.count("\ufffd".encode()):
        return False
    return not text.startswith("{") or sum("\ufffd" in line for line in text.split("\n")) > 1


def describe_text(entry: FileEntry, head: str) -> Source | None:
    """Tell the format from the start of the content."""
    source = partial(Source, entry.uri, size=entry.size, modified=entry.modified)
    start = head.lstrip().replace("\r\n", "\n").replace("\r", "\n")
    if not start or _is_listing(start):
        return None
    if start.startswith("<") and re.search(r"<(?:mediawiki|page)[\s>]", start[:2048]):
        names = _NAMESPACE.findall(start.partition("</siteinfo>")[0])
        namespaces = tuple((int(key), html.unescape(name)) for key, name in names)
        declared = re.search(r'xml:lang="([\w-]+)"', start[:2048])
        language = declared[1].lower() if declared else ""
        return source("dump", separator="</page>", namespaces=namespaces, language=language)
    if _OTHER_MARKUP.match(start):
        raise CotransError(
            f"{entry.uri} is XML or HTML, but not a MediaWiki dump. If it should be one, the "
            "download failed; if not, move it out of the corpus."
        )
    if json_start := _JSON.match(start):
        start = start[json_start.start(1) :]
        if (json_format := _json_format(entry.uri, start)) == "cirrus":
            # A record is then the rest of the line with the page's id, and the page's line.
            return source("cirrus", separator=start[: start.index('"index"')] + '"index"')
        return source(json_format)
    if _CONLLU.match(start):
        return source("conllu", separator="\r\n\r\n" if "\r\n" in head else "\n\n")
    return source("text")


def _is_listing(start: str) -> bool:
    listing = _INDEX_OR_SUMS.match(start)
    return bool(listing and (listing.end() == len(start) or listing[0].count("\n") >= 20))


def _json_format(uri: str, start: str) -> Format:
    records = []
    for line in start.split("\n"):
        try:
            records.append(orjson.loads(line.rstrip(", ")))
        except orjson.JSONDecodeError:
            continue
    fields = {name: None for record in records if isinstance(record, dict) for name in record}
    if not fields or start.startswith("["):
        raise CotransError(
            f"{uri} is not JSON Lines, or is truncated. Write one whole object a line, with a "
            '"text" field; jq -c ".[]" does that for an array.'
        )
    if any(isinstance(record, dict) and _is_cirrus_index(record) for record in records[:1]):
        return "cirrus"
    _useful_columns(uri, fields)
    return "jsonl"


def _is_cirrus_index(record: dict) -> bool:
    return len(record) == 1 and isinstance(record.get("index"), dict)


def _useful_columns(uri: str, names: Collection[str]) -> tuple[str, ...]:
    if not any(name.lower() in TEXT_FIELDS for name in names):
        raise CotransError(
            f'{uri} has no "text" field (it has {", ".join(list(names)[:12])}). '
            'Rename the one that holds the text to "text".'
        )
    useful = {*TEXT_FIELDS, *ID_FIELDS, *REVISION_FIELDS, "title"}
    return tuple(name for name in names if name.lower() in useful)


def _parquet_file(entry: FileEntry) -> Source:
    from pyarrow import ArrowException, parquet

    try:
        with open_raw(entry.uri) as raw:
            names = parquet.read_schema(raw).names
    except (ArrowException, OSError) as error:
        raise damaged(entry.uri, "its Parquet footer cannot be read") from error
    columns = _useful_columns(entry.uri, names)
    return Source(entry.uri, "parquet", entry.size, entry.modified, columns=columns)


def _delta_table(entry: FileEntry) -> Source:
    from deltalake import DeltaTable
    from deltalake.exceptions import DeltaError

    try:
        table = DeltaTable(entry.uri)
        size = sum(table.get_add_actions().column("size_bytes").to_pylist())
    except DeltaError as error:
        raise CotransError(f"Cannot read the Delta table {entry.uri}: {error}") from error
    columns = _useful_columns(entry.uri, [field.name for field in table.schema().fields])
    return Source(entry.uri, "delta", size, table.version(), columns=columns)
