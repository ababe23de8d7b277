"""Show the templates that carry running text, and take out the others."""

import re
from collections.abc import Callable
from functools import partial

from cotrans.corpus.holes import HOLE, SEAM, UNKNOWN
from cotrans.corpus.wikitext.dialect import Dialect
from cotrans.corpus.wikitext.nesting import resolve
from cotrans.corpus.wikitext.renderers import Arguments

_PARAMETER = re.compile(r"\{\{\{(?!\{)[^{}|]*+(?:\|([^{}]*+))?\}\}\}")
_ARGUMENT = re.compile(r"\|((?:[^|\[]++|\[\[(?:[^\[\]]++|\[\[[^\[\]]*+\]\])*+\]\]|\[)*+)")
_NAMED = re.compile(r"([^=\[<]*+)=")
# Up to the brace that should have been two, or else to the end of the line, and the fields below.
_UNCLOSED = re.compile(r"[^\n}]*+(?:(?:\n(?! *\|)[^\n=].*+){0,8}+\n *+\|[^\n}]*+)*+\}?")
_LONGEST_NAME = 255


def expand_templates(text: str, dialect: Dialect, title: str) -> str:
    if "{{{" in text:
        text = _PARAMETER.sub(lambda found: found[1] or UNKNOWN, text)
    show = partial(_show, dialect, title)
    return resolve(text, "{}", show, partial(_recover, show))


def _show(dialect: Dialect, title: str, call: str) -> str:
    name = call.partition("|")[0]
    if ":" in name:
        name, call = _without_colon(call, dialect)
    rule = dialect.rule(name[:_LONGEST_NAME])
    if rule is None:
        is_title = title and name.strip() in ("PAGENAME", "FULLPAGENAME")
        return title[:_LONGEST_NAME] if is_title else UNKNOWN
    return rule if isinstance(rule, str) else rule(_arguments(name, call))


def _without_colon(call: str, dialect: Dialect) -> tuple[str, str]:
    """Rewrite "Template:small|a" as "small|a", and "formatnum:5" as "formatnum:|5"."""
    prefix, _, rest = call.partition(":")
    if dialect.is_template_prefix(prefix):
        call = rest
        name = call.partition("|")[0]
        if ":" not in name:
            return name, call
        prefix, _, rest = call.partition(":")
    return f"{prefix.strip()}:", f"|{rest}"


def _arguments(name: str, call: str) -> Arguments:
    arguments = {"@": name.strip()}
    position = 0
    for argument in _ARGUMENT.findall(call) if "[" in call else call.split("|")[1:]:
        if "=" in argument and (named := _NAMED.match(argument)):
            key, argument = named[1].strip().lower(), argument[named.end() :]
        else:
            position += 1
            key = str(position)
        if value := argument.strip(f" \n{SEAM}"):
            arguments[key] = value
    return arguments


def _recover(show: Callable[[str], str], text: str) -> str:
    def replace(found: re.Match[str]) -> str:
        return show(found[0][:-1]) if found[0].endswith("}") else HOLE

    return _UNCLOSED.sub(replace, text, count=1)
