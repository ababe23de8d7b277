import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import cotrans
from cotrans import CotransError
from cotrans.api import direction
from cotrans.store import cache
from cotrans.translate import Glossary
from tests.lookup.stores import common_triples, common_words, copy_of, edit_manifest, without_model


@pytest.fixture
def store(demo_store, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "SECONDS_BETWEEN_CHECKS", 0)
    return copy_of(demo_store, tmp_path)


@pytest.fixture(scope="module")
def phrase(demo_store):
    return common_triples(demo_store, "amod")[0]["surface"]


def modules_after(code: str) -> set[str]:
    script = f"import sys, cotrans; {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_importing_loads_no_library():
    assert "numpy" not in modules_after("pass")


def test_the_four_queries_load_no_spark_parser_or_table(demo_store):
    calls = "m.translate('city'); m.sketch('city'); m.similar('city'); m.similarity('city', 'río')"
    loaded = modules_after(f"m = cotrans.load({str(demo_store)!r}); {calls}")
    assert "numpy" in loaded
    assert not loaded & {"pyspark", "spacy", "gensim", "deltalake"}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ((None, None), "en es"),
        (("ES", None), "es en"),
        ((None, "en"), "es en"),
        (("pt", None), "pt en"),
    ],
)
def test_the_default_direction(given, expected):
    assert " ".join(direction(*given)) == expected


def test_similar_and_similarity(demo_store):
    model, noun = cotrans.load(demo_store), common_words(demo_store, "NOUN")[0]
    neighbours = model.similar(noun, to="es", top=3).neighbours
    assert {found.lemma for found in neighbours} <= set(common_words(demo_store, "NOUN", "es"))
    assert len(neighbours) == 3
    same = model.similarity(noun, noun, source="en", target="en", method="dense")
    assert same.similarity == pytest.approx(1, abs=1e-3)


def test_a_given_glossary_wins_over_the_saved_one_which_wins_over_the_ranking(store, phrase):
    model = cotrans.load(store)
    paper = model.translate(phrase, method="ct")
    cotrans.load(store).glossary().save([(phrase, "frase guardada")])
    assert model.translate(phrase).candidates[0].text == "frase guardada"
    given = Glossary([(phrase, "frase dada")])
    assert model.translate(phrase, glossary=given).candidates[0].text == "frase dada"
    assert model.translate(phrase, method="ct") == paper
    model.glossary().remove(phrase)
    assert model.translate(phrase).candidates[0].origin != "glossary"


def test_an_open_store_follows_a_rebuild_that_removes_its_model(store, phrase):
    model, old = cotrans.load(store), next((store / "model").iterdir())
    model.sketch("city")
    old.rename(store / "model" / "rebuilt")
    edit_manifest(
        store, lambda manifest: manifest["models"].update({"en-es": "model/rebuilt/en-es"})
    )
    assert model.concordance(phrase).lines
    assert model.translate(phrase).candidates


def test_a_sketch_comes_from_the_tables_when_they_are_newer_than_the_model(store):
    model = cotrans.load(store)
    before = model.sketch("city", relation="amod")
    edit_manifest(store, lambda manifest: manifest["stages"]["en/rank"].update(run_id="later"))
    shutil.rmtree(store / "model")
    assert model.sketch("city", relation="amod").groups == before.groups


def test_without_a_model_the_message_says_how_to_build_one(demo_store, tmp_path):
    model = cotrans.load(without_model(demo_store, tmp_path))
    assert (list(model.contents().languages), model.contents().pairs) == (["en", "es"], [])
    for query in (model.translate, model.similar, model.terms, lambda w: model.sketch(w, to="es")):
        with pytest.raises(CotransError, match="cotrans build"):
            query("city")


def test_the_manuals_examples_run(store, monkeypatch, capsys):
    manual = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(store.rename(store.with_name("cotrans-demo")).parent)
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.S)), {})
    assert "ciudad" in capsys.readouterr().out
    assert Path("terms.xlsx").stat().st_size


def test_threads_get_the_answers_that_one_thread_gets(demo_store):
    nouns = common_words(demo_store, "NOUN")[:12]

    def answers(model, each):
        return list(each(lambda noun: model.sketch(noun, to="es", groups=2, top=3), nouns))

    with ThreadPoolExecutor(6) as pool:
        together = answers(cotrans.load(demo_store), pool.map)
    assert together == answers(cotrans.load(demo_store), map)
