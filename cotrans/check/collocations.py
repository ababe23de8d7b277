"""Find the collocates that a writer may have meant, with the evidence for each.

A calque is a pair that its own corpus hardly has, while the other corpus has its literal
translation often. Translating that source back gives what it meant.
"""

from collections.abc import Iterable
from itertools import islice
from math import log, log1p, sqrt
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from cotrans.check.sentences import is_modifier
from cotrans.check.usage import Pair, Usage, log_ratio
from cotrans.model.arrays import MISSING
from cotrans.syntax.relations import family
from cotrans.translate import Request, Translator
from cotrans.translate.candidates.equivalence import MOST_CONTRAST, SPELT_ALIKE

RELATIONS = ("vobj", "amod", "advmod")
MOST_BASES, MOST_SOURCES, MOST_SALIENT = 3, 2, 10
MOST_LOOKALIKES, LOOKALIKE_TRUST = 50, 0.7
COLLOCATION_LIFT = log(3)
# An alternative needs this count, and this many times the written pair's.
LEAST_COUNT, LEAST_RATIO = 3, 3
LEAST_SOURCE_COUNT = 2
# An alternative keeps the meaning if the round trip has this weight, or else if the translator has
# this confidence in it for a source that has this count.
LEAST_ROUND_TRIP, LEAST_CONFIDENCE, SURE_SOURCE_COUNT = 0.25, 0.5, 10
# Collocates that are coordinated this often are opposites or siblings: "low and high".
OPPOSED = 3 * MOST_CONTRAST


class Evidence(NamedTuple):
    """The features of one alternative. Counts and ratios are logarithms."""

    bias: float
    is_verb: float
    is_unseen: float
    lift: float  # the written pair's count over chance
    other_relations: float  # the written words' count in any relation, over that in this one
    generality: float  # the written collocate's count in this relation, per million words
    source_ratio: float  # the literal translation's count over the written pair's
    source_share: float  # its share of its base's collocates
    source_lift: float
    source_trust: float  # in its collocate as the written one's translation, over the best trust
    translated_back: float  # the translator's confidence in the written pair, given the source
    ratio: float  # the alternative's count over the written pair's
    share: float  # its share of the base's collocates
    alternative_lift: float
    cosine: float  # of the two collocates
    source_cosine: float  # of the source's collocate and the alternative
    round_trip: float  # the weight of the sources' collocates that both collocates translate
    source_link: float  # the weight of the alternative as a translation of the source's collocate
    translated: float  # the translator's confidence in the alternative, given the source


class Source(NamedTuple):
    """A literal translation that the other corpus has. `weight` is its count times its chance."""

    pair: Pair
    occurrences: int
    trust: float  # in its collocate as a translation of the written one
    weight: float


Meanings = dict[tuple[int, str], float]
"""The translator's confidence in each collocate and relation that it gives for a source."""


