import random
import uuid
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.dataset as ds
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyspark.sql import functions as F

from cotrans.contexts import count
from cotrans.contexts.rank import strongest
from cotrans.contexts.score import log_likelihood
from cotrans.lake.buckets import Buckets
from cotrans.lake.schemas import SENTENCES
from cotrans.pipeline.extract import ExtractSettings, count_stage, rank_stage
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.runner import ensure
from cotrans.pipeline.stage import Stage
from cotrans.store import Store
from cotrans.syntax.schema import SENTENCES as PARSED

# The tables as plain SQL defines them, with no hash, block or bound.
OCCURRENCES = """
SELECT relation, lemmas[head] head, pos[head] head_pos, lemmas[dependent] dependent,
  pos[dependent] dependent_pos, surface, sentence_id
FROM (SELECT sentence_id, lemmas, pos, inline(triples) FROM {sentences})"""
MARGINALS = """
SELECT * FROM (
  SELECT *, sum(times) OVER triple count,
    row_number() OVER (PARTITION BY relation, head, head_pos, dependent, dependent_pos
      ORDER BY times DESC, surface) place,
    sum(times) OVER (PARTITION BY relation, head, head_pos) heads,
    sum(times) OVER (PARTITION BY relation, dependent, dependent_pos) dependents,
    sum(times) OVER (PARTITION BY relation) total
  FROM (
    SELECT relation, head, head_pos, dependent, dependent_pos, surface, count(*) times,
      min(sentence_id) example_id
    FROM {occurrences} GROUP BY ALL)
  WINDOW triple AS (PARTITION BY relation, head, head_pos, dependent, dependent_pos)
) WHERE place = 1"""
RANKS = """
SELECT *, row_number() OVER (PARTITION BY lemma, pos, relation, role
  ORDER BY loglik DESC, collocate, collocate_pos) rank
FROM (
  SELECT *, 'head' role, head lemma, head_pos pos, dependent collocate, dependent_pos collocate_pos
  FROM {triples} UNION ALL
  SELECT *, 'dependent', dependent, dependent_pos, head, head_pos FROM {triples})"""


def sentence(number, noun, adjective, surface="", relation="amod", tag="NOUN", **others):
    return {
        "lang": "en",
        "document_id": str(number),
        "sentence_id": number,
        "lemmas": ["the", adjective, noun],
        "pos": ["DET", "ADJ", tag],
        "triples": [(relation, 2, 1, surface)],
        "pattern": 0,
    } | others


@pytest.fixture(scope="module")
def drawn():
    pick = random.Random(2).choice
    nouns, adjectives = [*"aaabbcdefgÉ😀", "a b", "ab"], [*"appqrstuvñZ", "p-"]
    relations, tags = ["amod", "nmod:of"], ["NOUN", "NOUN", "PROPN"]
    return [
        sentence(number, pick(nouns), pick(adjectives), pick("xyZé"), pick(relations), pick(tags))
        for number in range(-400, 500)
    ]


def extracted(spark, store, sentences, **settings):
    """Count and rank sentences in several buckets, and return a function that reads a table."""

    def load(job):
        job.write(SENTENCES, spark.createDataFrame(sentences, SENTENCES.ddl))
        return {"sentences": len(sentences), "bytes": 17 << 20}

    chosen = ExtractSettings(**settings)
    stages = Stage("en/parse", {}, [], load), count_stage("en", chosen), rank_stage("en", chosen)
    versions = {name: one for stage in stages for name, one in ensure(store, stage).tables.items()}
    return lambda name: Ledger(store).lake.read(name, versions[name], "en").drop("lang")


def assert_same(found, expected):
    assert sorted(found.collect()) == sorted(expected.select(found.columns).collect())


