"""Find a dictionary's entries of several words in typed tokens, in any inflection."""

from collections.abc import Iterator
from itertools import product

from cotrans.model.arrays import MISSING
from cotrans.model.lexicon import Listed
from cotrans.resolve.spelling import accented, regional_variants
from cotrans.translate.analysis.morphology import Morphology, Reading
from cotrans.translate.analysis.segments import Segment
from cotrans.translate.analysis.terms import TermReader
from cotrans.translate.analysis.tokenizer import LOWER, Token, joined
from cotrans.translate.grammar import Grammar
from cotrans.translate.phrase import INDEFINITES, NOUNS

LONGEST_ENTRY, MOST_SPELLINGS, LEAST_COMMON_COUNT = 7, 12, 3


class EntryFinder:
    def __init__(self, morphology: Morphology, terms: TermReader) -> None:
        self.morphology, self.terms, self.grammar = morphology, terms, morphology.grammar
        self._only_functions = self.grammar.functions - self.grammar.also_content
        self._lookup = morphology.model.dictionary.lookup

    def find(self, tokens: list[Token]) -> list[Segment]:
        """Return the entries and phrasal verbs among the tokens, the longest first."""
        forms = [self.cited_forms(token) for token in tokens]
        for at, token in enumerate(tokens[:-1]):
            # "Se dio cuenta" is listed as "darse cuenta".
            if token.lower == self.grammar.reflexive:
                forms[at + 1] += [
                    form + token.lower for form in forms[at + 1] if form.endswith("r")
                ]
        found = [
            segment
            for start in range(len(tokens))
            for stop in range(start + 2, min(start + LONGEST_ENTRY, len(tokens)) + 1)
            if (segment := self._entry(tokens, forms, start, stop))
        ]
        spans = {segment[:2] for segment in found}
        found += [verb for verb in self._phrasal_verbs(tokens) if verb[:2] not in spans]
        return sorted(found, key=lambda segment: segment.start - segment.stop)

    def cited_forms(self, token: Token) -> list[str]:
        """Return how an entry may write a token: as typed, in the singular, or as its lemma."""
        if self._copula_tense(token):
            return [token.lower, "be"]
        if token.lower in self._only_functions or token.lower.startswith("'"):
            return [token.lower]
        readings = self.morphology.readings(token.lower)
        forms = [each.spelling for each in readings[:1]] + [token.lower]
        for reading in readings:
            if reading.pos == "ADJ" and reading.features.get("Gender") == "Fem":
                forms.append(self.grammar.regular("feminine", reading.lemma))
            if "Degree" not in reading.features or reading.features["Degree"] == "Pos":
                forms.append(reading.lemma.lower())
        if not readings:
            forms += self.grammar.all_regular("singular", token.lower)
            forms += accented(token.lower, self.grammar.lang)
        forms += regional_variants(forms[-1], self.grammar.lang)
        return list(dict.fromkeys(forms))

    def _copula_tense(self, token: Token) -> str:
        """Return the tense of a form of "be", which opens entries such as "be born"; or ""."""
        name = self.grammar.function_words.get(token.lower) if self.grammar.modifiers_first else ""
        return {"is": "Pres", "was": "Past"}.get(name or "", "")

    def _entry(
        self, tokens: list[Token], forms: list[list[str]], start: int, stop: int
    ) -> Segment | None:
        own = tokens[start:stop]
        # "Poco a poco" is an entry, though each of its words may be a function word.
        functions = self.grammar.functions if len(own) == 2 else self._only_functions
        is_indefinite = self.grammar.pronouns.get(own[-1].lower) in INDEFINITES  # "Sobre todo".
        if all(token.lower in functions for token in own) and not is_indefinite:
            return None
        readings: dict[str, Reading] = {}
        for chosen, _ in zip(product(*forms[start:stop]), range(MOST_SPELLINGS), strict=False):
            for entry in self._spelt(chosen, own):
                if entry.pos not in readings and (found := self.reading(entry, chosen, own)):
                    readings[entry.pos] = found
        return Segment(start, stop, joined(own), tuple(readings.values())) if readings else None

    def _spelt(self, words: tuple[str, ...], tokens: list[Token]) -> list[Listed]:
        """A compound may be listed with spaces or with hyphens, and if typed with them, closed."""
        spaced = self.grammar.polish(" ".join(words)).replace(" '", "'")
        found = self._lookup(spaced) + self._lookup("-".join(words))
        if len(words) > 2 and any(token.glue == "-" for token in tokens[1:]):
            found += self._lookup(
                words[0] + "".join(t.glue + w for t, w in zip(tokens[1:], words[1:], strict=True))
            )
        elif tokens[1].glue == "-":
            found += self._lookup("".join(words))
        return found

    def reading(self, entry: Listed, cited: tuple[str, ...], tokens: list[Token]) -> Reading | None:
        """Give an entry the inflection of its typed head. Its other words must be as listed."""
        if entry.pos == "PROPN" and entry.source[0].isupper() and self._are_common(tokens):
            return None
        term = self.terms.read(entry.source, entry.pos)
        head = head_token(entry.source, term.head, len(tokens), self.grammar)
        features: dict[str, str] = {}
        for at, (token, form) in enumerate(zip(tokens, cited, strict=True)):
            readings = self.morphology.readings(token.lower)
            if form in (token.lower, *(each.spelling for each in readings)):
                continue
            if tense := self._copula_tense(token):
                if at or term.pos != "VERB" or cited[1] in self.grammar.particles:
                    return None
                features = {"VerbForm": "Fin", "Tense": tense}
                continue
            meant = [
                each
                for each in readings
                if form.removesuffix(self.grammar.reflexive) == each.lemma.lower()
            ] or list(readings)
            wanted = NOUNS if term.pos in NOUNS else (term.pos,)
            if at == head and (own := [each for each in meant if each.pos in wanted]):
                features = dict(own[0].features)
            elif at == head and not readings:
                features = {"Number": "Plur"}
            elif meant and all(each.pos == "VERB" for each in meant):
                return None
        if term.pos == "VERB":
            features = features or {"VerbForm": "Inf"}
        elif term.plural:
            features = {"Number": "Plur"}
        spelling = (
            "" if features.get("Number") == "Plur" and not term.plural else entry.source.lower()
        )
        word = term.id if term.pos in (*NOUNS, "VERB") else MISSING
        first = 0.9 if self.grammar.modifiers_first else 0.05
        weight = 0.0 if word != MISSING else 6.0
        return Reading(word, entry.source, term.pos, features, weight, first, spelling)

    def _are_common(self, tokens: list[Token]) -> bool:
        """ "La paz" is not "La Paz", nor "little boy" "Little Boy", if the corpus has it so."""
        if any(token.case != LOWER for token in tokens[1:]):
            return False
        first, last = (self.morphology.readings(tokens[at].lower)[:1] for at in (0, -1))
        pairs = self.morphology.model.pairs
        return tokens[0].lower in self.grammar.functions or any(
            pairs.count(row) >= LEAST_COMMON_COUNT
            for one, other in product(first, last)
            for row in [*pairs.between(one.id, other.id), *pairs.between(other.id, one.id)]
            if "PROPN" not in (one.pos, other.pos)
        )

    def _phrasal_verbs(self, tokens: list[Token]) -> Iterator[Segment]:
        """A particle follows its verb, or follows the verb's object and opens no phrase."""
        vocabulary, grammar = self.morphology.model.vocabulary, self.grammar
        for at, particle in enumerate(tokens):
            if particle.lower not in grammar.particles:
                continue
            closes = at + 1 == len(tokens) or tokens[at + 1].lower in grammar.prepositions
            for start in range(at):
                follows_pronoun = at == start + 2 and tokens[at - 1].lower in grammar.pronouns
                if not (at == start + 1 or closes or follows_pronoun):
                    continue
                for verb in self.morphology.readings(tokens[start].lower):
                    word = vocabulary.find(lemma := f"{verb.lemma} {particle.lower}", "VERB")
                    if verb.pos == "VERB" and (word != MISSING or self._lookup(lemma)):
                        reading = verb._replace(id=word, lemma=lemma, spelling="", weight=0.0)
                        text = f"{tokens[start].text} {particle.text}"
                        if at == start + 1:
                            yield Segment(start, at + 1, text, (reading,))
                        else:
                            yield Segment(start, start + 1, text, (reading,), particle=at)


def head_token(entry: str, head: int, tokens: int, grammar: Grammar) -> int:
    """Turn a place among an entry's words into one among its tokens, which split at hyphens."""
    words = entry.split()
    if head == MISSING or len(words) == tokens:
        return head
    before = sum(word.count("-") + word.count("'") + 1 for word in words[:head])
    inside = tokens - 1 if len(words) == 1 else words[head].count("-")
    return min(before + inside * grammar.modifiers_first, tokens - 1)
