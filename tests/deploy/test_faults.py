"""Runs that are killed, that collide or that fill the disk lose nothing."""

import os
import random
import shutil
import subprocess
import time
from contextlib import ExitStack

import numpy as np
import pytest
from deltalake import DeltaTable

import cotrans as package
from cotrans.model.monolingual import MonolingualModel
from cotrans.store import Store
from tests.corpora import DEMO, TABLES, articles, comparable, tables, write_jsonl
from tests.deploy.commands import COTRANS, attempt, build_flags, cotrans
from tests.servers import running, wait_until

pytestmark = [pytest.mark.spark, pytest.mark.slow]
KILLS = 20


def as_readers_see_it(store):
    model = Store(store).model_folder("en", "es")
    files = {path.relative_to(model): path.read_bytes() for path in model.rglob("*.npy")}
    # These number the sentences in the order of the table's files, so compare what they point to.
    for name in [name for name in files if name.stem.endswith("_sentences")]:
        sentences = MonolingualModel.exported(model, name.parts[0]).examples.sentences
        files[name] = [sentences[row] for row in np.load(model / name).tolist()]
    return tables(store, "en"), files


def newest(store, name):
    found = DeltaTable(store / "tables" / name).to_pyarrow_dataset().to_table().to_pylist()
    return comparable(row for row in found if row["lang"] == "en")


def test_kills_at_random_moments(tmp_path):
    corpora = [DEMO / "en.jsonl", write_jsonl(tmp_path / "later.jsonl", articles("en")[3:])]
    store, whole = tmp_path / "store", []
    for corpus in corpora:
        started = time.monotonic()
        cotrans(*build_flags(store, corpus))
        seconds = time.monotonic() - started
        whole.append(as_readers_see_it(store))
    assert whole[0] != whole[1]

    draw, kills, goal = random.Random(3), 0, 0
    while kills < KILLS:
        with running([*COTRANS, *build_flags(store, corpora[goal])], tmp_path / "log") as build:
            deadline = time.monotonic() + draw.uniform(0.05, 0.7) * seconds
            while build.poll() is None and time.monotonic() < deadline:
                assert package.load(store).translate("heavy rain").candidates
                time.sleep(1)
            status = build.poll()
        if status is None:
            kills += 1
            assert as_readers_see_it(store) in whole
            for name in TABLES:
                assert newest(store, name) in [version[name] for version, _ in whole]
        else:
            assert status == 0, (tmp_path / "log").read_text()[-4000:]
            assert as_readers_see_it(store) == whole[goal]
            goal = 1 - goal
    cotrans(*build_flags(store, corpora[goal]))
    assert as_readers_see_it(store) == whole[goal]


def test_a_long_parse_resumes_from_its_finished_rounds(tmp_path):
    copies = [one | {"id": f"{n}-{one['id']}"} for n in range(60) for one in articles("en")]
    (tmp_path / "recipe.toml").write_text(
        '[extract]\nround_megabytes = 1\n[spark]\n"spark.master" = "local[1]"'
    )
    store = tmp_path / "store"
    extract = [*COTRANS, "extract", "--lang", "en", "--conf", tmp_path / "recipe.toml"]
    extract += ["--input", write_jsonl(tmp_path / "en.jsonl", copies), "--store", store]

    def first_round():
        return list(store.glob("work/en/parse/checkpoints/*/*-part-0/_files"))

    with running(extract, tmp_path / "log"):
        wait_until(first_round)
    written = first_round()[0].stat().st_mtime_ns
    with running(extract, tmp_path / "log") as again:
        wait_until((store / "tables" / "sentences").exists)
        assert first_round()[0].stat().st_mtime_ns == written
        assert again.wait() == 0
    parsed = Store(store).table("sentences", "en").read(["document_id", "position"]).to_pylist()
    assert sum(row["position"] == 0 for row in parsed) == len(copies)


def test_two_languages_and_two_runs_of_one_at_once(tmp_path, corpus, local_tables):
    store = tmp_path / "store"
    extract = [*COTRANS, "extract", "--store", store]
    with ExitStack() as stack:
        runs = [
            stack.enter_context(
                running([*extract, "--lang", lang, "--input", path], tmp_path / "log")
            )
            for lang, path in [("en", corpus), ("en", corpus), ("es", DEMO / "es.jsonl")]
        ]
        assert [run.wait() for run in runs] == [0, 0, 0], (tmp_path / "log").read_text()
    assert tables(store, "en") == local_tables
    assert len(tables(store, "es")["documents"]) == len(articles("es"))
    assert len(DeltaTable(store / "tables" / "runs").to_pyarrow_dataset().to_table()) == 6


@pytest.mark.skipif(os.geteuid() != 0, reason="mounts a small disk")
def test_a_full_disk(tmp_path, corpus, local_tables):
    disk = tmp_path / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk], check=True)
    try:
        extract = ["extract", "--lang", "en", "--store", disk / "store", "--input"]
        cotrans(*extract, write_jsonl(tmp_path / "old.jsonl", articles("en", 3)))
        before = tables(disk / "store", "en")
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - 200_000))
        failed = attempt(*COTRANS, *extract, corpus)
        assert failed.returncode and "Traceback" not in failed.stderr
        assert "disk is full" in failed.stderr
        assert tables(disk / "store", "en") == before

        (disk / "filler").unlink()
        cotrans(*extract, corpus)
        assert tables(disk / "store", "en") == local_tables
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)
