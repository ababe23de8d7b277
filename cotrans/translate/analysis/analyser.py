"""Read an expression in every way that is worth ranking."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cotrans.resolve.spelling import tidy_query
from cotrans.translate.analysis.arguments import settle_arguments
from cotrans.translate.analysis.chart_parser import ChartParser
from cotrans.translate.analysis.commands import settle_commands
from cotrans.translate.analysis.compounds import opened_compounds, opened_negations
from cotrans.translate.analysis.entries import EntryFinder
from cotrans.translate.analysis.glossary_index import GlossaryIndex
from cotrans.translate.analysis.morphology import Morphology
from cotrans.translate.analysis.segmentations import pinned_terms, respects, segmentations
from cotrans.translate.analysis.segmenter import Segmenter
from cotrans.translate.analysis.segments import Segment
from cotrans.translate.analysis.slips import SlipFinder
from cotrans.translate.analysis.terms import TermReader
from cotrans.translate.analysis.tokenizer import Token, tokenize
from cotrans.translate.analysis.trees import phrase_of
from cotrans.translate.analysis.units import groupings
from cotrans.translate.candidates.cognates import CognateGuesser
from cotrans.translate.phrase import (
    CONJUNCT,
    INDEFINITES,
    LINKS,
    LOOSE,
    ROOT,
    Analysis,
    Phrase,
    UnreadableError,
    Word,
    is_counted,
    root_of,
    top_dependent,
    word_class,
)

MOST_WORDS, MOST_CHARACTERS = 20, 250
MOST_TREES = 3
# A tree is ranked if the parser's log-odds against it are less than this.
CLOSE = 3.5
LEAST_FUSED_COUNT, LEAST_FUSED_LOGDICE = 4, 5.0


class Hints(NamedTuple):
    """What the caller knows: a relation in the phrase, and its root's part of speech."""

    relation: str | None = None
    pos: str | None = None
    hide_entry: bool = False  # ignore a dictionary's entry for the whole text, to learn from it


@dataclass
class Analyses:
    plain: Phrase | None  # the best tree over single words, if they are all known
    ranked: list[Analysis]


