"""The commands on the demo's store. Nothing here depends on a ranking."""

import json

import pytest

import cotrans
from cotrans.cli.main import main
from cotrans.formats.dictionary import read_dictionary
from cotrans.lookup.similarity import METHODS, Similarities
from cotrans.store import Store


@pytest.fixture
def run(demo_store, capsys):
    def run(*arguments):
        main([*map(str, arguments), "--store", str(demo_store)])
        output = capsys.readouterr().out
        return [*map(json.loads, output.splitlines())] if "--json" in arguments else output

    return run


@pytest.fixture(scope="module")
def pairs(demo_store):
    """The commonest nouns that the seed lists, each with a translation."""
    model = Similarities.open(Store(demo_store).model_folder("en", "es"), "en", "es")
    rows = [row for row in model.lexicon().to_pylist() if row["listed"] and row["rank"] == 1]
    return [(row["lemma"], row["translation"]) for row in rows if row["pos"] == "NOUN"][:30]


def table(path, *rows):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("method", METHODS)
def test_every_row_of_a_file_gets_a_number_in_order(run, pairs, tmp_path, method):
    asked = [pairs[0], ("xqzzy", pairs[0][1]), ("?", "!")]
    path = table(tmp_path / "pairs.tsv", ("word1", "word2"), *asked)
    found = run("similarity", "--input", path, "--method", method, "--json")
    assert [(row["word1"], row["word2"]) for row in found] == asked
    assert all(-1 <= row["similarity"] <= 1 for row in found)
    assert [row["fallback"] is None for row in found] == [True, False, False]


def test_explain_lists_readable_contexts(run, pairs):
    word = pairs[0][0]
    (found,) = run("similarity", word, word, "--lang=en", "--method=citius", "--explain", "--json")
    assert found["similarity"] == 1
    assert found["contexts"]
    assert all("*" in context and "|" in context for context in found["contexts"])


def test_similar_puts_the_dictionarys_translation_first(run, pairs):
    word, translation = pairs[0]
    lines = run("similar", word, "--to", "es", "--top", "3").splitlines()
    assert len(lines) == 4
    assert lines[1].split()[0] == f"{translation}/NOUN"
    assert "in the dictionary" in lines[1]


def test_the_lexicon_can_be_read_back_as_a_dictionary(run, pairs, tmp_path):
    (tmp_path / "more.tsv").write_text(run("lexicon"))
    entries = {tuple(entry)[:2] for entry in read_dictionary(tmp_path / "more.tsv", "en", "es")}
    assert set(pairs) <= entries
    new = run("lexicon", "--new-only", "--min-confidence", "0.1", "--json")
    assert new
    assert all(row["confidence"] >= 0.1 and not row["listed"] for row in new)


@pytest.mark.parametrize("method", METHODS)
def test_evaluate_reads_ratings(run, pairs, tmp_path, method):
    same = [(word, word, 4) for word, _ in pairs]
    different = [(pairs[n][0], pairs[n - 1][0], 0) for n in range(len(pairs))]
    path = table(tmp_path / "ratings-en.tsv", ("word1", "word2", "score"), *same, *different)
    (found,) = run("evaluate", path, "--method", method, "--json")
    assert found["pairs"] == 2 * len(pairs)
    assert found["score"] > 0.7
    assert "langs:en-en" in found["signature"]


def test_evaluate_reads_word_translations_and_counts_those_in_the_seed(run, pairs, tmp_path):
    rows = [pairs[0], (pairs[0][0], "otra"), (pairs[1][0], "xqzzy"), ("xqzzy", "xqzzy")]
    (found,) = run("evaluate", table(tmp_path / "words.tsv", ("en", "es"), *rows), "--json")
    assert (found["words"], found["in_seed"]) == (3, 2)
    assert found["precision_at_1"] == found["precision_at_5"] == pytest.approx(1 / 3, abs=1e-4)


def test_a_word_typed_without_its_accent_is_found(run, pairs):
    word = next(other for _, other in pairs if other.endswith("ión"))
    (found,) = run("similar", word.replace("ó", "o"), "--lang", "es", "--json")
    assert found["lemma"] == word


def test_one_word_is_not_a_pair(run):
    with pytest.raises(SystemExit, match="Give two words"):
        run("similarity", "house")


def test_a_misspelt_phrase_gets_its_correction_and_no_neighbours(demo_store):
    found = cotrans.load(demo_store).similar("large ctiy")
    assert (found.suggestions[0], found.neighbours) == ("large city", [])


def test_a_thesaurus_offers_the_other_parts_of_speech(demo_store):
    model = cotrans.load(demo_store)
    for pos, other in (("NOUN", "VERB"), ("VERB", "NOUN")):
        found = model.similar("use", pos=pos)
        assert (found.pos, found.other_readings[0].pos) == (pos, other)
