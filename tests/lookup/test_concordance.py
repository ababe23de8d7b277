from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans import CotransError
from cotrans.cli.main import main
from cotrans.lookup.corpus import NotFoundError
from cotrans.lookup.marks import mark
from cotrans.store import Store
from tests.lookup.stores import common_triples, common_words


@pytest.fixture(scope="module")
def sentences(demo_store):
    return Store(demo_store).table("sentences", "en").dataset().to_table().to_pylist()


def marked(text, marks):
    return [text[start:end] for start, end in marks]


def test_pages_hold_each_sentence_of_a_word_once(model, demo_store, sentences):
    noun = common_words(demo_store, "NOUN")[3]
    holding = [s for s in sentences if (noun, "NOUN") in zip(s["lemmas"], s["pos"], strict=True)]
    pages = [model.concordance(noun, top=20, offset=at) for at in range(0, len(holding), 20)]
    assert [page.has_more for page in pages] == [True] * (len(pages) - 1) + [False]
    lines = [line for page in pages for line in page.lines]
    assert sorted(line.text for line in lines) == sorted(s["text"] for s in holding)
    assert {marked(line.text, line.marks)[0].lower()[:3] for line in lines} == {noun[:3]}


def test_a_pairs_lines_are_those_in_which_it_is_linked(model, demo_store, sentences):
    triple = common_triples(demo_store, "amod")[0]
    link = ("amod", triple["head"], triple["dependent"])
    expected = [
        s["text"]
        for s in sentences
        if link
        in {
            (t["relation"], s["lemmas"][t["head"]], s["lemmas"][t["dependent"]])
            for t in s["triples"]
        }
    ]
    found = model.concordance(triple["dependent"], collocate=triple["head"], top=100)
    assert (found.relation, found.role, found.count) == ("amod", "dependent", triple["count"])
    assert sorted(line.text for line in found.lines) == sorted(expected)
    assert all(len(line.marks) == 2 for line in found.lines)
    assert model.concordance(f"{triple['dependent']} the {triple['head']}", top=100) == found


def test_a_line_leads_to_its_article(model, demo_store, sentences):
    line = model.concordance(common_words(demo_store, "NOUN")[0]).lines[0]
    document = next(s["document_id"] for s in sentences if s["text"] == line.text)
    own = sorted((s["position"], s["text"]) for s in sentences if s["document_id"] == document)
    article = model.article(line.article)
    assert (article.title, article.sentences) == (line.title, [text for _, text in own])
    for name in (f"{line.article}0", "", "²", "9" * 5000):
        with pytest.raises(NotFoundError):
            model.article(name)


def test_mistakes(model, demo_store):
    noun = common_words(demo_store, "NOUN")[0]
    with pytest.raises(NotFoundError, match="never links"):
        model.concordance(noun, collocate="also", relation="amod")
    with pytest.raises(CotransError, match="collocate too"):
        model.concordance(noun, relation="amod")
    with pytest.raises(CotransError, match="one word, or two"):
        model.concordance("one two three")


def test_the_command_lines_the_word_up(demo_store, capsys):
    noun = common_words(demo_store, "NOUN")[0]
    main(["concordance", noun, "--top", "5", "--width", "30", "--store", str(demo_store)])
    _, *lines, more = capsys.readouterr().out.splitlines()
    assert [line[30:34].lower() for line in lines] == [f"[{noun[:3]}"] * 5
    assert more == "More with --offset 5."


@pytest.mark.parametrize(
    ("text", "lemmas", "forms", "expected"),
    [
        ("Rain fell, then heavy rain.", ["rain", "heavy"], ["rain", "heavy"], [(16, 21), (22, 26)]),
        ("A train in the rain", ["rain"], ["rain"], [(15, 19)]),
        ("He gave it up", ["give up"], ["gave"], [(3, 7), (11, 13)]),
        ("İzmir 😀 Rain", ["rain"], ["rain"], [(8, 12)]),
        ("war on war", ["war", "war"], ["war", "war"], [(0, 3), (7, 10)]),
        ("nothing", ["rain"], ["rain"], []),
    ],
)
def test_marks(text, lemmas, forms, expected):
    assert mark(text, [[form] for form in forms], lemmas) == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("aAbİ -.", max_size=30), st.lists(st.text("ab-", max_size=2), max_size=3))
def test_marks_are_whole_words_in_order(text, words):
    marks = mark(text, [[word] for word in words], words)
    assert all(first[1] <= second[0] for first, second in pairwise(marks))
    assert {found.lower() for found in marked(text, marks)} <= set(words) - {""}
