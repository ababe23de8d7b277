import json
import re
from pathlib import Path

import openpyxl
import pytest

from cotrans.cli.main import main
from tests.lookup.stores import DOCUMENT, copy_of


@pytest.fixture
def run(demo_store, tmp_path, capsys, monkeypatch):
    store = copy_of(demo_store, tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(*flags, command="glossary"):
        main([command, *flags, "--store", str(store)])
        return capsys.readouterr().out

    return run


def test_edit_import_undo_and_export(run, tmp_path, caplog):
    (tmp_path / "own.csv").write_text("Spanish;English\nbobina;coil\nrollo;coil\nfiltro;filter\n")
    assert run("--import", "own.csv", "--dry-run").splitlines() == [
        "row 2: added: coil = bobina; rollo (admitted)",
        "row 4: added: filter = filtro",
    ]
    assert run() == ""
    run("--import", "own.csv")
    run("--accept", "heat pump", "bomba de calor", "--remove", "filter")
    assert list(map(json.loads, run("--json").splitlines())) == [
        {"term": "coil", "translation": "bobina"},
        {"term": "heat pump", "translation": "bomba de calor"},
    ]
    answer = json.loads(run("heat pump", "--json", command="translate"))
    assert answer["candidates"][0]["text"] == "bomba de calor"
    run("--undo")
    run("--remove", "coil")
    run("--accept", "filter", "tamiz")
    assert "changed: filter = tamiz (was: filter = filtro)" in caplog.text
    assert run() == "filter\ttamiz\n"
    assert [" (undone)" in line for line in run("--history").splitlines()] == [0, 0, 0, 1, 0]
    run("--forbid", "filter", "colador", "--note", "kitchens only")
    assert json.loads(run("--concepts"))["terms"][2]["note"] == "kitchens only"


def test_a_folder_gives_as_many_terms_as_asked_and_is_never_overwritten(run, tmp_path):
    (tmp_path / "client").mkdir()
    for name in ("a.txt", "b.md"):
        (tmp_path / "client" / name).write_text(DOCUMENT)
    found = list(map(json.loads, run("client", "--all", "--json").splitlines()))
    assert {term["term"]: term["count"] for term in found}["heat pump"] == 6
    assert (
        len(run("client/*", "--top", str(len(found) + 1), "--json").splitlines()) == len(found) + 1
    )
    with pytest.raises(SystemExit, match="one of the documents"):
        run("client", "--output", "client/a.txt", "--overwrite")
    assert (tmp_path / "client/a.txt").read_text() == DOCUMENT


def test_a_sheet_of_proposals_saves_only_what_was_reviewed(run, tmp_path):
    (tmp_path / "manual.txt").write_text(DOCUMENT)
    run("manual.txt", "--output", "terms.xlsx")
    with pytest.raises(SystemExit, match="no entries to use"):
        run("--import", "terms.xlsx")
    book = openpyxl.load_workbook("terms.xlsx")
    rows = {row[0].value: row for row in book.active.rows}
    rows["heat pump"][1].value = "bomba térmica"
    rows["copper coil"][1].value, rows["copper coil"][3].value = "serpentín", "Accepted"
    book.save("terms.xlsx")
    with pytest.raises(SystemExit, match="exists already"):
        run("manual.txt", "--output", "terms.xlsx")
    run("--import", "terms.xlsx")
    pairs = [line.split("\t")[:2] for line in run().splitlines()]
    assert pairs == [["copper coil", "serpentín"], ["heat pump", "bomba térmica"]]


def test_a_file_is_replaced_only_on_request(run, tmp_path):
    (own := tmp_path / "own.tsv").write_text("fan\tventilador\n")
    run("--accept", "coil", "bobina")
    with pytest.raises(SystemExit, match="--overwrite"):
        run("--output", "own.tsv")
    assert own.read_text() == "fan\tventilador\n"
    run("--output", "own.tsv", "--overwrite")
    assert own.read_text() == "coil\tbobina\n"


def test_a_removal_comes_before_an_import(run, tmp_path):
    (tmp_path / "own.tsv").write_text("coil\tbobina\n")
    run("--accept", "coil", "rollo")
    run("--remove", "coil", "--import", "own.tsv")
    assert run() == "coil\tbobina\n"


def test_the_corpora_tell_which_column_is_which(run, tmp_path):
    (tmp_path / "own.tsv").write_text("río\triver\n")
    run("--import", "own.tsv")
    assert run() == "river\trío\n"
    answer = json.loads(run("river", "--glossary", "own.tsv", "--json", command="translate"))
    assert answer["candidates"][0]["text"] == "río"


def test_a_failed_command_changes_nothing(run, tmp_path):
    (tmp_path / "own.tsv").write_text("fan\tventilador\n")
    run("--accept", "coil", "bobina")
    for flags, message in [
        (["--remove", "coil", "--import", "missing.csv"], "does not exist"),
        (["--remove", "coil", "--accept", "?", "a"], "no letter or digit"),
        (["--import", "own.tsv", "--remove", "COIL"], "has no 'COIL'. It has 'coil'"),
        (["--accept", "coil", "rollo", "--revision", "0"], "saved: coil = bobina\n.*coil = rollo"),
        (["--accept", "coil", "rollo", "--pos", "thing"], "Unknown part of speech"),
        (["--undo", "--remove", "coil"], "separate commands"),
        (["--note", "a"], "need --accept"),
        (["own.tsv", "--output", "own.tsv", "--overwrite"], "the document itself"),
        (["--output", "terms.pdf"], "Use one of: tsv"),
    ]:
        with pytest.raises(SystemExit, match=message):
            run(*flags)
    assert run() == "coil\tbobina\n"


def test_the_manuals_python_runs(demo_store, tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs/termbase.md").read_text(encoding="utf-8")
    copy_of(demo_store, tmp_path).rename(tmp_path / "cotrans-demo")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.S)), {})
    assert (
        capsys.readouterr().out == "coil = serpentín | coil = bobina [definition: A wound tube]\n"
    )
