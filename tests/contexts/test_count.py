import random
from collections import Counter, defaultdict

import pytest

from cotrans.contexts.boilerplate import drop_boilerplate, find_boilerplate
from cotrans.contexts.count import count_relations, count_triples, count_words, list_occurrences
from cotrans.contexts.rank import keep_top_contexts, list_contexts
from cotrans.contexts.score import score_triples
from cotrans.lake.schemas import SENTENCES

pytestmark = pytest.mark.spark


def sentence(number, noun, adjective, surface="", relation="amod", document=None, pattern=0):
    return {
        "document_id": str(number if document is None else document),
        "sentence_id": number,
        "lemmas": ["the", adjective, noun],
        "pos": ["DET", "ADJ", "NOUN"],
        "triples": [(relation, 2, 1, surface)],
        "pattern": pattern,
    }


@pytest.fixture(scope="module")
def drawn():
    pick = random.Random(2).choice
    return [
        sentence(number, pick("aaabbcdefg"), pick("ppqrstuv"), pick("xyZ"), pick(["amod", "vobj"]))
        for number in range(400)
    ]


def test_counts_and_wordings_equal_plain_counting(spark, drawn):
    seen = defaultdict(list)
    for row in drawn:
        relation, _, _, surface = row["triples"][0]
        seen[relation, row["lemmas"][2], row["lemmas"][1]].append((surface, row["sentence_id"]))
    expected = {}
    for triple, uses in seen.items():
        times = Counter(surface for surface, _ in uses)
        expected[triple] = (len(uses), *min(uses, key=lambda use: (-times[use[0]], *use)))

    sentences = spark.createDataFrame(drawn, SENTENCES.ddl)
    assert expected == {
        (row.relation, row["head"], row.dependent): (row["count"], row.surface, row.example_id)
        for row in count_triples(list_occurrences(sentences)).collect()
    }
    words = {row.lemma: row["count"] for row in count_words(sentences).collect()}
    assert words == Counter(lemma for row in drawn for lemma in row["lemmas"][1:])


def test_each_slot_keeps_its_strongest_collocates_and_ties_go_by_name(spark, drawn):
    sentences = spark.createDataFrame(drawn, SENTENCES.ddl)
    triples = score_triples(count_triples(list_occurrences(sentences)), count_relations(sentences))
    slots = defaultdict(list)
    for row in triples.collect():
        slots[row["head"], row.relation, "head"].append((-row.loglik, row.dependent))
        slots[row.dependent, row.relation, "dependent"].append((-row.loglik, row["head"]))
    expected = {
        (*slot, rank, collocate)
        for slot, found in slots.items()
        for rank, (_, collocate) in enumerate(sorted(found)[:3], 1)
    }
    kept = keep_top_contexts(list_contexts(triples), limit=3, files=2)
    assert set(kept.select("lemma", "relation", "role", "rank", "collocate").collect()) == expected


def test_a_pattern_that_many_articles_share_counts_once(spark):
    rows = [sentence(number, "income", "median", pattern=7) for number in range(5)]
    rows += [sentence(10 + n, "refrain", "same", document="song", pattern=8) for n in range(5)]
    rows += [sentence(20 + number, "rain", "heavy") for number in range(5)]
    sentences = spark.createDataFrame(rows, SENTENCES.ddl)
    counted = drop_boilerplate(sentences, find_boilerplate(sentences, min_documents=5))
    nouns = Counter(row.lemmas[2] for row in counted.collect())
    assert nouns == {"income": 1, "refrain": 5, "rain": 5}
