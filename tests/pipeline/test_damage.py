"""A cut or missing model file gets a message, shows in `status`, and is repaired by a build."""

import os
import shutil

import numpy as np
import pyarrow as pa
import pytest

from cotrans.errors import CotransError
from cotrans.model.arrays import save_arrays
from cotrans.model.texts import TextWriter
from cotrans.pipeline import publish
from cotrans.pipeline.runner import run
from cotrans.pipeline.stage import Stage
from cotrans.pipeline.status import store_status
from cotrans.store import Store
from cotrans.store.integrity import SIZES

FILES = ["counts.npy", "names.json", "texts/text.bin", "texts/offsets.npy"]


def write(job):
    save_arrays(job.folder, counts=np.arange(100))
    with TextWriter(job.folder / "texts") as texts:
        texts.write([pa.array(["Owls hunt.", "Mice hide."])])
    (job.folder / "names.json").write_text('["amod", "vobj"]')


STAGES = [Stage("en/pairs", {}, [], write), Stage("en-es/usage", {}, ["en/pairs"], write)]


def build(store, stages=STAGES):
    run(store, stages, models={"en-es": STAGES})
    return contents(store)


def contents(store):
    folder = store.model_folder("en", "es") / "en" / "pairs"
    return [(folder / name).read_bytes() for name in FILES]


def stale(store):
    return {stage.stage: stage.stale for stage in store_status(store) if stage.stale}


def cut(path):
    os.truncate(path, path.stat().st_size - 3)


def empty(path):
    os.truncate(path, 0)


@pytest.fixture(autouse=True)
def without_the_runs_table(monkeypatch):
    monkeypatch.setattr(publish, "log_runs", lambda *_: None)


@pytest.mark.parametrize("has_sizes", [True, False], ids=["today's", "0.2.0's"])
@pytest.mark.parametrize("harm", [cut, empty, os.unlink])
@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file(tmp_path, name, harm, has_sizes):
    store = Store(tmp_path)
    whole = build(store)
    for sizes in [] if has_sizes else list(tmp_path.rglob(SIZES)):
        sizes.unlink()
    assert not stale(store)
    # The stage's own file is a hard link, so a cut reaches that too.
    harm(store.model_folder("en", "es") / "en" / "pairs" / name)
    with pytest.raises(CotransError, match=rf"damaged: .*{name} is .*cotrans build"):
        store.model_folder("en", "es")
    assert name in stale(store)["en/pairs"]
    assert build(store) == whole
    assert not stale(store)


def test_a_file_that_is_gone_everywhere_and_a_model_that_is_gone(tmp_path):
    store = Store(tmp_path)
    whole = build(store)
    for path in list(tmp_path.rglob("counts.npy")):
        path.unlink()
    with pytest.raises(CotransError, match=r"counts\.npy is missing.*without --only"):
        build(store, STAGES[1:])
    assert build(store) == whole
    shutil.rmtree(tmp_path / "model")
    assert stale(store)["en-es/usage"].endswith("en-es is missing")
    assert build(store) == whole


def test_a_remote_stores_damaged_copy_is_fetched_again(tmp_path, monkeypatch):
    monkeypatch.setenv("COTRANS_CACHE", str(tmp_path / "cache"))
    whole = build(Store(tmp_path / "store"))
    remote = Store(f"a.b@{tmp_path / 'store'}")
    cut(remote.model_folder("en", "es") / "en" / "pairs" / FILES[0])
    assert contents(remote) == whole
