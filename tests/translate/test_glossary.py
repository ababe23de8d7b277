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


TERMS = Glossary(
    [
        ("swept area", "área de barrido"),
        ("wind turbines", "aerogeneradores"),
        ("gearbox", "multiplicadora"),
        ("wake", "estela"),
        ("blade", "pala"),
        ("bank", "orilla"),
        ("AIDS", "sida"),
        ("MW", "megavatio"),
        ("mW", "milivatio"),
        ("C++", "C más más"),
        ("cause", "originar", "VERB"),
    ]
)


@pytest.mark.parametrize(
    ("expression", "wording"),
    [
        ("swept areas", "áreas de barrido"),
        ("wind turbine", "aerogenerador"),
        ("offshore wind turbines", "aerogeneradores marinos"),
        ("the gearbox", "la multiplicadora"),
        ("long blades", "palas largas"),
        ("wake", "estela"),
        ("wake up", "despertar"),
        ("bank account", "cuenta bancaria"),
        ("AIDS", "sida"),
        ("hearing aids", "audífonos"),
        ("MW", "megavatio"),
        ("mW", "milivatio"),
        ("C#", "C#"),
        ("caused accidents", "originó accidentes"),
        ("the main cause", "la causa principal"),
    ],
)
def test_a_term_applies_in_either_number_and_only_where_it_is_meant(forward, expression, wording):
    assert forward.translate(expression, glossary=TERMS).candidates[0].text == wording


@pytest.mark.parametrize(
    ("saved", "expression", "wording"),
    [
        (("water", "toma"), "the water", "toma"),
        (("dangerous", "peligrosa"), "dangerous", "peligrosa"),
        (("cause", "motivo"), "cause bread", "motivo"),
        (("cause", "motivo"), "cause damage", "causar"),
    ],
)
def test_a_term_without_a_part_of_speech(forward, saved, expression, wording):
    found = forward.translate(expression, glossary=Glossary([saved]))
    assert wording in found.candidates[0].text.split()


def test_an_adjective_that_the_term_holds_is_not_repeated(forward):
    glossary = Glossary([("rain", "lluvia intensa"), ("heavy", "intenso")])
    assert forward.translate("heavy rain", glossary=glossary).candidates[0].text == "lluvia intensa"


def test_a_forbidden_term_is_never_offered(forward):
    def texts(glossary):
        found = forward.translate("dangerous drugs", top=100, glossary=glossary).candidates
        return " ".join(each.text for each in found)

    assert "drogas" in texts(None)
    allowed = texts(Glossary([], forbidden=["droga"]))
    assert "medicamentos" in allowed and "droga" not in allowed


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
