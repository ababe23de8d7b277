import pytest
from pyspark.sql import functions as F

from cotrans.contexts.parse import sentence_ids


@pytest.mark.spark
def test_a_sentences_id_is_the_hash_that_sql_gives(spark):
    document = F.repeat(F.concat(F.lit("ñ"), "id"), (F.col("id") % 20).cast("int"))
    position = (F.col("id") * F.col("id") * 2000).cast("int")
    hashed = spark.range(1000).select(
        F.xxhash64(document), position, F.xxhash64(document, position)
    )
    seeds, positions, expected = (column.to_numpy() for column in hashed.toArrow().columns)
    assert sentence_ids(seeds, positions).tolist() == expected.tolist()
