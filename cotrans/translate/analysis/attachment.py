"""The relations in which two neighbouring spans may be joined, with the odds of each."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.messages import MessageFinder, past_participle
from cotrans.translate.analysis.morphology import Morphology, Reading
from cotrans.translate.analysis.numbers import is_one
from cotrans.translate.analysis.units import Unit
from cotrans.translate.analysis.word_classes import is_animate
from cotrans.translate.grammar import OBJECT
from cotrans.translate.phrase import (
    ADVERBS,
    AUXILIARIES,
    CONJUNCT,
    CONJUNCTIONS,
    COPULAS,
    DEGREES,
    HUMAN_INDEFINITES,
    INDEFINITES,
    LABEL,
    LOOSE,
    NOT,
    NOUNS,
    QUANTITY,
    RELATIVES,
    SELF,
    is_personal_pronoun,
    tense_of,
    word_class,
)

# Logs of odds against a link.
UNLIKELY, ODD = -8.0, -2.5
NOMINAL = (*NOUNS, "NUM", "PRON")
_GRADING, _VERBAL = frozenset([NOT, *DEGREES, *ADVERBS]), AUXILIARIES | {NOT, SELF}
# An adjective takes a noun after "to" if it has it in this share of its occurrences.
GOVERNED_SHARE = 0.001
PASSIVE_SUBJECT = "nsubj:pass"
Way = tuple[str, float]


class Tree(NamedTuple):
    score: float
    root: int
    reading: Reading
    links: tuple[tuple[int, Reading, int, str], ...] = ()  # dependent, its reading, head, relation

    def has(self, relation: str) -> bool:
        return any(link[2:] == (self.root, relation) for link in self.links)


class Attachment:
    """`gap` is the first unit of the right span, and so holds the function words between."""

    def __init__(self, units: list[Unit], morphology: Morphology) -> None:
        self.units, self.morphology, self.grammar = units, morphology, morphology.grammar
        self._messages = MessageFinder(morphology)

    def splits_hyphenation(self, start: int, end: int) -> bool:
        """Hyphenated words form one constituent before any of them joins another word."""
        units = self.units
        is_cut = units[start].bound or (end + 1 < len(units) and units[end + 1].bound)
        return is_cut and not all(unit.bound for unit in units[start + 1 : end + 1])

    def links(
        self, left: Tree, right: Tree, start: int, cut: int
    ) -> Iterator[tuple[Tree, Tree, str, float]]:
        """Yield a head, its dependent, their relation and its log-odds."""
        gap = self.units[cut]
        yield left, right, LOOSE, self._loosely(left, right, start, gap)
        if postposition := self.units[cut - 1].postposition:
            if left.reading.pos in NOMINAL and right.reading.pos in NOUNS and not gap.preposition:
                owns = left.root == cut - 1 or left.has(CONJUNCT)
                yield right, left, f"nmod:{postposition}", UNLIKELY * (not owns)
            return
        # Generation keeps a loose dependent last, so nothing may attach beyond one.
        is_closed = any(link[2:] == (left.root, LOOSE) for link in left.links)
        for relation, odds in () if is_closed else self._following(left, right, gap, cut):
            yield left, right, relation, odds
        for relation, odds in self._preceding(right, left, gap, start, cut):
            yield right, left, relation, odds

    def _loosely(self, head: Tree, dependent: Tree, start: int, gap: Unit) -> float:
        """What follows punctuation or a copula belongs to the whole, so that it stays last."""
        is_finite = dependent.reading.features.get("VerbForm") == "Fin"
        is_predicate = head.reading.pos in NOUNS and is_finite and not gap.before
        # "Want to eat", "right to appeal", "remain silent".
        is_infinitive = dependent.reading.features.get("VerbForm") == "Inf" and not gap.before
        is_marked = gap.preposition == self.grammar.section.infinitive_marker
        tags = head.reading.pos, dependent.reading.pos
        if tags == ("VERB", "VERB") and self._is_catenative(head, dependent, gap):
            return -2 * UNLIKELY
        completes = is_infinitive and (
            tags[0] in ("VERB", "NOUN", "ADJ")
            if gap.preposition
            else is_marked and tags[0] == "VERB"
        )
        completes |= bool(RELATIVES.intersection(gap.before)) and tags[1] == "VERB"
        is_plain = not (gap.markers or head.links or dependent.reading.id == MISSING)
        is_complement = tags == ("VERB", "ADJ") and is_plain
        completes |= is_complement
        is_message = (
            is_complement
            and self.grammar.modifiers_first
            and head.root == 0
            and self._messages.is_no_command(head.reading, self.units[0], gap)
        )
        odd = 0.3 * (start > 0 and bool(gap.before))
        # In "see you tomorrow", the time is the verb's.
        is_object = is_personal_pronoun(tags[0], head.reading.lemma) and (
            head.root > 0 or head.reading.spelling not in self.grammar.subject_pronouns
        )
        return UNLIKELY * (is_predicate + is_message + is_object - 1.25 * completes) + ODD * odd

    def _is_catenative(self, head: Tree, verb: Tree, gap: Unit) -> bool:
        """ "Start working" has two verbs, but "start meeting" seldom does."""
        tense = tense_of(verb.reading.features)
        is_noun = tense == "gerund" and not verb.links and gap.segment.readings[0].pos == "NOUN"
        follows = self.units[head.root + 1] is gap is self.units[verb.root] and not gap.before
        name = self.grammar.catenative_name(head.reading.lemma, gap.preposition, tense)
        return bool(name) and follows and not is_noun

    def _following(self, head: Tree, dependent: Tree, gap: Unit, cut: int) -> Iterator[Way]:
        first, second = head.reading.pos, dependent.reading.pos
        if not CONJUNCTIONS.isdisjoint(gap.before):
            if word_class(first) == word_class(second) and not gap.preposition:
                yield CONJUNCT, 0.0
        elif gap.before and not _GRADING.issuperset(gap.before):
            return
        elif second in NOMINAL and first == "VERB":
            yield from self._complements(head, dependent, gap)
        elif gap.preposition:
            if second in NOMINAL and first in (*NOMINAL, "ADJ"):
                is_verb = first == "ADJ" and self._may_be_infinitive(head.reading, dependent, gap)
                kind = "obl" if first == "ADJ" else "nmod"
                is_personal = is_personal_pronoun(first, head.reading.lemma)
                yield f"{kind}:{gap.preposition}", UNLIKELY * (is_verb or is_personal)
        elif second == "ADV" and (
            first == "VERB" or (first == "ADJ" and not self.grammar.modifiers_first)
        ):
            yield "advmod", 0.0
        elif first in NOUNS and not gap.determiners:
            yield from self._postmodifiers(head, dependent, gap, cut)

    def _complements(self, verb: Tree, dependent: Tree, gap: Unit) -> Iterator[Way]:
        if not gap.preposition and self._has_dative(verb):
            yield "nsubj", UNLIKELY * verb.has("nsubj")
        if gap.preposition in ("", self.grammar.object_marker):
            # "Given name" and "printing ink" are seldom clauses.
            # Nor are "swept areas" and "records management".
            has_subject = verb.root > 0 or self.units[0].before or not self.grammar.modifiers_first
            tense = tense_of(verb.reading.features)
            modifies = tense in ("participle", "gerund") or (bool(tense) and not has_subject)
            odd = (modifies and not gap.determiners) * (1 + (tense == "present"))
            # The marker is for people: "añadir al carrito" adds no cart.
            is_person = (
                dependent.reading.pos == "PRON" and dependent.reading.lemma in HUMAN_INDEFINITES
            )
            if gap.preposition and not (
                is_person or is_animate(dependent.reading.id, self.morphology)
            ):
                odd += 3 if dependent.reading.pos == "NOUN" else 1
            # "Paint technology" has a term's shape.
            is_term = not (has_subject or gap.markers) and any(
                each.pos == "NOUN" for each in self.units[verb.root].segment.readings
            )
            yield "vobj", UNLIKELY * verb.has("vobj") + ODD * (odd + 0.3 * is_term)
        if gap.preposition:
            yield f"obl:{gap.preposition}", 0.0

    def _may_be_infinitive(self, adjective: Reading, noun: Tree, gap: Unit) -> bool:
        """ "Easy to use" has a verb. The corpus shows where a noun is meant: "open to debate"."""
        if gap.preposition != self.grammar.section.infinitive_marker or gap.determiners:
            return False
        count, pairs = self.morphology.count, self.morphology.model.pairs
        verbs = (each for each in gap.segment.readings if each.features.get("VerbForm") == "Inf")
        if noun.links or not any(count(each.id) >= count(noun.reading.id) / 2 for each in verbs):
            return False
        seen = pairs.count(pairs.find(adjective.id, noun.reading.id, f"obl:{gap.preposition}"))
        return seen < GOVERNED_SHARE * count(adjective.id)

    def _postmodifiers(self, noun: Tree, dependent: Tree, gap: Unit, cut: int) -> Iterator[Way]:
        reading, literal = dependent.reading, self.units[dependent.root].segment.literal
        if reading.pos == "ADJ":
            # Even English puts it here if it is negated or has a complement: "file not found".
            is_heavy = NOT in gap.before or any(":" in link[3] for link in dependent.links)
            if self.grammar.modifiers_first:
                # A message leaves the copula out: "access denied".
                is_past = reading.spelling.endswith("ed") or past_participle(gap)
                is_message = is_past and cut + 1 == len(self.units)
                yield "amod", 0.0 if is_heavy else ODD if is_message else UNLIKELY
            else:
                yield "amod", log(max(1 - reading.first, 0.05)) + _clash(noun.reading, reading)
        elif self._is_title(noun, dependent, cut):
            yield LABEL, -ODD * self.grammar.modifiers_first
        elif (
            literal
            and literal.kind not in ("pronoun", "date")
            and (reading.pos == "NUM" or not literal.value)
        ):
            if noun.root == cut - 1 or not self.grammar.modifiers_first:
                yield LABEL, 0.0
        elif reading.pos in NOUNS and not self.grammar.modifiers_first:
            # In "pedido enviado", the participle is no noun.
            odd = 1.5 * (noun.root != cut - 1) + 2 * bool(past_participle(gap))
            yield "compound", odd * ODD

    def _is_title(self, noun: Tree, name: Tree, cut: int) -> bool:
        """Tell whether a noun only says what a name is: "River Thames", "presidente Juan Pérez"."""
        if (
            noun.root != cut - 1
            or name.root != cut
            or (noun.reading.pos, name.reading.pos) != ("NOUN", "PROPN")
        ):
            return False
        first, second = (self.units[at].segment for at in (noun.root, cut))
        is_mostly_name = second.readings[0].pos == "PROPN" and second.text.istitle()
        is_noun = first.text.istitle() and all(each.pos != "ADJ" for each in first.readings)
        return second.is_name or (self.grammar.modifiers_first and is_noun and is_mostly_name)

    def _preceding(
        self, head: Tree, dependent: Tree, gap: Unit, start: int, cut: int
    ) -> Iterator[Way]:
        first, second = dependent.reading.pos, head.reading.pos
        if first == "NUM" and second in NOUNS and not gap.determiners and not gap.before:
            yield from self._quantity(head, dependent, gap)
        if gap.preposition or gap.determiners or not (_VERBAL | _GRADING).issuperset(gap.before):
            return
        if first in NOMINAL and second == "VERB" and self._is_experiencer(head, start, cut):
            yield f"obl:{self.grammar.object_marker}", -UNLIKELY
        elif first in NOMINAL and second == "VERB":
            yield from self._arguments(head, dependent, gap, start)
        elif (first == "ADV" and second not in NOUNS) or (first == second == "ADJ" and gap.bound):
            yield "advmod", 0.0
        elif not _GRADING.issuperset(gap.before):
            return
        elif first in NOUNS and second == "ADJ" and self.grammar.modifiers_first:
            # Terms often leave the hyphen out: "computer aided design".
            is_participle = head.reading.spelling.endswith("ed") and cut + 1 < len(self.units)
            if gap.bound or (is_participle and head.root == cut):
                yield f"obl:{self._hyphen_link(head.reading)}", -ODD * gap.bound
        elif first == "ADJ" and second in NOUNS:
            fits = log(max(dependent.reading.first, 0.05)) + _clash(head.reading, dependent.reading)
            has_complement = any(":" in link[3] and link[0] > link[2] for link in dependent.links)
            yield "amod", fits + UNLIKELY * (head.has(QUANTITY) / 4 + has_complement)
        elif first in (*NOUNS, "NUM") and second in NOUNS and self.grammar.modifiers_first:
            ends_there = (
                dependent.root == cut - 1 or dependent.has(CONJUNCT) or dependent.has(LABEL)
            )
            if ends_there or self.units[cut - 1].bound:
                # A modifier is mostly singular, and an adjective comes before it.
                is_plural = dependent.reading.features.get("Number") == "Plur"
                is_outer = head.has(QUANTITY) or (head.has("amod") and not gap.bound)
                is_title = self._is_title(dependent, head, cut)
                yield "compound", ODD * (is_plural / 2 + is_outer + (first == "NUM") + 2 * is_title)

    def _is_experiencer(self, verb: Tree, start: int, cut: int) -> bool:
        """Tell whether a span is the "a Juan" of "a Juan le gusta"."""
        return (
            self._has_dative(verb)
            and self.units[start].preposition == self.grammar.object_marker
            and verb.root == cut + 1
        )

    def _has_dative(self, verb: Tree) -> bool:
        if verb.reading.lemma not in self.grammar.dative_verbs or not verb.root:
            return False
        return self.units[verb.root - 1].segment.readings[0].pos == "PRON"

    def _quantity(self, noun: Tree, number: Tree, gap: Unit) -> Iterator[Way]:
        literal = self.units[number.root].segment.literal
        assert literal
        # "Dos millones de personas", "medio millón de personas".
        is_partitive = (
            2 * literal.value >= 10**6
            and f"nmod:{gap.preposition}" in self.grammar.section.noun_links
        )
        if not gap.preposition or is_partitive:
            agrees = (noun.reading.features.get("Number") == "Plur") != is_one(literal)
            yield QUANTITY, 4.0 * is_partitive + (2.0 if agrees or gap.bound else UNLIKELY)

    def _arguments(self, verb: Tree, noun: Tree, gap: Unit, start: int) -> Iterator[Way]:
        grammar, reading = self.grammar, noun.reading
        determined = bool(self.units[start].determiners)
        if reading.pos == "PRON":
            if (
                reading.spelling not in grammar.subject_pronouns
                and reading.lemma not in INDEFINITES
            ):
                is_clitic = reading.spelling == grammar.pronoun(reading.lemma, OBJECT)
                if not grammar.modifiers_first and (is_clitic or verb.has("vobj") is False):
                    yield "vobj", ODD * (1 + (verb.reading.features.get("VerbForm") != "Fin"))
                return
            determined = True
        finite = verb.reading.features.get("VerbForm") == "Fin" or gap.before
        # "The woman cut": a past tense may look bare.
        may_be_past = determined and verb.reading.lemma in grammar.section.bare_pasts.split()
        is_plural = reading.features.get("Number") == "Plur" or noun.has(CONJUNCT)
        agrees = finite or may_be_past or is_plural or reading.pos == "PRON"
        is_bare = (not determined and not self.units[noun.root].segment.is_name) * (2 - is_plural)
        is_passive = (
            bool(COPULAS.intersection(gap.before[-2:]))
            and tense_of(verb.reading.features) != "gerund"
        )
        is_message = (
            grammar.modifiers_first
            and (bool(is_bare) or self.units[start].determiners == ("no",))
            and not gap.before
            and gap is self.units[-1]
            and self._messages.is_no_clause(verb.reading, self.units[start], gap)
        )
        yield (
            PASSIVE_SUBJECT if is_passive else "nsubj",
            ODD * (is_bare + 3 * (not agrees)) + UNLIKELY * (verb.has("nsubj") + is_message),
        )

    def _hyphen_link(self, adjective: Reading) -> str:
        """Return the preposition that a hyphen stands for: "water-based" is "based on water"."""
        links = self.grammar.section.hyphen_links
        return next(
            (links[ending] for ending in links if adjective.spelling.endswith(ending)), "of"
        )


def _clash(noun: Reading, adjective: Reading) -> float:
    """Penalise a difference in number or gender, where both words show theirs."""
    ours, theirs = noun.features, adjective.features
    return (
        1.5
        * ODD
        * sum(
            ours.get(name, theirs[name]) != theirs[name]
            for name in ("Number", "Gender")
            if name in theirs
        )
    )
