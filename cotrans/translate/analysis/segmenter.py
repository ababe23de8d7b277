"""Cut tokens into segments: numbers, names, function words and content words."""

from cotrans.model.arrays import MISSING
from cotrans.model.subwords import folded
from cotrans.translate.analysis.dates import read_date
from cotrans.translate.analysis.in_context import read_in_context
from cotrans.translate.analysis.morphology import PLURAL, Morphology, Reading
from cotrans.translate.analysis.names import NameFinder
from cotrans.translate.analysis.numbers import is_measure, read_number
from cotrans.translate.analysis.segments import Segment
from cotrans.translate.analysis.tokenizer import LOWER, MARKED, Token, joined
from cotrans.translate.candidates.cognates import CognateGuesser
from cotrans.translate.phrase import ARTICLES, MODALS, Literal

LONGEST_FUNCTION = 4
# The log of the count that a copied name or a symbol stands in for when trees are compared.
LITERAL_WEIGHT = 6.0
_VOWELS = frozenset("aeiouy")
_OPERATORS = "%‰°$€£¥©®™§*#+=<>"


class Segmenter:
    def __init__(self, morphology: Morphology, cognates: CognateGuesser) -> None:
        self.morphology, self.grammar, self.cognates = morphology, morphology.grammar, cognates
        self.names = NameFinder(morphology, cognates)
        self._closed_class = self.grammar.functions.union(self.grammar.pronouns)
        self._place_prepositions = self.grammar.equivalents(["in", "through", "from"])
        phrases = (name.split() for name in self._closed_class)
        self._function_openers = {words[0] for words in phrases if len(words) > 1}

    def segments(self, tokens: list[Token], chosen: list[Segment]) -> list[Segment]:
        """Cover the tokens, using the `chosen` segments where they lie."""
        by_start = {segment.start: segment for segment in chosen}
        taken = {segment.particle for segment in chosen}
        found, start = [], 0
        while start < len(tokens):
            if start in taken:
                start += 1
                continue
            limit = min([at for at in by_start if at > start] or [len(tokens)])
            own = by_start.get(start) or read_in_context(tokens, start, self.morphology)
            found.append(own if own and own.stop <= limit else self._segment(tokens[:limit], start))
            start = found[-1].stop
        return found

    def _segment(self, tokens: list[Token], start: int) -> Segment:
        token = tokens[start]
        if stop := self._end_of_function_phrase(tokens, start):
            text = " ".join(each.lower for each in tokens[start:stop])
            return Segment(start, stop, joined(tokens[start:stop]), function=text)
        if number := read_date(tokens, start, self.grammar) or read_number(
            tokens, start, self.grammar
        ):
            stop, literal = number
            pos = (
                "ADJ"
                if literal.kind == "ordinal"
                else "NOUN"
                if is_measure(literal) or literal.kind == "date"
                else "NUM"
            )
            return _literal(tokens, start, stop, pos, literal)
        if stop := self.names.end_of_name(tokens, start):
            text = joined(tokens[start:stop])
            name = Reading(MISSING, text, "PROPN", {}, LITERAL_WEIGHT, spelling=text.lower())
            return Segment(start, stop, text, (name,), is_name=True)
        if prefixed := self._prefixed(tokens[start : start + 2]):
            return Segment(start, start + 2, joined(tokens[start : start + 2]), prefixed)
        if self._is_function(token, start):
            readings = self.morphology.readings(token.lower) if token.text.isalpha() else ()
            readings = tuple(each for each in readings if each.pos != "PROPN")
            if token.lower in self.grammar.prepositions:
                readings = tuple(filter(self.morphology.is_listed, readings))
            return Segment(start, start + 1, token.text, readings, token.lower)
        if "." in token.text and self.morphology.entries(token.text.replace(".", "")):
            name = Reading(MISSING, token.text, "PROPN", {}, LITERAL_WEIGHT, spelling=token.lower)
            return Segment(start, start + 1, token.text, (name,), is_name=True)
        if (
            len(tokens) > 1
            and token.text.istitle()
            and self.names.is_given_name(token.text)
            and self.names.is_name(token)
        ):
            name = Reading(MISSING, token.text, "PROPN", {}, LITERAL_WEIGHT)
            return Segment(
                start,
                start + 1,
                token.text,
                (name,),
                literal=Literal("symbol", token.text),
                is_name=True,
            )
        if not token.text.rstrip("'").isalpha() or len(token.text) == 1:
            return _literal(tokens, start, start + 1, "NOUN", Literal("symbol", token.text))
        return Segment(start, start + 1, token.text, self._readings(token))

    def _prefixed(self, tokens: list[Token]) -> tuple[Reading, ...]:
        """Read "anti-war" as one word."""
        if len(tokens) < 2 or tokens[1].glue != "-" or tokens[0].lower not in self.grammar.prefixes:
            return ()
        readings = self.morphology.readings(joined(tokens).lower())
        return tuple(reading for reading in readings if reading.pos != "PROPN")

    def _end_of_function_phrase(self, tokens: list[Token], start: int) -> int | None:
        if tokens[start].lower not in self._function_openers:
            return None
        # A whole text is looked up as content, and in "run out of" the particle is the verb's.
        may_end = start and tokens[start].lower not in self.grammar.particles
        stops = range(min(start + LONGEST_FUNCTION, len(tokens) - (not may_end)), start + 1, -1)
        phrases = ((stop, " ".join(each.lower for each in tokens[start:stop])) for stop in stops)
        found = ((stop, text) for stop, text in phrases if text in self._closed_class)
        if start and self.grammar.determiners.get(tokens[start - 1].lower) in ARTICLES:
            # In "el frente a la derecha", "frente" is a noun.
            found = (each for each in found if each[1] not in self.grammar.prepositions)
        if start and tokens[start - 1].lower in self._place_prepositions:
            # "Por todo el mundo" is not "by everybody".
            found = (each for each in found if self.grammar.pronouns.get(each[1]) != "everybody")
        return next((stop for stop, text in found if self._fits(text, tokens[stop:])), None)

    def _fits(self, function: str, following: list[Token]) -> bool:
        """A modal needs a verb: "voy a pagar", but not "voy a Madrid"."""
        if self.grammar.function_words.get(function) not in MODALS or not following:
            return True
        text = following[0].lower
        if text in self.grammar.functions:
            return text in self.grammar.function_words
        return any(each.pos == "VERB" for each in self.morphology.readings(text))

    def _is_function(self, token: Token, place: int) -> bool:
        """In "vitamin A" and "IT services", capitals make a name of a function word."""
        text = token.text
        if not text[0].isalnum():
            return text not in _OPERATORS and (len(text) == 1 or text.startswith("'"))
        is_acronym = token.case == MARKED and text.isupper() and text != "I" and (place or text[1:])
        return token.lower in self._closed_class and not is_acronym

    def _readings(self, token: Token) -> tuple[Reading, ...]:
        """Read a word. One that nothing lists is a name if it has a capital, or has a cognate."""
        readings = self.morphology.readings(token.text, token.case)
        is_acronym = len(token.text) < 6 and token.text[1:] != token.lower[1:]
        name = Reading(MISSING, token.text, "PROPN", {}, LITERAL_WEIGHT, spelling=token.lower)
        is_symbol = is_acronym or (token.text.istitle() and _VOWELS.isdisjoint(folded(token.lower)))
        if is_symbol and not any(self.morphology.entries(each.lemma) for each in readings):
            # A unit's letters and their case are its meaning: "mW" is not "MW", nor "Hz" "kHz".
            return (name,)
        if token.case == MARKED and not any(each.pos in ("PROPN", "ADJ") for each in readings):
            return (*readings, name._replace(weight=9.0 if is_acronym else 0.0))
        is_listed = self.morphology.is_listed
        if token.case == LOWER and any(e.pos != "PROPN" and is_listed(e) for e in readings):
            # "Roja" is a name too, but not in lower case.
            return tuple(each for each in readings if each.pos != "PROPN" or is_listed(each))
        if readings:
            return readings
        guessed = () if is_acronym or token.case == MARKED else self._learned_word(token.lower)
        return guessed or ((name,) if token.case != LOWER else ())

    def _learned_word(self, text: str) -> tuple[Reading, ...]:
        stems = [(stem, PLURAL) for stem in self.grammar.all_regular("singular", text)]
        guesses = [(self.cognates.ending(stem), stem, f) for stem, f in [(text, {}), *stems]]
        known = [(ending, stem, features) for ending, stem, features in guesses if ending]
        if not known:
            return ()
        ending, stem, features = max(known, key=lambda guess: guess[0].length)
        features = features if text.endswith("s") else {}
        first = 0.9 if self.grammar.modifiers_first else 0.05
        return tuple(Reading(MISSING, stem, pos, features, 0.0, first, text) for pos in ending.tags)


def _literal(tokens: list[Token], start: int, stop: int, pos: str, literal: Literal) -> Segment:
    text = joined(tokens[start:stop])
    reading = Reading(MISSING, text, pos, {}, LITERAL_WEIGHT * (pos != "NUM"))
    return Segment(start, stop, text, (reading,), literal=literal)
