"""The forms in which a language's words occur, with their morphology."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cotrans.model.arrays import Arrays, Mapped, Strings
from cotrans.model.storage import read_file

# Beside Universal Dependencies' features: an adjective that stands before its head.
BEFORE_HEAD = "Order=Before"


class Form(NamedTuple):
    word: int
    text: str
    features: Mapping[str, str]
    occurrences: int


class _FormArrays(Arrays):
    starts = Mapped()  # each word's rows; the others are by row
    words = Mapped()
    features = Mapped()  # places in features.json
    counts = Mapped()


class Forms:
    """Looks words up by form, and forms by word. Only a proper noun's forms have capitals."""

    def __init__(self, folder: Path) -> None:
        arrays = _FormArrays(folder)
        self._texts = Strings(folder / "texts")
        self._starts, self._words = arrays.starts.data, arrays.words.data
        self._features, self._counts = arrays.features.data, arrays.counts.data
        self._morphologies = json.loads(read_file(folder / "features.json"))

    def readings(self, text: str) -> list[Form]:
        """Return the analyses of a form in any letter case, commonest first."""
        found = map(self._form, self._texts.find_all(text, any_case=True))
        return sorted(found, key=lambda form: -form.occurrences)

    def occurrences(self, text: str) -> dict[int, int]:
        """Return how often each word is written so, in any letter case."""
        seen: dict[int, int] = {}
        for row in self._texts.find_all(text, any_case=True):
            seen[self._words[row]] = seen.get(self._words[row], 0) + self._counts[row]
        return seen

    def of(self, word: int) -> list[Form]:
        """Return a word's forms, commonest first."""
        return [self._form(row) for row in range(self._starts[word], self._starts[word + 1])]

    def _form(self, row: int) -> Form:
        features = self._morphologies[self._features[row]]
        return Form(self._words[row], self._texts[row], features, self._counts[row])
