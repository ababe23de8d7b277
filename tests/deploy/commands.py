import os
import subprocess
import sys
from pathlib import Path

from tests.corpora import DEMO
from tests.servers import BIN, ENVIRONMENT

COTRANS = [sys.executable, "-m", "cotrans"]
SUBMIT = BIN / "spark-submit"
EXTRACT_JOB = Path(__file__).parents[2] / "jobs" / "extract_contexts.py"


def attempt(*command, **variables):
    environment = os.environ | ENVIRONMENT | variables
    return subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)


def succeed(*command, **variables):
    done = attempt(*command, **variables)
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    return done.stdout


def cotrans(*arguments, **variables):
    return succeed(*COTRANS, *arguments, **variables)


def build_flags(store, english=DEMO / "en.jsonl"):
    corpora = ["--corpus", f"en={english}", "--corpus", f"es={DEMO / 'es.jsonl'}"]
    return ["build", *corpora, "--dictionary", DEMO / "dictionary.tsv", "--store", store]
