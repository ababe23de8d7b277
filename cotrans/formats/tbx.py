"""Read TBX 2008 and TBX 3 in any dialect, and write TBX-Basic."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from cotrans.errors import CotransError
from cotrans.formats.bilingual.headings import language_of
from cotrans.formats.bilingual.labels import PROPOSED, REJECTED, status_of, universal_pos
from cotrans.formats.concepts import ADMITTED, FORBIDDEN, PREFERRED, STATUSES, Concept, Designation
from cotrans.formats.lines import UserFile
from cotrans.formats.text import tidy_line

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_OPENING = re.compile(rb"\s*<(\?xml|!DOCTYPE|!--|martif|tbx)", re.I)
_STATUS_FIELDS = ("administrativeStatus", "normativeAuthorization", "usageStatus", "status")
_STATUS_VALUES = {
    PREFERRED: "preferredTerm-admn-sts",
    ADMITTED: "admittedTerm-admn-sts",
    FORBIDDEN: "deprecatedTerm-admn-sts",
}
_POS_VALUES = {
    "NOUN": "noun",
    "VERB": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
    "PROPN": "properNoun",
}
# TBX-Basic has no field for these, so they are notes.
_PROPOSAL_NOTE, _POS_NOTE = "Proposed by cotrans, not approved: ", "Part of speech: "


class TbxEntry(NamedTuple):
    """`unapproved` has the terms that are only proposed, or have an unknown status."""

    concept: Concept
    unapproved: list[Designation]


def is_tbx(file: UserFile) -> bool:
    """Tell whether a file is XML, by its name or its first characters in any encoding."""
    opening = file.content[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return file.name.lower().endswith(".tbx") or bool(_OPENING.match(opening))


def read_entries(file: UserFile) -> list[TbxEntry]:
    try:
        root = ElementTree.fromstring(file.content.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise CotransError(
            f"{file.name} is not a whole TBX file: {error}. Export it again."
        ) from error
    if _name(root).lower() not in ("martif", "tbx"):
        raise CotransError(
            f"{file.name} is XML (<{_name(root)[:40]}>), but not TBX. Export it as TBX or CSV."
        )
    return [_entry(each) for each in root.iter() if _name(each) in ("termEntry", "conceptEntry")]


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _fields(element: Element) -> Iterator[tuple[str, str]]:
    """Yield an element's own data categories. One is named by its `type`, or else by its tag."""
    for child in element:
        name = _name(child)
        if name.endswith("Grp"):
            yield from _fields(child)
        elif name not in ("langSet", "langSec", "tig", "ntig", "termSec"):
            category = name if name in ("term", "note") else child.get("type", name)
            if text := tidy_line("".join(child.itertext())):
                yield category, text


def _entry(element: Element) -> TbxEntry:
    terms, unapproved = [], []
    shared = list(_fields(element))
    definitions = _values(shared, "definition") or _values(shared, "note")
    for section in element.iterfind(f"*[@{_LANG}]"):
        if not _name(section).startswith("lang"):
            continue
        lang = language_of(section.attrib[_LANG]) or section.attrib[_LANG]
        inherited = list(_fields(section))
        for group in (each for each in section if _name(each) in ("tig", "ntig", "termSec")):
            own = list(_fields(group))
            definitions = definitions or _values([*inherited, *own], "definition")
            term = _term(lang, own, inherited, shared)
            if term.text and term.status in STATUSES:
                terms.append(term)
            elif term.text:
                unapproved.append(term)
    return TbxEntry(Concept(tuple(terms), " ".join(definitions)), unapproved)


def _values(fields: Iterable[tuple[str, str]], *categories: str) -> list[str]:
    wanted = [category.lower() for category in categories]
    return [text for category, text in fields if category.lower() in wanted]


def _term(lang: str, *levels: list[tuple[str, str]]) -> Designation:
    """`levels` are the fields of the term, of its language's section and of its concept."""
    own, every = levels[0], [field for level in levels for field in level]
    text = next(iter(_values(own, "term")), "")
    notes = _values([*own, *levels[1]], "note", "usageNote")
    stated = next(iter(_values(every, *_STATUS_FIELDS)), PREFERRED)
    status = status_of(stated) or stated
    stages = {status_of(stage) for stage in _values(every, "processStatus")}
    if _PROPOSAL_NOTE + text in notes or stages & {PROPOSED, REJECTED}:
        status = PROPOSED
    tags = [note.removeprefix(_POS_NOTE) for note in notes if note.startswith(_POS_NOTE)]
    pos = next(filter(None, map(universal_pos, _values(every, "partOfSpeech") + tags)), "")
    notes = [note for note in notes if not note.startswith((_PROPOSAL_NOTE, _POS_NOTE))]
    example = next(iter(_values(own, "context", "example")), "")
    return Designation(lang, text, status, pos, " ".join(notes), example)


def write_tbx(concepts: Iterable[Concept], languages: tuple[str, str]) -> bytes:
    """Write the 2008 edition, which CAT tools read. A proposed term gets a note and no status."""
    root = Element("martif", {"type": "TBX-Basic", _LANG: languages[0]})
    header = SubElement(root, "martifHeader")
    _add(SubElement(SubElement(header, "fileDesc"), "sourceDesc"), "p", "cotrans")
    _add(SubElement(header, "encodingDesc"), "p", "TBXBasicXCSV02.xcs", {"type": "XCSURI"})
    body = SubElement(SubElement(root, "text"), "body")
    for number, concept in enumerate(concepts, 1):
        entry = SubElement(body, "termEntry", id=f"c{number}")
        _add(entry, "descrip", concept.definition, {"type": "definition"})
        for lang in languages:
            section = SubElement(entry, "langSet", {_LANG: lang})
            for term in (term for term in concept.terms if term.lang == lang):
                _add_term(SubElement(section, "tig"), term)
    if not len(body):
        raise CotransError("There is no entry to export, and a TBX file must have one.")
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def _add_term(group: Element, term: Designation) -> None:
    SubElement(group, "term").text = term.text
    pos = _POS_VALUES.get(term.pos, term.pos and "other")
    _add(group, "termNote", pos, {"type": "partOfSpeech"})
    _add(group, "termNote", _STATUS_VALUES.get(term.status, ""), {"type": "administrativeStatus"})
    _add(group, "descrip", term.example, {"type": "context"})
    _add(group, "note", term.note)
    _add(group, "note", _POS_NOTE + term.pos if pos == "other" else "")
    _add(group, "note", _PROPOSAL_NOTE + term.text if term.status == PROPOSED else "")


def _add(parent: Element, tag: str, text: str, attributes: Mapping[str, str] = {}) -> None:
    if text:
        SubElement(parent, tag, dict(attributes)).text = text
