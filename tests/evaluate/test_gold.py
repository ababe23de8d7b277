from pathlib import Path

import pytest
from scipy.stats import binomtest

from cotrans.errors import CotransError
from cotrans.evaluate.gold import languages_of, read_gold
from cotrans.evaluate.scores import score, table, wilson
from cotrans.translate import Candidate, Translation

LEMMAS = """expression\trelation\ttarget_head\ttarget_dependent
hard question\tamod\tpregunta\tdifícil
hard question\tamod\tcuestión\tdifícil
red wine\tamod\tvino\ttinto
pay attention\tvobj\tprestar\tatención
"""


def gold_of(tmp_path, text):
    (path := tmp_path / "gold.tsv").write_text(text, encoding="utf-8")
    return read_gold(path, "en", "es")


def answer(*pairs, confidence=0.5):
    return Translation("", [Candidate(" ".join(p), "amod", *p, 1.0, confidence) for p in pairs])


def test_accuracy_counts_expressions_and_no_answer_is_wrong(tmp_path):
    results = [
        answer(("cuestión", "difícil"), confidence=0.95),
        answer(("vino", "rojo"), ("vino", "tinto"), confidence=0.9),
        answer(),
    ]
    amod, vobj, whole = scores = score(gold_of(tmp_path, LEMMAS), results, "best")
    assert (amod.items, amod.accuracy, amod.top5) == (2, 0.5, 1.0)
    assert (vobj.answered, vobj.accuracy) == (0, 0.0)
    assert (whole.accuracy, whole.confident, whole.confident_accuracy) == (0.3333, 0.6667, 0.5)
    assert table(scores)[0].split()[:5] == ["method", "amod", "(2)", "vobj", "(1)"]


def test_a_spreadsheets_copy_has_the_same_items(tmp_path):
    saved = "\ufeffMy gold set;;;\r\n\r\n" + LEMMAS.replace("\t", ";").replace(
        "expression", "Expression"
    )
    assert gold_of(tmp_path, saved).items == gold_of(tmp_path, LEMMAS).items


def test_a_verb_is_the_first_word_of_an_entry(tmp_path):
    gold = gold_of(tmp_path, "en_sentence\tes_verbs\nhe backed out\tretractar se de, dar marcha\n")
    assert gold.items[0].accepted == [("retractar",), ("dar",)]


@pytest.mark.parametrize(
    ("column", "rho"), [("type_score", 1), ("noncompositional_votes_of_4", -1)]
)
def test_votes_run_against_literalness(tmp_path, column, rho):
    gold = gold_of(tmp_path, f"compound\t{column}\na b\t0\nc d\t2\ne f\t4\n")
    results = [Translation("", compositionality=value) for value in (0.1, None, 0.9)]
    (found,) = score(gold, results, "best")
    assert (found.spearman, found.answered) == (rho, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("expression\trelation\nred wine\tamod\n", "no column of right answers"),
        ("expression\ttranslation\nred wine\t\n", "line 2: no right answer"),
        ("expression\ttranslation\n", "no rows"),
    ],
)
def test_a_bad_gold_file_is_refused(tmp_path, text, cause):
    with pytest.raises(CotransError, match=cause):
        gold_of(tmp_path, text)


@pytest.mark.parametrize(("right", "total"), [(0, 10), (52, 61), (7, 7)])
def test_wilson_agrees_with_scipy(right, total):
    expected = binomtest(right, total).proportion_ci(method="wilson")
    assert wilson(right, total) == pytest.approx(tuple(expected), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "source", "target", "expected"),
    [
        ("typed-es-en.dev.tsv", None, None, ("es", "en")),
        ("gold.tsv", None, None, ("en", "es")),
        ("gold.tsv", "es", None, ("es", "en")),
        ("typed-es-en.tsv", "EN", "pt", ("en", "pt")),
    ],
)
def test_flags_win_over_the_files_name(name, source, target, expected):
    assert languages_of(Path(name), source, target) == expected