class Analyser:
    def __init__(self, source: TermReader, target: TermReader, cognates: CognateGuesser) -> None:
        self.morphology: Morphology = source.morphology
        self.grammar, self.target_grammar = source.grammar, target.grammar
        self.segmenter = Segmenter(self.morphology, cognates)
        self.entries = EntryFinder(self.morphology, source)
        self.slips = SlipFinder(self.morphology, target.morphology)
        self.parser = ChartParser(self.morphology)

    def analyse(self, text: str, hints: Hints, glossary: GlossaryIndex | None = None) -> Analyses:
        """Raise an `UnreadableError` if no reading accounts for every word."""
        tokens = opened_negations(self._tokens(text), self.morphology)
        opened = opened_compounds(tokens, self.morphology)
        if opened and not all(
            word.readings or word.function for word in self.segmenter.segments(tokens, [])
        ):
            tokens, opened = opened, None
        found = self._of_tokens(tokens, hints, glossary)
        is_pinned = any(word.pinned for each in found.ranked for word in each.phrase)
        if opened and not is_pinned:
            found.ranked += self._of_tokens(opened, hints, None).ranked
        return Analyses(found.plain, self._wordable(found.ranked))

    def _of_tokens(
        self, tokens: list[Token], hints: Hints, glossary: GlossaryIndex | None
    ) -> Analyses:
        words = self.segmenter.segments(tokens, [])
        entries = [each for each in self.entries.find(tokens) if respects(each, words)]
        if hints.hide_entry:
            entries = [each for each in entries if each.stop - each.start < len(tokens)]
        ranked = self._analyses(tokens, words, hints)
        plain = ranked[0].phrase if ranked else None
        saved = glossary.find(tokens) if glossary else []
        pinned = pinned_terms(saved, entries, words, plain, self.morphology.model.pairs)
        free = [each for each in entries if not any(map(each.overlaps, pinned))]
        particles = {each.particle for each in free}
        self.slips.check(
            tokens,
            [
                w
                for w in words
                if w.start not in particles and not any(map(w.overlaps, free + pinned))
            ],
        )
        if pinned:
            ranked = self._analyses(tokens, self.segmenter.segments(tokens, pinned), hints)[:1]
        # An entry must fit its place: "a little girl" does not hold "a little".
        most_loose = _loose(ranked[0].phrase) if ranked else len(tokens)
        for chosen in segmentations(free):
            segments = self.segmenter.segments(tokens, [*pinned, *chosen])
            found = self._analyses(tokens, segments, hints)[: 1 + (len(segments) == 1)]
            ranked += [
                each._replace(entries=len(chosen))
                for each in found
                if _loose(each.phrase) <= most_loose and not _splits_conjuncts(each.phrase, plain)
            ]
        if any(len(each.phrase) == 1 and each.entries for each in ranked):
            ranked = [each._replace(beside_entry=not each.entries) for each in ranked]
        elif plain and not pinned and (fused := self._fused(plain)):
            ranked.append(Analysis([fused]))
        return Analyses(plain, ranked)

    def _fused(self, phrase: Phrase) -> Word | None:
        """Return a pair as one word, if the corpus has it often enough to show what it means."""
        if len(phrase) != 2 or (place := top_dependent(phrase)) is None:
            return None
        head, dependent, pairs = phrase[1 - place], phrase[place], self.morphology.model.pairs
        is_plain = not (
            dependent.before or dependent.determiners or dependent.is_name or head.is_name
        )
        row = pairs.find(head.id, dependent.id, dependent.relation)
        is_term = (
            pairs.count(row) >= LEAST_FUSED_COUNT and pairs.logdice[row] >= LEAST_FUSED_LOGDICE
        )
        if (
            not (is_plain and is_term)
            or dependent.is_graded
            or head.pos not in ("NOUN", "VERB")
            or dependent.relation == "nsubj"
        ):
            return None
        typed = " ".join([phrase[0].typed, *phrase[1].markers, phrase[1].typed])
        lemma = " ".join(word.lemma for word in phrase)
        return replace(
            head,
            lemma=lemma,
            typed=typed,
            markers=phrase[0].markers,
            head=ROOT,
            parts=(head, dependent),
        )

    def glossary_terms(self, text: str, pos: str | None, glossary: GlossaryIndex) -> list[Phrase]:
        """Return a phrase of one word for each way in which the whole text is a saved term."""
        tokens = tokenize(tidy_query(text[:MOST_CHARACTERS]), self.grammar)
        terms = [term for term in glossary.find(tokens) if term.stop - term.start == len(tokens)]
        return [
            self._analyses(tokens, [term], Hints())[0].phrase
            for term in terms
            if not pos or word_class(pos) == term.readings[0].pos
        ]

    def _tokens(self, text: str) -> list[Token]:
        tokens = tokenize(tidy_query(text[: 4 * MOST_CHARACTERS]), self.grammar)
        words = sum(token.text[0].isalnum() for token in tokens)
        if (
            len(text.strip()) > MOST_CHARACTERS
            or words > MOST_WORDS
            or len(tokens) > 2 * MOST_WORDS
        ):
            raise UnreadableError(
                f"Too long: an expression has at most {MOST_WORDS} words and {MOST_CHARACTERS} "
                "characters. Give a phrase, and its sentence as the context."
            )
        return tokens

    def _analyses(
        self, tokens: list[Token], segments: list[Segment], hints: Hints
    ) -> list[Analysis]:
        """Return the best tree, and those that are nearly as good."""
        scored = [
            (tree.score + grouping.score, tree, grouping.units)
            for grouping in groupings(segments, tokens, self.grammar)
            if grouping.units and all(unit.segment.readings for unit in grouping.units)
            for tree in self.parser.parse(grouping.units, hints.relation, hints.pos)
        ]
        scored.sort(key=lambda entry: -entry[0])
        found: dict[object, Analysis] = {}
        for score, tree, units in scored[: 2 * MOST_TREES]:
            if (behind := scored[0][0] - score) < CLOSE and len(found) < MOST_TREES:
                phrase = phrase_of(units, tree, self.morphology)
                settle_commands(phrase, self.grammar)
                settle_arguments(phrase, self.segmenter.names, self.target_grammar)
                shape = tuple((word.id, word.pos, word.head, word.relation) for word in phrase)
                if not found or _is_rival(phrase, next(iter(found.values())).phrase):
                    found.setdefault(shape, Analysis(phrase, behind=behind))
        return list(found.values())

    def _wordable(self, analyses: list[Analysis]) -> list[Analysis]:
        """Keep the readings that have something to translate, and that the target can word."""
        analyses = [each for each in analyses if not all(map(_is_function, each.phrase))]
        if not analyses:
            raise UnreadableError("Nothing to translate: give a noun, verb, adjective or adverb.")
        target = self.target_grammar
        lacking = [
            [
                name
                for word in each.phrase
                for name in _function_names(word)
                if not target.can_word(name)
            ]
            for each in analyses
        ]
        if all(lacking):
            raise UnreadableError(f"No {target.name} wording is known for {lacking[0][0]!r}.")
        return [each for each, names in zip(analyses, lacking, strict=True) if not names]


def _is_rival(phrase: Phrase, best: Phrase) -> bool:
    """Tell whether the ranker may prefer a tree to the parser's best.

    It never makes a clause of a term, and in a longer phrase it chooses only the bracketing.
    """
    if phrase[root_of(phrase)].pos == "VERB" != best[root_of(best)].pos:
        return False
    counted = [sum(is_counted(word.relation) for word in each) for each in (phrase, best)]
    conjuncts = [
        [word.pos for word in each if word.relation == CONJUNCT] for each in (phrase, best)
    ]
    return (
        counted[0] >= counted[1] and conjuncts[0] == conjuncts[1] and _loose(phrase) <= _loose(best)
    )


def _splits_conjuncts(phrase: Phrase, plain: Phrase | None) -> bool:
    """ "Red and white wine" does not hold the entry "white wine"."""
    adjectives = [
        sum(word.relation == CONJUNCT and word.pos == "ADJ" for word in each)
        for each in (phrase, plain or [])
    ]
    return adjectives[0] < adjectives[1] and any(word.relation == CONJUNCT for word in phrase)


def _loose(phrase: Phrase) -> int:
    return sum(word.relation == LOOSE for word in phrase)


def _is_function(word: Word) -> bool:
    is_grammar = word.literal is not None and word.literal.kind in ("function", "pronoun")
    return is_grammar and word.lemma not in INDEFINITES and LINKS.isdisjoint(_function_names(word))


def _function_names(word: Word) -> list[str]:
    own = [word.lemma] if word.literal and word.literal.kind == "function" else []
    return [*word.before, *word.determiners, *own]
