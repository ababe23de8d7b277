"""Parse a fragment by the corpus's counts: the likeliest senses, in the likeliest tree."""

from collections.abc import Iterator
from functools import lru_cache
from math import log
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import DEPENDENT, HEAD
from cotrans.translate.analysis.morphology import REMEMBERED, Sense, Senses
from cotrans.translate.analysis.tokenizer import Pin, Token, Tokenizer
from cotrans.translate.generation.inflection import tense_of
from cotrans.translate.grammar import grammar_of
from cotrans.translate.phrase import LOOSE, NOUNS, Phrase, UnreadableError, Word, family, is_passive

BEAM = 3
# The share of a pair's count by chance that is added to its real count.
SMOOTHING = 0.3
# Logs of odds: for the relation that the user names, and against odd readings.
ASKED, UNLIKELY, LOOSELY, BARE_SUBJECT = 25.0, -8.0, -24.0, -2.5
PREMODIFIERS = ("amod", "compound", "advmod")
CONJUNCTIONS = {"and", "or", "but"}
AUXILIARIES = {"has", "had", "will", "would", "can", "could", "must", "should"}
PERFECTS = {"has", "had"}


class Reading(NamedTuple):
    phrase: Phrase
    lost: list[str]


class _Tree(NamedTuple):
    score: float
    root: int
    sense: Sense
    links: tuple[tuple[int, Sense, int, str], ...] = ()  # dependent, its sense, head, relation