@pytest.mark.spark
@pytest.mark.parametrize(("in_catalog", "min_count"), [(False, 1), (True, 2)])
def test_the_tables_equal_those_of_plain_sql(spark, tmp_path, drawn, in_catalog, min_count):
    repeated = [sentence(1000 + n, "income", "median", pattern=7) for n in range(5)]
    refrain = [sentence(2000 + n, "song", "same", document_id="song", pattern=8) for n in range(5)]
    others = [*drawn, *refrain, sentence(3000, "lonely", "word", triples=[])]
    store = Store(f"spark_catalog.s{uuid.uuid4().hex}@{tmp_path}" if in_catalog else tmp_path)
    settings = {"top": 3, "min_count": min_count, "boilerplate_documents": 5}
    table = extracted(spark, store, others + repeated, **settings)
    assert [tuple(row) for row in table("boilerplate").collect()] == [(7, 5, 5, 1000)]

    counted = others + repeated[:1]
    words = Counter(
        word for row in counted for word in zip(row["lemmas"][1:], row["pos"][1:], strict=True)
    )
    assert sorted(table("words").collect()) == sorted((*word, n) for word, n in words.items())
    occurrences = spark.sql(OCCURRENCES, sentences=spark.createDataFrame(counted, SENTENCES.ddl))
    cells = [F.col(name).cast("double") for name in ("count", "heads", "dependents", "total")]
    both, head, dependent, total = cells
    scores = {
        "loglik": log_likelihood(*cells),
        "ppmi": F.greatest(F.log2(both * total / (head * dependent)), F.lit(0.0)),
        "logdice": 14 + F.log2(2 * both / (head + dependent)),
    }
    assert_same(table("triples"), spark.sql(MARGINALS, occurrences=occurrences).withColumns(scores))
    frequent = table("triples").where(F.col("count") >= min_count)
    assert_same(table("contexts"), spark.sql(RANKS, triples=frequent).where("rank <= 3"))
    if not in_catalog:
        contexts = Ledger(store).lake.snapshot("contexts", 1, "en").dataset()
        assert len(list(contexts.get_fragments(ds.field("lemma") == "c"))) == 1
        assert len(contexts.files) > 2


@pytest.mark.spark
def test_a_corpus_with_no_triple_gives_empty_tables(spark, tmp_path):
    sentences = [sentence(number, "rain", "heavy", triples=[], pattern=7) for number in range(30)]
    table = extracted(spark, Store(tmp_path), sentences, boilerplate_documents=0)
    assert [table(name).count() for name in ("boilerplate", "triples", "contexts")] == [0, 0, 0]
    assert sorted(table("words").collect()) == [("heavy", "ADJ", 30), ("rain", "NOUN", 30)]


def test_counts_do_not_depend_on_how_the_rows_are_cut(drawn, monkeypatch):
    kinds = {"sentence_id": pa.int64(), "triples": PARSED.field("triples").type}
    schema = pa.schema(kinds | dict.fromkeys(["lemmas", "pos"], pa.list_(pa.string())))
    sentences, buckets = pa.Table.from_pylist(drawn, schema), Buckets(np.arange(3, dtype=np.int32))
    relations = {"amod": 1, "nmod:of": 2}

    def counted(size):
        parts = [sentences.slice(start, size) for start in range(0, len(drawn), size)]
        parts.append(sentences[:0])  # as where every sentence is boilerplate
        blocks = count.send_occurrences(buckets, relations, parts)
        bundles = pa.concat_batches(list(count.count_triples(buckets, relations, blocks)))
        for name in ("loglik", "ppmi", "logdice"):
            bundles = bundles.append_column(name, bundles["relation_count"])
        found = [
            *count.list_triples([bundles]),
            *count.add_words(count.count_words(buckets, parts)),
        ]
        return sorted(repr(row) for batch in found for row in batch.to_pylist())

    whole = counted(len(drawn))
    monkeypatch.setattr(count, "ROWS_AT_ONCE", 50)
    monkeypatch.setattr("cotrans.lake.buckets.BLOCK_ROWS", 7)
    assert counted(64) == whole
    assert len(whole) > 300


@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-3, 3)), min_size=1), st.integers(1, 4))
def test_the_bound_keeps_the_rows_that_too_few_outscore(rows, limit):
    slots, scores = np.array(rows).T
    ahead = [((slots == slot) & (scores > score)).sum() for slot, score in rows]
    kept = strongest(slots, scores.astype(float), limit)
    assert sorted(kept) == [row for row, number in enumerate(ahead) if number < limit]
