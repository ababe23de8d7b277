"""The work behind the JSON API's routes, as a worker process does it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from cotrans.api import Cotrans, direction
from cotrans.formats.documents import read_document
from cotrans.formats.lines import UserFile
from cotrans.languages import language_code
from cotrans.lookup.export import export
from cotrans.translate import Request
from cotrans.web.responses import ShownCandidate, encoded

Arguments = dict[str, Any]


class Job(NamedTuple):
    """`work` is one of this module's functions, and takes the model before its `arguments`."""

    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    revision: int = 0  # the server's `Cotrans.revision`


class JobRunner:
    def __init__(self, location: str) -> None:
        self._location, self._models = location, dict[int, Cotrans]()

    def __call__(self, job: Job) -> Any:
        # The server caches answers by its revision, so none may come from an older model.
        if (model := self._models.get(job.revision)) is None:
            self._models = {job.revision: (model := Cotrans(self._location))}
        return job.work(model, *job.arguments)


@dataclass
class DocumentText:
    name: str
    paragraphs: list[str]


def as_json(model: Cotrans, method: str, arguments: Arguments) -> bytes:
    return encoded(getattr(model, method)(**arguments))


def as_file(model: Cotrans, method: str, arguments: Arguments, kind: str) -> tuple[bytes, str]:
    """Return the file's content and its name."""
    answer = getattr(model, method)(**arguments)
    return export(answer, kind), type(answer).__name__.lower()


def translations(model: Cotrans, options: Arguments, *requests: Request) -> list[bytes]:
    settings = dict(options)
    lines = settings.pop("examples")
    _, target = direction(settings["source"], settings["target"])
    found = []
    for result in model.translate_all(requests, **settings):
        shown = [
            ShownCandidate(
                **vars(each),
                examples=model.examples(each, target, top=lines),
                concordance=model.attestation(each, target),
            )
            for each in result.candidates
        ]
        found.append(encoded(vars(result) | {"candidates": shown}))
    return found


def document_text(_: Cotrans, name: str, content: bytes, lang: str) -> bytes:
    return encoded(DocumentText(*read_document(UserFile(name, content), language_code(lang))))


def terms_file(
    model: Cotrans, arguments: Arguments, corrections: dict[str, str], kind: str
) -> bytes:
    found = model.terms(**arguments)
    for term in found:
        term.correct(corrections.get(term.term, ""))
    return model.export(kind, found, source=arguments["source"], target=arguments["target"])
