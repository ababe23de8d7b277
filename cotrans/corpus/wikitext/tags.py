"""Comments, extension tags and HTML."""

import re

from cotrans.corpus.holes import HOLE, SEAM
from cotrans.corpus.wikitext.renderers import raised

_NOTES = "ref|references|includeonly|indicator|templatedata|style|script|rp|rt"
_NO_PROSE = (
    "math|chem|ce|code|source|syntaxhighlight|pre|gallery|imagemap|timeline|score|graph|hiero|"
    "mapframe|maplink|inputbox|categorytree|charinsert|figcaption|caption|h[1-6]"
)
_NAMES = f"{_NOTES}|{_NO_PROSE}|nowiki"
# A search for the closing tag stops at the next tag of that name, which keeps the time linear.
_OPAQUE = re.compile(
    rf"""<(?: (?<=\n<) !--.*?-->\n? | !--.*?-->
    | !{SEAM}-- [^\n]*+ (?:\n[^\n=][^\n]*+)*+             # an unclosed comment takes its paragraph
    | ({_NAMES})(?=[\s/>]) (?:[^<>"]++|"[^<"\n]*+"(?=[\s/>])|")*+ >
      (?: (?<=/>)
        | ((?:[^<]++|<(?!/?\1[\s/>]))*+) </\1\b[^<>]*+>
        | (?<!<ref>)(?=\s)                                # <ref name=a> for <ref name=a/>
        | ((?:[^\n<]++|<(?!\1[\s/>]))*+) ) )              # unclosed: the rest of the line
    """,
    re.I | re.S | re.X,
)
_NOTE_NAMES = frozenset(_NOTES.split("|"))
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}<>|'=*_"}
_CLOSERS = re.compile(r"\}\}|\]\]")

_SUPERSCRIPT = re.compile(r"<sup\b[^<>]*+>([^<>]*+)</sup>", re.I)
_TAG = re.compile(
    r"</?([a-zA-Z][a-zA-Z0-9]*+)(?:[\s/]*+|\s[^<>=]*+=[^<>]*+|(?<=br)\s[^<>]*+|(?<=div)\s[^<>]*+)>"
)
_BLOCKS = "p div blockquote center poem ul ol dl li dt dd hr tr"
_GAPS = dict.fromkeys(_BLOCKS.split(), "\n\n") | {"br": " ", "td": "\n|", "th": "\n|"}


def strip_opaque(text: str) -> str:
    """Take out what is not wikitext inside: comments, references, formulas, code."""
    if text.rfind("<!--") > (last := text.rfind("-->")):
        end = last + 3 if last >= 0 else 0
        # Marked as unclosed, these comments start no search for an end that is not there.
        text = text[:end] + text[end:].replace("<!--", f"<!{SEAM}--")
    return _OPAQUE.sub(_stand_in, text)


def _stand_in(found: re.Match[str]) -> str:
    name = found[1]
    if name == "ref" and found.lastindex != 3:
        return SEAM
    if not name:
        return ""
    name = name.lower()
    if name == "nowiki":
        return f"{SEAM}{(found[2] or found[3] or '').translate(_ESCAPES)}{SEAM}"
    mark = SEAM if name in _NOTE_NAMES else HOLE
    # An unclosed tag must leave the end of a template around it.
    rest = found[3] or ""
    opened = rest.count("{{") + rest.count("[[")
    return mark + "".join(_CLOSERS.findall(rest)[opened:])


def strip_html(text: str) -> str:
    """Keep the content of the remaining tags."""
    return _TAG.sub(_gap, _SUPERSCRIPT.sub(_superscript, text))


def _superscript(found: re.Match[str]) -> str:
    return SEAM if found[1].lstrip("'").startswith(("[", "&#91;")) else raised(found[1])


def _gap(found: re.Match[str]) -> str:
    return _GAPS.get(found[1].lower(), SEAM)
