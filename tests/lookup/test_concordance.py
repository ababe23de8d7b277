import re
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


def shown(found):
    return sorted((line.text, *marked(line.text, line.marks)) for line in found.lines)


def test_pages_hold_each_occurrence_of_a_word_once(model, demo_store, sentences):
    noun = common_words(demo_store, "NOUN")[3]
    expected = [
        (s["text"], form)
        for s in sentences
        for form, *word in zip(s["forms"], s["lemmas"], s["pos"], strict=True)
        if word == [noun, "NOUN"]
    ]
    pages = [model.concordance(noun, top=7, offset=at) for at in range(0, len(expected), 7)]
    assert [page.has_more for page in pages] == [True] * (len(pages) - 1) + [False]
    assert {(page.count, page.total) for page in pages} == {(len(expected), len(expected))}
    assert sorted(line for page in pages for line in shown(page)) == sorted(expected)


def test_a_pairs_lines_are_those_in_which_it_is_linked(model, demo_store, sentences):
    triple = common_triples(demo_store, "amod")[0]
    expected = [
        (s["text"], s["forms"][t["dependent"]], s["forms"][t["head"]])
        for s in sentences
        for t in s["triples"]
        if (t["relation"], s["lemmas"][t["head"]], s["lemmas"][t["dependent"]])
        == ("amod", triple["head"], triple["dependent"])
    ]
    found = model.concordance(triple["dependent"], collocate=triple["head"], top=100)
    assert (found.relation, found.role, found.count) == ("amod", "dependent", triple["count"])
    assert shown(found) == sorted(expected)
    # A wording that the corpus lacks is read as the pair, and the answer says so.
    typed = model.concordance(f"{triple['dependent']} the {triple['head']}", top=100)
    assert typed.lines == found.lines
    assert "two linked words" in typed.note


def test_every_counted_pair_opens_exactly_its_lines(model, demo_store):
    for row in Store(demo_store).table("triples", "es").dataset().to_table().to_pylist()[::5]:
        exact = {"pos": row["head_pos"], "collocate_pos": row["dependent_pos"], "role": "head"}
        found = model.concordance(
            row["head"], "es", collocate=row["dependent"], relation=row["relation"], **exact
        )
        assert (found.word.lemma, found.collocate.lemma) == (row["head"], row["dependent"])
        assert found.total == row["count"]


@pytest.mark.parametrize("role", ["head", "dependent"])
def test_a_relation_and_a_role_need_no_collocate(model, demo_store, role):
    triples = Store(demo_store).table("triples", "en").dataset().to_table().to_pylist()
    best = common_triples(demo_store, "vobj")[0]
    word = best[role], best[f"{role}_pos"]
    own = [t for t in triples if t["relation"] == "vobj" and (t[role], t[f"{role}_pos"]) == word]
    found = model.concordance(word[0], pos=word[1], relation="vobj", role=role)
    assert found.count == sum(triple["count"] for triple in own)


@pytest.mark.parametrize(
    ("typed", "expression"),
    [
        ("of the", "of the"),
        ("the", "the"),
        ("cannot", "cannot"),
        ("depend on", "depend(s|ed|ing)? on"),
        ("depends on the", "depends on the"),
        ("heavy rain", "heav(y|ier|iest) rains?"),
        ('"heavy rain"', "heavy rain"),
    ],
)
def test_a_phrase_means_what_was_typed(model, sentences, typed, expression):
    expected = [
        (s["text"], found[0])
        for s in sentences
        for found in re.finditer(rf"\b{expression}\b", s["text"], re.I)
    ]
    assert expected
    assert shown(model.concordance(typed, top=10_000)) == sorted(expected)


def test_a_typed_preposition_is_never_swapped(model, demo_store):
    triples = common_triples(demo_store, "nmod:of")
    triple = next(t for t in triples if t["surface"] == f"{t['head']} of {t['dependent']}")
    assert model.concordance(triple["surface"]).linked.count == triple["count"]
    with pytest.raises(NotFoundError):
        model.concordance(triple["surface"].replace(" of ", " against "))


def test_a_mistyped_phrase_is_corrected(model):
    with pytest.raises(NotFoundError) as refusal:
        model.concordance("heavy rian")
    assert "heavy rain" in refusal.value.suggestions


