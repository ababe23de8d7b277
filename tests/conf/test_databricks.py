"""The bundle, against Databricks' own model of a job and against our own entry points."""

import os
import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
import yaml
from databricks.bundles.jobs import Job
from typer.main import get_command

import cotrans
from cotrans.cli.application import application
from cotrans.pipeline.demo import CORPUS, LANGUAGES
from cotrans.store import Store
from cotrans.syntax.models import locate_model

CONF = Path(__file__).parents[2] / "conf"
BUNDLE = yaml.safe_load((CONF / "databricks.yml").read_text(encoding="utf-8"))
JOB = BUNDLE["resources"]["jobs"]["monthly"]
TASKS = {task["task_key"]: task for task in JOB["tasks"]}


def filled(text, values):
    def value(found):
        name = found[1]
        return filled(values.get(name) or BUNDLE["variables"][name]["default"], values)

    return re.sub(r"\$\{var\.(\w+)\}", value, text)


def command_line(key, **values):
    task = TASKS[key]["spark_python_task"]
    return [str(CONF / task["python_file"]), *(filled(p, values) for p in task["parameters"])]


def waves():
    """Yield the tasks that Databricks would start together."""
    needs = {key: [d["task_key"] for d in t.get("depends_on", [])] for key, t in TASKS.items()}
    order = TopologicalSorter(needs)
    order.prepare()
    while ready := order.get_ready():
        yield sorted(ready)
        order.done(*ready)


def test_databricks_reads_the_job_and_drops_nothing():
    assert Job.from_dict(JOB).as_dict() == JOB


def test_that_check_notices_a_misspelt_key():
    with pytest.raises(ValueError, match="max_retry"):
        Job.from_dict(JOB | {"tasks": [TASKS["extract_en"] | {"max_retry": 1}]})


def test_the_languages_run_side_by_side_and_the_rest_in_order():
    assert list(waves()) == [
        ["extract_en", "extract_es"],
        ["train_vectors"],
        ["build_space"],
        ["export_model"],
        ["vacuum_tables"],
    ]


@pytest.mark.parametrize("key", TASKS)
def test_a_task_has_an_environment_a_synced_script_and_flags_that_parse(key):
    assert TASKS[key]["environment_key"] in [e["environment_key"] for e in JOB["environments"]]
    script, *arguments = command_line(key, catalog="main")
    synced = [(CONF / path).resolve() for path in BUNDLE["sync"]["paths"]]
    assert Path(script).resolve(strict=True).parent in synced

    (name,) = re.findall(r'main\(\["(\w+)"', Path(script).read_text(encoding="utf-8"))
    flags = get_command(application([name])).commands[name].make_context(name, arguments).params
    assert flags["store"] == "main.cotrans@/Volumes/main/cotrans/files/store"


@pytest.mark.slow
@pytest.mark.spark
def test_the_tasks_build_a_store_over_spark_connect(connect_server, tmp_path):
    """Each task is a process with an empty cache, as each has its own machine on Databricks."""
    volume = tmp_path / "volume"
    for lang in LANGUAGES:
        (volume / "corpus" / lang).mkdir(parents=True)
        shutil.copy(CORPUS / f"{lang}.jsonl", volume / "corpus" / lang)
        shutil.copytree(locate_model(lang), volume / "parsers" / lang)
    values = {
        "catalog": "spark_catalog",
        "schema": "monthly",
        "folder": str(volume),
        "dictionary": str(CORPUS / "dictionary.tsv"),
    }

    def start(key):
        own = {"SPARK_REMOTE": connect_server, "COTRANS_CACHE": str(tmp_path / key)}
        return subprocess.Popen(
            [sys.executable, *command_line(key, **values)], env=os.environ | own
        )

    for wave in waves():
        running = {key: start(key) for key in wave}
        assert {key: task.wait() for key, task in running.items()} == dict.fromkeys(wave, 0)

    location = f"spark_catalog.monthly@{volume}/store"
    manifest = Store(location).manifest()
    assert not any(map(manifest.is_stale, manifest.stages))
    assert not (volume / "store" / "tables").exists()
    assert cotrans.load(location).translate("coal mine").candidates[0].head == "mina"
