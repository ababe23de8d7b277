import pytest

from cotrans.errors import CotransError
from cotrans.lookup.corpus import NotFoundError
from cotrans.translate import Request
from cotrans.web import jobs
from cotrans.web.queues import LookupQueue, RestartedWorker
from cotrans.workers import Worker


def echo(job):
    """Answer each request with its text and the size of its batch."""
    if job.work is not jobs.translations:
        raise NotFoundError(*job.arguments)
    return [(request.expression, len(job.arguments) - 1) for request in job.arguments[1:]]


@pytest.fixture(scope="module")
def queue():
    worker = RestartedWorker(lambda: Worker(echo))
    yield LookupQueue([worker])
    worker.close()


def test_waiting_translations_with_the_same_options_go_as_one_batch(queue):
    asked = [("first", 1), ("a", 1), ("b", 2), ("left", 1), ("c", 1)]
    # The worker is still starting, so all but the first wait.
    futures = [
        queue.submit(jobs.Job(jobs.translations, ({"top": top}, Request(text))))
        for text, top in asked
    ]
    assert futures.pop(3).cancel()
    assert [each.result(60) for each in futures] == [("first", 1), ("a", 2), ("b", 1), ("c", 2)]


def test_a_refusal_comes_back_whole(queue):
    with pytest.raises(CotransError, match="No such word") as refusal:
        queue.submit(jobs.Job(jobs.as_json, ("No such word", ["near"]))).result(60)
    assert refusal.value.suggestions == ["near"]
