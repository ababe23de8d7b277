"""Every count that is shown opens exactly its own lines."""

import numpy as np
import pytest

import cotrans
from cotrans.lookup.corpus import FIGURES, NotFoundError
from cotrans.lookup.corpus.association import association
from cotrans.model.monolingual import MonolingualModel
from tests.lookup.stores import common_triples, common_words


@pytest.fixture(scope="module")
def model(demo_store):
    return cotrans.load(demo_store)


def lines_of(model, lang, word, pos, row):
    asked = {name: row[name] for name in ("collocate", "collocate_pos", "relation", "role")}
    return len(model.concordance(word, lang, pos=pos, top=10_000, **asked).lines)


def check_sketch(model, sketch):
    rows = list(sketch.rows())
    for row in rows:
        assert lines_of(model, sketch.lang, row["lemma"], row["pos"], row) == row["count"], row
    return len(rows)


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("pos", ["NOUN", "VERB", "ADJ"])
def test_every_row_of_a_sketch(model, demo_store, lang, pos):
    words = common_words(demo_store, pos, lang)[:60:4]
    sketches = (model.sketch(word, lang, pos=pos, top=1000, min_count=1) for word in words)
    assert sum(check_sketch(model, sketch) for sketch in sketches) > 20


@pytest.mark.parametrize(
    ("lang", "relation"), [("en", "amod"), ("en", "vobj"), ("es", "nmod:de"), ("es", "vobj")]
)
def test_every_row_of_a_multiword_sketch(model, demo_store, lang, relation):
    phrases = [row["surface"] for row in common_triples(demo_store, relation, lang)[:5]]
    sketches = [model.sketch(phrase, lang, top=1000, min_count=1) for phrase in phrases]
    assert all(" " in sketch.word.lemma for sketch in sketches)
    assert sum(check_sketch(model, sketch) for sketch in sketches) > 5


def test_a_multiword_sketch_has_only_its_own_occurrences(model, demo_store):
    triple = common_triples(demo_store, "amod")[0]
    phrase = f"{triple['dependent']} {triple['head']}"
    sketch = model.sketch(f"the {phrase}", top=1000, min_count=1)
    assert (sketch.word.lemma, sketch.word.pos) == (phrase, "NOUN")
    assert sketch.word.count == model.concordance(phrase).count
    for row in sketch.rows():
        assert row["collocate"] != triple["dependent"]
    whole = model.sketch(triple["head"], min_count=1)
    assert 0 < sum(group.count for group in sketch.groups) < sum(g.count for g in whole.groups)
    with pytest.raises(NotFoundError, match=f"Did you mean {phrase}"):
        model.sketch(f"{phrase}x")


def test_every_figure_of_a_difference(model):
    found = model.difference("city", "river", top=1000)
    for row in found.rows():
        for word, count in zip(found.words, row["counts"], strict=True):
            assert not count or lines_of(model, "en", word.lemma, word.pos, row) == count


def test_every_count_of_a_translation(model, demo_store):
    phrases = [row["surface"] for row in common_triples(demo_store, "amod")[:30]]
    checked = 0
    for result in model.translate_all([*phrases, *common_words(demo_store, "VERB")[:30]]):
        for candidate in result.candidates:
            if asked := model.attestation(candidate, "es"):
                assert model.concordance(lang="es", **vars(asked)).total == candidate.count
                checked += 1
    assert checked > 30


def test_a_multiword_is_scored_as_spark_scores_a_word(demo_store):
    table = cotrans.load(demo_store).store.table("triples", "en").dataset().to_table().to_pandas()
    rows = table[table["relation"] == "amod"]
    totals = rows.groupby(["dependent", "dependent_pos"])["count"].transform("sum")
    own = (rows["head"] == "city") & (rows["head_pos"] == "NOUN")
    both = rows["count"][own].to_numpy(float)
    found = association(both, both.sum(), totals[own].to_numpy(float), rows["count"].sum())
    assert found == pytest.approx(rows[own][list(FIGURES)].to_numpy(), abs=1e-4)


def test_the_links_at_every_position_are_all_the_links(model):
    (shard,) = MonolingualModel.exported(model.store.model_folder("en"), "en").index.shards
    found = shard.links_at(np.arange(len(shard.tokens)))
    assert sorted(zip(*found, strict=True)) == sorted(zip(*shard.links(), strict=True))
