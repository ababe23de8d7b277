from pathlib import Path

import pytest

from cotrans.cli.main import main
from cotrans.errors import CotransError
from cotrans.pipeline.recipe import load_recipe
from tests.corpora import DEMO

RECIPES = sorted((Path(__file__).parents[2] / "conf").glob("*.toml"))


def recipe(folder, text, flags=None):
    (folder / "recipe.toml").write_text(text, encoding="utf-8")
    return load_recipe(folder / "recipe.toml", flags or {})


def test_flags_win_and_paths_start_at_the_recipe(tmp_path):
    text = 'dictionary = "seed.tsv"\n[corpus]\nen = "dumps"\n[extract]\ntop = 5\nmin_count = 2'
    found = recipe(tmp_path, text, {"extract.top": 9, "store": None})
    assert (found.extract.top, found.extract.min_count) == (9, 2)
    assert found.corpus == {"en": [str(tmp_path / "dumps")]}
    assert found.dictionary == [str(tmp_path / "seed.tsv")]


def test_a_catalog_in_a_recipe_stays_one(tmp_path):
    assert recipe(tmp_path, 'store = "main.words@files"').store == f"main.words@{tmp_path}/files"


def test_a_recipe_as_people_type_it(tmp_path):
    typed = "\ufeff[Extract]\r\nMin-Count = 2\r\n[spark]\r\nspark.sql.ansi.enabled = true\r\n"
    clean = '[extract]\nmin_count = 2\n[spark]\n"sql.ansi.enabled" = "true"'
    assert recipe(tmp_path, typed) == recipe(tmp_path, clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[extract]\ntopp = 5", "Did you mean 'extract.top'"),
        ("[vectors]\nepoch = 5", "Did you mean 'vectors.epochs'"),
        ("engine = 'spacy'", "Did you mean 'extract.engine'"),
        ("[extract]\ntop = 0", "extract.top = 0"),
        ("[corpus]\nxx = 'a'", "xx"),
        ("top 5", "not valid TOML"),
    ],
)
def test_a_faulty_recipe_names_its_fault(tmp_path, text, message):
    with pytest.raises(CotransError, match=message):
        recipe(tmp_path, text)


@pytest.mark.parametrize("path", RECIPES, ids=lambda path: path.name)
def test_the_shipped_recipes_load(path):
    assert set(load_recipe(path, {}).corpus) == {"en", "es"}


@pytest.mark.parametrize(
    ("english", "dictionary", "message"),
    [
        ("en=nowhere", DEMO / "dictionary.tsv", "nowhere does not exist"),
        ("xx=nowhere", DEMO / "dictionary.tsv", "xx"),
        ("corpus.jsonl", DEMO / "dictionary.tsv", "takes a language and a path"),
        (f"en={DEMO}/es.jsonl", DEMO / "dictionary.tsv", "Spanish"),
        (f"en={DEMO}/en.jsonl", "nothing.tsv", "nothing.tsv"),
    ],
)
def test_a_mistake_stops_a_build_before_it_writes(tmp_path, english, dictionary, message):
    corpora = ["--corpus", english, "--corpus", f"es={DEMO}/es.jsonl"]
    with pytest.raises(SystemExit, match=message):
        main(["build", *corpora, "--dictionary", str(dictionary), "--store", str(tmp_path / "s")])
    assert not (tmp_path / "s").exists()
