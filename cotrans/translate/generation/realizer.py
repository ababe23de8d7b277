"""Put a target phrase into words: order, agreement, number, articles and prepositions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from cotrans.model.arrays import MISSING
from cotrans.model.examples import Morphosyntax
from cotrans.translate.generation.inflection import Inflector, tense_of
from cotrans.translate.phrase import NOUNS, ROOT, Given, Phrase, Word, family, is_passive, root_of
from cotrans.translate.phrase_batch import Direction

ARTICLES = ("the", "a")
# The share of a pair's occurrences past which its habit overrules the source's wording.
MOSTLY, NEARLY_ALWAYS = 0.65, 0.88
DEGREES = {"Cmp": "more", "Sup": "most"}


class Realizer:
    def __init__(self, direction: Direction) -> None:
        self.direction, self.source, self.model = direction, direction.source, direction.target
        self.source_grammar, self.grammar = direction.grammars
        self.inflector = Inflector(self.model, self.grammar)

    def text(self, source: Phrase, target: Sequence[Word | None]) -> str:
        """`target` has the source's places, and perhaps more."""
        draft = _Draft(self, source, target)
        return self.grammar.polish(" ".join(filter(None, draft.words(root_of(source)))))

    def retagged(self, word: Word) -> Word:
        """A tagger takes "humanos" in "derechos humanos" for a noun, but it must agree."""
        if word.relation != "compound" or not self.grammar.agreement or word.given:
            return word
        if word.pos == "ADJ":
            return replace(word, relation="amod")
        # Ids go by falling count.
        adjective = self.model.vocabulary.find(word.lemma, "ADJ")
        if MISSING < adjective < word.id:
            return replace(word, id=adjective, pos="ADJ", relation="amod")
        return word


