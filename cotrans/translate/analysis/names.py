"""Find names of several words, which are copied whole unless a dictionary has them."""

from functools import cached_property

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.morphology import Morphology
from cotrans.translate.analysis.tokenizer import LOWER, MARKED, Token
from cotrans.translate.candidates.cognates import CognateGuesser

# The least cosine of a given name with the mean of the language's sample of them.
GIVEN_NAME_COSINE = 0.42


class NameFinder:
    def __init__(self, morphology: Morphology, cognates: CognateGuesser) -> None:
        self.morphology, self.model, self.grammar = morphology, morphology.model, morphology.grammar
        self.cognates = cognates
        self._particles = self.grammar.section.name_particles.split()

    def end_of_name(self, tokens: list[Token], start: int) -> int | None:
        """Return the end of a name of several words that starts at a token, if one does.

        After a given name, any capitalised word is a surname. Other names take only words that
        are names themselves, so that "Harvard University" is still translated.
        """
        if not self._is_capitalised(tokens[start]) or start + 1 == len(tokens):
            return None
        is_abbreviated = tokens[start].text.count(".") == 1
        is_person, stop = is_abbreviated or self.is_given_name(tokens[start].text), start + 1
        if not is_person and not self.is_name(tokens[start]):
            return None
        for at in range(start + 1, len(tokens)):
            token = tokens[at]
            if self._is_capitalised(token) and (
                is_person or self.is_name(token) or token.glue == "-"
            ):
                stop = at + 1
            elif not (token.lower in self._particles and (is_person or token.lower.endswith("'"))):
                break
        return stop if stop > start + 1 else None

    def is_name(self, token: Token) -> bool:
        """Tell whether a capitalised word is seldom anything but a name."""
        readings = self.morphology.readings(token.lower)
        if token.case == LOWER or not readings or readings[0].pos == "PROPN":
            return token.case != LOWER and (bool(readings) or not self.cognates.ending(token.lower))
        # A word that is far commoner with its capital, and that no dictionary has without.
        named = self.morphology.readings(token.text.capitalize(), MARKED)[0]
        is_listed = any(self.morphology.entries(each.lemma) for each in readings)
        return not is_listed and self.morphology.count(named.id) > 3 * self.morphology.count(
            readings[0].id
        )

    def is_given_name(self, text: str) -> bool:
        readings = self.morphology.readings(text.capitalize(), MARKED)
        if not readings or readings[0].pos != "PROPN":
            return False
        own = self.morphology.count(readings[0].id)
        common = self.morphology.readings(text.lower())[0]
        # "Rosa" is a name in a fair share of its uses, and "Will" is not.
        if 3 * own < self.morphology.count(common.id):
            return False
        vector = self.model.space.take(np.array([readings[0].id]))[0]
        return bool(vector @ self._given_names >= GIVEN_NAME_COSINE)

    @cached_property
    def _given_names(self) -> np.ndarray:
        names = self.grammar.section.given_names.split()
        words = [self.model.vocabulary.find(name, "PROPN") for name in names] or [MISSING]
        total = self.model.space.take(np.array(words)).sum(axis=0)
        return total / max(float(np.linalg.norm(total)), 1e-9)

    def _is_capitalised(self, token: Token) -> bool:
        is_word = token.text[0].isupper() and token.text.rstrip("'.").isalpha()
        return is_word and token.lower not in self.grammar.functions
