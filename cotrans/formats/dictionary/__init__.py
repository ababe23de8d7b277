"""Read a bilingual dictionary: a table, Apertium's .dix, or FreeDict's TEI."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.formats.bilingual.direction import is_reversed, signs, wrong_language
from cotrans.formats.bilingual.labels import universal_pos
from cotrans.formats.bilingual.reader import read_bilingual
from cotrans.formats.bilingual.rows import BilingualRow
from cotrans.formats.concepts import FORBIDDEN
from cotrans.formats.dictionary.entry import DictionaryEntry
from cotrans.formats.dictionary.xml import is_xml, read_xml
from cotrans.formats.lines import existing_file
from cotrans.formats.text import tidy_line

logger = logging.getLogger(__name__)


def read_dictionary(path: str | Path, source: str, target: str) -> list[DictionaryEntry]:
    """Return each entry once, in the file's order, from language `source` to `target`."""
    file = Path(path).expanduser()
    is_own_xml = is_xml(file) and not _is_termbase(file)
    found = read_xml(file, source, target) if is_own_xml else _read_rows(path, source, target)
    entries = list(dict.fromkeys(map(DictionaryEntry._make, found)))
    if not entries:
        raise CotransError(
            f"{path} holds no word pairs. Give a word and its translation on each line, with a "
            "tab between them, or Apertium's .dix or FreeDict's TEI."
        )
    if is_reversed(entries, source, target, is_named=True):
        logger.info("%s goes from %s to %s, so its columns are swapped.", path, target, source)
        return [entry.reversed() for entry in entries]
    return entries


def _is_termbase(file: Path) -> bool:
    with existing_file(file).open("rb") as stream:
        return bool(re.search(rb"<(martif|tbx)\b", stream.read(2_000).replace(b"\0", b"")))


def _read_rows(path: str | Path, source: str, target: str) -> Iterator[tuple[str, str, str]]:
    file = read_bilingual(path, source, target)
    for notice in file.notices:
        logger.info("%s: %s", path, notice)
    spaced = {} if file.has_header else _spaced_pairs(file.rows, source, target)
    skipped = []
    for row in file.rows:
        pairs = [spaced[row.place]] if row.place in spaced else _pairs(row, source, target)
        if not pairs:
            skipped.append(row.place.replace("row", "line"))
        for word, translations, pos in pairs:
            if "," in word or ";" in word:
                yield word, translations, pos
            else:
                alternatives = map(str.strip, re.split(r"[;|]|,(?!\d)", translations))
                yield from ((word, translation, pos) for translation in alternatives if translation)
    if skipped:
        logger.warning(
            "%s: left out %d lines that are not a word and its translation; the first is %s.",
            *(path, len(skipped), skipped[0]),
        )


def _pairs(row: BilingualRow, source: str, target: str) -> list[tuple[str, str, str]]:
    usable = [term for term in row.terms if FORBIDDEN not in (term.status, row.status)]
    return [
        (word, text, term.pos or translation.pos)
        for term, translation in product(usable, repeat=2)
        if (term.lang, translation.lang) == (source, target)
        and (text := tidy_line(translation.text))
        for word in filter(None, map(tidy_line, term.text.split("|")))
    ]


def _spaced_pairs(
    rows: Sequence[BilingualRow], source: str, target: str
) -> dict[str, tuple[str, str, str]]:
    """Read the lines with only a space in them, as MUSE's lists have, by their places."""
    pairs = {}
    for row in (row for row in rows if len(row.terms) == 1):
        words = tidy_line(row.terms[0].text).split()
        # Only a tag or a score tells "house casa n" from "ice cream helado".
        tag = universal_pos(words[2]) if len(words) == 3 and len(words[2]) > 1 else ""
        if len(words) == 2 or tag or (len(words) == 3 and re.fullmatch(r"[\d.]+", words[2])):
            pairs[row.place] = words[0], words[1], tag
    if len(pairs) <= sum(len(row.terms) > 1 for row in rows):
        return pairs
    # Or is it a list of expressions, such as "heavy rain"?
    found = list(pairs.values())
    order = max([(source, target), (target, source)], key=lambda both: signs(found, *both))
    is_mixed = signs(found, *order) > 2 * signs(found, *order[::-1])
    return pairs if is_mixed and not wrong_language(found, *order) else {}
