"""Read the content words of an Apertium bilingual dictionary."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from cotrans.errors import CotransError
from cotrans.formats.dictionary.direction import signs
from cotrans.formats.files import decompressed
from cotrans.formats.text import tidy_line
from cotrans.languages import language_names

_POS = {"n": "NOUN", "np": "PROPN", "adj": "ADJ", "adv": "ADV"} | dict.fromkeys(
    ("vblex", "vbser", "vbhaver"), "VERB"
)
_PAIR_IN_NAME = re.compile(r"(?:^|\.|apertium-)([a-z]{2,3})-([a-z]{2,3})(?=\.)")

Side = tuple[str, str]
"""A lemma and its first tag."""


def read_dix(path: str | Path, source: str, target: str) -> Iterator[tuple[str, str, str]]:
    """Yield (source, target, pos). An entry marked for one direction serves for both."""
    pairs = list(_pairs(path))
    if not _left_is_source(path, pairs, source, target):
        pairs = [(right, left) for left, right in pairs]
    for (word, tag), (translation, other_tag) in pairs:
        if word and translation and tag in _POS and _POS.get(other_tag) == _POS[tag]:
            yield word, translation, _POS[tag]


def _pairs(path: str | Path) -> Iterator[tuple[Side, Side]]:
    with Path(path).expanduser().open("rb") as raw, decompressed(raw, str(path)) as stream:
        try:
            root = ElementTree.parse(stream).getroot()
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise CotransError(
                f"{path} is not a whole Apertium dictionary: {error}. Download it again."
            ) from error
    for entry in root.iterfind("section/e"):
        if entry.get("i") != "yes" and entry.find("re") is None:
            yield _side(entry, "l"), _side(entry, "r")


def _side(entry: ElementTree.Element, name: str) -> Side:
    parts = [child if child.tag == "i" else child.find(name) for child in entry]
    present = [part for part in parts if part is not None]
    for part in present:
        for blank in part.iter("b"):
            blank.text = " "
    lemma = "".join(text for part in present for text in part.itertext())
    tags = (tag.get("n", "") for part in present for tag in part.iter("s"))
    return tidy_line(lemma), next(tags, "")


def _left_is_source(
    path: str | Path, pairs: list[tuple[Side, Side]], source: str, target: str
) -> bool:
    """The format does not name its languages: go by the file's name, or else by its words."""
    if named := _PAIR_IN_NAME.findall(Path(path).name.lower()):
        left, right = named[-1]
        codes = language_names(source), language_names(target)
        if left in codes[0] and right in codes[1]:
            return True
        if left in codes[1] and right in codes[0]:
            return False
        if Path(path).name.lower().startswith("apertium-"):
            raise CotransError(
                f"By its name, {path} is for {left} and {right}, not {source} and {target}. "
                f"Fetch the right one with: cotrans download --dictionary {source}-{target}"
            )
    words = [(left[0], right[0]) for left, right in pairs]
    return signs(words, source, target) >= signs(words, target, source)
