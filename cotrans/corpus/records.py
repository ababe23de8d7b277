"""Turn one record of any format into an article, or say why it is none."""

import html
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import orjson

from cotrans.corpus.endings import END_OF_DUMP
from cotrans.corpus.formats import ID_FIELDS, REVISION_FIELDS, TEXT_FIELDS, Source
from cotrans.corpus.paragraphs import tidy_extracted
from cotrans.corpus.wikitext import clean_wikitext, is_redirect
from cotrans.formats.limits import MAX_PAGE, MAX_RECORD, LimitError
from cotrans.formats.text import tidy_line

# Raised when the same record gives another result, so that stores are built again.
OUTPUT_VERSION = 1

_CONLLU_TOKEN = re.compile(r"^\d", re.M)
_CIRRUS_ID = re.compile(r'"_id" ?: ?"?(\w+)')
_DOC_TAG = re.compile(r"\s*(?:<doc [^<>]*>|</doc>)\s*$")
_XML_ESCAPE = re.compile(r"(&(?:lt|gt|quot|amp|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)")
_xml_character = lru_cache(1 << 10)(html.unescape)


@dataclass(frozen=True, slots=True)
class Article:
    id: str | None
    title: str
    text: str
    """A paragraph a line; for CoNLL-U, a sentence's block."""
    revision: int = 0


@dataclass(frozen=True, slots=True)
class Dropped:
    reason: str


@dataclass(frozen=True, slots=True)
class EndOfDump:
    """The closing tag, without which a dump is truncated."""


Outcome = Article | Dropped | EndOfDump | None


def read_record(record: str | bytes, source: Source, lang: str) -> Outcome:
    """Read what lies between two separators, or a table's row as a JSON object."""
    if len(record) > MAX_RECORD:
        return Dropped("too_large")
    try:
        text = record if isinstance(record, str) else record.decode()
        text = text.removeprefix("\ufeff")
        if not text or text.isspace():
            return None
        return _READERS.get(source.format, _read_json)(text, source, lang)
    except UnicodeDecodeError:
        return Dropped("not_utf8")
    except LimitError as error:
        return Dropped(error.reason)


def unclosed_pages(record: bytes, source: Source) -> int:
    """Count the malformed pages that share a record with the one that `read_record` reads."""
    return max(record.count(b"<page>") - 1, 0) if source.format == "dump" else 0


def _read_page(record: str, source: Source, lang: str) -> Outcome:
    # Markup inside a page is escaped, so a plain search finds only the dump's own tags.
    start = record.rfind("<page>")
    revision = record.find("<revision", start)
    if start < 0 and "</revision>" not in record:
        return EndOfDump() if END_OF_DUMP in record else Dropped("malformed")
    if start < 0 or revision < 0:
        return Dropped("malformed")
    header = record[start:revision]
    title = _unescape(_element(header, "title"))
    if not _is_article(header, title, source):
        return Dropped("namespace")
    if "<redirect" in header:
        return Dropped("redirect")
    # A history export lists the revisions oldest first.
    about, opened, rest = record[record.rfind("<revision") :].partition("<text")
    attributes, _, rest = rest.partition(">")
    if attributes.endswith("/"):
        return Dropped("empty")
    end = rest.find("<")
    if not opened or not rest.startswith("</text>", end):
        return Dropped("malformed")
    if _element(about, "model") not in ("", "wikitext"):
        return Dropped("not_wikitext")
    wikitext = _unescape(rest[:end])
    if is_redirect(wikitext):
        return Dropped("redirect")
    text = clean_wikitext(wikitext, lang, source.namespaces, title)
    return _article(_element(header, "id"), title, text, _element(about, "id"))


def _is_article(header: str, title: str, source: Source) -> bool:
    if namespace := _element(header, "ns"):
        return namespace == "0"
    prefix, colon, _ = title.partition(":")
    return not colon or all(prefix != name for _, name in source.namespaces)


def _element(xml: str, name: str) -> str:
    return xml.partition(f"<{name}>")[2].partition("<")[0].strip()


def _unescape(xml: str) -> str:
    # One pass, with no call into Python for each escape.
    pieces = _XML_ESCAPE.split(xml)
    pieces[1::2] = map(_xml_character, pieces[1::2])
    return "".join(pieces)


def _read_json(record: str, source: Source, lang: str) -> Outcome:
    fields = _fields(record)
    if not isinstance(text := _first(fields, TEXT_FIELDS), str):
        return Dropped("malformed")
    identifier, revision = _first(fields, ID_FIELDS), _first(fields, REVISION_FIELDS)
    return _article(identifier, fields.get("title"), tidy_extracted(text, lang), revision)


def _read_cirrus(record: str, source: Source, lang: str) -> Outcome:
    index, _, page = record.partition("\n")
    fields = _fields(page)
    if fields.get("namespace", 0) != 0:
        return Dropped("namespace")
    # Cirrus's own text runs paragraphs, captions and references together.
    if isinstance(wikitext := fields.get("source_text"), str) and wikitext:
        text = clean_wikitext(wikitext, lang, title=str(fields.get("title", "")))
    elif isinstance(fields.get("text"), str):
        text = tidy_extracted(fields["text"], lang)
    else:
        return Dropped("malformed")
    listed = _CIRRUS_ID.search(index)
    identifier = _first(fields, ID_FIELDS) or (listed and listed[1])
    return _article(identifier, fields.get("title"), text, fields.get("version"))


def _fields(record: str) -> dict[str, Any]:
    try:
        return {name.lower(): value for name, value in orjson.loads(record.rstrip(", ")).items()}
    except (orjson.JSONDecodeError, AttributeError):
        return {}


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> Any:
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def _read_line(record: str, source: Source, lang: str) -> Outcome:
    # WikiExtractor's default output is plain text between such tags.
    if _DOC_TAG.match(record):
        return None
    return _article("", "", tidy_extracted(record, lang), 0)


def _read_sentence(record: str, source: Source, lang: str) -> Outcome:
    if len(record) > MAX_PAGE:
        return Dropped("too_large")
    block = unicodedata.normalize("NFC", record.replace("\r\n", "\n").strip("\r\n"))
    return Article(None, "", block) if _CONLLU_TOKEN.search(block) else None


def _article(identifier: object, title: object, text: str, revision: object) -> Article | Dropped:
    if not text:
        return Dropped("empty")
    number = int(str(revision)) if re.fullmatch(r"\d{1,18}", str(revision)) else 0
    # A spreadsheet or a data frame writes 12 as 12.0.
    if isinstance(identifier, float) and identifier.is_integer():
        identifier = int(identifier)
    name = "" if identifier is None else str(identifier)
    return Article(name or None, tidy_line(str(title or "")), text, number)


_READERS = {
    "dump": _read_page,
    "cirrus": _read_cirrus,
    "text": _read_line,
    "conllu": _read_sentence,
}
