import uuid

import pyarrow as pa
import pytest
from pyspark.errors import PythonException

from cotrans.lake.checkpoints import Checkpoints
from cotrans.lake.delta import open_lake
from cotrans.lake.loading import KeptRows, Load
from cotrans.lake.schemas import LANG, Table
from cotrans.store import Store

pytestmark = pytest.mark.spark
SQUARES = Table("squares", "", LANG | {"id": ("bigint", ""), "square": ("bigint", "")})


def squaring(refused=()):
    def square(batches):
        for batch in batches:
            numbers = batch["id"].to_pylist()
            if set(numbers) & set(refused):
                raise ValueError("refused")
            yield pa.record_batch({"id": numbers, "square": [n * n for n in numbers]})

    return square


@pytest.mark.parametrize("in_catalog", [False, True])
def test_a_load_resumes_keeps_what_stands_and_may_commit_twice(spark, tmp_path, in_catalog):
    store = Store(f"spark_catalog.s{uuid.uuid4().hex}@{tmp_path}" if in_catalog else tmp_path)
    lake, checkpoints = open_lake(store), Checkpoints(store.files, "work/en/parse", "print")

    def load(rounds, kept=None, refused=()):
        parts = [spark.range(*one) for one in rounds]
        return Load(SQUARES, "en", parts, squaring(refused), kept).prepare(lake, checkpoints)()

    def held(version):
        return sorted(map(tuple, lake.read("squares", version, "en").drop("lang").collect()))

    with pytest.raises(PythonException, match="refused"):
        load([(0, 4), (4, 8), (8, 9)], refused=[7])
    first = load([(0, 4), (4, 8), (8, 9)], refused=[0])
    assert held(first) == [(n, n * n) for n in range(9)]

    for _ in range(2):
        second = load([(20, 22)], KeptRows(first, spark.range(2, 9)))
        assert held(second) == [(0, 0), (1, 1), (20, 400), (21, 441)]
