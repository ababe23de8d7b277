"""Keep the words that a link shows. Files, categories and links to other languages show none."""

import re
from functools import partial

from cotrans.corpus.holes import HOLE, SEAM
from cotrans.corpus.wikitext.dialect import Dialect, fold
from cotrans.corpus.wikitext.nesting import resolve

_PLAIN = re.compile(r"\[\[(?:[^\[\]|:]*+\||(?=[^\[\]|:]*+\]))([^\[\]]++)\]\]")
_EXTERNAL = re.compile(
    r"\[(?:(?i:https?|ftps?|ircs?|git|svn):(?=//)|(?=//)|mailto:|news:)[^\s\[\]\"]*+ *+"
    r"((?:[^\[\]\n]++|\[[^\[\]\n/]*+\])*+)\]?"
)
_BARE_URL = re.compile(r"(?:https?|ftp)://[^\s<>\"\]\x18]*[^\s<>\"\].,;:!?)'\x18]")
_LANGUAGE = re.compile(r"(?!doi|hdl|mw|rfc|voy)[a-z]{2,3}(?:-[a-z]+)*|simple")
_MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|djvu|wav|mid)$", re.I)
_SISTER_PREFIX = re.compile(r"(?:[a-z-]{1,12}:(?=\S)){1,3}")
_UNCLOSED_TARGET = re.compile(r"[^\n\]|]{0,255}\||")


def resolve_links(text: str, dialect: Dialect) -> str:
    # Splitting on a pattern with one group keeps that group, faster than a substitution does.
    text = "".join(_PLAIN.split(text))
    text = _EXTERNAL.sub(lambda found: found[1] or SEAM, text)
    text = resolve(text, "[]", partial(_show, dialect), partial(_recover, dialect))
    return _BARE_URL.sub(HOLE, text) if "://" in text else text


def _show(dialect: Dialect, link: str) -> str:
    target, piped, label = link.partition("|")
    target = target.strip()
    if _is_unseen(target, dialect, labelled=bool(label)):
        return SEAM
    if label.strip():
        return label
    prefix, colon, name = target.lstrip(":").partition(":")
    if colon and any(
        fold(prefix) in names for names in (dialect.other_namespaces, dialect.unseen_namespaces)
    ):
        target = name.strip()
    target = target.lstrip(":")
    if sister := _SISTER_PREFIX.match(target):
        target = target[sister.end() :]
    # An empty label shows the title without what tells it from its namesakes.
    return target.partition(" (")[0].partition(",")[0] if piped else target


def _is_unseen(target: str, dialect: Dialect, *, labelled: bool) -> bool:
    prefix, colon, _ = target.partition(":")
    if not (colon and prefix):
        return False
    name = fold(prefix)
    if name in dialect.unseen_namespaces:
        return True
    if name in dialect.other_namespaces:
        return False
    return bool(_MEDIA_FILE.search(target) or (not labelled and _LANGUAGE.fullmatch(prefix)))


def _recover(dialect: Dialect, text: str) -> str:
    """An unclosed file takes its line; of another link, the words stay."""
    line, line_end, rest = text.partition("\n")
    if _is_unseen(re.split(r"[|\]]", line, maxsplit=1)[0].strip(), dialect, labelled=False):
        return line_end + rest
    return _UNCLOSED_TARGET.sub("", line, count=1).replace("]", "", 1) + line_end + rest
