"""A field on rivers, in which "bank" is "orilla" although the demo's corpus prefers "banco"."""

import json
import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyspark.sql import functions as F

import cotrans
from cotrans.cli.main import main
from cotrans.contexts.score import log_likelihood
from cotrans.errors import CotransError
from cotrans.fields import parsing
from cotrans.fields.corpus import FieldCorpus
from cotrans.fields.storage import Fields
from cotrans.formats.documents import Document
from cotrans.lookup.corpus import Slot
from cotrans.lookup.corpus.from_field import FieldSketches
from cotrans.translate import Glossary

# Each word has its own company, in both languages, so that contexts can match them.
TOPICS = {
    ("bank", "orilla"): [("river", "río"), ("water", "agua"), ("fish", "pescado")],
    ("turbine", "turbina"): [("energy", "energía"), ("power", "poder"), ("wind", "viento")],
    ("bridge", "puente"): [("city", "ciudad"), ("road", "carretera"), ("house", "casa")],
    ("mine", "mina"): [("coal", "carbón"), ("iron", "hierro"), ("gold", "oro")],
}


def texts(side):
    frame = ("In {n}, the {a} was near the {b}.", "En {n}, la {a} estaba junto a la {b}.")[side]
    return "\n\n".join(
        frame.format(n=1900 + 20 * side + number, a=word[side], b=other[side])
        for word, company in TOPICS.items()
        for other in company
        for number in range(8)
    )


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    for side, lang in enumerate(["en", "es"]):
        (folder / f"{lang}.txt").write_text(texts(side), encoding="utf-8")
    return {lang: folder / f"{lang}.txt" for lang in ("en", "es")}


@pytest.fixture
def model(demo_store, tmp_path):
    left_out = shutil.ignore_patterns("tables", "work")
    return cotrans.load(shutil.copytree(demo_store, tmp_path / "store", ignore=left_out))


def first(model, text, **options):
    return model.translate(text, **options).candidates[0]


def test_the_fields_usage_wins_and_is_named_as_the_evidence(model, files):
    model.add_field("Rivers", files)
    found = first(model, "bank", field="rivers")
    assert (found.text, found.field, found.count) == ("orilla", "rivers", 24)
    assert "orilla" in found.example and found.title == "es.txt"
    assert first(model, "the banks", field="rivers").text == "las orillas"
    assert (first(model, "bank").text, first(model, "bank").field) == ("banco", None)


def test_a_field_teaches_a_word_that_the_corpus_lacks(model, files):
    model.add_field("rivers", files)
    assert not model.translate("turbines").candidates
    found = first(model, "turbines", field="rivers")
    assert (found.text, found.alignment[0].by) == ("turbinas", "field")
    assert first(model, "turbina", source="es", field="rivers").text == "turbine"


def test_general_phrases_keep_their_translations(model, files):
    model.add_field("rivers", files)
    for text in ("heavy rain", "hard drugs", "pay attention", "coal mines"):
        assert first(model, text, field="rivers").text == first(model, text).text


def test_a_glossary_wins_over_a_field(model, files):
    model.add_field("rivers", files)
    glossary = Glossary([("bank", "ribera")])
    assert first(model, "bank", field="rivers", glossary=glossary).text == "ribera"


def test_one_language_is_enough_and_a_field_grows(model, files):
    model.add_field("rivers", {"es": files["es"]})
    assert first(model, "bank", field="rivers").text == "orilla"
    assert not model.translate("turbine", field="rivers").candidates
    words = model.fields()[0].languages["es"].words
    grown = model.add_field("rivers", files)
    assert grown.languages["es"].words == words
    assert first(model, "turbine", field="rivers").text == "turbina"


def test_a_failed_addition_leaves_the_field_as_it_was(model, files, tmp_path):
    before = model.add_field("rivers", {"es": files["es"]})
    with pytest.raises(CotransError):
        model.add_field("rivers", {"en": files["en"], "es": tmp_path / "missing.txt"})
    assert model.fields() == [before]


