from pathlib import Path

import pytest

from cotrans.corpus.sources import find_sources
from cotrans.errors import CotransError
from cotrans.store import Store, split_location
from cotrans.store.manifest import MANIFEST, Manifest, Result, encoded
from cotrans.store.remote import RemoteFiles


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/data/my.store", (None, str(Path("/data/my.store").absolute()))),
        ("file:///data/store", (None, str(Path("/data/store").absolute()))),
        ("s3a://bucket/store/", (None, "s3://bucket/store")),
        (
            "main.words@/Volumes/main/words/files",
            ("main.words", str(Path("/Volumes/main/words/files").absolute())),
        ),
        ("main.words@s3://bucket/files", ("main.words", "s3://bucket/files")),
    ],
)
def test_locations(typed, expected):
    assert split_location(typed) == expected


@pytest.mark.parametrize(
    ("typed", "message"), [("main.words", "main.words@FOLDER"), ("", "empty"), ("a%20b", "%20")]
)
def test_an_unclear_location_is_refused(typed, message):
    with pytest.raises(CotransError, match=message):
        split_location(typed)


def test_another_machine_fetches_what_one_sent_and_drops_what_is_gone(tmp_path, monkeypatch):
    machines = []
    for name in ("writer", "reader"):
        monkeypatch.setenv("COTRANS_CACHE", str(tmp_path / name))
        machines.append(RemoteFiles(str(tmp_path / "volume")))
    writer, reader = machines
    for build in ("old", "new"):
        (writer.root / "model" / build / "en").mkdir(parents=True)
        (writer.root / "model" / build / "en" / "words").write_text(build)
        writer.remove("model/old" if build == "new" else "model/none")
        writer.send(f"model/{build}")
        assert (reader.fetch(f"model/{build}") / "en" / "words").read_text() == build
    assert [path.name for path in (reader.root / "model").iterdir()] == ["new"]


def test_one_language_is_read_from_the_pair_that_was_built_last(tmp_path):
    runs = {
        f"{pair}/usage": Result("run", "", {}, {}, {}, {}, 0, finished)
        for pair, finished in [("en-es", 1), ("en-fr", 2)]
    }
    models = {"en-es": "model/a/en-es", "en-fr": "model/b/en-fr"}
    store = Store(tmp_path)
    store.files.write(MANIFEST, encoded(Manifest(stages=runs, models=models)))
    for folder in models.values():
        (tmp_path / folder).mkdir(parents=True)
    assert store.model_folder("en") == tmp_path / "model/b/en-fr"
    assert store.model_folder("es", "en") == tmp_path / "model/a/en-es"


def test_a_store_in_the_corpus_s_folder_is_not_read_as_text(tmp_path):
    (tmp_path / "corpus.txt").write_text("Cooks use sharp knives.")
    store = Store(tmp_path / "store")
    with store.files.lock("en"):
        store.files.write(MANIFEST, encoded(Manifest()))
    assert [source.uri for source in find_sources([tmp_path])] == [
        (tmp_path / "corpus.txt").as_posix()
    ]
