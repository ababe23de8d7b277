"""Parse a fragment by the corpus's counts: the likeliest readings, in the likeliest trees.

A tree's score is the log of its chance: the root's count, each dependent given its head, and
each typed form given its word. `attachment` says which links a pair of spans allows.
"""

from functools import lru_cache
from math import log

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.pairs import DEPENDENT, HEAD
from cotrans.translate.analysis.attachment import PASSIVE_SUBJECT, UNLIKELY, Attachment, Tree
from cotrans.translate.analysis.morphology import REMEMBERED, Morphology, Reading
from cotrans.translate.analysis.units import Unit
from cotrans.translate.phrase import (
    CONJUNCT,
    LOOSE,
    MODALS,
    NOT,
    NOUNS,
    PERFECTS,
    SELF,
    is_counted,
    tense_of,
)

BEAM = 4
# The share of a pair's count by chance that is added to its real count.
SMOOTHING = 0.3
# Logs of odds: for the relation that the user names, for a loose link, for a link to a number or
# a pronoun, and for a noun at the root, since people look up more terms than clauses.
ASKED, LOOSELY, WITH_LITERAL, NOUN_PHRASE = 25.0, -24.0, -7.0, 1.0
# Conjuncts mean similar things: the log-odds that a cosine of 1 adds.
PARALLEL = 8.0


