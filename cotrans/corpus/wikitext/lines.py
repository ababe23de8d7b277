"""Lines to paragraphs: headings, lists, code, and what is left of broken tables and templates."""

import re
from collections.abc import Iterator

from cotrans.corpus.holes import HOLE, SEAM, UNKNOWN
from cotrans.corpus.wikitext.dialect import Dialect

_UNSEEN = f" \t{HOLE}{SEAM}{UNKNOWN}"
_BULLETS = "*#:;"
_MARKS = frozenset(f"{_UNSEEN}{_BULLETS}=|!{{}}-")
_FIELD = re.compile(
    r"""^[\w-]++(?:\ [\w-]++)?\ *+=.*\|\s*$ | ^[a-z][\w-]{2,}+\ *+=
    | \b(?:style|class|align|valign|width|colspan|rowspan|bgcolor|scope)
      \ ?=\ ?(?:["'\#\d]|\w+\ ?\|)""",
    re.X,
)
_CODE = re.compile(r"[{}=]|\w\(|\S {3}")
_SENTENCE_ENDS = tuple('.!?"”»')


def paragraphs(text: str, dialect: Dialect) -> Iterator[str]:
    """Join the lines that MediaWiki shows as one paragraph. A list item stands alone."""
    running: list[str] = []
    references_level = 0
    for line in text.split("\n"):
        kind = line[:1]
        if kind in _MARKS:
            kind = _kind(line)
        if kind and kind not in _MARKS and not _is_debris(line):
            running.append(line)
            continue
        if running:
            yield " ".join(running)
            running = []
        if kind == "=":
            references_level = _references_level(line, references_level, dialect)
        elif kind == "*" and not references_level and not _is_debris(line):
            item = line.lstrip(_UNSEEN).lstrip(f"{_BULLETS} ")
            yield item.replace(" :", ":", 1) if line[0] == ";" else item
    if running:
        yield " ".join(running)


def _kind(line: str) -> str:
    """Return "=" for a heading, "*" for a list item, "a" for prose and "" for anything else."""
    content = line.strip(_UNSEEN)
    first = content[:1]
    if not first or first in "|!}" or content.startswith(("{|", "----")):
        return ""
    if first == "{" and "}" not in content and not content.endswith(_SENTENCE_ENDS):
        return ""
    if first in _BULLETS:
        return "*"
    if first == "=":
        return "="
    # An indented line is shown as code, but editors also indent prose by accident.
    if line[0] == " " and (_CODE.search(content) or not content.endswith(_SENTENCE_ENDS)):
        return ""
    return "a"


def _is_debris(line: str) -> bool:
    if "|" not in line and "=" not in line:
        return False
    if "thumb|" in line or "px|" in line:
        return True
    is_sentence = line.rstrip(_UNSEEN).endswith(".")
    return not is_sentence and ("||" in line or bool(_FIELD.search(line)))


def _references_level(heading: str, current: int, dialect: Dialect) -> int:
    """Return the level of the section of references that this heading is in, or 0."""
    heading = heading.strip(_UNSEEN)
    level = len(heading) - len(heading.lstrip("="))
    if current and level > current:
        return current
    return level if heading.strip(f"=':{_UNSEEN}").lower() in dialect.reference_sections else 0
