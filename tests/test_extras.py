"""A plain install, imitated by a process in which the extras' libraries cannot be imported."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

import cotrans
from cotrans.extras import MODULES
from tests.lookup.stores import copy_of, edit_manifest, without_model

ROOT = Path(__file__).parents[1]
HIDDEN = [module for modules in MODULES.values() for module in modules]
PLAIN = f"""import sys
sys.modules.update(dict.fromkeys({HIDDEN}))
from cotrans.cli.main import main
main()"""


def plain(*arguments):
    command = [sys.executable, "-c", PLAIN, *map(str, arguments)]
    return subprocess.run(command, input="Heavy rain fell.", capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("query", ["translate", "sketch", "concordance", "similar"])
def test_queries_need_no_extra(query, demo_store):
    done = plain(query, "rain", "--store", demo_store, "--lang", "en")
    assert (done.returncode, "rain" in done.stdout) == (0, True), done.stderr


@pytest.mark.parametrize("command", ["status", "glossary", "lexicon"])
def test_listings_need_no_extra(command, demo_store):
    done = plain(command, "--store", demo_store)
    assert done.returncode == 0, done.stderr


def test_only_a_language_without_a_model_needs_its_tables(demo_store, tmp_path):
    store = copy_of(demo_store, tmp_path)
    edit_manifest(store, lambda manifest: manifest["stages"]["en/count"].update(run_id="newer"))
    assert cotrans.load(store).reads_tables("en")
    assert "heavy" in plain("sketch", "rain", "--store", store).stdout
    store = without_model(demo_store, tmp_path / "extracted")
    assert "pip install '.[tables]'" in plain("sketch", "rain", "--store", store).stderr


@pytest.mark.parametrize(
    ("command", "extra"), [("check", "parse"), ("serve", "serve"), ("build", "spark")]
)
def test_a_missing_extra_is_named(command, extra, demo_store):
    said = plain(command, "--store", demo_store).stderr
    assert f"pip install '.[{extra}]'" in said
    assert "Traceback" not in said


def test_the_databricks_job_installs_the_extra_build():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = {
        one for one in extras["build"] + extras["parse"] + extras["tables"] if "darwin" not in one
    }
    bundle = yaml.safe_load((ROOT / "conf/databricks.yml").read_text(encoding="utf-8"))
    (environment,) = bundle["resources"]["jobs"]["monthly"]["environments"]
    assert set(environment["spec"]["dependencies"][1:]) == wanted - {"cotrans[parse,tables]"}
