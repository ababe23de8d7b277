import pytest

from cotrans.errors import CotransError
from cotrans.store import split_location
from cotrans.store.remote import RemoteFiles


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/data/my.store", (None, "/data/my.store")),
        ("file:///data/store", (None, "/data/store")),
        ("s3a://bucket/store/", (None, "s3://bucket/store")),
        ("main.words@/Volumes/main/words/files", ("main.words", "/Volumes/main/words/files")),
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
