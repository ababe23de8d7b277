"""What differs on Windows. Elsewhere, its refusal to replace an open file is imitated."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from cotrans.formats import output
from cotrans.formats.files import expand
from cotrans.store.files import Files
from cotrans.workers import Worker


@pytest.fixture
def open_files(monkeypatch):
    """The files in this list stay open for one attempt each to replace them."""
    held, replace = [], Path.replace

    def refusing(draft, path):
        if path in held:
            held.remove(path)
            raise PermissionError(13, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refusing)
    return held


def test_a_write_waits_for_a_reader(tmp_path, open_files, monkeypatch):
    monkeypatch.setattr(output, "SECONDS_FOR_OPEN_FILE", 60)
    open_files += [tmp_path / "field.json"] * 3
    Files(tmp_path).write("field.json", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_file_that_stays_open_is_named_and_kept(tmp_path, open_files, monkeypatch):
    monkeypatch.setattr(output, "SECONDS_FOR_OPEN_FILE", 0)
    (path := tmp_path / "terms.xlsx").write_bytes(b"old")
    open_files.append(path)
    with pytest.raises(PermissionError, match=r"terms\.xlsx .* open in"):
        output.write_output(path, b"new", overwrite=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_readers_and_a_writer_do_not_fail_each_other(tmp_path):
    files = Files(tmp_path)
    files.write("manifest.json", b"0")
    with ThreadPoolExecutor(2) as threads:
        readers = [threads.submit(files.read, "manifest.json") for _ in range(300)]
        for _ in range(20):
            files.write("manifest.json", b"1")
    assert {reader.result() for reader in readers} <= {b"0", b"1"}


def test_a_glob_takes_the_system_s_separator(tmp_path):
    (tmp_path / "a" / "b").mkdir(parents=True)
    (tmp_path / "a" / "b" / "manual.txt").touch()
    for typed in tmp_path / "**" / "*.txt", tmp_path / "a" / "b" / "manual.txt":
        assert [entry.name for entry in expand(str(typed))] == ["manual.txt"]


def test_messages_are_utf8_under_another_code_page(tmp_path):
    command = [sys.executable, "-m", "cotrans", "status", "--store", tmp_path / "año Ω"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "año Ω" in subprocess.run(command, env=environment, capture_output=True).stderr.decode()


def test_a_worker_does_not_wait_for_calls_on_its_standard_input():
    with closing(Worker(partial(os.read, 0), threads=2)) as worker:
        assert worker.submit(1).result(timeout=60) == b""