class _Draft:
    def __init__(self, wording: Realizer, source: Phrase, target: Sequence[Word | None]) -> None:
        self.wording, self.grammar, self.inflector = wording, wording.grammar, wording.inflector
        self.source = source
        self.target = {place: wording.retagged(word) for place, word in enumerate(target) if word}
        self.children = defaultdict(list)
        self.habits: dict[int, Morphosyntax] = defaultdict(Morphosyntax)
        for place, word in self.target.items():
            self.children[word.head].append(place)
            if word.relation and word.id != MISSING:
                head = self.target[word.head].id
                self.habits[place] = wording.model.morphosyntax(head, word.id, word.relation)

    def words(self, place: int) -> list[str]:
        """Return a word's whole phrase, with the function words that open it."""
        word = self.target[place]
        feminine, plural = self._agreement(place)
        ahead, after = self._sides(place)
        subjects = [child for child in ahead if self.target[child].relation == "nsubj"]
        names = [*word.before, *self._determiners(place)]
        functions = [self.grammar.function_word(n, feminine=feminine, plural=plural) for n in names]
        functions.insert(len(word.before), self._preposition(place))
        return [
            *(text for child in subjects for text in self.words(child)),
            *functions,
            *(text for child in ahead if child not in subjects for text in self.words(child)),
            self._form(place, feminine, plural),
            *(text for child in after for text in self.words(child)),
        ]

    def _sides(self, place: int) -> tuple[list[int], list[int]]:
        """Order a word's dependents. Of a noun's, the nearest in the source stay nearest."""
        children = sorted(self.children[place], key=lambda child: abs(child - place))
        ahead = [child for child in children if self._precedes(child)]
        after = [child for child in children if child not in ahead]
        if self.target[place].pos in NOUNS:
            after.sort(key=lambda child: (not self.target[child].relation, self._is_heavy(child)))
            ahead.sort(key=lambda child: self.target[child].relation != "compound")
        return ahead[::-1], after

    def _is_heavy(self, place: int) -> bool:
        return ":" in self.target[place].relation

    def _precedes(self, place: int) -> bool:
        word, habits = self.target[place], self.habits[place]
        if word.relation == "compound":
            return self.grammar.modifiers_first
        if word.relation == "amod":
            return self.grammar.modifiers_first or (habits.first > 0.5 and not self._graded(place))
        if word.relation == "advmod":
            return self.target[word.head].pos != "VERB" or habits.first > NEARLY_ALWAYS
        return word.relation == "nsubj"

    def _graded(self, place: int) -> bool:
        return bool(self.children[place] or self.target[place].before or self._degree(place))

    def _degree(self, place: int) -> str:
        """A comparative that is the source pair's usual wording, as "lower class", is a name."""
        word = self.target[place]
        degree = word.features.get("Degree", "")
        if degree not in DEGREES or word.typed.lower() == self.source[place].lemma:
            return ""
        ours, pairs = self.source[place], self.wording.source.pairs
        row = pairs.find(self.source[ours.head].id, ours.id, ours.relation)
        usual = row != MISSING and word.typed.lower() in pairs.surfaces[row].split()
        return "" if usual and degree == "Cmp" else degree

    def _agreement(self, place: int) -> tuple[bool, bool]:
        """Return whether a word is feminine, and whether it is plural."""
        word = self.target[place]
        if word.pos in NOUNS:
            return self.inflector.is_feminine(word.id, word.lemma), self._is_plural(place)
        subjects = [
            child for child in self.children[place] if self.target[child].relation == "nsubj"
        ]
        if word.pos == "VERB" and subjects and self.target[subjects[0]].pos in NOUNS:
            return self._agreement(subjects[0])
        if word.pos == "VERB":
            return False, word.plural or "they" in word.before
        return (False, word.plural) if word.head == ROOT else self._agreement(word.head)

    def _restructured(self, place: int) -> bool:
        """Tell whether a noun's number and article are not the source's to decide."""
        if place >= len(self.source):
            return True
        ours, theirs = self.source[place].relation, self.target[place].relation
        return bool({ours, theirs} & {"amod", "compound"})

    def _is_plural(self, place: int) -> bool:
        word, habits = self.target[place], self.habits[place]
        if self._restructured(place):
            keeps = word.plural and word.relation != "compound" and self.source[place].pos in NOUNS
            return keeps or habits.plural > (MOSTLY if word.relation == "compound" else 0.5)
        if word.plural or set(word.determiners) - {"the"} or word.relation != "vobj":
            return word.plural
        return habits.plural > NEARLY_ALWAYS

    def _determiners(self, place: int) -> tuple[str, ...]:
        word, habits = self.target[place], self.habits[place]
        if word.relation in ("amod", "compound"):
            return ()
        if word.pos not in NOUNS or not word.relation or set(word.determiners) - set(ARTICLES):
            return word.determiners
        usual = ("the",) if habits.definite >= habits.indefinite else ("a",)
        share = habits.definite + habits.indefinite
        if word.determiners:
            same_number = (habits.plural > 0.5) == word.plural
            bare = word.id != MISSING and same_number and share < 1 - NEARLY_ALWAYS
            return () if bare else word.determiners
        if word.pos == "PROPN":
            return ("the",) * (habits.definite > NEARLY_ALWAYS)
        if word.relation == "nsubj":
            return () if self.grammar.bare_subjects else ("the",)
        if self._restructured(place):
            return ("the",) * (habits.definite > 0.5)
        if self._is_plural(place):
            return ("the",) * (min(habits.definite, habits.plural) > MOSTLY)
        return usual * (share > MOSTLY)

    def _preposition(self, place: int) -> str:
        word = self.target[place]
        if word.relation == "vobj" and self.habits[place].marked > MOSTLY:
            return self.grammar.object_marker
        bare_verb = word.pos == "VERB" and not tense_of(word.features) and not word.before
        if bare_verb and word.head != ROOT:
            return self.grammar.infinitive_marker
        return word.relation.partition(":")[2]

    def _form(self, place: int, feminine: bool, plural: bool) -> str:
        word = self.target[place]
        if word.given:
            return self._given(word.given, place, feminine, plural)
        return self._inflected(word, place, feminine, plural)

    def _inflected(self, word: Word, place: int, feminine: bool, plural: bool) -> str:
        if word.pos == "NOUN":
            return self.inflector.noun(word.id, word.lemma, plural)
        if word.pos == "VERB":
            tense = tense_of(self.target[place].features)
            verb = self.inflector.verb(word.id, word.lemma, tense, plural and tense != "participle")
            if tense == "participle":
                agrees = is_passive(self.target[place])
                return (
                    self.inflector.adjective(MISSING, verb, feminine, plural, False)
                    if agrees
                    else verb
                )
            return f"{self.grammar.reflexive} {verb}" if self._is_reflexive(place) else verb
        if word.pos == "ADV" and word.relation and self.target[word.head].pos != "VERB":
            return self.inflector.intensifier(word.id, word.lemma)
        if word.pos != "ADJ":
            return word.lemma
        first = word.relation == "amod" and self._precedes(place)
        form = self.inflector.adjective(word.id, word.lemma, feminine, plural, first)
        if degree := self._degree(place):
            marker = self.grammar.function_word(DEGREES[degree])
            return self.inflector.graded(word.id, degree) or f"{marker} {form}"
        return form

    def _is_reflexive(self, place: int) -> bool:
        """With an object, the pronoun mostly marks a passive, which the source did not have."""
        kinds = {family(self.target[child].relation): child for child in self.children[place]}
        witness = kinds.get("obl", kinds.get("nsubj"))
        if not self.grammar.reflexive or witness is None or "vobj" in kinds:
            return False
        return self.habits[witness].under_reflexive > MOSTLY

    def _given(self, given: Given, place: int, feminine: bool, plural: bool) -> str:
        """Inflect a given term's head and its adjectives, and leave the rest as it was written."""
        if not given.words or not given.inflects:
            return given.text
        root, text = root_of(given.words), given.text.split()
        head = given.words[root]
        unchanged = {"NOUN": not plural, "VERB": not tense_of(self.target[place].features)}
        if unchanged.get(head.pos) or head.plural:
            return given.text
        for at, word in enumerate(given.words):
            if (
                at == root or (word.head == root and word.relation == "amod")
            ) and word.typed in text:
                form = self._inflected(word, place, feminine, plural)
                text[text.index(word.typed)] = form.capitalize() if word.typed.istitle() else form
        return " ".join(text)
