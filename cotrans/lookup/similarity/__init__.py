"""How alike two words or terms are, and a word's nearest words, in one language or across two."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cotrans.errors import CotransError
from cotrans.lookup.checks import check_range, choice
from cotrans.lookup.corpus.typed import LEAST_SHARE, corrected_phrases
from cotrans.lookup.similarity.best import Best
from cotrans.lookup.similarity.encoding import EncodedText, TextEncoder
from cotrans.lookup.similarity.nearest import nearest_words
from cotrans.lookup.similarity.opposites import is_crossed, opposites
from cotrans.lookup.similarity.plain import Dense, Sparse
from cotrans.lookup.similarity.results import Neighbour, Similar, Similarity
from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.storage import exists
from cotrans.model.vocabulary import NOUN, PROPN, TAGS
from cotrans.resolve.lexemes import ModelSpellings, resolve

if TYPE_CHECKING:
    import pyarrow as pa

__all__ = ["METHODS", "Neighbour", "Similar", "Similarities", "Similarity"]

METHODS = {"best": Best, "dense": Dense, "citius": Sparse}
MOST_NEIGHBOURS = 1000
PAIRS_AT_ONCE = 256
PAIR_CONTEXTS, NEIGHBOUR_CONTEXTS = 10, 3


class Similarities:
    """Compares texts in `source` with texts in `target`, which may be the same language."""

    def __init__(self, source: MonolingualModel, other: MonolingualModel, *, across: bool) -> None:
        """`other` is the second language of the source's model, and the target if `across`."""
        reader = TextEncoder(source, other)
        self._readers = reader, TextEncoder(other, source) if across else reader
        self.source, self.target = (reader.own for reader in self._readers)
        self._spellings = ModelSpellings(source)

    @classmethod
    def open(cls, folder: Path, source: str, target: str) -> "Similarities":
        """Open an exported model, model/BUILD/PAIR."""
        (other,) = set(folder.name.split("-")) - {source}
        sides = (MonolingualModel.exported(folder, lang) for lang in (source, other))
        return cls(*sides, across=target != source)

    def similarity(
        self, word1: str, word2: str, *, method: str = "best", explain: bool = False
    ) -> Similarity:
        return next(self.similarities([(word1, word2)], method=method, explain=explain))

    def similarities(
        self, pairs: Iterable[tuple[str, str]], *, method: str = "best", explain: bool = False
    ) -> Iterator[Similarity]:
        """Yield a number for every pair, in order."""
        first, second = self._methods(method)
        pairs = iter(pairs)
        while batch := list(islice(pairs, PAIRS_AT_ONCE)):
            lefts = [first.reader.read(word1) for word1, _ in batch]
            rights = [second.reader.read(word2) for _, word2 in batch]
            scores = first.compare(lefts, second, rights).astype(float).round(4).tolist()
            for pair, left, right, score in zip(batch, lefts, rights, scores, strict=True):
                notes = filter(None, (first.fallback(left), second.fallback(right)))
                contexts = self._shared(left, right, PAIR_CONTEXTS) if explain else None
                yield Similarity(*pair, score, "; ".join(notes) or None, contexts)

    def similar(
        self,
        word: str,
        *,
        pos: str | None = None,
        top: int = 10,
        method: str = "best",
        explain: bool = True,
    ) -> Similar:
        """Return a text's nearest words. A single word's are of its own part of speech."""
        check_range("top", top, 1, MOST_NEIGHBOURS)
        scorer = self._methods(method)[0]
        tag = TAGS.index(choice("part of speech", pos, TAGS)) if pos else None
        reading, vocabulary = scorer.reader.read(word, tag), self.source.vocabulary
        read_as = reading.words[0] if len(reading.words) == 1 and not reading.unknown else None
        others = [self._spellings.lexeme(each) for each in self._readings(reading, read_as)]
        near = corrected_phrases(self._spellings, reading.text) if reading.unknown else []
        if near:
            message = f"{word!r} is not in the corpus. Did you mean {', '.join(near)}?"
            return Similar(word, None, None, message, [], suggestions=near)
        if tag is not None and reading.unknown and not reading.words:
            return Similar(word, None, None, f"{word!r} is not known as {TAGS[tag]}", [], others)
        tags = _kinds(reading, tag if read_as is None else int(vocabulary.tags[read_as]))
        found = nearest_words(scorer, reading, self.target, top, tags)
        translations = self._translations(read_as)
        neighbours = [
            Neighbour(
                self.target.vocabulary.lemma(other),
                self.target.vocabulary.pos(other),
                round(score, 4),
                int(self.target.vocabulary.counts[other]),
                *translations.get(other, (None, False)),
                self._shared(reading, EncodedText("", MISSING, (other,)), NEIGHBOUR_CONTEXTS)
                if explain
                else [],
            )
            for other, score in zip(found.ids.tolist(), found.scores.tolist(), strict=True)
        ]
        if read_as is None:
            return Similar(word, None, None, scorer.fallback(reading), neighbours)
        if explain:
            marks = opposites(scorer.reader, read_as, self.target, found.ids.tolist())
            for neighbour, is_opposite in zip(neighbours, marks, strict=True):
                neighbour.opposite = is_opposite
        name = vocabulary.lemma(read_as), vocabulary.pos(read_as)
        return Similar(word, *name, scorer.fallback(reading), neighbours, others)

    def lexicon(self, min_confidence: float = 0.5) -> "pa.Table":
        """Return the seed's pairs and the induced ones, with the `lexicon` table's columns."""
        from cotrans.model.lexicon_table import lexicon_rows

        if self.source is self.target:
            raise CotransError(f"A lexicon needs two languages, and both are {self.source.lang}.")
        is_opposite = partial(is_crossed, self.source, self.target)
        return lexicon_rows(self.source, self.target, min_confidence, is_opposite)

    def _methods(self, name: str) -> list[Any]:
        method = METHODS[choice("method", name, METHODS)]
        return [method(reader) for reader in self._readers]

    def _readings(self, reading: EncodedText, read_as: int | None) -> list[int]:
        """Return the other words that a text may be, among those that have a vector."""
        found = resolve(self._spellings, reading.text)
        likely = (match.lexeme for match in found if match.odds >= LEAST_SHARE * found[0].odds)
        words = (self.source.vocabulary.find(each.lemma, each.pos) for each in likely)
        return [word for word in words if word != read_as and word < self.source.retrofitted.words]

    def _translations(self, word: int | None) -> dict[int, tuple[float | None, bool]]:
        if word is None or self.target is self.source:
            return {}
        columns = (column.tolist() for column in self.source.lexicon.translations(word))
        rows = zip(*columns, strict=True)
        return {other: (round(confidence, 4), listed) for other, confidence, listed in rows}

    @cached_property
    def _has_contexts(self) -> bool:
        """A small pack leaves them out."""
        return exists(self.source.shared("citius"))

    def _shared(self, left: EncodedText, right: EncodedText, limit: int) -> list[str]:
        if not self._has_contexts:
            return []
        first, second = map(Sparse, self._readers)
        return self.source.citius.shared_contexts(first.profile(left), second.profile(right), limit)


def _kinds(reading: EncodedText, tag: int | None) -> list[int]:
    """Return the parts of speech that a text's neighbours may have. A term is a noun."""
    if tag is not None:
        return [tag]
    is_term = reading.row != MISSING and len(reading.words) > 1
    return [NOUN, PROPN] if is_term else list(range(len(TAGS)))
