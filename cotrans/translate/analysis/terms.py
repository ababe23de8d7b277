"""Find the head and the content words of a dictionary's or a glossary's term."""

from functools import lru_cache

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.morphology import REMEMBERED, Morphology, Reading
from cotrans.translate.phrase import NOT, NOUNS, LexicalUnit


class TermReader:
    def __init__(self, morphology: Morphology) -> None:
        self.morphology, self.model, self.grammar = morphology, morphology.model, morphology.grammar
        self.read = lru_cache(REMEMBERED)(self._read)
        self.of_word = lru_cache(REMEMBERED)(self._of_word)

    def _of_word(self, word: int) -> LexicalUnit:
        lemma, pos = self.model.vocabulary.lemma(word), self.model.vocabulary.pos(word)
        return LexicalUnit(self._capitalised(lemma, pos, word), pos, word, lemma, ids=(word,))

    def _read(self, text: str, pos: str = "") -> LexicalUnit:
        """Without a `pos`, the term has its head word's likeliest one."""
        words = text.split()
        if words[0] == self.grammar.section.infinitive_marker and pos in ("", "VERB") and words[1:]:
            words, pos = words[1:], "VERB"
        pos = pos or self._likeliest_pos(words)
        if pos == "ADJ" and self._is_noun_phrase(words):
            pos = "NOUN"
        stem = words[0].removesuffix(self.grammar.reflexive)
        if reflexive := pos == "VERB" and stem != words[0] and stem.endswith("r"):
            words[0] = stem
        head = self._head(words, pos)
        if head is None:
            return self._with_dependency(LexicalUnit(text, pos, MISSING, text, head=MISSING), words)
        found = self.morphology.of_class(words[head], pos)
        if found and pos != "ADJ" and (own := self.model.vocabulary.find(words[head], pos)) >= 0:
            # The corpus may file "novia" under "novio" and have it as a lemma too.
            found = found if _is_plural(found) else found._replace(id=own, lemma=words[head])
        word, lemma = (found.id, found.lemma) if found else (MISSING, words[head])
        if pos == "ADJ" and len(words) == 1 and found and "Degree" not in found.features:
            # Dictionaries list feminine adjectives too.
            cited = lemma if self.grammar.agreement else words[0]
            words = [self._capitalised(cited, pos, word)]
        plural = pos in NOUNS and found is not None and _is_plural(found)
        term = LexicalUnit(
            " ".join(words), pos, word, lemma, head, (), (word,), MISSING, None, plural, reflexive
        )
        return self._with_dependency(term, words) if len(words) > 1 else term

    def _likeliest_pos(self, words: list[str]) -> str:
        """Terms are mostly nouns, so any other part of speech needs a clear lead."""
        if len(words) > 1 and words[0].lower() in self.grammar.prepositions:
            return "ADJ"
        readings = self.morphology.readings(words[0].lower())
        if len(words) > 1:
            is_verb = readings and readings[0].features.get("VerbForm") == "Inf"
            return "VERB" if is_verb and not self.grammar.modifiers_first else "NOUN"
        stem = words[0].removesuffix(self.grammar.reflexive)
        readings = readings or self.morphology.readings(stem.lower())
        is_cited = [each for each in readings if each.lemma.lower() in (words[0].lower(), stem)]
        if not is_cited or any(each.pos in NOUNS for each in readings[:2]):
            return "NOUN"
        return is_cited[0].pos

    def _is_noun_phrase(self, words: list[str]) -> bool:
        """A dictionary may give "tiempo completo" as an adjective. It needs its "de"."""
        if len(words) == 1 or self.grammar.modifiers_first or self._is_function(words[0]):
            return False
        return any(each.pos == "NOUN" for each in self.morphology.readings(words[0].lower())[:1])

    def _head(self, words: list[str], pos: str) -> int | None:
        """Return the head's place, or None for a phrase that never inflects: "a largo plazo"."""
        if len(words) == 1 or pos == "VERB":
            return 0
        lower = [word.lower() for word in words]
        start = int(
            lower[0] in self.grammar.determiners or lower[0] == self.grammar.function_word(NOT)
        )
        stop = next((at for at in range(start, len(words)) if self._is_function(lower[at])), None)
        opening = range(start, len(words) if stop is None else stop)
        if not opening or pos == "ADV":
            return None
        if self.grammar.modifiers_first:
            return opening[-1]
        wanted = NOUNS if pos in NOUNS else (pos,)
        likeliest = (self.morphology.readings(lower[at])[:1] for at in opening)
        found = (
            at
            for at, own in zip(opening, likeliest, strict=True)
            if not own or own[0].pos in wanted
        )
        return next(found, opening[0])

    def _is_function(self, word: str) -> bool:
        return word in self.grammar.functions or word in self.grammar.section.splits

    def _with_dependency(self, term: LexicalUnit, words: list[str]) -> LexicalUnit:
        """Add the other content words, and the head's commonest dependency among them."""
        pairs, ids, agreeing = self.model.pairs, list(term.ids), []
        best: tuple[int, int, str | None] = (-1, MISSING, None)
        is_adjacent = True
        for at in sorted(range(len(words)), key=lambda at: abs(at - term.head)):
            text = words[at].lower()
            if at == term.head or self._is_function(text):
                is_adjacent &= at <= term.head
                continue
            readings = self.morphology.readings(text)
            adjective = next((each for each in readings if each.pos == "ADJ"), None)
            if adjective and is_adjacent and term.pos in NOUNS and self.grammar.agreement:
                agreeing.append(at)
                readings = (adjective, *readings)
            ids += [each.id for each in readings[:1]]
            for reading in readings or [Reading(MISSING, text, "", {})]:
                for row in [*pairs.between(term.id, reading.id), MISSING]:
                    if pairs.count(row) > best[0]:
                        best = pairs.count(row), row, reading.lemma
        return term._replace(
            ids=tuple(ids), agreeing=tuple(agreeing), row=best[1], dependent=best[2]
        )

    def _capitalised(self, text: str, pos: str, word: int) -> str:
        """The model keeps adjectives in lower case, and English writes "Italian"."""
        if pos != "ADJ" or self.grammar.agreement or word == MISSING or not text.islower():
            return text
        cased = [entry.source.istitle() for entry in self.morphology.entries(text)]
        if cased and len(set(cased)) == 1:
            return text.capitalize() if cased[0] else text
        sentences = " ".join(each.text for each in self.model.sentences_of(word, 8))
        is_proper = sentences.count(f" {text.capitalize()}") > 2 * sentences.count(f" {text}")
        return text.capitalize() if is_proper else text


def _is_plural(reading: Reading) -> bool:
    return reading.features.get("Number") == "Plur"
