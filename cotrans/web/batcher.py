"""Send each request to the workers for its kind, and cache the answers."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Literal

from fastapi import Response
from pydantic import BaseModel

from cotrans.api import Cotrans, direction
from cotrans.translate import Request
from cotrans.web import jobs
from cotrans.web.queries import TranslateQuery
from cotrans.web.queues import LookupQueue, RestartedWorker
from cotrans.web.responses import json_response
from cotrans.workers import Worker

MOST_CACHED, LARGEST_CACHED = 2_000, 50_000
OWN_FIELDS = {"expression", "relation", "context", "pos"}
# Slow jobs share their process by threads, so that a short one need not wait for a long one.
SLOW_THREADS = 16
Lane = Literal["quick", "slow", "documents"]


class RequestBatcher:
    """Quick lookups share `workers` processes. Slow ones have one more, and documents another."""

    def __init__(self, model: Cotrans, workers: int) -> None:
        self.model = model
        self._answers: OrderedDict[Hashable, bytes] = OrderedDict()
        start = partial(Worker, jobs.JobRunner(model.store.location))
        self._quick = [RestartedWorker(start) for _ in range(workers)]
        self._slow = RestartedWorker(partial(start, threads=SLOW_THREADS))
        self._documents = RestartedWorker(partial(start, threads=SLOW_THREADS, in_background=True))
        self._lanes = {
            "quick": LookupQueue(self._quick).submit,
            "slow": self._slow.submit,
            "documents": self._documents.submit,
        }

    def start(self) -> None:
        for worker in self._quick:
            worker.running()

    def close(self) -> None:
        for worker in (*self._quick, self._slow, self._documents):
            worker.close()

    async def run(self, lane: Lane, work: Callable[..., Any], *arguments: object) -> Any:
        """Return the result of one of `jobs`."""
        job = jobs.Job(work, arguments, self.model.revision())
        return await asyncio.wrap_future(self._lanes[lane](job))

    async def look_up(
        self,
        method: str,
        query: BaseModel,
        *,
        slow: bool = False,
        translated: tuple[str, str] | None = None,
    ) -> Response:
        """Call a method of `Cotrans`. If it translates, give the direction."""
        lane: Lane = "slow" if slow else "quick"
        return await self._cached(query, translated, lane, jobs.as_json, method, dict(query))

    async def translate(self, query: TranslateQuery) -> Response:
        languages, options = (
            direction(query.source, query.target),
            query.model_dump(exclude=OWN_FIELDS),
        )
        request = Request(query.expression, query.relation, query.context, query.pos)
        return await self._cached(query, languages, "quick", jobs.translations, options, request)

    async def _cached(
        self, query: BaseModel, languages: tuple[str, str] | None, *job: Any
    ) -> Response:
        field = getattr(query, "field", None)
        termbases = (
            (self.model.glossary(*languages, own) for own in {field, None}) if languages else ()
        )
        terms = tuple(each.storage.current().history[-1:] for each in termbases)
        key = query, self.model.revision(), terms, field and self.model.field_stamp(field)
        content = self._answers.pop(key, None) or await self.run(*job)
        if len(content) <= LARGEST_CACHED:
            self._answers[key] = content
            if len(self._answers) > MOST_CACHED:
                self._answers.popitem(last=False)
        return json_response(content)
