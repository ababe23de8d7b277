"""Take out tables, in wiki markup or in HTML."""

import re

from cotrans.corpus.holes import HOLE, SEAM, UNKNOWN

_WIKI_EDGE = re.compile(
    rf"\n(?:[ \t:{HOLE}{SEAM}{UNKNOWN}]*+(?:<[^<>\n]*+> *+)*+(?:(\{{\|)|(\|\}}))|==(?!=))"
)
_HTML_EDGE = re.compile(r"<(?:(table)\b[^<>]*+|(/table)\s*+)>", re.I)


def strip_tables(text: str) -> str:
    if "{|" in text:
        text = _without_pairs(f"\n{text}", _WIKI_EDGE)
    return _without_pairs(text, _HTML_EDGE)


def _without_pairs(text: str, edges: re.Pattern[str]) -> str:
    """Remove what lies between an opener and its closer. A main heading ends every table.

    The rows of a table that stays unclosed are left for the reader of lines, which knows them.
    """
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for edge in edges.finditer(text):
        if edge[1]:
            opened.append(edge.start())
        elif not edge[2]:
            opened.clear()
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, edge.end()))
    bounds = [0, *(bound for span in spans for bound in span), len(text)]
    kept = (text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    return f"\n\n{SEAM}".join(kept)
