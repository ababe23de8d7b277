"""A word's or a term's neighbours among a field's own, by their contexts there."""

from pathlib import Path

import numpy as np

from cotrans.fields.comparison import FieldSide, context_vectors, known_translations
from cotrans.fields.storage import Field
from cotrans.lookup.checks import check_range, choice
from cotrans.lookup.similarity import MOST_NEIGHBOURS
from cotrans.lookup.similarity.results import Neighbour, Similar
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.vocabulary import TAGS

# The general vectors' share in a similarity. The field's contexts have the rest.
GENERAL_SHARE = 0.25
# What an entry in a dictionary or in the field adds.
TRANSLATION = 0.15


class FieldNeighbours:
    def __init__(self, field: Field, model_folder: Path, source: str, target: str) -> None:
        sides = {
            lang: FieldSide(field.corpus(lang), MonolingualModel.exported(model_folder, lang))
            for lang in {source, target}
        }
        self.ours, self.theirs = ours, theirs = sides[source], sides[target]
        self._contexts = context_vectors(ours, theirs, known_translations(ours, theirs))
        self._vectors = ours.vectors(), theirs.vectors()
        self._learnt = field.entries(source, target)

    def similar(self, word: str, *, pos: str | None = None, top: int = 10) -> Similar:
        check_range("top", top, 1, MOST_NEIGHBOURS)
        ours, theirs = self.ours, self.theirs
        if (row := self._row(word, pos and choice("part of speech", pos, TAGS))) is None:
            return Similar(word, None, None, f"{word!r} is too rare in the field", [])
        own, general = (second @ first[row] for first, second in (self._contexts, self._vectors))
        scores = (1 - GENERAL_SHARE) * own + GENERAL_SHARE * general
        unit, is_rival = ours.units[row], theirs.pos == ours.pos[row]
        if ours is theirs:
            # A term shares every sentence with its own words.
            is_rival &= ~(
                np.isin(theirs.heads, unit.words) | np.isin(theirs.dependents, unit.words)
            )
        listed = set()
        if ours is not theirs:
            listed = {entry.target for entry in ours.model.dictionary.lookup(unit.text)}
            known = listed | {entry.target for entry in self._learnt if entry.source == unit.text}
            scores += TRANSLATION * np.array([each.text in known for each in theirs.units])
        rows = np.flatnonzero(is_rival)
        neighbours = [
            Neighbour(
                text,
                unit.pos,
                round(float(scores[at]), 4),
                int(theirs.counts[at]),
                None,
                text in listed,
                [],
            )
            for at in rows[np.argsort(-scores[rows], kind="stable")[:top]].tolist()
            for text in [theirs.units[at].text]
        ]
        return Similar(word, unit.text, unit.pos, None, neighbours)

    def _row(self, text: str, pos: str | None) -> int | None:
        """Return the commonest unit that has a text's content words, in any inflection."""
        corpus = self.ours.corpus
        words = {corpus.of_form(word) for word in text.lower().split()}
        words = {word for word in words if word < 0 or corpus.is_content[word]}
        units = enumerate(self.ours.units)
        return next(
            (at for at, each in units if {*each.words} == words and pos in (None, each.pos)), None
        )
