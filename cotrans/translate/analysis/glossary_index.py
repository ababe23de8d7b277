"""Find a glossary's terms in typed text."""

from collections import defaultdict
from functools import lru_cache

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.chart_parser import ChartParser
from cotrans.translate.analysis.morphology import REMEMBERED, Sense
from cotrans.translate.analysis.tokenizer import MOST_WORDS, Typed
from cotrans.translate.glossary import Glossary
from cotrans.translate.phrase import Given, UnreadableError, Word, root_of

Terms = dict[tuple[str, ...], list[str]]


class GlossaryIndex:
    """Finds a glossary's terms in typed words, in any letter case and inflected."""

    def __init__(self, glossary: Glossary, source: ChartParser, target: ChartParser) -> None:
        self.source, self.target, self._opening = source, target, source.tokenizer.opening
        # Reading a term is slow, so it waits until a text has its first word.
        self._by_opening = defaultdict(list)
        for entry in glossary.entries:
            self._by_opening[self._opening(entry[0])].append(entry)
        self._terms = lru_cache(REMEMBERED)(self._read_terms)

    def whole(self, text: str) -> list[str]:
        """Return the translations of an entry that is the whole text."""
        exact, _ = self._terms(self._opening(text))
        return exact.get(tuple(word.lower for word in self.source.tokenizer.words(text)), [])

    def pin(self, words: list[Typed]) -> list[Typed]:
        """Join the words of each entry into one, longest entries first."""
        texts, stems = tuple(word.lower for word in words), tuple(map(self._stem, words))
        pinned, start = [], 0
        while start < len(words):
            exact, cited = self._terms(self._opening(texts[start]))
            cited = self._terms(self._opening(stems[start]))[1] | cited
            for stop in range(min(len(words), start + MOST_WORDS), start, -1):
                inflecting = cited.get(stems[start:stop])
                if found := exact.get(texts[start:stop]) or inflecting:
                    pinned.append(self._joined(words[start:stop], found[0], bool(inflecting)))
                    break
            else:
                pinned.append(words[start])
            start = stop
        return pinned

    def _read_terms(self, opening: str) -> tuple[Terms, Terms]:
        """Return some entries by their words as written, and by their stems."""
        exact: Terms = defaultdict(list)
        cited: Terms = defaultdict(list)
        for term, translation, _ in self._by_opening.get(opening, []):
            words = self.source.tokenizer.words(term)
            exact[tuple(word.lower for word in words)].append(translation)
            # An entry for "arms" says nothing of "arm".
            if not any(map(_is_inflected, words)):
                cited[tuple(map(self._stem, words))].append(translation)
        return exact, cited

    def _stem(self, word: Typed) -> str:
        if self.source.tokenizer.is_function(word):
            return word.lower
        if word.senses:
            return word.senses[0].lemma.lower()
        return self.source.grammar.regular("singular", word.lower)

    def _joined(self, words: list[Typed], translation: str, inflects: bool) -> Typed:
        text = " ".join(word.text for word in words)
        senses = words[0].senses
        if len(words) > 1:
            term = read_term(self.source, text)
            heads = [term[root_of(term)]] if term else []
            senses = tuple(Sense(w.id, w.lemma, w.pos, w.features, 0.0) for w in heads)
        senses = senses or (Sense(MISSING, text, "NOUN", {}, 0.0),)
        target = given_words(self.target, translation, senses[0].pos)
        return Typed(text, text.lower(), senses, Given(translation, "glossary", target, inflects))


def given_words(reader: ChartParser, text: str, pos: str) -> tuple[Word, ...]:
    """Read a listed translation. One word that the corpus lacks is taken to be regular."""
    unknown = () if " " in text else (Word(MISSING, text, pos, typed=text),)
    return read_term(reader, text) or unknown


def read_term(reader: ChartParser, text: str) -> tuple[Word, ...]:
    """Return a term's reading, or nothing if it has a word that the corpus lacks."""
    try:
        return tuple(reader.read(text).phrase)
    except UnreadableError:
        return ()


def _is_inflected(word: Typed) -> bool:
    features = word.senses[0].features if word.senses else {}
    return features.get("Number") == "Plur" or features.get("VerbForm") in ("Fin", "Part", "Ger")