@pytest.mark.parametrize("name", ["../model", "", "a/b", ".", "x" * 61])
def test_a_name_stays_inside_the_fields_folder(model, files, name):
    for action in (lambda: model.add_field(name, files), lambda: model.remove_field(name)):
        with pytest.raises(CotransError, match="cannot name a field"):
            action()


def test_the_command_adds_lists_and_removes(model, files, capsys):
    def run(*arguments):
        main([*arguments, "--store", model.store.location])
        return capsys.readouterr().out

    run("field", "add", "rivers", *(f"--corpus={lang}={path}" for lang, path in files.items()))
    assert json.loads(run("field", "list", "--json"))["languages"]["en"]["documents"] == 1
    assert "1. orilla" in run("translate", "bank", "--field", "rivers")
    run("field", "remove", "rivers")
    assert run("field", "list") == ""
    with pytest.raises(CotransError, match=r"no field 'rivers' \(it has none\)"):
        model.translate("bank", field="rivers")


@pytest.fixture(scope="module")
def corpus():
    paragraphs = [
        "Wind farms sell wind power to the power grid.",
        "Farm wind is power. Grid power.",
    ]
    return FieldCorpus(parsing.parse_locally([Document("text", paragraphs)], "en"), "en")


@given(words=st.lists(st.sampled_from(["wind", "farm", "power", "grid"]), min_size=1, max_size=3))
def test_a_phrase_is_counted_within_sentences(corpus, words):
    lemmas = np.array(corpus.words)[corpus.tokens[corpus.content]]
    sentences = corpus.sentence_of[corpus.content]
    expected = [
        at
        for at in range(len(lemmas) - len(words) + 1)
        if list(lemmas[at : at + len(words)]) == words
        and sentences[at] == sentences[at + len(words) - 1]
    ]
    assert corpus.occurrences([corpus.find(word) for word in words]).tolist() == expected


def test_lookups_count_the_fields_own_texts(model, files):
    model.add_field("rivers", files)
    sketch = model.sketch("turbine", field="rivers")
    assert (sketch.word.lemma, sketch.word.count) == ("turbine", 24)
    found = model.concordance("the turbine was near", field="rivers", top=1)
    assert (found.count, found.lines[0].title) == (24, "en.txt")
    assert len(model.article(found.lines[0].article, field="rivers").sentences) == 96
    assert model.similar("bank", to="es", field="rivers").neighbours[0].lemma == "orilla"
    assert ("turbine", "turbina") in [
        (term.term, term.translation) for term in model.terms(field="rivers", top=20)
    ]


def test_a_sketch_is_scored_as_spark_scores_it(spark):
    paragraphs = ["Big rivers have big banks.", "Small rivers have muddy banks and big fish."]
    corpus = FieldSketches(
        FieldCorpus(parsing.parse_locally([Document("text", paragraphs)], "en"), "en")
    )
    (bank,) = corpus.spelt("banks")
    slot = Slot("amod", "head")
    assert corpus.slots(bank)[slot] == 2
    # Of five adjectives with a noun, three are "big" and two stand with "bank".
    cells = map(F.lit, (1.0, 2.0, 3.0, 5.0))
    loglik = spark.range(1).select(log_likelihood(*cells)).first()[0]
    expected = [1, loglik, 0, 14 + np.log2(2 / 5)]
    assert corpus.figures(bank, slot, "big", "ADJ") == pytest.approx(expected)


def test_texts_in_the_wrong_language_are_refused(model, tmp_path):
    path = tmp_path / "informe.txt"
    path.write_text("Los pescadores dicen que el agua del río es más fría por las noches. " * 20)
    with pytest.raises(CotransError, match="reads as Spanish"):
        model.add_field("rivers", {"en": path})


def test_a_fields_termbase_is_its_own_and_outlasts_it(model, files):
    model.add_field("rivers", files)
    model.glossary().save([("bank", "banca")])
    assert first(model, "bank", field="rivers").text == "banca"
    model.glossary(field="Rivers").save([("bank", "ribera")])
    assert first(model, "bank", field="rivers").text == "ribera"
    assert first(model, "bank").text == "banca"
    model.remove_field("rivers")
    model.add_field("rivers", files)
    assert first(model, "bank", field="rivers").text == "ribera"


