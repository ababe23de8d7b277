"""Cut typed text into content words, each with the function words that stand before it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.morphology import Sense, Senses
from cotrans.translate.phrase import Given, UnreadableError

MOST_WORDS, MOST_CHARACTERS = 20, 250
MOST_VARIANTS = 8
CONTENT, FUNCTION, PARTICLE = range(3)
# Logs of chances, as a reading's score is.
FUNCTION_COST, LOST_WORD_COST = -1.0, -9.0
# After a verb that takes it, "out" or "back" is seldom an adverb or a noun.
PARTICLE_ODDS = 4.0
_TOKEN = re.compile(r"(?<=\w)'s\b|\b\w{1,4}'(?=\w\w)|\d+(?:[.,]\d+)+|\w+(?:-\w+)*")
_APOSTROPHE = re.compile("[’´`]")


class Typed(NamedTuple):
    """A typed word, or several that a glossary's entry covers."""

    text: str
    lower: str
    senses: tuple[Sense, ...]
    given: Given | None = None


@dataclass(slots=True)
class Token:
    text: str = ""
    senses: tuple[Sense, ...] = ()
    given: Given | None = None
    preposition: str = ""
    determiners: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    owned: bool = False  # it follows "'s"


class Variant(NamedTuple):
    tokens: list[Token]
    score: float
    lost: list[str]  # words that belong to no content word


Pin = Callable[[list[Typed]], list[Typed]]


class Tokenizer:
    def __init__(self, senses: Senses) -> None:
        self.senses, self.grammar = senses, senses.grammar
        grammar = self.grammar
        self._functions = {*grammar.prepositions, *grammar.determiners, *grammar.function_words}
        self._functions |= {grammar.possessive, grammar.reflexive}

    def words(self, text: str) -> list[Typed]:
        """Split text of any length. A capital marks a name only beside words that have none."""
        found = _TOKEN.findall(_APOSTROPHE.sub("'", text))
        plain = any(word.islower() and word not in self._functions for word in found)
        words = []
        for place, word in enumerate(found):
            for part in self._parts(word):
                lower, is_name = part.lower(), plain and place > 0 and part[0].isupper()
                words.append(Typed(part, lower, self._senses(part, is_name)))
        return words

    def opening(self, text: str) -> str:
        """Return how a text's first word begins, without asking the corpus about any."""
        first = (
            found.group().lower() if (found := _TOKEN.search(_APOSTROPHE.sub("'", text))) else ""
        )
        return self.grammar.splits.get(first, first.split("-"))[0]

    def is_function(self, word: Typed) -> bool:
        return word.given is None and (word.lower in self._functions or word.lower.isdigit())

    def variants(self, text: str, pin: Pin | None = None) -> Iterator[Variant]:
        """Yield the ways to take words such as "up" and "can", which have several roles."""
        if len(text) > MOST_CHARACTERS or len(words := self.words(text)) > MOST_WORDS:
            raise UnreadableError(
                f"Too long: an expression has at most {MOST_WORDS} words and {MOST_CHARACTERS} "
                "characters. Give a phrase, and its sentence as the context."
            )
        words = pin(words) if pin else words
        roles = [self._roles(words, place) for place in range(len(words))]
        for chosen in islice(product(*roles), MOST_VARIANTS):
            variant = self._variant(words, chosen)
            if variant.tokens:
                yield variant

    def _parts(self, word: str) -> list[str]:
        if split := self.grammar.splits.get(word.lower()):
            return split
        return word.split("-") if "-" in word and not self.senses.of(word.lower()) else [word]

    def _senses(self, text: str, is_name: bool) -> tuple[Sense, ...]:
        found = self.senses.of(lower := text.lower(), is_name)
        if not found and (reflexive := self.grammar.reflexive) and lower.endswith(reflexive):
            verbs = self.senses.of(lower.removesuffix(reflexive))
            return tuple(sense for sense in verbs if sense.pos == "VERB")
        if not found and (is_name or any(map(str.isdigit, text))):
            return (Sense(MISSING, text, "PROPN", {}, 0.0),)
        return found

    def _roles(self, words: list[Typed], place: int) -> list[int]:
        word, roles = words[place], []
        if word.lower in self.grammar.particles and self._may_be_particle(words, place):
            roles.append(PARTICLE)
        if not self.is_function(word):
            return [*roles, CONTENT]
        ends = place == len(words) - 1 and place > 0 and word.lower not in self.grammar.prepositions
        if word.senses and (ends or word.lower in self.grammar.also_content):
            roles.append(CONTENT)
        return [*roles, FUNCTION]

    def _may_be_particle(self, words: list[Typed], place: int) -> bool:
        """A particle follows its verb, or follows the verb's object and opens no phrase."""
        closes = place == len(words) - 1 or words[place + 1].lower in self.grammar.prepositions
        earlier = words[:place] if closes else words[max(place - 1, 0) : place]
        return any(sense.pos == "VERB" for word in earlier for sense in word.senses)

    def _variant(self, words: list[Typed], roles: Sequence[int]) -> Variant:
        tokens: list[Token] = []
        waiting, held, score = Token(), [], 0.0
        for word, role in zip(words, roles, strict=True):
            if role == FUNCTION:
                self._hold(waiting, word.lower)
                held.append(word.text)
                score += FUNCTION_COST
            elif role == PARTICLE:
                score += self._join_particle(tokens, word.lower)
                waiting, held = Token(), []
            else:
                waiting.text, waiting.senses, waiting.given = word.text, word.senses, word.given
                tokens.append(waiting)
                waiting, held = Token(), []
        return Variant(tokens, score + LOST_WORD_COST * len(held), held)

    def _hold(self, token: Token, word: str) -> None:
        grammar = self.grammar
        if word == grammar.possessive:
            token.owned = True
        elif word in grammar.prepositions:
            token.preposition = word
        elif word in grammar.determiners or word.isdigit():
            token.determiners += (grammar.determiners.get(word, word),)
        elif word in grammar.function_words:
            token.before += (grammar.function_words[word],)

    def _join_particle(self, tokens: list[Token], particle: str) -> float:
        """Make the nearest verb phrasal; failing that, the particle adds nothing to it."""
        plain = None
        for place, token in reversed(list(enumerate(tokens))):
            verbs = [sense for sense in token.senses if sense.pos == "VERB"]
            if token.determiners or not verbs:
                continue
            if phrasal := self.senses.phrasal(verbs[0], particle):
                tokens[place] = replace(token, text=f"{token.text} {particle}", senses=(phrasal,))
                return 0.0 if particle in self.grammar.prepositions else PARTICLE_ODDS
            plain = plain or (token, verbs[0])
        if plain:
            plain[0].senses = (plain[1],)
        return LOST_WORD_COST * (1 if plain else 3)
