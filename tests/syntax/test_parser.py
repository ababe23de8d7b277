import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from cotrans.syntax import parser as parser_module
from cotrans.syntax.compiled import engine as engine_module
from cotrans.syntax.compiled.transitions import RING
from cotrans.syntax.parser import load_parser
from cotrans.syntax.schema import LONGEST_PARAGRAPH, SENTENCES
from tests.syntax.samples import PARAGRAPHS, triples, triples_of


def rows(batch):
    return batch.drop_columns("paragraph").to_pylist()


@pytest.mark.parametrize("lang", PARAGRAPHS)
def test_the_compiled_engine_gives_what_spacy_gives(lang):
    compiled, spacy = load_parser(lang), load_parser(lang, engine="spacy")
    assert (compiled.engine.name, spacy.engine.name) == ("compiled", "spacy")
    assert rows(compiled.annotate(PARAGRAPHS[lang])) == rows(spacy.annotate(PARAGRAPHS[lang]))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PARAGRAPHS["en"]), min_size=1, max_size=120))
def test_a_parse_does_not_depend_on_its_batch(paragraphs):
    parser = load_parser("en")
    alone = {text: rows(parser.annotate([text])) for text in set(paragraphs)}
    assert rows(parser.annotate(paragraphs)) == [row for text in paragraphs for row in alone[text]]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=40), max_size=4))
def test_any_text_gives_trees(paragraphs):
    batch = load_parser("en").annotate(paragraphs)
    batch.validate(full=True)
    assert batch.schema == SENTENCES
    for row in batch.to_pylist():
        assert row["heads"].count(-1) == 1
        assert max(row["heads"]) < len(row["forms"])
        assert "".join(row["forms"]).replace(" ", "") == row["text"].replace(" ", "")


def test_sentences_name_their_paragraph():
    batch = load_parser("en").annotate(["", "Owls hunt. Mice hide.", " \t", "Herons\u00a0 wait."])
    assert batch["paragraph"].to_pylist() == [1, 1, 3]
    assert batch["text"].to_pylist() == ["Owls hunt.", "Mice hide.", "Herons wait."]


def test_a_large_batch_is_parsed_in_pieces_with_the_same_result(monkeypatch):
    paragraphs = ["", *PARAGRAPHS["en"], " ", *PARAGRAPHS["en"]]
    whole = load_parser("en").annotate(paragraphs)
    monkeypatch.setattr(parser_module, "CHARACTERS_AT_ONCE", 50)
    assert load_parser("en").annotate(paragraphs).equals(whole)


def test_a_very_long_paragraph_loses_nothing():
    sentence = "Gardeners plant young trees. "
    times = 3 * LONGEST_PARAGRAPH // len(sentence)
    assert triples("en", sentence * times).count("amod tree young") == times


def test_a_paragraph_of_one_letter_tokens_fits():
    batch = load_parser("en").annotate(["( " * 300, "([" * LONGEST_PARAGRAPH])
    assert len(batch["forms"].flatten()) == 300 + 2 * LONGEST_PARAGRAPH


@pytest.mark.parametrize("engine", ["compiled", "spacy"])
def test_memory_is_bounded_and_forgetting_changes_nothing(engine, monkeypatch):
    monkeypatch.setattr(parser_module, "MOST_REMEMBERED", 250)
    parser = load_parser("en", engine=engine)
    before = rows(parser.annotate(PARAGRAPHS["en"]))
    for batch in range(3):
        found = parser.annotate([f"The w{batch}x{n} holds cold water." for n in range(100)])
        assert triples_of(found).count("amod water cold") == 100
        assert parser.engine.remembered() < 500
    assert rows(parser.annotate(PARAGRAPHS["en"])) == before


def test_forgetting_embeddings_changes_nothing(monkeypatch):
    parser = load_parser("en")
    before = rows(parser.annotate(PARAGRAPHS["en"]))
    monkeypatch.setattr(engine_module, "MOST_EMBEDDINGS", 0)
    parser.annotate(["Other words take the first rows."])
    assert rows(parser.annotate(PARAGRAPHS["en"])) == before


def test_an_arc_may_be_longer_than_the_ring_of_shares():
    fruit = ", ".join(["the red apples from the old farm", "the ripe pears in the big box"] * 8)
    text = f"The cook bought {fruit} and the plums, but she sold them."
    ours, theirs = (
        load_parser("en", engine=name).parse([text])[0] for name in ("compiled", "spacy")
    )
    assert max(abs(head - token) for token, head in enumerate(theirs.heads)) > RING
    assert ours.heads.tolist() == theirs.heads.tolist()


def test_a_process_loads_a_parser_once():
    assert load_parser("en") is load_parser(" EN", engine="Compiled")


def test_parsing_uses_one_thread(monkeypatch):
    parser, threads = load_parser("en", engine="spacy"), set()
    parse = parser.engine.parse

    def watched(texts):
        threads.update(library["num_threads"] for library in threadpool_info())
        return parse(texts)

    monkeypatch.setattr(parser.engine, "parse", watched)
    with threadpool_limits(2):
        parser.annotate(["Cooks use sharp knives."])
    assert threads == {1}


def test_parsers_share_one_bound_on_memory(monkeypatch):
    english, spanish = load_parser("en"), load_parser("es")
    english.annotate([f"The x{n} holds water." for n in range(300)])
    monkeypatch.setattr(parser_module, "MOST_REMEMBERED", 250)
    spanish.annotate(["Llueve."])
    assert english.engine.remembered() < 10
