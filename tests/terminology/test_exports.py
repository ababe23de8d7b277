import csv
import io
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from translate.storage import omegat, tbx

from cotrans import CotransError
from cotrans.formats.concepts import STATUSES, Concept, Designation
from cotrans.formats.glossary import read_glossary
from cotrans.formats.lines import UserFile
from cotrans.formats.text import tidy_line
from cotrans.lookup.concordance import Line
from cotrans.terminology.exports import MEDIA_TYPES, export
from cotrans.terminology.termbase import Entry
from cotrans.terminology.terms import Term

ENTRIES = [Entry("R&D <unit>", "unidad de I+D"), Entry('a 5" nail, bent', "clavo pequeño; 😀")]
FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@SUM(A1)", '"=1+1"', " =1", "{=1+1}", "＝1"]
# The content models of TBX's core structure, for the elements that an export has.
TBX_STRUCTURE = """
<!ELEMENT martif (martifHeader, text)>
<!ATTLIST martif type (TBX-Basic) #REQUIRED xml:lang CDATA #REQUIRED>
<!ELEMENT martifHeader (fileDesc, encodingDesc?)> <!ELEMENT fileDesc (sourceDesc+)>
<!ELEMENT sourceDesc (p+)> <!ELEMENT encodingDesc (p+)>
<!ELEMENT p (#PCDATA)> <!ATTLIST p type (XCSURI) #IMPLIED>
<!ELEMENT text (body)> <!ELEMENT body (termEntry+)>
<!ELEMENT termEntry ((descrip | note)*, langSet+)> <!ATTLIST termEntry id ID #IMPLIED>
<!ELEMENT langSet (tig+)> <!ATTLIST langSet xml:lang CDATA #REQUIRED>
<!ELEMENT tig (term, termNote*, (descrip | note)*)> <!ELEMENT term (#PCDATA)>
<!ELEMENT termNote (#PCDATA)> <!ATTLIST termNote type (partOfSpeech|administrativeStatus) #REQUIRED>
<!ELEMENT descrip (#PCDATA)> <!ATTLIST descrip type (definition|context) #REQUIRED>
<!ELEMENT note (#PCDATA)>"""

pieces = ["a", "B", "ñ", "1", " ", ", ", *"\"';|[]\\=#-<&", " (n)", "[concept: 1]", "term"]
notes = st.lists(st.sampled_from(pieces), max_size=4).map("".join).map(tidy_line)
texts = notes.filter(lambda text: any(map(str.isalnum, text))) | st.sampled_from(["x", "z"])


def terms(lang):
    tags = st.sampled_from(["", "NOUN", "ADP"])
    term = st.builds(
        Designation, st.just(lang), texts, st.sampled_from(STATUSES), tags, notes, notes
    )
    return st.lists(term, min_size=1, max_size=2, unique_by=lambda each: each.key)


concepts = st.builds(lambda a, b, text: Concept((*a, *b), text), terms("en"), terms("es"), notes)


def content(concept):
    return concept.terms_in("en"), concept.terms_in("es"), concept.definition


def read_back(entries, kind, *direction):
    file = UserFile(f"terms.{kind}", export(entries, kind, "en", "es"))
    return [concept for _, concept in read_glossary(file, *(direction or ("en", "es"))).concepts]


def spreadsheet_rows(content: bytes, kind: str) -> list[list[str]]:
    delimiter = "\t" if kind == "tsv" else ","
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def sheet_of(content: bytes):
    return openpyxl.load_workbook(io.BytesIO(content)).active


@pytest.mark.parametrize("kind", MEDIA_TYPES)
@settings(max_examples=60)
@given(st.lists(concepts, min_size=1, max_size=3))
def test_everything_comes_back(kind, saved):
    assert list(map(content, read_back(saved, kind))) == list(map(content, saved))


@pytest.mark.parametrize("kind", ["csv", "xlsx", "tbx"])
def test_an_export_can_be_imported_in_the_other_direction(kind):
    assert [str(each) for each in read_back([("pump", "bomba")], kind, "es", "en")] == [
        "pump = bomba"
    ]
    assert read_back([("pump", "bomba")], kind, "es", "en")[0].terms[0].lang == "en"
    with pytest.raises(CotransError, match="French"):
        read_back([("pump", "bomba")], kind, "en", "fr")


@settings(max_examples=25)
@given(st.lists(concepts, min_size=1, max_size=3))
def test_tbx_has_the_structure_of_tbx_basic(saved):
    root = etree.fromstring(export(saved, "tbx", "en", "es"))
    etree.DTD(io.StringIO(TBX_STRUCTURE)).assertValid(root)
    statuses = [f"{name}Term-admn-sts" for name in ("preferred", "admitted", "deprecated")]
    assert {note.text for note in root.iter("termNote")} <= {"noun", "other", *statuses}


def test_other_tools_read_the_exports():
    files = {kind: export(ENTRIES, kind, "en", "es") for kind in MEDIA_TYPES}
    for store in (omegat.OmegaTFile, tbx.tbxfile):
        units = store.parsestring(files["tbx" if store is tbx.tbxfile else "tsv"]).units
        assert [(unit.source, unit.target) for unit in units] == ENTRIES
    table = [("term", "translation"), *ENTRIES]
    assert [tuple(row[:2]) for row in spreadsheet_rows(files["csv"], "csv")] == table
    assert [row[:2] for row in sheet_of(files["xlsx"]).values] == table


@pytest.mark.parametrize("kind", MEDIA_TYPES)
def test_a_guess_is_marked_and_is_imported_only_once_corrected(kind):
    guess = Term("coil", None, 2, 0, 9.0, Line("A coil.", [], "", ""), "rollo", 0.4, "corpus")
    found = [guess, replace(guess, term="fan", translation="ventilador", accepted=True)]
    assert [str(each) for each in read_back(found, kind)] == ["fan = ventilador"]
    if kind != "xlsx":
        written = export(found, kind, "en", "es")
        assert written.lower().count(b"proposed") >= 1
        corrected = UserFile(f"terms.{kind}", written.replace(b"rollo", b"bobina", 1))
        assert str(read_glossary(corrected, "en", "es").concepts[0][1]) == "coil = bobina"


def test_no_cell_becomes_a_formula():
    entries = [Entry(text, text) for text in FORMULAS]
    for kind in ("tsv", "csv"):
        rows = spreadsheet_rows(export(entries, kind, "en", "es"), kind)[-len(entries) :]
        assert [row[0].lstrip("'") for row in rows] == FORMULAS
        assert not [cell for row in rows for cell in row if cell.strip().startswith((*"=+-@＝",))]
    rows = list(sheet_of(export(entries, "xlsx", "en", "es")).rows)[1:]
    assert [(row[1].value, row[1].data_type) for row in rows] == [(text, "s") for text in FORMULAS]


@given(st.lists(st.tuples(st.text(min_size=1), st.text(min_size=1)), min_size=1, max_size=4))
def test_any_text_keeps_its_row(pairs):
    assert len(tbx.tbxfile.parsestring(export(pairs, "tbx", "en", "es")).units) == len(pairs)
    lines = export(pairs, "tsv", "en", "es").split(b"\n")[:-1]
    assert [line.count(b"\t") in (1, 2) for line in lines] == [True] * len(pairs)
