"""Keep an entry's details in the comment of OmegaT's three columns, as "[name: value]" tags."""

import re
from collections.abc import Mapping

COLUMNS = (
    *("term", "translation", "translation status", "translation pos", "translation note"),
    *("translation example", "term status", "term pos", "term note", "term example"),
    *("definition", "concept"),
)
"""The columns of an exported termbase. All but the first two may be tags."""
LANGUAGE_COLUMNS = "source language", "target language"
TAGS = (*COLUMNS[2:], "proposed")
_TAG = re.compile(rf"\[({'|'.join(TAGS)}): ((?:[^\]\\]|\\.)*)\] ?")


def write_comment(tags: Mapping[str, str], text: str = "") -> str:
    escaped = {name: re.sub(r"([\]\\])", r"\\\1", value) for name, value in tags.items() if value}
    return " ".join([*(f"[{name}: {value}]" for name, value in escaped.items()), text]).strip()


def read_comment(comment: str) -> tuple[dict[str, str], str]:
    """Return the tags that a comment starts with, and the rest of it."""
    tags, start = {}, 0
    while tag := _TAG.match(comment, start):
        tags[tag[1]], start = re.sub(r"\\(.)", r"\1", tag[2]), tag.end()
    return tags, comment[start:]
