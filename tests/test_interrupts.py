"""Ctrl-C prints one line. A terminal sends it to the whole process group."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.corpora import DEMO
from tests.deploy.commands import COTRANS

IN_A_STAGE_THAT_NEVER_ENDS = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
from cotrans.cli import interrupts
interrupts.GRACE_SECONDS = 0.1
with interrupts.quiet_interrupts(), ThreadPoolExecutor(1) as pool:
    stage = pool.submit(threading.Event().wait)
    print("running", file=sys.stderr)
    stage.result()
"""


def interrupted(command, after, seconds=0):
    """Return the exit status, and all that the command and its children printed afterwards."""
    with subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any(after in line for line in process.stderr)
        time.sleep(seconds)
        os.killpg(process.pid, signal.SIGINT)
        printed = "".join(line for line in process.stderr if "incubator modules" not in line)
        return process.wait(), printed


def test_a_thread_that_goes_on_does_not_hold_the_command_up():
    command = [sys.executable, "-c", IN_A_STAGE_THAT_NEVER_ENDS]
    assert interrupted(command, "running") == (130, "Interrupted.\n")


@pytest.mark.spark
@pytest.mark.parametrize("stage", ["parse", pytest.param("count", marks=pytest.mark.slow)])
def test_a_run_while_spark_starts_and_while_it_works(tmp_path, stage):
    extract = ["extract", "--lang", "en", "--input", DEMO / "en.jsonl", "--store", tmp_path]
    assert interrupted([*COTRANS, *extract], f"en/{stage}: running", 1) == (130, "Interrupted.\n")
    assert not (tmp_path / "manifest.json").exists()
