import json
import shlex
import shutil

import pytest

import cotrans
from cotrans.cli.application import application
from cotrans.cli.commands.demo import EXPRESSIONS
from cotrans.cli.main import main
from cotrans.errors import CotransError
from cotrans.pipeline.demo import CORPUS, MARKER, build_demo, is_demo
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.origin import file_origin
from cotrans.pipeline.status import store_status
from cotrans.store import Store


@pytest.fixture
def demo(demo_store, tmp_path):
    return shutil.copytree(demo_store, tmp_path / "my demo")


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def assert_refused_and_untouched(folder):
    before = files_in(folder)
    with pytest.raises(SystemExit, match="holds something other than the demo"):
        main(["demo", "--store", str(folder)])
    assert files_in(folder) == before


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "thesis.tex").write_text("years of work")
    assert_refused_and_untouched(tmp_path)


def test_a_store_that_the_demo_did_not_make_is_refused(demo):
    (demo / MARKER).unlink()
    assert_refused_and_untouched(demo)


@pytest.mark.parametrize("record", ["manifest.json", "work/en/parse/result.json"])
def test_a_corpus_built_over_a_demo_is_refused_published_or_not(demo, record):
    saved = json.loads((demo / record).read_text())
    parse = saved["stages"]["en/parse"] if "stages" in saved else saved
    parse["settings"]["inputs"] = {"/data/enwiki.xml.bz2": [1, 1]}
    (demo / record).write_text(json.dumps(saved))
    assert_refused_and_untouched(demo)


def test_a_catalog_is_refused(tmp_path):
    with pytest.raises(CotransError, match="folder on this machine"):
        build_demo(f"main.words@{tmp_path}")


def test_a_demo_that_was_broken_off_may_be_finished(demo):
    (demo / "manifest.json").unlink()
    assert is_demo(Store(demo))


def test_status_names_the_dictionary_and_sees_it_change(demo, tmp_path):
    def seed():
        return next(one for one in store_status(Store(demo)) if one.stage == "en-es/seed")

    assert (seed().inputs, seed().stale) == ([str(CORPUS / "dictionary.tsv")], None)
    words = tmp_path / "words.tsv"
    words.write_text("rain\tlluvia\n")
    Ledger(Store(demo)).note_origin("en-es/seed", file_origin(words))
    words.write_text("rain\tlluvia\nsnow\tnieve\n")
    assert seed().stale == f"{words} has changed"


@pytest.mark.spark
def test_it_prints_the_stores_translations_and_next_steps_that_work(demo, capsys):
    main(["demo", "--store", str(demo)])
    printed = capsys.readouterr().out

    assert "written to contain these answers" in printed
    model = cotrans.load(demo)
    for expression in EXPRESSIONS:
        assert f"{expression} -> {model.translate(expression).candidates[0].text} " in printed

    steps = [shlex.split(line)[1:] for line in printed.splitlines() if line.startswith("  cotrans")]
    known = {command.name for command in application([]).registered_commands}
    assert {step[0] for step in steps} <= known
    queries = [step for step in steps if step[0] not in ("serve", "start", "build")]
    assert queries
    for query in queries:
        main(query)
        assert "water" in capsys.readouterr().out