class ChartParser:
    def __init__(self, model: MonolingualModel) -> None:
        self.model, self.grammar = model, grammar_of(model.lang)
        self.senses = Senses(model, self.grammar)
        self.tokenizer = Tokenizer(self.senses)
        self._filled = lru_cache(REMEMBERED)(self._count_filled)

    def read(
        self, text: str, relation: str | None = None, pin: Pin | None = None, pos: str | None = None
    ) -> Reading:
        """A `relation`, or the head's `pos`, wins if the words allow it."""
        parsed, unknown = [], list[str]()
        for variant in self.tokenizer.variants(text, pin):
            unknown = [token.text for token in variant.tokens if not token.senses] or unknown
            if all(token.senses for token in variant.tokens):
                tree = self._parse(variant.tokens, relation, pos)
                parsed.append((tree.score + variant.score, tree, variant))
        if not parsed:
            raise self._refusal(unknown)
        _, tree, variant = max(parsed, key=lambda entry: entry[0])
        return Reading(self._phrase(variant.tokens, tree), variant.lost)

    def _refusal(self, unknown: list[str]) -> UnreadableError:
        if not unknown:
            return UnreadableError("Nothing to translate: give a noun, verb, adjective or adverb.")
        near = [found for word in unknown[:2] for found in self.senses.near_spellings(word.lower())]
        advice = f" Did you mean {', '.join(near)}?" if near else ""
        words = ", ".join(map(repr, unknown))
        return UnreadableError(f"Not in the {self.grammar.name} corpus: {words}.{advice}", near)

    def _parse(self, tokens: list[Token], asked: str | None, pos: str | None) -> _Tree:
        """Fill a chart of spans, keeping a few roots for each."""
        size = len(tokens)
        chart = {
            (at, at): [_Tree(self._fit(token, sense), at, sense) for sense in token.senses]
            for at, token in enumerate(tokens)
        }
        for width in range(1, size):
            for start in range(size - width):
                end, best = start + width, dict[tuple[int, int], _Tree]()
                for cut in range(start + 1, end + 1):
                    for left in chart[start, cut - 1]:
                        for right in chart[cut, end]:
                            for tree in self._joined(left, right, tokens, start, cut, asked):
                                known = best.setdefault((tree.root, tree.sense.id), tree)
                                if tree.score > known.score:
                                    best[tree.root, tree.sense.id] = tree
                chart[start, end] = sorted(best.values(), key=self._whole, reverse=True)[:BEAM]
        wholes = (
            tree._replace(score=self._opening(tree, tokens[0]) + ASKED * (tree.sense.pos == pos))
            for tree in chart[0, size - 1]
        )
        return max(wholes, key=lambda tree: tree.score)

    def _count(self, word: int) -> int:
        return 1 if word == MISSING else int(self.model.vocabulary.counts[word])

    def _whole(self, tree: _Tree) -> float:
        return tree.score + log(self._count(tree.sense.id))

    def _opening(self, tree: _Tree, first: Token) -> float:
        """A fragment seldom opens with a preposition, unless that marks an infinitive.

        After an article, "key" alone is the noun.
        """
        marked = first.preposition == self.grammar.infinitive_marker and tree.sense.pos == "VERB"
        nominalised = bool(first.determiners) and tree.root == 0 and tree.sense.pos not in NOUNS
        return self._whole(tree) + UNLIKELY * ((bool(first.preposition) > marked) + nominalised / 2)

    def _fit(self, token: Token, sense: Sense) -> float:
        is_verb, bare = sense.pos == "VERB", sense.features.get("VerbForm") != "Fin"
        inflected = token.preposition == self.grammar.infinitive_marker and not bare
        odd = is_verb and bool(
            token.determiners or token.owned or (token.preposition and inflected)
        )
        stranded = sense.pos not in ("VERB", "ADV") and not AUXILIARIES.isdisjoint(token.before)
        return sense.weight + UNLIKELY * (odd + 2 * stranded)

    def _joined(
        self,
        left: _Tree,
        right: _Tree,
        tokens: list[Token],
        start: int,
        cut: int,
        asked: str | None,
    ) -> Iterator[_Tree]:
        gap, determined = tokens[cut], bool(tokens[start].determiners)
        ways = [(left, right, *way) for way in self._after(left, right, gap)]
        ways += [(right, left, *way) for way in self._before(right, left, gap, cut, determined)]
        for head, dependent, relation, odds in ways:
            if relation:
                odds += self._link(head.sense.id, dependent.sense.id, relation)
            score = left.score + right.score + odds + ASKED * (relation == asked)
            link = dependent.root, dependent.sense, head.root, relation
            yield _Tree(score, head.root, head.sense, (*left.links, *right.links, link))

    def _after(self, head: _Tree, dependent: _Tree, gap: Token) -> Iterator[tuple[str, float]]:
        """Yield the relations in which a span may follow its head, with their odds."""
        first, second, grammar = head.sense.pos, dependent.sense.pos, self.grammar
        alike = first == second and bool(CONJUNCTIONS.intersection(gap.before))
        # A finite verb that follows a noun has it for its subject.
        predicate = first in NOUNS and dependent.sense.features.get("VerbForm") == "Fin"
        odds = UNLIKELY * (predicate - 1.5 * alike)
        yield LOOSE, LOOSELY + log(self._count(dependent.sense.id)) / 2 + odds
        if gap.before or gap.owned:
            return
        if second in NOUNS and first == "VERB" and gap.preposition in ("", grammar.object_marker):
            taken = any(link[2:] == (head.root, "vobj") for link in head.links)
            # "Given name" and "printing ink" are seldom clauses.
            modifies = tense_of(head.sense.features) in ("participle", "gerund")
            odd = bool(gap.preposition) + (modifies and not gap.determiners)
            yield "vobj", UNLIKELY * taken + BARE_SUBJECT * odd
        if gap.preposition:
            if second in NOUNS and first != "ADV":
                yield f"{'nmod' if first in NOUNS else 'obl'}:{gap.preposition}", 0.0
        elif second == "ADV" and first == "VERB":
            yield "advmod", 0.0
        elif first in NOUNS and not gap.determiners:
            odds = UNLIKELY * grammar.modifiers_first
            if second == "ADJ":
                yield "amod", odds + log(max(1 - dependent.sense.first, 0.05))
            elif second in NOUNS and not grammar.modifiers_first:
                yield "compound", 0.0

    def _before(
        self, head: _Tree, dependent: _Tree, gap: Token, cut: int, determined: bool
    ) -> Iterator[tuple[str, float]]:
        """Yield the relations in which a span may precede its head."""
        first, second = dependent.sense.pos, head.sense.pos
        if gap.preposition or gap.determiners or CONJUNCTIONS.intersection(gap.before):
            return
        if gap.owned:
            if first in NOUNS and second in NOUNS:
                yield next(name for name in self.grammar.noun_links if ":" in name), 0.0
        elif first in NOUNS and second == "VERB":
            finite = head.sense.features.get("VerbForm") == "Fin" or gap.before
            # "The woman cut": a past tense may look bare.
            agrees = finite or determined or dependent.sense.features.get("Number") == "Plur"
            taken = any(link[2:] == (head.root, "nsubj") for link in head.links)
            yield "nsubj", BARE_SUBJECT * ((not determined) + 2 * (not agrees)) + UNLIKELY * taken
        elif first == "ADV" and second not in NOUNS:
            yield "advmod", 0.0
        elif second in NOUNS and not gap.before:
            if first == "ADJ":
                yield "amod", log(max(dependent.sense.first, 0.05))
            elif first in NOUNS and self.grammar.modifiers_first and dependent.root == cut - 1:
                yield "compound", 0.0

    def _link(self, head: int, dependent: int, relation: str) -> float:
        """Return the log of the chance that the head takes this dependent."""
        pairs = self.model.pairs
        total = pairs.relation_totals[pairs.number(relation)] + 100
        by_chance = self._filled(head, relation, HEAD) * self._filled(
            dependent, relation, DEPENDENT
        )
        count = pairs.count(pairs.find(head, dependent, relation))
        return log((count + SMOOTHING * by_chance / total) / self._count(head))

    def _count_filled(self, word: int, relation: str, role: int) -> float:
        return self.model.slots.total(word, relation, role) + 0.1 + 2e-4 * self._count(word)

    def _phrase(self, tokens: list[Token], tree: _Tree) -> Phrase:
        placed = {tree.root: Word(*tree.sense[:4])}
        for place, sense, head, relation in tree.links:
            placed[place] = Word(*sense[:4], head, relation)
        phrase = [placed[place] for place in range(len(tokens))]
        for word in phrase:
            if word.relation == "nsubj" and not tokens[word.head].before:
                _make_finite(phrase[word.head], word)
        for place, token in enumerate(tokens):
            phrase[place].typed, phrase[place].given = token.text, token.given
            self._attach(phrase, place, token)
        for place, word in enumerate(phrase):
            if self._is_participle(phrase, place):
                word.features = {"VerbForm": "Part"}
        return phrase

    def _is_participle(self, phrase: Phrase, place: int) -> bool:
        """A past tense is one after "was" or "has", and with an agent alone: "fed by rain"."""
        verb = phrase[place]
        if tense_of(verb.features) != "past":
            return False
        relations = {word.relation for word in phrase if word.head == place}
        passive = self.grammar.agent in relations and relations.isdisjoint(["vobj", "nsubj"])
        # Only a language that writes the two alike leaves the choice open.
        forms = self.model.forms.readings(verb.typed.partition(" ")[0])
        alike = any(tense_of(form.features) == "participle" for form in forms)
        return alike and (passive or not PERFECTS.isdisjoint(verb.before) or is_passive(verb))

    def _attach(self, phrase: Phrase, place: int, token: Token) -> None:
        """Give function words to the head of the phrase that they open."""
        owner = phrase[place]
        degree = tuple(name for name in token.before if name in ("more", "most"))
        while owner.head > place and family(owner.relation) in PREMODIFIERS:
            owner = phrase[owner.head]
        owner.determiners += token.determiners or ("the",) * token.owned
        phrase[place].before += degree
        owner.before += tuple(name for name in token.before if name not in degree)
        infinitive = owner.pos == "VERB" and token.preposition == self.grammar.infinitive_marker
        if token.preposition and not owner.relation and not infinitive:
            owner.before += (self.grammar.prepositions[token.preposition][0],)


def _make_finite(verb: Word, subject: Word) -> None:
    if verb.features.get("VerbForm") == "Inf":
        verb.features = {"VerbForm": "Fin", "Tense": "Pres" if subject.plural else "Past"}
