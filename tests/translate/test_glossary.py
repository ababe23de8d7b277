import pytest

from cotrans.errors import CotransError
from cotrans.translate import Glossary

GLOSSARY = Glossary([("heavy rain", "aguacero"), ("mine", "yacimiento"), ("zorblat", "zorblato")])


@pytest.mark.parametrize(
    ("expression", "wording"),
    [
        ("heavy rain", "aguacero"),
        ("Heavy Rain", "aguacero"),
        ("heavy rains", "aguaceros"),
        ("coal mines", "yacimientos de carbón"),
        ("zorblat", "zorblato"),
    ],
)
def test_a_glossary_wins(forward, expression, wording):
    first = forward.translate(expression, glossary=GLOSSARY).candidates[0]
    assert (first.text, first.origin) == (wording, "glossary")


def test_other_expressions_are_left_alone(forward):
    assert forward.translate("hard drugs", glossary=GLOSSARY) == forward.translate("hard drugs")


@pytest.mark.parametrize(
    "content",
    [
        "heavy rain\taguacero\n",
        "\ufeffSpanish;English\r\naguacero;heavy rain\r\n",
        "source,target,note\nheavy rain,aguacero,weather\n",
        "heavy rain = aguacero\n",
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    path = tmp_path / "terms.txt"
    path.write_text(content, encoding="utf-8")
    assert Glossary.read(path, "en", "es").entries == [("heavy rain", "aguacero", "")]


def test_an_entry_with_no_translation_is_left_out(tmp_path, caplog):
    path = tmp_path / "terms.tsv"
    path.write_text("heavy rain\taguacero\nmine\t\n")
    assert Glossary.read(path, "en", "es").entries == [("heavy rain", "aguacero", "")]
    assert "1 of its rows" in caplog.text


def test_a_glossary_with_no_translations_is_refused(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("source,target\nmine,\n")
    with pytest.raises(CotransError, match="no entries"):
        Glossary.read(path, "en", "es")


def test_an_exports_guard_against_formulas_is_taken_off(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("source,target\n'-ism,'-ismo\n'tis,es\n")
    assert Glossary.read(path, "en", "es").entries == [("-ism", "-ismo", ""), ("'tis", "es", "")]
