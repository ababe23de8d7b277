"""Translate expressions with one model, in one direction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.formats.text import tidy_line
from cotrans.model.monolingual import MonolingualModel
from cotrans.translate.analysis.chart_parser import ChartParser
from cotrans.translate.analysis.glossary_index import GlossaryIndex, read_term
from cotrans.translate.analysis.tokenizer import MOST_CHARACTERS
from cotrans.translate.baselines import Dependency, rank_dependencies
from cotrans.translate.batches import in_batches
from cotrans.translate.best import Best
from cotrans.translate.evidence import candidate_for, salient_contexts
from cotrans.translate.generation.realizer import Realizer
from cotrans.translate.glossary import Glossary
from cotrans.translate.phrase import Phrase, UnreadableError, family, root_of, top_dependent
from cotrans.translate.phrase_batch import FAMILIES, Direction
from cotrans.translate.ranker import Weights, checked, read_weights
from cotrans.translate.results import METHODS, Candidate, Request, Translation

MOST_CANDIDATES, LONGEST_CONTEXT = 100, 5_000
LISTED_CONFIDENCE = {"glossary": 1.0, "dictionary": 0.5}


@dataclass
class _Task:
    result: Translation
    context: str | None
    phrases: list[Phrase] = field(default_factory=list)  # each adds its candidates, in order


class Translator:
    """Opens the model's parts as they are needed. Threads may share one."""

    def __init__(
        self, model_folder: Path, source: str, target: str, weights: Weights | None = None
    ) -> None:
        if source == target:
            raise CotransError(f"Both languages are {source!r}. Give another --from or --to.")
        models = [MonolingualModel.exported(model_folder, lang) for lang in (source, target)]
        self.direction = Direction(*models)
        self.reader, self.target_reader = map(ChartParser, models)
        self.wording = Realizer(self.direction)
        self._weights = weights
        self._index = lru_cache(4)(lambda g: GlossaryIndex(g, self.reader, self.target_reader))

    @cached_property
    def best(self) -> Best:
        weights = read_weights() if self._weights is None else checked(self._weights)
        return Best(self.wording, self.reader, self.target_reader, weights)

    def translate(
        self,
        expression: str,
        *,
        method: str = "best",
        top: int = 5,
        relation: str | None = None,
        context: str | None = None,
        glossary: Glossary | None = None,
        explain: bool = False,
    ) -> Translation:
        requests = [Request(expression, relation, context)]
        return next(
            self.translate_all(requests, method=method, top=top, glossary=glossary, explain=explain)
        )

    def translate_all(
        self,
        requests: Iterable[str | Request],
        *,
        method: str = "best",
        top: int = 5,
        glossary: Glossary | None = None,
        explain: bool = False,
    ) -> Iterator[Translation]:
        """Yield a result for each request, in order. One that has no answer gets a message."""
        if (method := method.strip().lower()) not in METHODS:
            raise CotransError(f"Unknown method {method!r}. Use one of: {', '.join(METHODS)}.")
        if not 1 <= top <= MOST_CANDIDATES:
            raise CotransError(f"top is {top}, and must be from 1 to {MOST_CANDIDATES}.")
        index = self._index(glossary) if glossary else None
        waiting = (Request(each) if isinstance(each, str) else each for each in requests)
        work = partial(self._batch, method=method, top=top, index=index, explain=explain)
        return in_batches(work, waiting)

    def _batch(
        self,
        batch: list[Request],
        method: str,
        top: int,
        index: GlossaryIndex | None,
        explain: bool,
    ) -> list[Translation]:
        tasks = [self._prepare(request, method, index, explain) for request in batch]
        jobs = [(task, phrase) for task in tasks for phrase in task.phrases]
        if method != "best":
            for task, phrase in jobs:
                task.result.candidates += self._by_paper(phrase, method, top)
        elif jobs:
            phrases, contexts = [phrase for _, phrase in jobs], [task.context for task, _ in jobs]
            outcomes = self.best.translate(phrases, contexts, top, explain)
            for (task, phrase), outcome in zip(jobs, outcomes, strict=True):
                task.result.candidates += _from_glossary(phrase, outcome.candidates)
                task.result.compositionality = outcome.compositionality
        return [_finished(task.result, top) for task in tasks]

    def _prepare(
        self, request: Request, method: str, index: GlossaryIndex | None, explain: bool
    ) -> _Task:
        task = _Task(result := Translation(request.expression), request.context)
        text = tidy_line(request.expression[: 4 * MOST_CHARACTERS])
        relation = (request.relation or "").strip().lower() or None
        try:
            _check(relation, request.context)
            result.candidates = self._listed(text, index, method)
            if index and method == "best" and not result.candidates:
                pinned = self.reader.read(text, relation, index.pin, request.pos)
                if any(word.given for word in pinned.phrase):
                    task.phrases.append(self.best.settle(pinned.phrase))
                    self._describe(result, *pinned, explain)
                    if len(pinned.phrase) > 1:
                        return task
            phrase, lost = self.reader.read(text, relation, pos=request.pos)
            self._describe(result, phrase, lost, explain)
            task.phrases.append(
                self.best.settle(phrase) if method == "best" else _pair(phrase, method)
            )
        except UnreadableError as error:
            if not result.candidates and not task.phrases:
                result.message, result.suggestions = str(error), error.suggestions
        return task

    def _listed(self, text: str, index: GlossaryIndex | None, method: str) -> list[Candidate]:
        """Return the glossary's entries for the whole text, and the seed's if it is a term."""
        entries = [(entry, "glossary") for entry in index.whole(text)] if index else []
        if method == "best" and not entries and " " in text:
            entries = [
                (e.target, "dictionary") for e in self.direction.source.dictionary.lookup(text)
            ]
        found = []
        for entry, origin in entries:
            candidate = Candidate(entry, None, entry, None, 1.0)
            if words := read_term(self.target_reader, entry):
                candidate = candidate_for(self.direction.target, words, entry, 1.0)
            found.append(replace(candidate, origin=origin, confidence=LISTED_CONFIDENCE[origin]))
        return found

    def _describe(
        self, result: Translation, phrase: Phrase, lost: list[str], explain: bool
    ) -> None:
        dependent = top_dependent(phrase)
        result.reading = {
            "relation": dependent.relation if dependent else None,
            "head": phrase[root_of(phrase)].lemma,
            "dependent": dependent.lemma if dependent else None,
        }
        result.message = f"Left untranslated: {' '.join(lost)}." if lost else None
        if explain:
            result.contexts = salient_contexts(self.direction.source, phrase)

    def _by_paper(self, phrase: Phrase, method: str, top: int) -> list[Candidate]:
        source, target, root = self.direction.source, self.direction.target, root_of(phrase)
        given = Dependency(phrase[root].id, phrase[1 - root].id, phrase[1 - root].relation)
        candidates = []
        for found, score in rank_dependencies(source, target, given, method, top):
            words = [
                replace(
                    word, id=own, lemma=target.vocabulary.lemma(own), pos=target.vocabulary.pos(own)
                )
                for word, own in zip(phrase, found[:2][:: 1 - 2 * root], strict=True)
            ]
            words[1 - root].relation = found.relation
            candidates.append(candidate_for(target, words, self.wording.text(phrase, words), score))
        return candidates