@pytest.mark.parametrize("sort", ["best", "corpus", "left", "right", "random"])
def test_pages_are_slices_of_one_order(model, sort):
    whole = model.concordance("of the", sort=sort, top=10_000)
    starts = range(0, whole.total + 10, 9)
    pages = [model.concordance("of the", sort=sort, top=9, offset=at) for at in starts]
    assert [line for page in pages for line in page.lines] == whole.lines
    assert shown(whole) == shown(model.concordance("of the", top=10_000))


def test_a_common_words_first_pages_are_those_of_its_whole_order(model, monkeypatch):
    monkeypatch.setattr("cotrans.lookup.concordance.ordering.RUN", 300)
    whole = model.concordance("the", top=10_000)
    pages = [model.concordance("the", top=2, offset=at) for at in range(0, 60, 2)]
    assert whole.total > 300
    assert [line for page in pages for line in page.lines] == whole.lines[:60]


def test_sorting_by_the_context(model):
    def words(text):
        return re.findall(r"\w+|\S", text.lower())

    left, right = (model.concordance("of the", sort=s, top=999).lines for s in ("left", "right"))
    before = [words(line.text[: line.marks[0][0]])[::-1][:2] for line in left]
    after = [words(line.text[line.marks[0][1] :])[:2] for line in right]
    assert (before, after) == (sorted(before), sorted(after))


def test_filters_and_samples(model):
    def lines(**options):
        return shown(model.concordance("of the", top=999, **options))

    having = lines(containing='[lemma="be"]')
    assert 0 < len(having) < len(lines())
    assert sorted(having + lines(without='[lemma="be"]')) == lines()
    assert lines(containing="zzzz") == []
    assert len(lines(sample=10)) == 10
    assert set(lines(sample=10)) < set(lines())
    assert lines(sample=10) == lines(sample=10, sort="left") != lines(sample=10, seed=1)
    assert lines(sample=10**9) == lines()


def test_a_line_leads_to_its_article(model, demo_store, sentences):
    line = model.concordance(common_words(demo_store, "NOUN")[0]).lines[0]
    document = next(s["document_id"] for s in sentences if s["text"] == line.text)
    own = sorted((s["position"], s["text"]) for s in sentences if s["document_id"] == document)
    article = model.article(line.article)
    assert (article.title, article.sentences) == (line.title, [text for _, text in own])
    for name in (f"{line.article}000", "", "²", "9" * 5000):
        with pytest.raises(NotFoundError):
            model.article(name)


def test_mistakes(model, demo_store):
    noun = common_words(demo_store, "NOUN")[0]
    with pytest.raises(NotFoundError, match="never links"):
        model.concordance(noun, collocate="also", relation="amod")
    with pytest.raises(CotransError, match="collocate too"):
        model.concordance(noun, relation="amod")
    with pytest.raises(NotFoundError, match="Not in the English corpus"):
        model.concordance("one two three")
    with pytest.raises(CotransError, match="Unknown order"):
        model.concordance(noun, sort="up")
    with pytest.raises(CotransError, match="takes no collocate"):
        model.concordance('[lemma="rain"]', collocate="heavy")


def test_a_query_with_too_many_matches_is_stopped(model, monkeypatch):
    monkeypatch.setattr("cotrans.lookup.concordance.search.MOST_MATCHES", 1000)
    assert model.concordance('[lemma="rain"] []').lines
    with pytest.raises(CotransError, match="was stopped"):
        model.concordance("[]")


def test_the_command_lines_the_word_up(demo_store, capsys):
    noun = common_words(demo_store, "NOUN")[0]
    main(["concordance", noun, "--top", "5", "--width", "30", "--store", str(demo_store)])
    _, *lines, more = capsys.readouterr().out.splitlines()
    assert [line[30:34].lower() for line in lines] == [f"[{noun[:3]}"] * 5
    assert more == "More with --offset 5."


def test_the_command_filters_samples_and_sorts(demo_store, capsys):
    options = ["--containing", "of", "--sample", "3", "--sort", "right", "--store", str(demo_store)]
    main(["concordance", '[pos="ADJ"] [pos="NOUN"]', *options])
    heading, *lines = capsys.readouterr().out.splitlines()
    assert heading.endswith(", of which 3 are kept")
    assert len(lines) == 3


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
