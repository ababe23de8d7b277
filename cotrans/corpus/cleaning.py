"""Corpora to clean articles in this process: what `cotrans clean` prints."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import IO

from cotrans.corpus.formats import Source, describe_text
from cotrans.corpus.language_check import language_of, opening
from cotrans.corpus.reading import read_records, read_source
from cotrans.corpus.records import Article, Dropped
from cotrans.corpus.wikitext import clean_wikitext
from cotrans.errors import CotransError
from cotrans.formats.files import COMPRESSIONS, FileEntry, decompressed, open_raw, split_records
from cotrans.formats.limits import MAX_PAGE, LimitError
from cotrans.languages import language_code
from cotrans.languages.description import description

logger = logging.getLogger(__name__)

_STANDARD_INPUT = "standard input"
_HEAD = 1 << 16
_DUMP_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^<>]*>\s*)?<mediawiki[\s>]")
_BYTES_A_CHARACTER = 4


def wiki_language(typed: str, sources: Sequence[Source]) -> str:
    """Accept a language with a description, or one that the dumps themselves declare."""
    code = typed.strip().lower()
    declared = sources and all(source.language == code for source in sources)
    return code if declared else language_code(typed)


def clean_sources(
    sources: Sequence[Source], lang: str, advance: Callable[[int], object]
) -> Iterator[Article | Dropped]:
    """Yield each page's outcome. Of a page that is in two sources, the first copy is kept."""
    earlier: set[int] = set()
    for source in sources:
        here = set()
        for page in _in_its_language(source, lang, advance):
            if isinstance(page, Article) and page.id and len(sources) > 1:
                key = hash((page.id, page.title or page.text))
                here.add(key)
                yield Dropped("duplicate") if key in earlier else page
            else:
                yield page
        earlier |= here


def _in_its_language(
    source: Source, lang: str, advance: Callable[[int], object]
) -> Iterator[Article | Dropped]:
    pages = read_source(source, lang, advance)
    first, words = opening(pages, source)
    found = language_of(words, lang)
    if found in (lang, None) or not description(lang).telling_words:
        return chain(first, pages)
    logger.warning("%s is in %s, not %s, and is cleaned as such.", source.uri, found, lang)
    return read_source(source, found or lang, advance)


def clean_page_file(source: Source, lang: str) -> str:
    with open_raw(source.uri) as raw, decompressed(raw, source.uri) as stream:
        return _clean_page(b"", stream, source.uri, wiki_language(lang, ()))


def clean_standard_input(stream: IO[bytes], lang: str) -> str | Iterator[Article | Dropped]:
    """Return the prose of one page's wikitext, or the pages of a dump that is piped in."""
    head = stream.read(_HEAD)
    if head.startswith(tuple(COMPRESSIONS.values())) and b"\0" in head:
        raise CotransError("Standard input is compressed. Give the file's path instead.")
    entry = FileEntry(_STANDARD_INPUT, is_folder=False, size=0, modified=0)
    if _DUMP_START.match(head) and (
        source := describe_text(entry, head.decode("utf-8-sig", "ignore"))
    ):
        records = split_records(stream, source.separator, head)
        return read_records(records, source, wiki_language(lang, [source]))
    return _clean_page(head, stream, _STANDARD_INPUT, wiki_language(lang, ()))


def _clean_page(head: bytes, stream: IO[bytes], name: str, lang: str) -> str:
    most = _BYTES_A_CHARACTER * MAX_PAGE
    content = head + stream.read(most)
    try:
        text = content.decode("utf-8-sig", "ignore" if len(content) >= most else "strict")
        return clean_wikitext(text, lang)
    except UnicodeDecodeError as error:
        raise CotransError(f"{name} is not UTF-8 text. Convert it to UTF-8.") from error
    except LimitError as error:
        raise CotransError(
            f"{name} is too large for one page of wikitext. {error} Split it, or give a dump."
        ) from error
