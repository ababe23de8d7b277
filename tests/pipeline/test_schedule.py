import threading
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.pipeline.schedule import run_two_at_a_time
from cotrans.pipeline.stage import Stage


def stage(name, needs=(), **options):
    return Stage(str(name), {}, list(map(str, needs)), print, **options)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sets(st.integers(0, 7)), st.booleans(), st.booleans()), max_size=8))
def test_every_stage_runs_once_after_all_that_it_waits_for(drawn):
    stages = [
        stage(n, [need for need in needs if need < n], on_spark=spark, holds_back=holds)
        for n, (needs, spark, holds) in enumerate(drawn)
    ]
    ended = []

    def run(one):
        holding = [other.name for other in stages[: int(one.name)] if other.holds_back]
        assert {*one.needs, *holding} <= set(ended)
        assert threading.current_thread() is threading.main_thread() or not one.on_spark
        time.sleep(0.001)
        ended.append(one.name)

    run_two_at_a_time(stages, run)
    assert sorted(ended) == [one.name for one in stages]


def test_a_free_thread_goes_past_a_stage_that_must_wait():
    met = threading.Barrier(2, timeout=30)
    stages = [stage("slow"), stage("next", ["slow"]), stage("free")]
    run_two_at_a_time(stages, lambda one: one.name == "next" or met.wait())
    assert not met.broken


@pytest.mark.parametrize("failing", ["a", "b"])
def test_a_failure_in_either_thread_is_raised_and_what_needs_it_does_not_run(failing):
    met, started = threading.Barrier(2, timeout=30), []

    def run(one):
        started.append(one.name)
        met.wait()
        if one.name == failing:
            raise KeyError(failing)

    with pytest.raises(KeyError, match=failing):
        run_two_at_a_time([stage("a", on_spark=True), stage("b"), stage("c", "ab")], run)
    assert sorted(started) == ["a", "b"]


def test_spark_works_beside_a_chain_of_the_driver_s_stages():
    met = threading.Barrier(2, timeout=30)
    stages = [stage("a"), stage("b", "a"), stage("spark", "a", on_spark=True)]
    run_two_at_a_time(stages, lambda one: one.name == "a" or met.wait())
    assert not met.broken
