import os
import subprocess
import sys
from itertools import count, islice

import pytest

from cotrans.errors import CotransError
from cotrans.translate import Glossary
from cotrans.translate.batches import AHEAD, BATCH, FIRST_BATCH, in_batches

LONG = FIRST_BATCH + (AHEAD + 2) * BATCH


def doubled(numbers):
    return [2 * number for number in numbers]


def with_process(numbers):
    return [(number, os.getpid()) for number in numbers]


def only_at_home(homes):
    if homes[0] != os.getpid():
        os._exit(1)
    return homes


@pytest.mark.parametrize("size", [0, 1, FIRST_BATCH, FIRST_BATCH + 1, LONG, LONG + 7])
def test_every_result_comes_in_order(size):
    assert list(in_batches(doubled, iter(range(size)), 1)) == doubled(range(size))


@pytest.mark.parametrize(("size", "used"), [(3 * BATCH, 1), (LONG, 3)])
def test_only_a_long_input_is_shared(size, used):
    numbers, processes = zip(*in_batches(with_process, iter(range(size)), 3), strict=True)
    assert numbers == tuple(range(size))
    assert len(set(processes)) == used


def test_the_batches_of_a_worker_that_dies_are_done_all_the_same():
    homes = [os.getpid()] * LONG
    assert list(in_batches(only_at_home, iter(homes), 2)) == homes


def test_an_endless_stream_is_read_only_a_little_ahead():
    numbers = count()
    list(islice(in_batches(doubled, numbers, 1), FIRST_BATCH + 1))
    assert next(numbers) == FIRST_BATCH + AHEAD * BATCH


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from cotrans.translate.batches import in_batches\n"
        "print('started')\n"
        f"print(sum(in_batches(sorted, iter([1] * {LONG}), 2)))\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (ran.stdout.split(), ran.stderr) == (["started", str(LONG)], "")


def test_a_fault_in_the_stream_loses_nothing_before_it():
    def faulty():
        yield from range(3 * BATCH)
        raise CotransError("a bad line")

    results = []
    with pytest.raises(CotransError, match="a bad line"):
        results.extend(in_batches(doubled, faulty()))
    assert results == doubled(range(3 * BATCH))


def test_processes_give_the_answers_that_one_gives(forward):
    expressions = ["hard drugs", "coal mines", "qzxv", "heavy rain"] * (LONG // 4)
    options = {"glossary": Glossary([("mine", "pozo")]), "top": 1}
    alone = [each.as_dict() for each in forward.translate_all(expressions[:4], **options)]
    shared = list(forward.translate_all(expressions, processes=2, **options))
    assert [each.expression for each in shared] == expressions
    assert [each.as_dict() for each in shared] == alone * (LONG // 4)
    assert shared[-3].candidates[0].text == "pozos de carbón"
