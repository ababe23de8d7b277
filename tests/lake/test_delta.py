import shutil
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from deltalake import DeltaTable

from cotrans.errors import CotransError
from cotrans.lake.checkpoints import Checkpoints
from cotrans.lake.delta import CatalogLake, Lake
from cotrans.lake.jars import delta_package
from cotrans.lake.schemas import WORDS
from cotrans.lake.session import SessionOptions, spark_session
from cotrans.store import Store


@pytest.mark.spark
def test_languages_written_at_once_replace_only_their_own_rows(spark, tmp_path):
    lake = Lake(Store(tmp_path))

    def write(lang, count):
        rows = spark.range(count).selectExpr("'a' AS lemma", "'NOUN' AS pos", "id AS count")
        return lake.replace(WORDS, rows, lang)

    for sizes in ({"en": 3, "es": 2}, {"en": 1, "es": 4}):
        with ThreadPoolExecutor(2) as pool:
            versions = dict(zip(sizes, pool.map(write, sizes, sizes.values()), strict=True))
        newest = DeltaTable(tmp_path / "tables" / "words").to_pyarrow_dataset().to_table()
        assert Counter(newest["lang"].to_pylist()) == sizes
        assert {lang: lake.count("words", versions[lang], lang) for lang in sizes} == sizes


@pytest.mark.spark
def test_a_checkpoint_holds_for_its_own_fingerprint(spark, tmp_path):
    def saved(fingerprint, count):
        checkpoints = Checkpoints(Store(tmp_path).files, "work/en/parse", fingerprint)
        return checkpoints.saved("round", spark.range(count)).count()

    assert [saved("a", 1), saved("a", 2), saved("b", 3), saved("a", 4)] == [1, 1, 3, 4]


@pytest.mark.spark
def test_a_catalogs_copy_with_a_retried_tasks_file_is_not_read_twice(spark, tmp_path):
    lake = CatalogLake(Store(f"spark_catalog.s{uuid.uuid4().hex}@{tmp_path}"))
    rows = spark.range(3).selectExpr("'a' AS lemma", "'NOUN' AS pos", "id AS count")
    version = lake.replace(WORDS, rows, "en")
    copy = lake.snapshot("words", version, "en")
    for name in copy.names:
        shutil.copy(f"{copy.path}/{name}", f"{copy.path}/retried-{name}")
    assert lake.snapshot("words", version, "en").count() == 3
    with pytest.raises(CotransError, match="has 6 rows, and the table 3"):
        lake.checked_copy("words", version, "en", copy.path)


@pytest.mark.spark
def test_a_running_session_takes_the_settings_that_it_can_and_names_the_rest(spark, caplog):
    name = "spark.sql.files.openCostInBytes"
    options = SessionOptions({name: "12345", "spark.executor.memory": "9g"})
    try:
        assert [spark_session(options).conf.get(name) for _ in range(2)] == ["12345"] * 2
    finally:
        spark.conf.unset(name)
    (warning,) = caplog.messages
    assert "recipe: spark.executor.memory." in warning


def test_spark_and_delta_must_be_a_known_pair():
    assert delta_package("4.0.1", "4.4.1") == "io.delta:delta-spark_4.0_2.13:4.4.1"
    with pytest.raises(CotransError, match=r"4\.1\.2.*4\.2\.0.*pip install"):
        delta_package("4.1.2", "4.2.0")
