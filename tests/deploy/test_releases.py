"""A store that a release wrote answers queries, and takes a newer corpus, with today's code."""

import shutil
import subprocess
from pathlib import Path

import pytest

import cotrans as package
from cotrans.store import Store
from cotrans.store.manifest import FORMAT_VERSION
from tests.corpora import articles, tables, write_jsonl
from tests.deploy.commands import build_flags, cotrans

pytestmark = [pytest.mark.spark, pytest.mark.slow]
# The first commit that was released with each store format.
RELEASES = {
    1: "7bbebf1d40f79548cf2bb5320f613c85e2b1ad5f",
    2: "fd1f7f3a9d7d7d53d599688e6b9aeef8af657b15",
}
SAVED = {"coal mine": "hullera", "strong wind": "ventarrón"}


def saved_answers(store):
    return {term: package.load(store).translate(term).candidates[0].text for term in SAVED}


@pytest.mark.parametrize(("store_format", "commit"), RELEASES.items())
def test_a_released_store(store_format, commit, tmp_path, corpus, local_tables, monkeypatch):
    code, store = tmp_path / "code.zip", tmp_path / "store"
    archive = ["git", "archive", "--output", code, commit, "cotrans"]
    subprocess.run(archive, cwd=Path(__file__).parents[2], check=True)
    shutil.unpack_archive(code, tmp_path)
    monkeypatch.chdir(tmp_path)
    older = [*articles("en")[2:], {"id": "gone", "title": "Gone", "text": "Cooks use knives."}]
    cotrans(
        *build_flags(store, write_jsonl(tmp_path / "old.jsonl", older)), PYTHONPATH=str(tmp_path)
    )
    for entry in SAVED.items():
        cotrans("glossary", "--accept", *entry, "--store", store, PYTHONPATH=str(tmp_path))
    monkeypatch.undo()
    assert Store(store).manifest().format_version == store_format

    words = package.load(store)
    assert words.translate("heavy rain").candidates[0].head == "lluvia"
    assert (
        words.similarity("rain", "lluvia").similarity > words.similarity("rain", "mina").similarity
    )
    assert "heavy" in cotrans("sketch", "rain", "--lang", "en", "--store", store)
    assert "Nothing is stale" in cotrans("status", "--store", store)
    assert saved_answers(store) == SAVED
    cotrans("pack", "--store", store, "--output", tmp_path / "pack", "--size", "2MB", "--termbase")
    assert saved_answers(tmp_path / "pack") == SAVED

    # An upgrade needs only the store.
    (tmp_path / "old.jsonl").unlink()
    assert "Indexed" in cotrans("upgrade", "--store", store)
    assert package.load(store).concordance("of the").count > 0
    assert package.load(store).translate("heavy rain").candidates[0].head == "lluvia"
    assert saved_answers(store) == SAVED

    cotrans(*build_flags(store, corpus))
    assert saved_answers(store) == SAVED
    assert tables(store, "en") == local_tables
    assert Store(store).manifest().format_version == FORMAT_VERSION
    counts = Store(store).manifest().stages["en/parse"].counts
    # The parser's output has changed since, so none of the old sentences may be kept.
    assert counts["bytes parsed"] == counts["bytes"]
