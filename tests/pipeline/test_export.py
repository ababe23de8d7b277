"""The exported model holds what the tables do, however Spark divides the work."""

import shutil
from collections import Counter, defaultdict

import numpy as np
import pyarrow.parquet as pq
import pytest

from cotrans.lookup.corpus.from_model import ModelCorpus
from cotrans.lookup.corpus.from_tables import TableCorpus
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import unpack
from cotrans.model.space import unit
from cotrans.model.worth import worth_levels
from cotrans.pipeline import export
from cotrans.pipeline.export import ExportSettings, examples_stage, pairs_stage, usage_stage
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.runner import ensure
from cotrans.store import Store

pytestmark = pytest.mark.spark


@pytest.fixture(scope="module")
def model(demo_store):
    return MonolingualModel.exported(Store(demo_store).model_folder("en"), "en")


@pytest.fixture(scope="module")
def occurrences(demo_store, model):
    """Each pair's row, with the (sentence, link) of every occurrence."""
    found = defaultdict(list)
    for sentence in Store(demo_store).table("sentences", "en").dataset().to_table().to_pylist():
        words = list(map(model.vocabulary.find, sentence["lemmas"], sentence["pos"]))
        for link in sentence["triples"]:
            row = model.pairs.find(words[link["head"]], words[link["dependent"]], link["relation"])
            found[row].append((sentence | {"words": words}, link))
    return found


def exported_again(demo_store, folder, *stages):
    store = Store(shutil.copytree(demo_store, folder / "store"))
    for stage in stages:
        Ledger(store).forget(stage.name)
        ensure(store, stage)
    return MonolingualModel(Ledger(store).folder_of, "en-es", "en")


def test_the_model_and_the_tables_give_the_same_sketches(demo_store, model):
    ours, tables = ModelCorpus(model), TableCorpus(Store(demo_store), "en")
    for word in map(ours.lexeme, range(0, len(model.vocabulary), 25)):
        assert ours.slots(word) == tables.slots(word)
        for slot in ours.slots(word):
            first, second = (
                {found.name(at): row[0] for at, row in enumerate(found.figures)}
                for found in (ours.collocates(word, slot), tables.collocates(word, slot))
            )
            assert first == second


def test_a_pair_has_its_own_count_and_sentences(model, occurrences):
    assert sorted(occurrences) == list(range(len(model.pairs.keys)))
    for row, own in occurrences.items():
        assert model.pairs.count(row) == len(own)
        texts = {sentence["sentence_id"]: sentence["text"] for sentence, _ in own}
        assert Counter(each.text for each in model.examples.of_pair(row, 100)) == Counter(
            texts.values()
        )


def test_word_order_is_counted_in_every_occurrence(model, occurrences):
    for row, own in occurrences.items():
        first = sum(link["dependent"] < link["head"] for _, link in own)
        # The prior counts as one and a half occurrences.
        share = model.examples.morphosyntax(row, -1).first
        assert first / (len(own) + 1.5) - 0.01 <= share <= (first + 1.5) / (len(own) + 1.5) + 0.01


def test_a_usage_vector_is_the_mean_of_the_other_words_in_its_sentences(model, occurrences):
    weights, cosines = np.append(model.usage.arrays.weights, 0), []
    for row, own in list(occurrences.items())[::10]:
        total = 0
        for sentence, link in own:
            words = np.array(sentence["words"])
            known = weights[np.where(words < len(weights), words, -1)]
            known /= known.sum() + 2
            known[[link["head"], link["dependent"]]] = 0
            total += known @ model.usage.topics(words)
        if np.any(total):
            cosines.append(unit(total) @ model.usage.of_pairs(np.array([row]))[0])
    # The saved topics have lost their lengths, so the two agree only roughly.
    assert np.median(cosines) > 0.95


def test_many_tasks_and_parts_give_the_same_model(spark, demo_store, model, tmp_path, monkeypatch):
    for name in ("PART_TRIPLES", "PART_OCCURRENCES", "PART_SUMS"):
        monkeypatch.setattr(export, name, 900)
    monkeypatch.setattr("cotrans.lake.scanning._divide", split_row_groups(tmp_path))
    settings = ExportSettings()
    stages = pairs_stage("en", settings), examples_stage("en", settings)
    divided = exported_again(demo_store, tmp_path, *stages, usage_stage("en-es", settings))
    assert len(divided.index.shards) > 1
    for stage in ("pairs", "examples"):
        for file in model.own(stage).rglob("*.npy"):
            if not file.stem.endswith("_sentences"):
                other = divided.own(stage) / file.relative_to(model.own(stage))
                assert file.read_bytes() == other.read_bytes(), file
    rows = np.arange(len(model.pairs.keys))
    for row in rows.tolist():
        assert list(divided.examples.of_pair(row, 100)) == list(model.examples.of_pair(row, 100))
    for word in range(len(model.vocabulary)):
        assert divided.examples.of_word(word) == model.examples.of_word(word)
    assert divided.usage.of_pairs(rows) == pytest.approx(model.usage.of_pairs(rows), abs=0.03)
    phrases = [model.pairs.surfaces[row] for row in rows[::5]]
    assert divided.phrase_counts(phrases).tolist() == model.phrase_counts(phrases).tolist()


def split_row_groups(folder):
    """The demo's tables are one row group each, so three tasks get a third of the rows each."""

    def divide(snapshot, *_):
        rows = snapshot.dataset().to_table()
        file = str(folder / f"{snapshot.path.rpartition('/')[2]}-{snapshot.scope}.parquet")
        pq.write_table(rows, file, row_group_size=len(rows) // 3 + 1)
        return [[(file, group)] for group in range(3)]

    return divide


def test_pruning_keeps_the_worthiest_pairs_and_the_whole_totals(spark, demo_store, model, tmp_path):
    limit = len(model.pairs.keys) // 3
    settings = ExportSettings(pairs=limit, sentences_per_pair=2)
    stages = pairs_stage("en", settings), examples_stage("en", settings)
    pruned = exported_again(demo_store, tmp_path, *stages)
    assert 0.9 * limit < len(pruned.pairs.keys) <= limit
    pairs, is_kept = model.pairs, np.isin(model.pairs.keys, pruned.pairs.keys)
    levels = worth_levels(pairs.keys, pairs.counts, pairs.relations, model.vocabulary.tags)
    assert levels[is_kept].min() > levels[~is_kept].max()
    assert pruned.pairs.relation_totals.tolist() == pairs.relation_totals.tolist()
    for own, row in enumerate(np.flatnonzero(is_kept).tolist()):
        for role, word in enumerate(unpack(int(pairs.keys[row]))[:2]):
            slot = word, pairs.relation(row), role
            assert pruned.slots.total(*slot) == model.slots.total(*slot)
        assert list(pruned.examples.of_pair(own, 100)) == list(model.examples.of_pair(row, 2))