def test_a_check_accepts_the_fields_own_wording(model, tmp_path):
    path = tmp_path / "errors.txt"
    path.write_text("\n\n".join(f"In {1900 + n} they did a mistake." for n in range(3)))
    model.add_field("errors", {"en": path})
    assert model.check("do a mistake").pairs[0].verdict == "doubtful"
    (pair,) = model.check("do a mistake", field="errors").pairs
    assert (pair.verdict, pair.reason, pair.count) == ("usual", "field", 3)


def test_texts_without_a_content_word_are_refused(model, tmp_path):
    path = tmp_path / "greeting.txt"
    path.write_text("Hello")
    with pytest.raises(CotransError, match="no noun, verb or adjective"):
        model.add_field("rivers", {"en": path})


def test_a_term_of_several_words_has_a_sketch(model, tmp_path):
    path = tmp_path / "wind.txt"
    path.write_text("\n\n".join(f"In {1990 + n} they sold a large wind turbine." for n in range(4)))
    model.add_field("wind", {"en": path})
    sketch = model.sketch("wind turbine", field="wind", relation="amod")
    assert [(each.collocate, each.count) for each in sketch.groups[0].collocations] == [
        ("large", 4)
    ]


def test_a_large_field_goes_through_spark_and_is_the_same(
    model, files, tmp_path, spark, monkeypatch
):
    for number, part in enumerate(texts(0).split("In 1903")):
        (tmp_path / f"part {number}.md").write_text(f"Café {part}", encoding="utf-8")
    corpora = files | {"en": [tmp_path / "part*.md", files["en"]]}
    local = model.add_field("local", corpora)
    monkeypatch.setattr(parsing, "LOCAL_CHARACTERS", 1_000)
    monkeypatch.setattr("cotrans.pipeline.field.ROUND_CHARACTERS", 5_000)
    monkeypatch.delattr(parsing, "parse_locally")
    large = model.add_field("large", corpora)
    assert large.entries == local.entries and large.entries["en-es"]
    fields = Fields(model.store)
    for lang in corpora:
        assert fields.open("large").sentences(lang) == fields.open("local").sentences(lang)
    model.add_field("local", {"es": files["es"]})
    assert first(model, "bank", field="large") == replace(
        first(model, "bank", field="local"), field="large"
    )


def test_a_large_field_names_the_extra_that_it_needs(model, files, monkeypatch):
    monkeypatch.setattr(parsing, "LOCAL_CHARACTERS", 1_000)
    monkeypatch.setitem(sys.modules, "pyspark", None)
    with pytest.raises(CotransError, match=r"Over 1,000 characters .* extra `spark`"):
        model.add_field("rivers", files)
    assert model.fields() == []


def test_a_field_past_the_limit_is_refused(model, files, tmp_path, monkeypatch):
    monkeypatch.setattr(parsing, "MOST_CHARACTERS", len(texts(0)))
    before = model.add_field("rivers", {"en": files["en"]})
    (more := tmp_path / "more.txt").write_text(texts(0).replace("near", "by"))
    for name, sources in (("rivers", more), ("other", [files["en"], more])):
        with pytest.raises(CotransError, match="A field has at most"):
            model.add_field(name, {"en": sources})
    assert model.fields() == [before]


def test_an_import_sums_up_the_rows_that_are_only_proposed(model, files, tmp_path, caplog):
    model.add_field("rivers", files)
    rows = [f"term {n},término {n},{'proposed' if n else 'accepted'}" for n in range(30)]
    sheet = tmp_path / "terms.csv"
    sheet.write_text("\n".join(["term,translation,status", *rows]), encoding="utf-8")
    main(["glossary", f"--import={sheet}", "--field=rivers", f"--store={model.store.location}"])
    assert "29 rows: skipped" in caplog.text and "row 3" not in caplog.text
    assert list(model.glossary(field="rivers").entries()) == [("term 0", "término 0")]
