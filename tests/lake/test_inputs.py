import pytest

from cotrans.corpus.sources import find_sources
from cotrans.lake.inputs import SMALL_FILE, read_records
from cotrans.lake.sizing import LISTING_TASKS, task_slots


@pytest.mark.spark
def test_many_small_files_share_a_task(spark, tmp_path):
    for number in range(200):
        (tmp_path / f"{number}.txt").write_text(f"Line {number}.\n")
    (tmp_path / "large.txt").write_text("A line.\n" * (SMALL_FILE // 8))
    records = read_records(spark, find_sources([str(tmp_path)]))
    assert records.count() == 200 + SMALL_FILE // 8
    assert records.select("file").distinct().count() == 201
    assert records.rdd.getNumPartitions() == 2
    assert int(spark.conf.get(LISTING_TASKS)) == task_slots(spark)
