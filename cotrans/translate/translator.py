"""Translate expressions with one model, in one direction."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from cotrans.errors import CotransError
from cotrans.syntax.relations import FAMILIES, family
from cotrans.translate.analysis.analyser import Analyses, Hints
from cotrans.translate.analysis.glossary_index import GlossaryIndex
from cotrans.translate.baselines import Dependency, rank_dependencies
from cotrans.translate.batches import in_batches
from cotrans.translate.best import Question, candidates_for, translate_best
from cotrans.translate.candidates.option import Option, Query
from cotrans.translate.decoder import Choice
from cotrans.translate.direction import Direction
from cotrans.translate.explanation import related_terms, salient_contexts
from cotrans.translate.generation.realizer import realize
from cotrans.translate.glossary import Glossary
from cotrans.translate.phrase import Phrase, UnreadableError, root_of, top_dependent
from cotrans.translate.ranker import Weights, checked, read_weights
from cotrans.translate.results import METHODS, Candidate, Request, Translation

if TYPE_CHECKING:
    from cotrans.fields.storage import Field

MOST_CANDIDATES, LONGEST_CONTEXT = 100, 5_000


class Translator:
    """Opens the model's parts as they are needed. Threads may share one."""

    def __init__(
        self,
        model_folder: Path,
        source: str,
        target: str,
        weights: Weights | None = None,
        field: "Field | None" = None,
    ) -> None:
        if source == target:
            raise CotransError(f"Both languages are {source!r}. Give another --from or --to.")
        self.direction = direction = Direction(model_folder, source, target, field)
        self._weights, self._arguments = weights, (model_folder, source, target, weights, field)
        self._index = lru_cache(4)(
            lambda glossary: GlossaryIndex(
                glossary, direction.analyser.entries, direction.target_terms
            )
        )

    def __reduce__(self) -> tuple[type["Translator"], tuple[object, ...]]:
        """Another process opens the model for itself."""
        return Translator, self._arguments

    @cached_property
    def weights(self) -> Weights:
        return read_weights() if self._weights is None else checked(self._weights)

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
        processes: int | None = None,
        attest: bool = True,
    ) -> Iterator[Translation]:
        """Yield a result for each request, in order. One that has no answer gets a message.

        A long input is shared among `processes`: by default one a core, up to four. Without
        `attest`, the answers of `best` get no count and no example.
        """
        if (method := method.strip().lower()) not in METHODS:
            raise CotransError(f"Unknown method {method!r}. Use one of: {', '.join(METHODS)}.")
        if not 1 <= top <= MOST_CANDIDATES:
            raise CotransError(f"top is {top}, and must be from 1 to {MOST_CANDIDATES}.")
        if processes is not None and processes < 1:
            raise CotransError(f"processes is {processes}, and must be 1 or more.")
        waiting = (Request(each) if isinstance(each, str) else each for each in requests)
        work = partial(
            self._batch, method=method, top=top, glossary=glossary, explain=explain, attest=attest
        )
        return in_batches(work, waiting, processes)

    def _batch(
        self,
        batch: list[Request],
        method: str,
        top: int,
        glossary: Glossary | None,
        explain: bool,
        attest: bool,
    ) -> list[Translation]:
        index = self._index(glossary) if glossary else None
        results = [Translation(request.expression) for request in batch]
        asked: list[tuple[Translation, Question]] = []
        for request, result in zip(batch, results, strict=True):
            if index:
                result.candidates = self._saved(request, index)
            try:
                analyses = self._analyse(request, None if result.candidates else index)
                self._describe(result, analyses.plain or analyses.ranked[0].phrase, explain)
                if method == "best":
                    asked.append((result, Question(analyses, request.context)))
                else:
                    result.candidates += self._by_paper(analyses.plain, method, top)
            except UnreadableError as error:
                if not result.candidates:
                    result.message, result.suggestions = str(error), error.suggestions
        questions = [question for _, question in asked]
        outcomes = (
            translate_best(
                self.direction, questions, self.weights, top, index, explain=explain, attest=attest
            )
            if asked
            else []
        )
        for (result, question), outcome in zip(asked, outcomes, strict=True):
            result.candidates += outcome.candidates
            result.compositionality = outcome.compositionality
            if not result.candidates:
                self._explain_silence(result, question.analyses.ranked[0].phrase, index)
        return [_finished(result, top) for result in results]

    def _analyse(self, request: Request, index: GlossaryIndex | None) -> Analyses:
        relation = (request.relation or "").strip().lower() or None
        if relation and family(relation) not in FAMILIES:
            raise UnreadableError(
                f"Unknown relation {relation[:40]!r}. Use amod, vobj, nsubj, compound, advmod, "
                "nmod:PREP or obl:PREP, or leave it out."
            )
        if request.context and len(request.context) > LONGEST_CONTEXT:
            raise UnreadableError(f"Too long: a context has at most {LONGEST_CONTEXT} characters.")
        return self.direction.analyser.analyse(
            request.expression, Hints(relation, request.pos), index
        )

    def _saved(self, request: Request, index: GlossaryIndex) -> list[Candidate]:
        """Return the glossary's translations of the whole expression, in the glossary's order."""
        candidates = []
        for phrase in self.direction.analyser.glossary_terms(
            request.expression, request.pos, index
        ):
            word = phrase[0]
            options = self.direction.words.options(Query.of(word, False))
            for pin, option in zip(word.pinned, options, strict=True):
                choice = Choice(phrase, [option], [""], [-1])
                [found] = candidates_for(
                    [(choice, realize(choice, self.direction), 1.0)], self.direction
                )
                # With no noun to agree with, an adjective stays as it was saved.
                if pin.pos == "ADJ" and word.typed.lower() == word.lemma.lower():
                    found.text = pin.text
                found.confidence = 1.0
                candidates.append(found)
        return candidates

    def _describe(self, result: Translation, phrase: Phrase, explain: bool) -> None:
        place = top_dependent(phrase)
        result.reading = {
            "relation": None if place is None else phrase[place].relation,
            "head": phrase[root_of(phrase)].lemma,
            "dependent": None if place is None else phrase[place].lemma,
        }
        if explain:
            result.contexts = salient_contexts(self.direction.source, phrase)

    def _explain_silence(
        self, result: Translation, phrase: Phrase, index: GlossaryIndex | None
    ) -> None:
        options = self.direction.words.options
        lacking = [w for w in phrase if not w.literal and not options(Query.of(w, True))]
        related = related_terms(lacking, self.direction)
        result.related = [text for text in related if not (index and index.is_forbidden(text))]
        words = ", ".join(repr(word.typed) for word in lacking) or "this expression"
        result.message = f"No faithful translation is known for {words}."

    def _by_paper(self, phrase: Phrase | None, method: str, top: int) -> list[Candidate]:
        if not phrase or len(phrase) != 2 or (place := top_dependent(phrase)) is None:
            raise UnreadableError(
                f"{method} translates two words in one dependency. Use best for this."
            )
        direction, answers = self.direction, []
        given = Dependency(phrase[1 - place].id, phrase[place].id, phrase[place].relation)
        for found, score in rank_dependencies(
            direction.source, direction.target, given, method, top
        ):
            choice = Choice(phrase, [None, None], ["", ""], [-1, -1])
            for at, word in ((1 - place, found.head), (place, found.dependent)):
                choice.options[at] = Option(direction.target_terms.of_word(word), "neighbour")
            choice.relations[place], choice.rows[place] = (
                found.relation,
                direction.target.pairs.find(*found),
            )
            answers.append((choice, realize(choice, direction), score))
        return candidates_for(answers, direction)


def _finished(result: Translation, top: int) -> Translation:
    by_text: dict[str, Candidate] = {}
    for candidate in result.candidates:
        candidate.score = round(candidate.score, 4)
        by_text.setdefault(candidate.text, candidate)
    result.candidates = list(by_text.values())[:top]
    if not result.candidates and not result.message:
        result.message = "No translation: a word is too rare in these corpora."
    return result
