"""All that the model knows of one language's words and how they combine."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.citius import Citius
from cotrans.model.coordination import Coordination
from cotrans.model.examples import Examples, Morphosyntax
from cotrans.model.forms import Forms
from cotrans.model.index import PositionalIndex, open_index
from cotrans.model.lexicon import Dictionary, Lexicon
from cotrans.model.pairs import DEPENDENT, Pairs, Slots, locate, slot_key, take
from cotrans.model.retrofitted import RetrofittedSpace
from cotrans.model.sentences import Example, IndexedSentences, StoredSentences
from cotrans.model.space import Space
from cotrans.model.storage import exists
from cotrans.model.usage import Usage
from cotrans.model.vocabulary import Vocabulary


class MonolingualModel:
    """Opens each part when it is first used. Translations lead to the other language."""

    def __init__(self, folder_of: Callable[[str], Path], pair: str, lang: str) -> None:
        """`folder_of` gives a stage's folder, in a running build or in the export."""
        self.folder_of = folder_of
        self.pair = pair
        self.lang = lang

    @classmethod
    def exported(cls, folder: Path, lang: str) -> Self:
        """Open a language in model/BUILD/PAIR."""
        return cls(folder.joinpath, folder.name, lang)

    def own(self, stage: str) -> Path:
        """Return the folder of one of this language's stages."""
        return self.folder_of(f"{self.lang}/{stage}")

    def shared(self, stage: str) -> Path:
        """Return this language's half of one of the pair's stages."""
        return self.folder_of(f"{self.pair}/{stage}") / self.lang

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.own("vocabulary"))

    @cached_property
    def space(self) -> Space:
        return Space(self.shared("align"))

    @cached_property
    def dictionary(self) -> Dictionary:
        return Dictionary(self.shared("seed"))

    @cached_property
    def citius(self) -> Citius:
        return Citius(self.shared("citius"))

    @cached_property
    def retrofitted(self) -> RetrofittedSpace:
        return RetrofittedSpace(self.shared("meanings"))

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.shared("lexicon"))

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.own("pairs"))

    @cached_property
    def slots(self) -> Slots:
        return Slots(self.own("pairs") / "slots", self.pairs)

    @cached_property
    def spellings(self) -> np.ndarray:
        return self.pairs.spellings

    @cached_property
    def forms(self) -> Forms:
        return Forms(self.own("examples") / "forms")

    @cached_property
    def examples(self) -> Examples:
        folder = self.own("examples")
        if exists(folder / "texts") or self.index is None:
            return Examples(folder, StoredSentences(folder))
        return Examples(folder, IndexedSentences(self.index, self.vocabulary))

    @cached_property
    def coordination(self) -> Coordination:
        return Coordination(self.own("examples") / "coordination")

    @cached_property
    def usage(self) -> Usage:
        return Usage(self.shared("usage"))

    @cached_property
    def derivations(self) -> np.ndarray:
        """(words, 3) ids of relatives in other parts of speech, padded with MISSING."""
        return self.usage.arrays.kin

    @cached_property
    def size(self) -> float:
        """Content words in the corpus, in millions."""
        return float(self.vocabulary.counts.sum()) / 1e6

    @cached_property
    def index(self) -> PositionalIndex | None:
        """None for a pruned pack, and for an older release's until `cotrans upgrade` adds one."""
        return open_index(self.own("examples") / "index") or open_index(self.own("index"))

    def phrase_counts(self, phrases: Sequence[str]) -> np.ndarray | None:
        """Count just each phrase's words in a row, in any letter case; None with no index."""
        return self.index.phrase_counts(phrases) if self.index else None

    def retrofitted_vectors(self, words: np.ndarray) -> np.ndarray:
        """Return (n, dim) unit vectors, zero for MISSING and for words that have none."""
        known = (words >= 0) & (words < self.retrofitted.words)
        return self.retrofitted.vectors(self.retrofitted.first + words * known) * known[:, None]

    def density(self, words: np.ndarray) -> np.ndarray:
        """Return each word's mean cosine with its nearest words, or 0 if it has no vector."""
        return take(
            self.retrofitted.density[self.retrofitted.first :][: self.retrofitted.words], words
        )

    def slot_shares(self, words: np.ndarray, relation: str, role: int) -> np.ndarray:
        """Return the share of each word's occurrences in one role; a rare word's is damped."""
        slots = locate(self.slots.keys, slot_key(words, self.pairs.number(relation), role))
        return take(self.slots.totals, slots) / (self.vocabulary.counts[words] + 10)

    def sentences_of(self, word: int, limit: int) -> Iterator[Example]:
        """Yield some of a word's sentences: its best, then those of the pairs that it is in."""
        best = self.examples.of_word(word)
        yield from [best] if best else []
        first, stop = (self.pairs.between(own, 0).start for own in (word, word + 1))
        for row in range(first, min(first + limit, stop)):
            yield from self.examples.of_pair(row, 1)

    def morphosyntax(self, head: int, dependent: int, relation: str) -> Morphosyntax:
        row = self.pairs.find(head, dependent, relation)
        slot = self.slots.find(dependent, relation, DEPENDENT) if row == MISSING else MISSING
        return self.examples.morphosyntax(row, slot)
