"""Wikitext to prose, in passes that each take time linear in the page's size."""

import re

from cotrans.corpus.paragraphs import check_size, tidy_paragraphs, without_controls
from cotrans.corpus.wikitext.dialect import Namespaces, dialect
from cotrans.corpus.wikitext.inline import plain
from cotrans.corpus.wikitext.lines import paragraphs
from cotrans.corpus.wikitext.links import resolve_links
from cotrans.corpus.wikitext.tables import strip_tables
from cotrans.corpus.wikitext.tags import strip_html, strip_opaque
from cotrans.corpus.wikitext.templates import expand_templates

_SWITCH = re.compile(r"__(?:[A-ZÀ-Þ]++_?){1,4}_(?<=__)")
_REDIRECT = re.compile(r"\s*+#([^\W\d]++) ?:? *+\[\[[^\n\]]*+\]\]")
_LETTER = re.compile(r"[^\W\d_]")


def is_redirect(text: str) -> bool:
    """Old exports have no <redirect>. The keyword differs by language, and so may its case."""
    found = _REDIRECT.match(text)
    return bool(found and (found[1].isupper() or found[1].lower().startswith("redir")))


def clean_wikitext(text: str, lang: str, namespaces: Namespaces = (), title: str = "") -> str:
    """Return a page's prose, a paragraph a line. `namespaces` come from a dump's <siteinfo>."""
    check_size(text)
    if is_redirect(text):
        return ""
    names = dialect(lang, namespaces)
    text = without_controls(text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = strip_opaque(text)
    text = expand_templates(text, names, title)
    text = strip_tables(text)
    text = resolve_links(text, names)
    text = _SWITCH.sub("", strip_html(text))
    prose = tidy_paragraphs(map(plain, paragraphs(text, names)), lang)
    return "\n".join(filter(_LETTER.search, prose))
