"""Queue lookups, batch translations and cache responses, for one server process."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from functools import partial

from fastapi import Response
from fastapi.concurrency import run_in_threadpool

from cotrans.api import Cotrans, direction
from cotrans.translate import Request
from cotrans.web.queries import TranslateQuery
from cotrans.web.responses import ShownCandidate, encoded, json_response

MOST_CACHED, LARGEST_CACHED = 2_000, 50_000
OWN_FIELDS = {"expression", "relation", "context", "pos"}
Waiting = list[tuple[TranslateQuery, asyncio.Future]]


class RequestBatcher:
    """Runs short lookups in turn on the event loop. Threads would only contend for the GIL."""

    def __init__(self, model: Cotrans) -> None:
        self.model = model
        self._turn = asyncio.Lock()
        self._answers: OrderedDict[Hashable, bytes] = OrderedDict()
        self._waiting: dict[Hashable, Waiting] = {}

    async def look_up(
        self,
        query: Hashable,
        work: Callable[[], object],
        *,
        slow: bool = False,
        translated: tuple[str, str] | None = None,
    ) -> Response:
        """Return `work`'s result, cached by `query`. If it translates, give the direction."""
        answer = partial(run_in_threadpool if slow else self._in_turn, work)
        return await self._cached(query, translated, answer)

    async def translate(self, query: TranslateQuery) -> Response:
        languages = direction(query.source, query.target)
        return await self._cached(query, languages, partial(self._queued, query))

    async def _cached(
        self, query: Hashable, languages: tuple[str, str] | None, answer: Callable[[], Awaitable]
    ) -> Response:
        field = getattr(query, "field", None)
        termbases = (
            (self.model.glossary(*languages, own) for own in {field, None}) if languages else ()
        )
        terms = tuple(each.storage.current().history[-1:] for each in termbases)
        key = query, self.model.revision(), terms, field and self.model.field_stamp(field)
        content = self._answers.pop(key, None) or encoded(await answer())
        if len(content) <= LARGEST_CACHED:
            self._answers[key] = content
            if len(self._answers) > MOST_CACHED:
                self._answers.popitem(last=False)
        return json_response(content)

    async def _in_turn(self, work: Callable[[], object]) -> object:
        async with self._turn:
            # Lets the loop send the last answer, and put new requests in the queue.
            await asyncio.sleep(0)
            return work()

    async def _queued(self, query: TranslateQuery) -> object:
        """Queue a translation, to run in one batch with those that have the same options."""
        options = tuple(query.model_dump(exclude=OWN_FIELDS).items())
        answer = asyncio.get_running_loop().create_future()
        waiting = self._waiting.setdefault(options, [])
        waiting.append((query, answer))
        if len(waiting) == 1:
            # Shielded, so that the others are answered even if this request is cancelled.
            await asyncio.shield(self._in_turn(partial(self._translate_waiting, options)))
        return await answer

    def _translate_waiting(self, options: tuple) -> None:
        waiting = [
            (query, answer) for query, answer in self._waiting.pop(options) if not answer.done()
        ]
        settings = dict(options)
        lines = settings.pop("examples")
        _, target = direction(settings["source"], settings["target"])
        requests = [
            Request(query.expression, query.relation, query.context, query.pos)
            for query, _ in waiting
        ]
        try:
            results = self.model.translate_all(requests, **settings)
            for (_, answer), result in zip(waiting, results, strict=True):
                shown = [
                    ShownCandidate(
                        **vars(each),
                        examples=self.model.examples(each, target, top=lines),
                        concordance=self.model.attestation(each, target),
                    )
                    for each in result.candidates
                ]
                answer.set_result(vars(result) | {"candidates": shown})
        except Exception as error:
            for _, answer in waiting:
                if not answer.done():
                    answer.set_exception(error)