def _check(relation: str | None, context: str | None) -> None:
    if relation and family(relation) not in FAMILIES:
        raise UnreadableError(
            f"Unknown relation {relation[:40]!r}. Use amod, vobj, nsubj, compound, advmod, "
            "nmod:PREP or obl:PREP, or leave it out."
        )
    if context and len(context) > LONGEST_CONTEXT:
        raise UnreadableError(f"Too long: a context has at most {LONGEST_CONTEXT} characters.")


def _pair(phrase: Phrase, method: str) -> Phrase:
    if len(phrase) != 2 or top_dependent(phrase) is None:
        raise UnreadableError(
            f"{method} translates two words in one dependency. Use best for this."
        )
    return phrase


def _from_glossary(phrase: Phrase, candidates: list[Candidate]) -> list[Candidate]:
    """An inflected entry of the glossary is as sure as the entry."""
    if len(phrase) == 1 and candidates and candidates[0].origin == "glossary":
        return [replace(candidates[0], score=1.0, confidence=LISTED_CONFIDENCE["glossary"])]
    return candidates


def _finished(result: Translation, top: int) -> Translation:
    by_text: dict[str, Candidate] = {}
    for candidate in result.candidates:
        candidate.score = round(candidate.score, 4)
        by_text.setdefault(candidate.text, candidate)
    result.candidates = list(by_text.values())[:top]
    if not result.candidates and not result.message:
        result.message = "No translation: a word is too rare in these corpora."
    return result
