import pytest

from cotrans.errors import CotransError
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.publish import export_model
from cotrans.pipeline.runner import ensure
from cotrans.pipeline.stage import Stage
from cotrans.store import Store


def stage(name, *needs, version=1):
    def work(job):
        (job.folder / "version").write_text(str(version))

    return Stage(f"en/{name}", {"version": version}, [f"en/{need}" for need in needs], work)


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    for each in (stage("a"), stage("b", "a"), stage("c", "b")):
        ensure(store, each)
    return store


def test_a_stage_runs_again_only_when_it_or_what_it_reads_has_changed(store):
    before = Ledger(store).current(["en/a", "en/b", "en/c"])
    after = [
        ensure(store, each) for each in (stage("a"), stage("b", "a", version=2), stage("c", "b"))
    ]
    assert [run.run_id in before.values() for run in after] == [True, False, False]


def test_nothing_is_built_on_a_stage_that_is_out_of_date(store):
    ensure(store, stage("a", version=2))
    with pytest.raises(CotransError, match="en/b is out of date"):
        ensure(store, stage("d", "c"))
    with pytest.raises(CotransError, match="en/b is out of date"):
        export_model(Ledger(store), [stage("a"), stage("c")], "en-es")


def test_a_failed_run_leaves_the_last_one(store):
    with pytest.raises(ZeroDivisionError):
        ensure(store, Stage("en/a", {"version": 2}, [], lambda job: 1 / 0))
    assert (Ledger(store).folder_of("en/a") / "version").read_text() == "1"


@pytest.mark.parametrize(
    "work", [lambda job: job.folder_of("en/a"), lambda job: job.table("words")]
)
def test_a_stage_reads_only_what_it_declares(store, work):
    with pytest.raises(LookupError, match="en/d reads"):
        ensure(store, Stage("en/d", {}, ["en/b"], work))
