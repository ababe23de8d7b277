import csv
import io
from xml.etree.ElementTree import fromstring

import pytest
from openpyxl import load_workbook

import cotrans
from cotrans import CotransError
from cotrans.cli.main import main

FORMULA = '=HYPERLINK("x")\t<b>'
LOOKUPS = {
    "sketch": lambda model: model.sketch("city"),
    "bilingual": lambda model: model.sketch("city", to="es", groups=2),
    "difference": lambda model: model.difference("city", "river"),
    "similar": lambda model: model.similar("city"),
    "concordance": lambda model: model.concordance("city", top=10_000),
    "translate": lambda model: model.translate("city"),
}


@pytest.fixture(scope="module")
def model(demo_store):
    return cotrans.load(demo_store)


def cells(model, kind, answer):
    content = model.export_answer(kind, answer)
    if kind == "xlsx":
        return [list(row) for row in load_workbook(io.BytesIO(content)).active.values]
    text = io.StringIO(content.decode("utf-8-sig"))
    return list(csv.reader(text, delimiter="," if kind == "csv" else "\t"))


@pytest.mark.parametrize("name", LOOKUPS)
def test_every_format_has_the_same_full_rows(model, name):
    answer = LOOKUPS[name](model)
    table, sheet = cells(model, "csv", answer), cells(model, "xlsx", answer)
    assert table == cells(model, "tsv", answer)
    assert {len(row) for row in table} == {len(sheet[0])}
    assert len(table) == len(sheet) > 1


def test_a_sheet_has_numbers_as_numbers(model):
    sketch = model.sketch("city")
    header, *rows = cells(model, "xlsx", sketch)
    assert rows == [[row[name] for name in header] for row in sketch.rows()]


def test_text_stays_text(model):
    sketch = model.sketch("city")
    sketch.groups[0].collocations[0].collocate = FORMULA
    for kind in ("csv", "tsv"):
        assert cells(model, kind, sketch)[1][5] == "'" + FORMULA.replace("\t", " ")
    cell = load_workbook(io.BytesIO(model.export_answer("xlsx", sketch))).active["F2"]
    assert (cell.value, cell.data_type) == (FORMULA, "s")
    assert FORMULA.replace("\t", " ") in fromstring(model.export_answer("svg", sketch)).itertext()


def test_a_difference_is_drawn_with_its_counts(model):
    found = model.difference("city", "river", relation="amod")
    labels = list(fromstring(model.export_answer("svg", found)).itertext())
    for row in found.groups[0].contrasts:
        assert f"{row.collocate}  {row.counts[0]} : {row.counts[1]}" in labels
    with pytest.raises(CotransError, match="has a picture"):
        model.export_answer("svg", model.similar("city"))


@pytest.mark.parametrize("name", ["sketch", "similar", "concordance"])
def test_a_command_saves_its_answer_and_replaces_nothing(model, name, tmp_path):
    path = tmp_path / "city.CSV"
    command = [name, "city", "--store", model.store.location, "--output", str(path)]
    main(command)
    assert path.read_bytes() == model.export_answer("csv", LOOKUPS[name](model))
    with pytest.raises(SystemExit, match="--overwrite"):
        main(command)