class CollocationFinder:
    def __init__(self, own: Usage, other: Usage, from_other: Translator) -> None:
        self.own, self.other, self.from_other = own, other, from_other

    def alternatives(self, pairs: Iterable[Pair]) -> dict[Pair, dict[Pair, Evidence]]:
        """Return the commoner pairs that may mean the same as each of these."""
        sources = {pair: self._sources(pair) for pair in pairs if pair.relation in RELATIONS}
        meanings = self._translated(
            {
                source.pair
                for pair, found in sources.items()
                for source in found[:MOST_SOURCES]
                if source.weight >= self._least_count(pair)
            }
        )
        return {pair: self._weighed(pair, own, meanings) for pair, own in sources.items() if own}

    def _least_count(self, pair: Pair) -> int:
        return max(LEAST_COUNT, LEAST_RATIO * self.own.count(pair))

    def _sources(self, pair: Pair) -> list[Source]:
        """Return a pair's attested literal translations, the likeliest first."""
        collocates = self.own.translations(pair.collocate)
        bases = dict(islice(self.own.translations(pair.base).items(), MOST_BASES))
        if not collocates or not bases:
            return []
        collocates = self._false_friends(pair, next(iter(bases))) | collocates
        grid = pair.with_words(np.array([*collocates])[:, None], np.array([*bases])[None, :])
        best, best_base, found = max(collocates.values()), max(bases.values()), []
        for (word, trust), counts in zip(collocates.items(), self.other.counts(grid), strict=True):
            weight, count, base = max(
                (count * bases[base] / best_base, count, base)
                for count, base in zip(counts, bases, strict=True)
            )
            if count >= LEAST_SOURCE_COUNT:
                source = pair.with_words(word, base)
                found.append(Source(source, count, trust, weight * sqrt(trust / best)))
        return sorted(found, key=lambda source: -source.weight)

    def _false_friends(self, pair: Pair, base: int) -> dict[int, float]:
        """Return the base's collocates in the other language that look like the written one."""
        stem, slots = self.own.stem(pair.collocate), self.other.model.slots
        words = slots.salient(base, pair.relation, pair.base_role, MOST_LOOKALIKES).tolist()
        return {
            word: LOOKALIKE_TRUST
            for word in words
            # A prefix makes another word: "official", "unofficial".
            if (other := self.other.stem(word))[:1] == stem[:1]
            and Indel.normalized_similarity(stem, other) >= SPELT_ALIKE
        }

    def _translated(self, sources: set[Pair]) -> dict[Pair, Meanings]:
        ordered, meanings = sorted(sources), dict[Pair, Meanings]()
        results = self.from_other.translate_all(map(self._request, ordered), top=8, attest=False)
        for source, result in zip(ordered, results, strict=True):
            pos, found = self.other.model.vocabulary.pos(source.collocate), Meanings()
            for each in result.candidates:
                if each.dependent and each.relation:
                    lemma = each.dependent if is_modifier(each.relation) else each.head
                    key = self.own.model.vocabulary.find(lemma, pos), each.relation
                    found[key] = min(found.get(key, 0.0) + (each.confidence or 0.0), 1.0)
            meanings[source] = found
        return meanings

    def _request(self, source: Pair) -> Request:
        """A verb's commonest wording may be a passive, so it is cited by its lemmas."""
        model = self.other.model
        if source.relation == "vobj":
            return Request(" ".join(map(model.vocabulary.lemma, source[:2])), "vobj")
        return Request(model.pairs.surfaces[self.other.row(source)], source.relation)

    def _weighed(
        self, pair: Pair, sources: list[Source], meanings: dict[Pair, Meanings]
    ) -> dict[Pair, Evidence]:
        own, model, first = self.own, self.own.model, sources[0]
        translated: dict[Pair, float] = {}
        for source in sources[:MOST_SOURCES]:
            for (word, relation), confidence in meanings.get(source.pair, {}).items():
                # A verb may need a preposition where the written one had none: "asistir a".
                adds_preposition = (pair.relation, family(relation)) == ("vobj", "obl")
                if relation == pair.relation or (
                    adds_preposition and confidence >= LEAST_CONFIDENCE
                ):
                    meant = pair.with_words(word, pair.base)._replace(relation=relation)
                    weight = confidence * source.weight / first.weight
                    translated[meant] = max(translated.get(meant, 0.0), weight)
        if not (candidates := self._faithful(pair, sources, translated)):
            return {}
        vectors = model.retrofitted_vectors(np.array([each.collocate for each in candidates]))
        cosines = vectors @ model.retrofitted_vectors(np.array([pair.collocate]))[0]
        source_vector = self.other.model.retrofitted_vectors(np.array([first.pair.collocate]))[0]
        shared = self._of_written(pair, first, translated.get(pair, 0.0))
        return {
            each: Evidence._make(
                [
                    *shared,
                    log_ratio(own.count(each), own.count(pair)),
                    own.log_share(each),
                    own.log_lift(each),
                    float(cosine),
                    float(source_cosine),
                    log1p(20 * self._round_trip(sources, each)),
                    log1p(20 * own.translations(each.collocate).get(first.pair.collocate, 0.0)),
                    log1p(20 * translated.get(each, 0.0)),
                ]
            )
            for each, cosine, source_cosine in zip(
                candidates, cosines, vectors @ source_vector, strict=True
            )
        }

    def _faithful(
        self, pair: Pair, sources: list[Source], translated: dict[Pair, float]
    ) -> list[Pair]:
        """Return the clearly commoner pairs that translate one of the same sources."""
        own, least = self.own, self._least_count(pair)
        words = {word for each in sources for word in self.other.translations(each.pair.collocate)}
        proposed = {pair.with_words(word, pair.base) for word in words} | translated.keys()
        is_sure = sources[0].occurrences >= SURE_SOURCE_COUNT
        induced = self._induced(pair, sources[0]) if is_sure else set()
        if pair.relation == "vobj":
            # A noun's verbs differ in meaning far more than its intensifiers do.
            induced = {each for each in induced if translated.get(each, 0) >= LEAST_CONFIDENCE / 2}
        return [
            each
            for each in sorted(proposed | induced)
            if each.collocate not in (MISSING, pair.collocate)
            and own.count(each) >= least
            and own.may_be_collocate(each)
            and own.model.coordination.strength(pair.collocate, each.collocate) < OPPOSED
            and (
                (is_sure and translated.get(each, 0.0) >= LEAST_CONFIDENCE)
                or each in induced
                or self._round_trip(sources, each) >= LEAST_ROUND_TRIP
            )
        ]

    def _induced(self, pair: Pair, source: Source) -> set[Pair]:
        """Return the base's collocations that the induced lexicon alone links to a collocation.

        No dictionary has "heavy" for "fuerte". A neighbour may be an opposite, so one that is often
        coordinated with the literal word is left out.
        """
        own, word = self.own, source.pair.collocate
        if self.other.log_lift(source.pair) < COLLOCATION_LIFT:
            return set()
        literal = [pair.collocate, *islice(self.other.translations(word), 1)]
        strength, lexicon = own.model.coordination.strength, own.model.lexicon
        salient = own.model.slots.salient(pair.base, pair.relation, pair.base_role, MOST_SALIENT)
        ahead = self.other.model.lexicon.translations(word).ids.tolist()
        found = (
            pair.with_words(each, pair.base)
            for each in salient.tolist()
            if (each in ahead or word in lexicon.translations(each).ids)
            and all(strength(each, other) < MOST_CONTRAST for other in literal)
        )
        return {each for each in found if own.log_lift(each) >= COLLOCATION_LIFT}

    def _round_trip(self, sources: list[Source], meant: Pair) -> float:
        """Weigh the ways from the written collocate to another that lead through a source."""
        return sum(
            source.trust
            * self.other.translations(source.pair.collocate).get(meant.collocate, 0.0)
            * sqrt(source.weight / sources[0].weight)
            for source in sources
        )

    def _of_written(self, pair: Pair, source: Source, translated_back: float) -> list[float]:
        """Return the features that all of a pair's alternatives share."""
        own, other, count = self.own, self.other, self.own.count(pair)
        uses = own.total(pair.collocate, pair.relation, 1 - pair.base_role)
        return [
            1.0,
            pair.relation == "vobj",
            count == 0,
            own.log_lift(pair),
            log_ratio(own.count_in_any_relation(pair), count),
            log((uses + 1) / own.model.size),
            log_ratio(source.weight * own.model.size / other.model.size, count),
            other.log_share(source.pair),
            other.log_lift(source.pair),
            min(source.trust / max(own.translations(pair.collocate).values()), 1),
            log1p(20 * translated_back),
        ]
