"""Read a bilingual dictionary: a table, or an Apertium .dix file."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.formats.dictionary.apertium import read_dix
from cotrans.formats.dictionary.direction import is_clearly_reversed
from cotrans.formats.tabular import Column, Row, read_table
from cotrans.languages import language_names

logger = logging.getLogger(__name__)

_POS_NAMES = {
    "NOUN": "n nn nm nf s sust sustantivo nombre nom subst substantivo sostantivo",
    "PROPN": "np nnp propernoun name",
    "VERB": "v vb vt vi vtr vblex verbo verbe",
    "ADJ": "a j jj adjective adjetivo adjectif aggettivo agg",
    "ADV": "r rb adverb adverbio advérbio adverbe avverbio avv",
    "ADP": "prep pr preposition preposición",
    "PRON": "prn pronoun pronombre",
    "DET": "art article determiner",
    "CCONJ": "conj conjunction conjunción",
    "INTJ": "ij interj interjection",
    "NUM": "numeral",
}
_POS = {name: tag for tag, names in _POS_NAMES.items() for name in (tag.lower(), *names.split())}
_SOURCE_NAMES = ("source", "src", "source word", "source term", "word1", "headword", "word", "term")
_TARGET_NAMES = ("target", "tgt", "trg", "target word", "target term", "word2", "translation")


class DictionaryEntry(NamedTuple):
    """Either side may be several words. `pos` is a Universal Dependencies tag, or ""."""

    source: str
    target: str
    pos: str


def read_dictionary(path: str | Path, source: str, target: str) -> list[DictionaryEntry]:
    """Return each entry once, in the file's order, from language `source` to `target`."""
    is_dix = {".dix", ".metadix", ".xml"} & {*map(str.lower, Path(path).suffixes[-2:])}
    found = read_dix(path, source, target) if is_dix else _read_rows(path, source, target)
    entries = list(dict.fromkeys(map(DictionaryEntry._make, found)))
    if not entries:
        raise CotransError(
            f"{path} holds no word pairs. Give a word and its translation on each line, with a "
            "tab between them, or an Apertium .dix file."
        )
    if is_clearly_reversed(entries, source, target):
        logger.info("%s goes from %s to %s, so its columns are swapped.", path, target, source)
        return [DictionaryEntry(entry.target, entry.source, entry.pos) for entry in entries]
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
        tag = _pos(words[2]) if len(words[2]) > 1 else ""
        if tag or re.fullmatch(r"[\d.]+", words[2]):
            return words[0], words[1], tag
    return row[source], row[target], _pos(row["pos"])


def _pos(typed: str) -> str:
    return _POS.get(
        unicodedata.normalize("NFKC", typed).lower().replace(" ", "").replace(".", ""), ""
    )