class ChartParser:
    def __init__(self, morphology: Morphology) -> None:
        self.morphology, self.model, self.grammar = morphology, morphology.model, morphology.grammar
        self._count = lru_cache(REMEMBERED)(morphology.count)
        self._filled = lru_cache(REMEMBERED)(self._count_filled)
        self._link = lru_cache(REMEMBERED)(self._log_chance)

    def parse(self, units: list[Unit], relation: str | None, pos: str | None) -> list[Tree]:
        """Return whole trees, best first. A `relation`, or the root's `pos`, wins if it can."""
        size, attachment = len(units), Attachment(units, self.morphology)
        chart = {
            (at, at): [Tree(self._fit(unit, each), at, each) for each in unit.segment.readings]
            for at, unit in enumerate(units)
        }
        for width in range(1, size):
            for start in range(size - width):
                end = start + width
                trees = self._span(chart, start, end, attachment, relation)
                chart[start, end] = sorted(trees, key=self._with_root, reverse=True)[:BEAM]
        wholes = [
            tree._replace(score=self._whole(tree, units[0]) + ASKED * (tree.reading.pos == pos))
            for tree in chart[0, size - 1]
        ]
        return sorted(wholes, key=lambda tree: -tree.score)

    def _span(
        self,
        chart: dict[tuple[int, int], list[Tree]],
        start: int,
        end: int,
        attachment: Attachment,
        asked: str | None,
    ) -> list[Tree]:
        """Keep the best tree for each root; over the whole text, for each last link too."""
        if attachment.splits_hyphenation(start, end):
            return []
        best: dict[tuple[object, ...], Tree] = {}
        is_whole = end - start + 1 == len(attachment.units)
        for cut in range(start + 1, end + 1):
            for left in chart[start, cut - 1]:
                for right in chart[cut, end]:
                    for head, other, relation, odds in attachment.links(left, right, start, cut):
                        odds += self._odds(head.reading, other.reading, relation)
                        score = left.score + right.score + odds + ASKED * (relation == asked)
                        key = head.root, head.reading.id, head.reading.pos, is_whole and cut
                        if key not in best or score > best[key].score:
                            link = other.root, other.reading, head.root, relation
                            links = (*left.links, *right.links, link)
                            best[key] = Tree(score, head.root, head.reading, links)
        return list(best.values())

    def _with_root(self, tree: Tree) -> float:
        return tree.score + log(self._count(tree.reading.id))

    def _whole(self, tree: Tree, first: Unit) -> float:
        """A fragment seldom opens with a preposition, unless a verb follows it.

        After an article, "key" alone is the noun.
        """
        pos = tree.reading.pos
        marked = pos == "VERB" and (
            first.preposition == self.grammar.section.infinitive_marker
            or (bool(first.preposition) and tense_of(tree.reading.features) == "gerund")
        )
        nominalised = bool(first.determiners) and tree.root == 0 and pos in ("ADJ", "ADV")
        odd = (bool(first.preposition) > marked) + nominalised / 2
        is_lone_gerund = (
            not (tree.links or first.determiners)
            and pos == "VERB"
            and tense_of(tree.reading.features) == "gerund"
        )
        is_participle = pos == "ADJ" and tree.reading.id == MISSING and bool(tree.links)
        # An adjective is looked up in the masculine, so "informática" is the noun.
        is_feminine = pos == "ADJ" and tree.reading.features.get("Gender") == "Fem"
        has_noun = any(each.pos == "NOUN" for each in first.segment.readings)
        odd += (is_feminine and has_noun and not tree.links) / 2
        return (
            self._with_root(tree)
            + UNLIKELY * (odd + is_lone_gerund / 3 + is_participle)
            + NOUN_PHRASE * (pos in NOUNS) * (1 if tree.links else 2)
        )

    def _fit(self, unit: Unit, reading: Reading) -> float:
        """Score a reading against the function words before it."""
        tense, names = (
            tense_of(reading.features),
            self.grammar.prepositions.get(unit.preposition, []),
        )
        if "been" in unit.before and PERFECTS.isdisjoint(unit.before):
            return reading.weight + 2 * UNLIKELY  # "Estado" alone is a noun.
        if reading.pos != "VERB":
            stranded = reading.pos != "ADV" and not (MODALS | PERFECTS).isdisjoint(unit.before)
            stranded |= SELF in unit.before and reading.pos != "PRON"
            stranded |= "enough" in unit.after and reading.pos in NOUNS
            goes = "was" in unit.before and names[:1] == ["to"]
            has_do = "do" in unit.before or "did" in unit.before
            is_marked = bool(names) and unit.preposition == self.grammar.section.infinitive_marker
            is_verb = is_marked and not unit.determiners and self.morphology.is_only_verb(reading)
            return reading.weight + 2 * UNLIKELY * (stranded or goes or has_do or is_verb)
        if (
            NOT in unit.before
            and unit.markers[-1].lower() in self.grammar.section.opposite_prefixes
        ):
            return reading.weight + UNLIKELY  # "Unsaved" is no verb.
        if unit.determiners == ("no",) and tense == "gerund":
            return reading.weight - UNLIKELY
        finite = tense not in ("", "gerund")
        after_modal = bool(tense) and bool(unit.before) and unit.before[-1] in MODALS
        # Where infinitives have a marker, any other preposition takes a gerund.
        marker = self.grammar.section.infinitive_marker
        is_bare = not tense and bool(marker) and unit.preposition != marker
        odd = bool(unit.determiners) or (bool(names) and (finite or is_bare)) or after_modal
        # "Not found" has no "do", and so no infinitive.
        odd |= is_bare and unit.before == (NOT,)
        # In "lo vi", "lo" is no article.
        return reading.weight + UNLIKELY * (odd + (finite and unit.determiners == ("the",)))

    def _odds(self, head: Reading, dependent: Reading, relation: str) -> float:
        if relation == LOOSE:
            return LOOSELY + log(self._count(dependent.id)) / 2
        if relation == CONJUNCT:
            first, second = self.model.usage.reduced(np.array([head.id, dependent.id]))
            chance = log(self._count(dependent.id) / (1e6 * self.model.size)) - 4
            return chance + PARALLEL * float(first @ second)
        if not is_counted(relation) or dependent.pos in ("NUM", "PRON"):
            return WITH_LITERAL
        return self._link(
            head.id, dependent.id, "vobj" if relation == PASSIVE_SUBJECT else relation
        )

    def _log_chance(self, head: int, dependent: int, relation: str) -> float:
        """Return the log of the chance that the head takes this dependent."""
        pairs = self.model.pairs
        total = pairs.relation_totals[pairs.number(relation)] + 100
        filled = self._filled(head, relation, HEAD) * self._filled(dependent, relation, DEPENDENT)
        count = pairs.count(pairs.find(head, dependent, relation))
        return log((count + SMOOTHING * filled / total) / self._count(head))

    def _count_filled(self, word: int, relation: str, role: int) -> float:
        return self.model.slots.total(word, relation, role) + 0.1 + 2e-4 * self._count(word)
