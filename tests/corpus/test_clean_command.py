import io
import json
import subprocess
import sys

import pytest

from cotrans.cli.main import main
from tests.corpus.samples import DUMP, END, HEAD, PARTS, ROWS, SPANISH, page, saved


def clean(capsys, *arguments):
    main(["clean", *arguments])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_clean_prints_a_page_once(tmp_path, capsys):
    saved(tmp_path, "whole.xml", DUMP)
    saved(tmp_path, "part1.xml", HEAD + PARTS[1] + END)
    assert clean(capsys, "--lang", "en", str(tmp_path)) == ROWS


def test_clean_reads_a_piped_dump(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(DUMP)))
    assert clean(capsys, "--lang", "en") == ROWS


def test_clean_goes_by_the_language_of_the_dump(tmp_path, capsys):
    spanish = saved(tmp_path, "a.xml", HEAD + page(1, "A", SPANISH + "Del {{siglo|XX||s}}.") + END)
    assert clean(capsys, "--lang", "en", spanish)[0]["text"].endswith("Del siglo XX.")
    other = saved(tmp_path, "b.xml", DUMP.replace(b'"en"', b'"ltg"'))
    assert clean(capsys, "--lang", "ltg", other) == ROWS
    with pytest.raises(SystemExit, match="Unknown language 'xx'"):
        main(["clean", "--lang", "xx", other])


def test_clean_reads_wikitext_without_spark_or_arrow():
    script = (
        "import sys; from cotrans.cli.main import main; main(['clean', '--lang', 'es']);"
        "assert not {'pyspark', 'pyarrow', 'numpy'} & set(sys.modules)"
    )
    wikitext = "El '''faro''' [[guía]].\n* Barcos".encode()
    done = subprocess.run([sys.executable, "-c", script], input=wikitext, capture_output=True)
    assert (done.returncode, done.stdout.decode()) == (0, "El faro guía.\nBarcos\n")
