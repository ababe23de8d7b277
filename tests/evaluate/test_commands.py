import json

import pytest

from cotrans.cli.main import main
from cotrans.model.monolingual import MonolingualModel
from cotrans.store import Store
from cotrans.translate import METHODS, Translator
from cotrans.translate.ranker import read_weights

HEADER = "expression\trelation\ttarget_head\ttarget_dependent\n"


@pytest.fixture
def run(demo_store, capsys):
    def run(*arguments):
        main([*map(str, arguments), "--store", str(demo_store)])
        return capsys.readouterr().out

    return run


@pytest.fixture
def folder(demo_store):
    return Store(demo_store).model_folder("en", "es")


def test_evaluate_counts_right_wrong_and_unanswered(run, folder, tmp_path):
    first = Translator(folder, "en", "es").translate("hard drugs").candidates[0]
    gold = tmp_path / "gold.tsv"
    gold.write_text(
        f"{HEADER}hard drugs\tamod\tdroga\tazul\n"
        f"hard drugs\tamod\t{first.head}\t{first.dependent}\n"
        "qzxv drugs\tamod\tdroga\tduro\n"
        "pay attention\tvobj\tcomer\tpiedra\n"
    )
    rows = map(json.loads, run("evaluate", gold, "--method", "best", "--json").splitlines())
    assert {row["relation"]: (row["items"], row["answered"], row["accuracy"]) for row in rows} == {
        "amod": (2, 1, 0.5),
        "vobj": (1, 1, 0.0),
        "all": (3, 2, 0.3333),
    }
    *table, signature = run("evaluate", gold).splitlines()
    assert [line.split()[0] for line in table[1 : len(METHODS) + 1]] == list(METHODS)
    assert "langs:en-es" in signature


def test_refit_learns_what_the_gold_file_teaches(run, folder, tmp_path):
    """The gold answers are those that the shipped weights put second."""
    book, translator = MonolingualModel.exported(folder, "en"), Translator(folder, "en", "es")
    words = sorted({entry.source for entry in book.dictionary})
    results = translator.translate_all(words)
    seconds = {r.expression: r.candidates[1].text for r in results if len(r.candidates) > 1}
    gold, weights = tmp_path / "gold.tsv", tmp_path / "weights.json"
    rows = "".join(f"{word}\t{text}\n" for word, text in seconds.items())
    gold.write_text(f"expression\ttranslation\n{rows}")
    run("refit", gold, "--output", weights, "--folds", 2)
    refitted = Translator(folder, "en", "es", read_weights(weights))

    def share(ranker):
        found = ranker.translate_all(seconds)
        return sum(c.score for r in found for c in r.candidates if c.text == seconds[r.expression])

    assert share(refitted) > share(translator)


def test_refit_refuses_too_few_items_and_spares_other_files(run, tmp_path):
    gold = tmp_path / "gold.tsv"
    gold.write_text(f"{HEADER}hard drugs\tamod\tdroga\tduro\n")
    with pytest.raises(SystemExit, match="at least"):
        run("refit", gold, "--output", tmp_path / "weights.json")
    with pytest.raises(SystemExit, match="exists already"):
        run("refit", gold, "--output", gold)
    assert gold.read_text().startswith(HEADER)
