import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from translate.storage import omegat, tbx

from cotrans import CotransError
from cotrans.cli.main import main
from cotrans.store import Store
from cotrans.terminology.edits import Edits, Entry
from cotrans.terminology.exports import export
from cotrans.translate import Glossary
from tests.lookup.stores import DOCUMENT, copy_of

ENTRIES = [Entry("R&D <unit>", "unidad de I+D"), Entry('a 5" nail, bent', "clavo pequeño; 😀")]
FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@SUM(A1)", '"=1+1"', " =1", "{=1+1}", "＝1"]


def spreadsheet_rows(content: bytes, kind: str) -> list[list[str]]:
    delimiter = "\t" if kind == "tsv" else ","
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def sheet_of(content: bytes):
    return openpyxl.load_workbook(io.BytesIO(content)).active


@pytest.fixture
def edits(tmp_path):
    return Edits(Store(tmp_path), "en", "es")


def test_an_entry_replaces_the_terms_last_one_and_outlives_the_object(edits, tmp_path):
    edits.save([("Heat  pump ", "bomba"), ("coil", "bobina")])
    assert edits.save([("heat pump", "bomba de\tcalor")]) == [("heat pump", "bomba de calor")]
    again = Edits(Store(tmp_path), "en", "es")
    assert again.entries() == (("coil", "bobina"), ("heat pump", "bomba de calor"))
    assert (again.remove("COIL"), again.remove("coil")) == (True, False)
    assert edits.entries() == (("heat pump", "bomba de calor"),)
    assert Edits(Store(tmp_path), "es", "en").entries() == ()


@pytest.mark.parametrize("bad", [("", "a"), ("a", " \u200b"), ("?", "a"), ("a", "b" * 251)])
def test_one_bad_entry_saves_none(edits, bad):
    with pytest.raises(CotransError):
        edits.save([("coil", "bobina"), bad])
    assert edits.entries() == ()


def test_writers_at_once_lose_nothing(edits, tmp_path):
    def save(number):
        Edits(Store(tmp_path), "en", "es").save([(f"term {number}", "término")])

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(save, range(24)))
    assert len(edits.entries()) == 24


@pytest.mark.parametrize("content", [b"{", b"[]", b'{"a": 1}', b"\xff"])
def test_a_damaged_glossary_is_named_and_kept(edits, content):
    edits.store.files.write(edits.name, content)
    with pytest.raises(CotransError, match=r"en-es\.json is not"):
        edits.save([("coil", "bobina")])
    assert edits.store.files.read(edits.name) == content


def test_other_tools_read_the_exports():
    files = {kind: export(ENTRIES, kind, "en", "es") for kind in ("tsv", "csv", "xlsx", "tbx")}
    for store in (omegat.OmegaTFile, tbx.tbxfile):
        units = store.parsestring(files["tbx" if store is tbx.tbxfile else "tsv"]).units
        assert [(unit.source, unit.target) for unit in units] == ENTRIES
    table = [("term", "translation"), *ENTRIES]
    assert list(map(tuple, spreadsheet_rows(files["csv"], "csv"))) == table
    assert list(sheet_of(files["xlsx"]).values) == table


def test_no_cell_becomes_a_formula():
    entries = [Entry(text, text) for text in FORMULAS]
    for kind in ("tsv", "csv"):
        rows = spreadsheet_rows(export(entries, kind, "en", "es"), kind)[-len(entries) :]
        assert [row[0].lstrip("'") for row in rows] == FORMULAS
        assert not [cell for row in rows for cell in row if cell.strip()[0] in "=+-@＝"]
    rows = list(sheet_of(export(entries, "xlsx", "en", "es")).rows)[1:]
    assert [(row[1].value, row[1].data_type) for row in rows] == [(text, "s") for text in FORMULAS]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.text(min_size=1), st.text(min_size=1)), max_size=4))
def test_any_text_keeps_its_row(pairs):
    entries = [Entry(*pair) for pair in pairs]
    assert len(tbx.tbxfile.parsestring(export(entries, "tbx", "en", "es")).units) == len(pairs)
    lines = export(entries, "tsv", "en", "es").split(b"\n")[:-1]
    assert [line.count(b"\t") for line in lines] == [1] * len(pairs)


@pytest.mark.parametrize("kind", ["tsv", "csv", "xlsx", "tbx"])
def test_an_export_can_be_imported(tmp_path, kind):
    (path := tmp_path / f"glossary.{kind}").write_bytes(export(ENTRIES, kind, "en", "es"))
    assert [entry[:2] for entry in Glossary.read(path, "en", "es").entries] == ENTRIES


def test_the_command_edits_imports_and_exports(demo_store, tmp_path, capsys):
    store = ["--store", str(copy_of(demo_store, tmp_path))]
    (tmp_path / "own.csv").write_text("Spanish;English\nbobina;coil\nrollo;coil\nfiltro;filter\n")
    main(["glossary", "--import", str(tmp_path / "own.csv"), *store])
    main(["glossary", "--accept", "heat pump", "bomba de calor", "--remove", "filter", *store])
    main(["glossary", *store])
    assert capsys.readouterr().out == "coil\tbobina\nheat pump\tbomba de calor\n"
    main(["translate", "heat pump", "--json", *store])
    assert json.loads(capsys.readouterr().out)["candidates"][0]["text"] == "bomba de calor"

    (document := tmp_path / "manual.txt").write_text(DOCUMENT)
    main(["glossary", str(document), "--output", str(tmp_path / "terms.xlsx"), *store])
    rows = {row[0]: row for row in sheet_of((tmp_path / "terms.xlsx").read_bytes()).values}
    assert rows["heat pump"][1:4] == (
        "bomba de calor",
        "Each heat pump has a copper coil.",
        "accepted",
    )
    for flags, message in [
        ([str(document), "--output", str(document)], "the document itself"),
        (["--output", "terms.pdf"], "Use one of: tsv"),
        (["--remove", "filter"], "has no 'filter'"),
    ]:
        with pytest.raises(SystemExit, match=message):
            main(["glossary", *flags, *store])
