"""Read a bilingual dictionary: a table, Apertium's .dix, or FreeDict's TEI."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.formats.dictionary.direction import is_clearly_reversed
from cotrans.formats.dictionary.entry import DictionaryEntry, universal_pos
from cotrans.formats.dictionary.xml import is_xml, read_xml
from cotrans.formats.tabular import Column, Row, read_table
from cotrans.languages import language_names

logger = logging.getLogger(__name__)

_SOURCE_NAMES = ("source", "src", "source word", "source term", "word1", "headword", "word", "term")
_TARGET_NAMES = ("target", "tgt", "trg", "target word", "target term", "word2", "translation")


def read_dictionary(path: str | Path, source: str, target: str) -> list[DictionaryEntry]:
    """Return each entry once, in the file's order, from language `source` to `target`."""
    file = Path(path).expanduser()
    found = read_xml(file, source, target) if is_xml(file) else _read_rows(path, source, target)
    entries = list(dict.fromkeys(map(DictionaryEntry._make, found)))
    if not entries:
        raise CotransError(
            f"{path} holds no word pairs. Give a word and its translation on each line, with a "
            "tab between them, or Apertium's .dix or FreeDict's TEI."
        )
    if is_clearly_reversed(entries, source, target):
        logger.info("%s goes from %s to %s, so its columns are swapped.", path, target, source)
        return [entry.reversed() for entry in entries]
    return entries


def _read_rows(path: str | Path, source: str, target: str) -> Iterator[tuple[str, str, str]]:
    columns = (
        Column(source, (*language_names(source), *_SOURCE_NAMES)),
        Column(target, (*language_names(target), *_TARGET_NAMES)),
        Column("pos", ("upos", "part of speech", "tag", "category", "word class"), required=False),
    )
    skipped = []
    for row in read_table(path, columns, header_optional=True, gaps=True):
        word, translations, pos = _fields(row, source, target)
        if not (word and translations):
            skipped.append(row.line)
        elif "," in word or ";" in word:
            yield word, translations, pos
        else:
            alternatives = map(str.strip, re.split(r"[;|]|,(?!\d)", translations))
            yield from ((word, translation, pos) for translation in alternatives if translation)
    if skipped:
        logger.warning(
            "%s: left out %d lines that are not a word and its translation; the first is line %d.",
            *(path, len(skipped), skipped[0]),
        )


def _fields(row: Row, source: str, target: str) -> tuple[str, str, str]:
    if target not in row.cells and len(words := row[source].split()) == 3:
        # Without a separator, only a tag or a score tells "house casa n" from "ice cream helado".
        tag = universal_pos(words[2]) if len(words[2]) > 1 else ""
        if tag or re.fullmatch(r"[\d.]+", words[2]):
            return words[0], words[1], tag
    return row[source], row[target], universal_pos(row["pos"])
