import json

import pytest

import cotrans
from cotrans import CotransError
from cotrans.cli.main import main
from cotrans.lookup.corpus import FIGURES, NotFoundError
from cotrans.lookup.corpus.from_model import ModelCorpus
from cotrans.lookup.sketch import usual_min_count
from cotrans.lookup.sketch.citing import cited, with_bare_verb
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import Slots
from cotrans.resolve.lexemes import Lexeme
from cotrans.store import Store
from tests.lookup.stores import common_triples, common_words


@pytest.fixture(scope="module")
def nouns(demo_store):
    return common_words(demo_store, "NOUN")


def by_collocate(rows):
    """The model leaves out a name that was seen once with the word."""
    names = ("relation", "role", "collocate", "collocate_pos")
    return {
        tuple(row[name] for name in names): [row[name] for name in FIGURES]
        for row in rows
        if row["collocate_pos"] != "PROPN" or row["count"] > 1
    }


@pytest.mark.parametrize(("lang", "pos"), [("en", "NOUN"), ("en", "VERB"), ("es", "ADJ")])
def test_a_sketch_holds_all_the_words_triples(model, demo_store, lang, pos):
    lemma = common_words(demo_store, pos, lang)[0]
    expected = by_collocate(
        row | {"role": role, "collocate": row[other], "collocate_pos": row[f"{other}_pos"]}
        for row in Store(demo_store).table("triples", lang).dataset().to_table().to_pylist()
        for role, other in (("head", "dependent"), ("dependent", "head"))
        if (row[role], row[f"{role}_pos"]) == (lemma, pos)
    )
    found = by_collocate(model.sketch(lemma, lang, pos=pos, top=1000, min_count=1).rows())
    assert len(expected) > 10
    assert found == {key: pytest.approx(row, abs=1e-3) for key, row in expected.items()}


@pytest.mark.parametrize("score", FIGURES)
def test_the_top_is_cut_after_sorting(model, nouns, score):
    whole = model.sketch(nouns[0], top=1000, sort=score).groups
    for every, top in zip(whole, model.sketch(nouns[0], top=2, sort=score).groups, strict=True):
        scores = [getattr(found, score) for found in every.collocations]
        assert scores == sorted(scores, reverse=True)
        assert top.collocations == every.collocations[:2]
        assert top.size == len(scores)


def test_collocates_beyond_the_salient_ones_are_found(demo_store, nouns, monkeypatch):
    whole = cotrans.load(demo_store).sketch(nouns[0], top=1000, sort="count")
    salient = Slots.salient
    monkeypatch.setattr(Slots, "salient", lambda *slot: salient(*slot)[:1])
    assert cotrans.load(demo_store).sketch(nouns[0], top=1000, sort="count") == whole


def test_pages_of_a_sketch_join_up(model, nouns):
    def rows(**page):
        return list(model.sketch(nouns[0], relation="amod", min_count=1, **page).rows())

    assert rows(top=2) + rows(top=1000, offset=2) == rows(top=1000)


def test_filters(model, nouns):
    whole = model.sketch(nouns[0])
    fullest = model.sketch(nouns[0], groups=2)
    counts = sorted(group.count for group in whole.groups)
    assert sorted(group.count for group in fullest.groups) == counts[-2:]
    assert (fullest.has_more, whole.has_more) == (True, False)
    family = model.sketch(nouns[0], relation="NMOD", role="dependent").groups
    assert {(group.relation[:5], group.role) for group in family} == {("nmod:", "dependent")}
    assert min(row["count"] for row in model.sketch(nouns[0], min_count=2).rows()) == 2


def test_a_common_word_needs_more_than_one_meeting():
    assert [usual_min_count(Lexeme("a", "NOUN", count)) for count in (199, 200, 2_000)] == [1, 2, 3]


def test_a_word_is_found_as_people_type_it(model, nouns):
    for typed in (nouns[0].upper(), f' "{nouns[0]}"\u00a0', f"\ufeff{nouns[0]}?"):
        assert model.sketch(typed, " EN ", pos="noun").word == model.sketch(nouns[0]).word


def test_the_model_finds_an_inflected_form(demo_store):
    assert cotrans.load(demo_store).sketch("años", "es").word.lemma == "año"


def test_a_bilingual_sketch_into_english_is_of_a_spanish_word(demo_store):
    assert cotrans.load(demo_store).sketch("ciudad", to="en", groups=1).lang == "es"


