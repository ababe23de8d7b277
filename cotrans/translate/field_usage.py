"""What a field's own texts say of a translation: its entries, its counts and its examples."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.examples import Morphosyntax
from cotrans.model.lexicon import Dictionary, Listed
from cotrans.model.sentences import Example
from cotrans.translate.analysis.morphology import REMEMBERED
from cotrans.translate.grammar import grammar_of
from cotrans.translate.phrase import LexicalUnit

if TYPE_CHECKING:
    from cotrans.fields.corpus import FieldCorpus
    from cotrans.fields.storage import Field

LEAST_HABIT_COUNT = 3


class FieldDictionary(Dictionary):
    """A dictionary with a field's new entries in front, as if two dictionaries agreed on them."""

    def __init__(self, general: Dictionary, entries: Iterable[Listed]) -> None:
        self.general, self.own = general, defaultdict[str, list[Listed]](list)
        for entry in entries:
            self.own[entry.source].append(entry)

    def __iter__(self) -> Iterator[Listed]:
        return iter(self.general)

    def digest(self) -> str:
        return self.general.digest()

    def lookup(self, text: str) -> list[Listed]:
        general = self.general.lookup(text)
        # One that is listed already gains nothing here, or it would win in general phrases too.
        listed = {entry.target for entry in general}
        return 2 * [e for e in self.own.get(text.lower(), []) if e.target not in listed] + general

    def teaches(self, source: str, target: str) -> bool:
        """Tell whether only the field has an entry."""
        return any(
            entry.target == target.lower() for entry in self.own.get(source.lower(), [])
        ) and all(entry.target != target for entry in self.general.lookup(source))


class FieldCounts:
    """Counts terms in one language of a field, in any inflection."""

    def __init__(self, corpus: "FieldCorpus") -> None:
        self.corpus, self.grammar = corpus, grammar_of(corpus.lang)
        self.count = lru_cache(REMEMBERED)(self._count)
        self._habits = lru_cache(REMEMBERED)(self._read_habits)

    def _words(self, text: str) -> tuple[list[int], list[str]]:
        """Return a text's content words, and its function words but the articles."""
        grammar = self.grammar
        words = grammar.uncontracted(text.lower().split())
        return (
            [self.corpus.of_form(word) for word in words if word not in grammar.functions],
            [w for w in words if w in grammar.functions and grammar.determiners.get(w) != "the"],
        )

    def _count(self, text: str) -> int:
        return len(self.corpus.occurrences(self._words(text)[0]))

    def head(self, term: LexicalUnit) -> int:
        return self.corpus.of_form(term.text.split()[term.head].lower())

    def attestation(self, text: str) -> tuple[int, list[Example]]:
        """Count the occurrences that have a text's prepositions too, and give some sentences."""
        corpus, (words, links) = self.corpus, self._words(text)
        places = corpus.occurrences(words)
        if len(words) > 1 or links:
            spans = (corpus.wording(place, len(words)) for place in places.tolist())
            places = places[np.array([self._words(span)[1] == links for span in spans], bool)]
        return len(places), corpus.examples(corpus.content[places[:100]])

    def habits(
        self, head: LexicalUnit, dependent: LexicalUnit, general: Morphosyntax
    ) -> Morphosyntax:
        """Give a pair the article and the number that its dependent has in the field."""
        own = dependent.pos == "NOUN" and self._habits(self.head(head), self.head(dependent))
        return general._replace(definite=own[0], indefinite=0.0, plural=own[1]) if own else general

    def _read_habits(self, head: int, dependent: int) -> tuple[float, float] | None:
        """Return the shares with an article and in the plural, unless the pair is too rare."""
        corpus, found = self.corpus, self.corpus.dependencies
        rows = corpus.pair_rows(head, dependent)
        if len(rows) < LEAST_HABIT_COUNT:
            return None
        articles = [self._has_article(text) for text in found.surfaces.take(rows).to_pylist()]
        forms = corpus.forms.take(found.dependents[rows]).to_pylist()
        plurals = [form != corpus.words[dependent] for form in forms]
        return float(np.mean(articles)), float(np.mean(plurals))

    def _has_article(self, text: str) -> bool:
        words = self.grammar.uncontracted(text.lower().split())
        return any(self.grammar.determiners.get(word) == "the" for word in words)

    def pair_counts(
        self, heads: np.ndarray, dependents: np.ndarray, names: list[str]
    ) -> np.ndarray:
        """Return (pairs, relations): how often each two words stand in each named relation."""
        found = self.corpus.dependencies
        numbers = np.array([names.index(n) if n in names else MISSING for n in found.names], int)
        owners, rows = self.corpus.all_pair_rows(heads, dependents)
        counts = np.zeros((len(heads), len(names) + 1), np.int32)
        np.add.at(counts, (owners, numbers[found.relations[rows]]), 1)
        return counts[:, :-1]


class FieldUsage:
    """A field in one direction. Either language's texts may be missing."""

    def __init__(
        self, field: "Field", source: str, target: str, dictionary: FieldDictionary
    ) -> None:
        self.name, self.dictionary = field.name, dictionary
        self.source, self.target = (
            FieldCounts(field.corpora[lang]) if lang in field.corpora else None
            for lang in (source, target)
        )
        # The source words, with their tags, that the field gives each target word to.
        self.owners: dict[str, dict[str, str]] = {}
        for entry in field.entries(source, target):
            self.owners.setdefault(entry.target, {})[entry.source] = entry.pos
