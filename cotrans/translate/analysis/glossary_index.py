"""Find a glossary's terms in typed tokens: in either number, and by case where that tells."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.model.subwords import folded
from cotrans.resolve.spelling import tidy_query
from cotrans.translate.analysis.entries import EntryFinder, head_token
from cotrans.translate.analysis.morphology import REMEMBERED, Reading
from cotrans.translate.analysis.segments import Segment
from cotrans.translate.analysis.terms import TermReader
from cotrans.translate.analysis.tokenizer import MARKED, Token, joined, tokenize
from cotrans.translate.glossary import Glossary, GlossaryEntry
from cotrans.translate.phrase import NOUNS, Pin, tense_of, word_class

OPENING = 3


class _Entry(NamedTuple):
    tokens: list[Token]
    forms: list[set[str]]
    saved: GlossaryEntry


class GlossaryIndex:
    def __init__(self, glossary: Glossary, source: EntryFinder, target: TermReader) -> None:
        self.source, self.target, self.morphology = source, target, source.morphology
        # Reading a term is slow, so it waits until a text has a word that begins as it does.
        self._by_opening = defaultdict(list)
        for entry in glossary.entries:
            self._by_opening[_opening(entry.term)].append(entry)
        self._entries = lru_cache(REMEMBERED)(self._read_entries)
        self._forbidden = defaultdict(list)
        for term in glossary.forbidden:
            self._forbidden[_opening(term)].append(term)

    def find(self, tokens: list[Token]) -> list[Segment]:
        """Return a segment for each term among the tokens, the longest first."""
        forms = [set(self.source.cited_forms(token)) for token in tokens]
        found = []
        for start, own in enumerate(forms):
            by_span = defaultdict(list)
            for opening in sorted({_opening(form) for form in own}):
                for entry in self._entries(opening):
                    stop = start + len(entry.tokens)
                    if stop <= len(tokens) and self._matches(entry, tokens, forms, start):
                        by_span[stop].append(entry)
            for stop, entries in by_span.items():
                found += self._segments(tokens[start:stop], entries, start)
        return sorted(found, key=lambda segment: segment.start - segment.stop)

    def is_forbidden(self, text: str) -> bool:
        """Tell whether a translation holds a forbidden term, in any inflection."""
        if not self._forbidden:
            return False
        grammar, finder = self.target.grammar, EntryFinder(self.target.morphology, self.target)
        tokens = tokenize(text, grammar)
        forms = [set(finder.cited_forms(token)) for token in tokens]
        for start, own in enumerate(forms):
            for term in (t for form in own for t in self._forbidden.get(_opening(form), ())):
                wanted = [set(finder.cited_forms(token)) for token in tokenize(term, grammar)]
                found = forms[start : start + len(wanted)]
                if len(found) == len(wanted) and all(map(set.intersection, wanted, found)):
                    return True
        return False

    def _read_entries(self, opening: str) -> list[_Entry]:
        found = []
        for saved in self._by_opening.get(opening, []):
            tokens = tokenize(tidy_query(saved.term), self.source.grammar)
            if tokens[1:] and tokens[0].lower == self.source.grammar.section.infinitive_marker:
                tokens, saved = tokens[1:], saved._replace(pos=saved.pos or "VERB")
            if tokens:
                found.append(_Entry(tokens, [self._forms(t, len(tokens)) for t in tokens], saved))
        return found

    def _forms(self, token: Token, length: int) -> set[str]:
        """A plural that dictionaries list on its own ("arms") says nothing of its singular."""
        readings = self.morphology.readings(token.lower)
        is_noun = any(each.pos != "VERB" for each in readings) or not readings
        if not is_noun or (length == 1 and self.morphology.entries(token.lower)):
            return {token.lower, *(each.spelling for each in readings[:1])}
        return set(self.source.cited_forms(token))

    def _matches(
        self, entry: _Entry, tokens: list[Token], forms: list[set[str]], start: int
    ) -> bool:
        is_shouted = len(tokens) > len(entry.tokens) and joined(tokens).isupper()
        return all(
            wanted & forms[at] and self._has_case(saved, tokens[at], is_shouted)
            for at, (saved, wanted) in enumerate(zip(entry.tokens, entry.forms, strict=True), start)
        )

    def _has_case(self, saved: Token, typed: Token, is_shouted: bool) -> bool:
        """Only a capital after the first letter tells words apart: "AIDS" and "aids", "mW"."""
        readings = self.morphology.readings(typed.text, typed.case)
        is_common = bool(readings) and readings[0].pos != "PROPN"
        if _has_inner_capital(saved.text) and (len(saved.text) < 6 or not saved.text.isupper()):
            return (
                saved.text == typed.text.removesuffix("s") and not (is_shouted and is_common)
            ) or (saved.text == typed.text and not is_shouted)
        is_acronym = typed.case == MARKED or (bool(readings) and readings[0].lemma == typed.text)
        return not (_has_inner_capital(typed.text) and is_acronym)

    def _segments(self, tokens: list[Token], entries: list[_Entry], start: int) -> list[Segment]:
        """Return a segment for each part of speech. An entry as it was typed goes first."""
        text = joined(tokens)
        entries.sort(
            key=lambda e: (joined(e.tokens) != text, joined(e.tokens).lower() != text.lower())
        )
        by_class: dict[str, tuple[Reading, list[Pin]]] = {}
        for entry, pos in [(each, pos) for each in entries for pos in self._classes(each)]:
            if found := self._reading(entry, tokens, pos):
                reading, as_typed = found
                pins = by_class.setdefault(word_class(pos), (reading, []))[1]
                is_plural = as_typed == (reading.features.get("Number") == "Plur")
                pins.append(Pin(entry.saved.translation, pos, as_typed, is_plural and pos in NOUNS))
        return [
            Segment(start, start + len(tokens), text, (reading,), pinned=tuple(pins))
            for reading, pins in by_class.values()
        ]

    def _classes(self, entry: _Entry) -> list[str]:
        """Return the parts of speech that both sides may have, the term's likeliest first."""
        if entry.saved.pos:
            return [entry.saved.pos]
        pos = self.target.read(entry.saved.translation).pos
        readings = self.morphology.readings(entry.tokens[0].lower)
        if len(entry.tokens) > 1 or not readings:
            return [pos]
        ours = list(dict.fromkeys(word_class(each.pos) for each in readings))
        # People save verbs and adjectives as dictionaries cite them, so "toma" is a noun.
        text = entry.saved.translation.lower()
        theirs = {
            word_class(each.pos) if each.lemma.lower() == text else "NOUN"
            for each in self.target.morphology.readings(text)
            if each.lemma.lower() == text or each.pos != "VERB"
        }
        return [name for name in ours if name in theirs] or [pos if pos in ours else ours[0]]

    def _reading(self, entry: _Entry, tokens: list[Token], pos: str) -> tuple[Reading, bool] | None:
        """Return the typed term's reading, and whether it is inflected as the entry is."""
        source = joined(entry.tokens)
        term = self.source.terms.read(source, pos)
        head = max(head_token(source, term.head, len(tokens), self.source.grammar), 0)
        typed, saved = tokens[head].lower, entry.tokens[head].lower
        readings = self.morphology.readings(typed)
        own = [each for each in readings if word_class(each.pos) == word_class(pos)]
        as_typed = folded(typed) == folded(saved)
        if own:
            features = dict(own[0].features)
        elif as_typed or (pos in NOUNS and (typed.endswith("s") or saved.endswith("s"))):
            is_plural = typed.endswith("s") and (term.plural or not as_typed or not readings)
            features = {"Number": "Plur"} if is_plural else {}
        else:
            return None
        if pos == "VERB" and not tense_of(features):
            features, as_typed = {"VerbForm": "Inf"}, False
        word = term.id if pos in (*NOUNS, "VERB") or len(tokens) == 1 else MISSING
        first = 0.9 if self.source.grammar.modifiers_first else 0.1
        reading = Reading(word, source, word_class(pos), features, 0.0, first)
        return reading, as_typed and pos in NOUNS


def _has_inner_capital(text: str) -> bool:
    return text[1:] != text[1:].lower()


def _opening(text: str) -> str:
    first = text.lower().removeprefix("to ").replace("-", " ").split()[:1] or [""]
    return folded(tidy_query(first[0]))[:OPENING].rstrip("si")
