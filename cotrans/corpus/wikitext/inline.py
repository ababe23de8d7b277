"""The marks within a paragraph: bold, italics and entities."""

import re

from cotrans.corpus.holes import SEAM
from cotrans.corpus.paragraphs import decode_entities

_QUOTES = re.compile(r"(''+)")
_SPACE_BEFORE_NOTE = re.compile(rf" {SEAM}[ {SEAM}]*+(?:(?=[.,;:)](?!\w))|( ?))")


def plain(paragraph: str) -> str:
    if "''" in paragraph:
        has_bold = "'''" in paragraph
        paragraph = _without_emphasis(paragraph) if has_bold else paragraph.replace("''", "")
    if SEAM in paragraph:
        if f" {SEAM}" in paragraph:
            paragraph = _SPACE_BEFORE_NOTE.sub(lambda m: "" if m[1] is None else " ", paragraph)
        paragraph = paragraph.replace(SEAM, "")
    return decode_entities(paragraph).replace("\xa0", " ")


def _without_emphasis(paragraph: str) -> str:
    """Keep the apostrophes that touch the marks, as in l'''amour'' and ''Titanic'''s."""
    pieces = _QUOTES.split(paragraph)
    runs = [len(run) for run in pieces[1::2]]
    pieces[1::2] = ["'" * (1 if run == 4 else max(run - 5, 0)) for run in runs]
    unpaired_bold = sum(run >= 3 for run in runs) % 2
    unpaired_italics = sum(run == 2 or run >= 5 for run in runs) % 2
    if unpaired_bold and unpaired_italics:
        inside_words = [
            place
            for place in range(1, len(pieces), 2)
            if runs[place // 2] == 3 and pieces[place - 1][-1:].strip()
        ]
        if inside_words:
            pieces[max(inside_words, key=lambda place: pieces[place + 1][:1].isalpha())] = "'"
    return "".join(pieces)
