"""Give each word pair of a draft its verdict."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from cotrans.check import support_verbs
from cotrans.check.collocations import CollocationFinder
from cotrans.check.context import allows, is_plain, pair_of, relinked
from cotrans.check.prepositions import PrepositionFinder
from cotrans.check.ranking import Alternative, Evidence, doubt, ranked
from cotrans.check.results import DOUBTFUL, UNKNOWN, USUAL, CheckedDraft, Judgement, Suggestion
from cotrans.check.rewording import Edit, Rewriter
from cotrans.check.sentences import Link, Sentence, read_sentences
from cotrans.check.terms import FoundTerm, TermFinder, term_edits
from cotrans.check.usage import Pair, Usage
from cotrans.corpus.language_check import language_of
from cotrans.errors import CotransError
from cotrans.formats.concepts import Concept
from cotrans.formats.documents import Document
from cotrans.languages import language_name
from cotrans.model.arrays import MISSING
from cotrans.translate import Translator

MOST_SUGGESTIONS = 3
# The chance that something else was meant: from this on a pair is doubtful, and under that usual.
LEAST_DOUBT, MOST_FOR_USUAL = 0.12, 0.06
LEAST_CHANCE = 0.04  # of a suggestion, as a share of the first one's
LEAST_USUAL_COUNT = 3
LANGUAGE_SAMPLE = 100_000
Offer = tuple[list[Edit], Suggestion]


class Occurrence(NamedTuple):
    """A pair in its sentence, with the alternatives that would fit there."""

    sentence: Sentence
    link: Link
    pair: Pair
    alternatives: list[Mapping[Pair, Evidence]]  # by kind


class Checker:
    """Checks one language. The other language's corpus shows where a calque comes from."""

    def __init__(self, to_other: Translator, from_other: Translator) -> None:
        ahead, back = to_other.direction, from_other.direction
        self.usage, other = Usage(ahead), Usage(back)
        self.model, self.lang, self._analyser = ahead.source, ahead.source.lang, ahead.analyser
        self.other = ahead.target.lang
        self.rewriter = Rewriter(self.usage, back.target_terms, back.inflector)
        self._collocations = CollocationFinder(self.usage, other, from_other)
        self._prepositions = PrepositionFinder(self.usage, other)
        self._term_finder = lru_cache(1)(lambda saved: TermFinder(saved, ahead.analyser.entries))

    def check(self, document: Document, concepts: Sequence[Concept] = ()) -> CheckedDraft:
        self._check_language(document)
        sentences = self.sentences(document)
        finder, judged = self._term_finder(tuple(concepts)), []
        for sentence, occurrences in zip(sentences, self.occurrences(sentences), strict=True):
            terms = finder.find(sentence)
            judged += [self._of_term(sentence, term) for term in terms if term.is_forbidden]
            judged += filter(None, (self._of_pair(each, terms, finder) for each in occurrences))
        judged.sort(key=lambda each: (each.paragraph, each.start, each.end))
        return CheckedDraft(document.name, document.paragraphs, judged)

    def sentences(self, document: Document) -> list[Sentence]:
        sentences = read_sentences(document.paragraphs, self._analyser)
        return [relinked(sentence, self.usage) for sentence in sentences]

    def occurrences(self, sentences: list[Sentence]) -> Iterator[list[Occurrence]]:
        """Yield each sentence's pairs."""
        usage = self.usage
        pairs = [{link: pair_of(each, link, usage) for link in each.links} for each in sentences]
        doubted = [
            {
                link: pair
                for link, pair in own.items()
                if self._may_be_doubted(pair) and is_plain(sentence, link, usage)
            }
            for sentence, own in zip(sentences, pairs, strict=True)
        ]
        known = {pair for own in doubted for pair in own.values()}
        calques = self._collocations.alternatives(known)
        found: dict[Pair, list[Mapping[Pair, Evidence]]] = {
            pair: [
                calques.get(pair, {}),
                self._prepositions.alternatives(pair),
                support_verbs.alternatives(pair, usage),
            ]
            for pair in known
        }
        for sentence, own, links in zip(sentences, pairs, doubted, strict=True):
            fitting = {link: self._fitting(sentence, link, found[own[link]]) for link in links}
            yield [Occurrence(sentence, link, own[link], fitting.get(link, [])) for link in own]

    def _check_language(self, document: Document) -> None:
        words = " ".join(document.paragraphs)[:LANGUAGE_SAMPLE].lower().split()
        if (found := language_of(words, self.lang)) and found != self.lang:
            raise CotransError(
                f"{document.name} reads as {language_name(found)}, not "
                f"{language_name(self.lang)}. Choose its language."
            )

    def _may_be_doubted(self, pair: Pair) -> bool:
        """Names, function words and the words that the corpus lacks are left alone."""
        vocabulary = self.model.vocabulary
        if any(word == MISSING or vocabulary.pos(word) == "PROPN" for word in pair[:2]):
            return False
        return self.usage.may_be_collocate(pair) and not self.usage.is_established(pair)

    def _fitting(
        self, sentence: Sentence, link: Link, kinds: list[Mapping[Pair, Evidence]]
    ) -> list[Mapping[Pair, Evidence]]:
        if not any(kinds):
            return []
        return [
            {meant: found[meant] for meant in found if allows(sentence, link, meant, self.usage)}
            for found in kinds
        ]

    def _of_pair(
        self, occurrence: Occurrence, terms: list[FoundTerm], finder: TermFinder
    ) -> Judgement | None:
        """Judge a pair, unless it is a forbidden term or part of one."""
        sentence, link, pair, alternatives = occurrence
        head, dependent = (sentence.tokens[place] for place in link[1:])
        marks = sorted((token.start, token.end) for token in (head, dependent))
        count, start, end = self.usage.count(pair), marks[0][0], marks[1][1]
        judged = Judgement(
            sentence.text[start:end], sentence.paragraph + 1, start, end, marks, UNKNOWN, count,
            head.lemma, dependent.lemma, link.relation,
        )  # fmt: skip
        if whole := [term for term in terms if term.overlaps(head) and term.overlaps(dependent)]:
            judged.verdict, judged.reason = USUAL, "approved"
            return None if all(term.is_forbidden for term in whole) else judged
        # The termbase has the last word on a term, so none is offered for replacement.
        is_term = any(term.overlaps(sentence.tokens[link.collocate]) for term in terms)
        found = [each for each in ranked(alternatives) if not is_term or each.pair[:2] == pair[:2]]
        if (chance := doubt(found)) >= LEAST_DOUBT:
            self._suggest(judged, occurrence, found, finder)
        elif chance < MOST_FOR_USUAL and count >= LEAST_USUAL_COUNT:
            judged.verdict = USUAL
        return judged

    def _suggest(
        self,
        judged: Judgement,
        occurrence: Occurrence,
        found: list[Alternative],
        finder: TermFinder,
    ) -> None:
        sentence, link, pair, _ = occurrence
        lemma, offers = self.model.vocabulary.lemma, list[Offer]()
        likely = (each.pair for each in found if each.chance >= LEAST_CHANCE * found[0].chance)
        for meant in dict.fromkeys(likely):
            if meant.collocate != pair.collocate and finder.forbids(lemma(meant.collocate)):
                continue
            if edits := self.rewriter.edits(sentence, link, pair, meant):
                evidence = self._evidence(self.usage.row(meant))
                words = lemma(meant.head), lemma(meant.dependent), meant.relation
                offers.append((edits, Suggestion("", evidence[0], *words, evidence[1])))
        if offers:
            judged.verdict, judged.reason = DOUBTFUL, found[0].reason
            if judged.reason == "preposition":
                preposition = sentence.tokens[link.head + 1]
                judged.marks.insert(1, (preposition.start, preposition.end))
            self._word(judged, sentence, offers[:MOST_SUGGESTIONS])

    def _of_term(self, sentence: Sentence, term: FoundTerm) -> Judgement:
        def usage_of(text: str) -> Suggestion:
            unit = self.rewriter.terms.read(text, term.reading.pos)
            if len(unit.ids) > 1:
                count, example = self._evidence(unit.row)
                relation = self.model.pairs.relation(unit.row) if count else None
                return Suggestion("", count, unit.lemma, unit.dependent, relation, example)
            count = 0 if unit.id == MISSING else int(self.model.vocabulary.counts[unit.id])
            return Suggestion("", count, unit.lemma)

        start, end, own = term.start, term.end, usage_of(term.reading.lemma)
        judged = Judgement(
            sentence.text[start:end], sentence.paragraph + 1, start, end, [(start, end)], DOUBTFUL,
            own.count, own.head, own.dependent, own.relation, "forbidden",
        )  # fmt: skip
        texts = list(dict.fromkeys(term.replacements))[:MOST_SUGGESTIONS]
        offers = [(term_edits(sentence, term, t, self.rewriter), usage_of(t)) for t in texts]
        self._word(judged, sentence, offers)
        return judged

    def _evidence(self, row: int) -> tuple[int, str | None]:
        example = next(self.model.examples.of_pair(row, 1), None)
        return self.model.pairs.count(row), example.text if example else None

    def _word(self, judged: Judgement, sentence: Sentence, offers: list[Offer]) -> None:
        """Widen the expression to all that a suggestion changes, and word each in its place."""
        text, apply = sentence.text, self.rewriter.apply
        changed = [edit for edits, _ in offers for edit in edits]
        start = min([judged.start, *(edit.start for edit in changed)])
        end = max([judged.end, *(edit.end for edit in changed)])
        # The word before may have to change too: "a heavy", "an intense".
        before = text.rfind(" ", 0, max(start - 1, 0)) + 1
        if any(not apply(text, before, end, e).startswith(text[before:start]) for e, _ in offers):
            start = before
        judged.start, judged.end, judged.expression = start, end, text[start:end]
        for edits, suggestion in offers:
            suggestion.text = apply(text, start, end, edits)
            suggestion.is_inflected = all(edit.is_inflected for edit in edits)
            judged.suggestions.append(suggestion)
