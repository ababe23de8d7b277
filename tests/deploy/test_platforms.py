"""Every platform gives the tables of a local run."""

import json
import time

import pytest
from pyarrow import fs

from cotrans.store import Store
from tests.corpora import tables
from tests.deploy.commands import (
    COTRANS,
    EXTRACT_JOB,
    SUBMIT,
    attempt,
    build_flags,
    cotrans,
    succeed,
)
from tests.servers import HOST, ObjectStore, kill_tree, running, standalone_cluster, wait_until

pytestmark = [pytest.mark.spark, pytest.mark.slow]


def flags(corpus, store):
    return ["--lang", "en", "--input", corpus, "--store", store]


def best_answer(store, **variables):
    printed = cotrans("translate", "heavy rain", "--json", "--store", store, **variables)
    return json.loads(printed)["candidates"][0]["head"]


def test_a_bare_spark_submit(tmp_path, corpus, local_tables):
    succeed(SUBMIT, EXTRACT_JOB, *flags(corpus, tmp_path))
    assert tables(tmp_path, "en") == local_tables


def test_jars_that_cannot_be_fetched_get_the_commands_to_use(tmp_path, corpus):
    from cotrans.syntax.models import locate_model

    (tmp_path / "ivy.xml").write_text(
        '<ivysettings><settings defaultResolver="none"/><resolvers><filesystem name="none">'
        f'<artifact pattern="{tmp_path}/[artifact].[ext]"/></filesystem></resolvers></ivysettings>'
    )
    offline = ["--conf", f"spark.jars.ivySettings={tmp_path / 'ivy.xml'}"]
    job = [EXTRACT_JOB, *flags(corpus, tmp_path / "store"), "--model", locate_model("en")]
    done = attempt(SUBMIT, *offline, *job, COTRANS_CACHE=str(tmp_path / "cache"))
    printed = done.stdout + done.stderr
    assert done.returncode
    assert "--packages io.delta:delta-spark_" in printed and "--jars" in printed
    assert "Traceback" not in printed


def test_a_standalone_cluster_that_loses_a_worker(tmp_path, corpus, local_tables):
    store = tmp_path / "store"
    with standalone_cluster(tmp_path) as (master, workers):
        here = [
            f"spark.driver.host={HOST}",
            "spark.ui.enabled=false",
            "spark.default.parallelism=2",
        ]
        submit = [SUBMIT, "--master", master, *(word for one in here for word in ("--conf", one))]
        with running([*submit, EXTRACT_JOB, *flags(corpus, store)], tmp_path / "job.log") as job:
            written = store / "tables" / "words" / "_delta_log"
            wait_until(lambda: written.exists() or job.poll() is not None, 900)
            kill_tree(workers[0])
            assert job.wait() == 0, (tmp_path / "job.log").read_text()[-4000:]
    assert tables(store, "en") == local_tables
    assert not list(tmp_path.glob("*/home/models/*")), "an executor fetched a model"


def test_spark_connect(tmp_path, corpus, local_tables, connect_server):
    (recipe := tmp_path / "recipe.toml").write_text(
        '[spark]\n"spark.sql.shuffle.partitions" = 3\n"spark.executor.memory" = "9g"'
    )
    build = [*build_flags(tmp_path, corpus), "--conf", recipe]
    done = attempt(*COTRANS, *build, SPARK_REMOTE=connect_server)
    assert done.returncode == 0, done.stderr[-4000:]
    assert done.stderr.count("settings of the recipe: spark.executor.memory.") == 1
    assert tables(tmp_path, "en") == local_tables
    assert best_answer(tmp_path) == "lluvia"


def test_an_s3_store_that_is_gone_for_a_while(tmp_path, corpus, local_tables, monkeypatch):
    server, store = ObjectStore(tmp_path), "s3://words/store"
    for name, value in server.variables.items():
        monkeypatch.setenv(name, value)
    system = fs.S3FileSystem(
        endpoint_override=server.variables["AWS_ENDPOINT_URL"], allow_bucket_creation=True
    )
    build = [*COTRANS, *build_flags(store, "s3://words/en.jsonl")]
    with server.running() as first:
        system.create_dir("words")
        fs.copy_files(corpus, "words/en.jsonl", fs.LocalFileSystem(), system)
        with running(build, tmp_path / "build.log") as job:
            log = tmp_path / "build.log"
            wait_until(lambda: "en/count: running" in log.read_text() or job.poll(), 900)
            assert job.poll() is None, log.read_text()[-4000:]
            first.terminate()
            first.wait()
            time.sleep(10)
            with server.running():
                if job.wait():
                    assert "Traceback" not in log.read_text(), log.read_text()[-4000:]
                    succeed(*build)
                assert tables(store, "en") == local_tables
                assert Store(store).manifest().models
                assert best_answer(store, COTRANS_CACHE=str(tmp_path / "reader")) == "lluvia"
                assert "heavy" in cotrans("sketch", "rain", "--lang", "en", "--store", store)
