"""Wikitext to prose."""

import html
import re

from cotrans.corpus.paragraphs import tidy_paragraphs


def clean_wikitext(
    text: str, lang: str, namespaces: tuple[tuple[int, str], ...] = (), title: str = ""
) -> str:
    text = re.sub(r"(?s)<!--.*?-->|<ref[^<>]*/>|<ref.*?</ref>", "", text)
    for _ in range(4):
        text = re.sub(r"\{\{[^{}]*\}\}", "", text)
    text = re.sub(r"\[\[(?:[^\[\]|:]*\|)?([^\[\]|:]*)\]\]", r"\1", text)
    text = re.sub(r"(?m)^[=|!{].*|\[\[.*\]\]|''+|<[^<>]*>|^[*#:;]+", "", text)
    return "\n".join(tidy_paragraphs(html.unescape(text).split("\n"), lang))