def test_a_phrase_is_refused_with_its_words(model, nouns):
    with pytest.raises(NotFoundError, match="several words") as refusal:
        model.sketch(f"{nouns[0]} of the {nouns[1]}")
    assert refusal.value.suggestions == nouns[:2]


def test_a_phrase_is_corrected_whole(model, nouns):
    long = next(noun for noun in nouns if len(noun) > 6)
    with pytest.raises(NotFoundError) as refusal:
        model.sketch(f"{nouns[0]} of {long}x")
    assert f"{nouns[0]} of {long}" in refusal.value.suggestions


def test_a_misspelt_word_gets_suggestions(model, nouns):
    long = next(noun for noun in nouns if len(noun) > 6)
    with pytest.raises(NotFoundError, match="Did you mean") as refusal:
        model.sketch(f"{long}x")
    assert long in refusal.value.suggestions


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"word": " "}, "Give a word"),
        ({"word": "a" * 300}, "at most 250"),
        ({"pos": "thing"}, "Use one of: NOUN"),
        ({"pos": "ADV"}, "never as ADV"),
        ({"relation": "object"}, "Use amod, vobj"),
        ({"sort": "best"}, "Use one of: count"),
        ({"top": 0}, "from 1 to"),
        ({"lang": "xx"}, "Unknown language"),
        ({"lang": "fr"}, "cotrans extract --lang fr"),
    ],
)
def test_mistakes_say_what_to_do(model, nouns, options, message):
    with pytest.raises(CotransError, match=message):
        model.sketch(**{"word": nouns[0]} | options)


def test_a_difference_has_both_words_true_counts(model, demo_store, nouns):
    counts = {(t["head"], t["dependent"]): t["count"] for t in common_triples(demo_store, "amod")}
    (group,) = model.difference(*nouns[:2], relation="amod", role="head").groups
    for row in group.contrasts:
        assert row.counts == [counts.get((noun, row.collocate), 0) for noun in nouns[:2]]
        assert (row.lean == 1, row.lean == -1) == (row.counts[1] == 0, row.counts[0] == 0)
    leans = [row.lean for row in group.contrasts]
    assert leans == sorted(leans, reverse=True)
    assert leans[0] > 0 > leans[-1]


def test_a_difference_needs_two_words_of_a_kind(model, demo_store, nouns):
    with pytest.raises(CotransError, match="two different"):
        model.difference(nouns[0], nouns[0].upper())
    with pytest.raises(CotransError, match="same part of speech"):
        model.difference(nouns[0], "also")


def test_a_bilingual_sketch_agrees_with_translate(demo_store):
    model, triple = cotrans.load(demo_store), common_triples(demo_store, "amod")[0]
    (group,) = model.sketch(triple["head"], to="es", relation="amod", role="head").groups
    translated = [found for found in group.collocations if found.translation]
    assert translated
    for found in translated:
        shown = found.translation
        best = model.translate(shown.expression, relation="amod", top=1).candidates[0]
        assert (shown.text, shown.count) == (best.text, best.count)
        assert len(shown.source_example.marks) == 2
        assert (shown.example is not None) == (shown.count > 0)


@pytest.mark.parametrize(
    ("surface", "lemma", "expected"),
    [
        ("a decision made", "make", "make a decision"),
        ("gave the idea up", "give up", "give up the idea"),
        ("in the war made", "make", "make in the war"),
    ],
)
def test_a_verb_is_cited_first_and_bare(surface, lemma, expected):
    assert with_bare_verb(surface, lemma, {"made", "gave"}) == expected


@pytest.mark.parametrize(
    ("surface", "relation", "expected"),
    [
        ("built by the king", "obl:by", "built by the king"),
        ("the king built", "nsubj", "the king built"),
        ("built in stone", "obl:in", "build in stone"),
    ],
)
def test_a_verb_with_its_agent_keeps_its_form(demo_store, surface, relation, expected):
    corpus = ModelCorpus(MonolingualModel.exported(Store(demo_store).model_folder("en"), "en"))
    assert cited(corpus, surface, relation, "build", "VERB") == expected


def test_the_command_prints_the_same(model, nouns, capsys):
    flags = ["--lang", "en", "--store", model.store.location]
    main(["sketch", nouns[0], *flags, "--json"])
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert rows == list(model.sketch(nouns[0]).rows())
    main(["sketch", nouns[0], *flags, "--groups", "1"])
    assert "more relations" in capsys.readouterr().out
    main(["sketch", *nouns[:2], *flags])
    assert f"against {nouns[1]}/NOUN" in capsys.readouterr().out
