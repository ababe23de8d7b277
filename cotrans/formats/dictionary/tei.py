"""Read a TEI P5 dictionary, as FreeDict and WikDict write it."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from cotrans.formats.bilingual.labels import universal_pos
from cotrans.formats.dictionary.entry import DictionaryEntry
from cotrans.formats.text import tidy_line

# WikDict writes these without their hyphen, so they would pass for words.
_AFFIXES = {"suffix", "prefix", "infix", "affix", "interfix", "circumfix"}
_TRANSLATIONS = ("trans", "translation", "translationEquivalent")


def read_tei(elements: Iterable[Element]) -> Iterator[DictionaryEntry]:
    """Yield each headword with each of its translations, from a parser's finished elements."""
    for element in elements:
        if element.tag.rpartition("}")[2] == "entry":
            yield from _entries(element, [], "")
            element.clear()


def _entries(node: Element, headwords: list[str], pos: str) -> Iterator[DictionaryEntry]:
    """A sense inherits the headwords and the part of speech, unless it states its own."""
    forms = [form for form in node.iterfind("{*}form") if form.get("type") != "infl"]
    headwords = [_text(orth) for form in forms for orth in form.iterfind("{*}orth")] or headwords
    tags = node.findall("{*}gramGrp/{*}pos") + node.findall("{*}form/{*}gramGrp/{*}pos")
    pos = _text(tags[0]) if tags else pos
    if pos.lower() in _AFFIXES:
        return
    for child in node:
        name = child.tag.rpartition("}")[2]
        if name in ("sense", "hom", "re"):
            yield from _entries(child, headwords, pos)
        elif name == "cit" and child.get("type") in _TRANSLATIONS:
            for quote in map(_text, child.iterfind("{*}quote")):
                for headword in headwords:
                    if headword and quote:
                        yield DictionaryEntry(headword, quote, universal_pos(pos))


def _text(element: Element) -> str:
    return tidy_line("".join(element.itertext()))
