"""Choose the form in which a glossary lists a term: singular, and with no needless capitals."""

from itertools import chain, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from cotrans.formats.documents.spelling import has_capital, is_word
from cotrans.model.arrays import MISSING
from cotrans.terminology.acronyms import is_acronym
from cotrans.terminology.candidates import Candidate, content_words, head_of
from cotrans.terminology.phrases import ADJECTIVE, LINK, NOUN, Phrase, Word
from cotrans.terminology.reference import Reference
from cotrans.translate.grammar import grammar_of

USUALLY_PLURAL, SELDOM_SINGULAR, LEAST_PAIR_COUNT = 0.95, 0.03, 5
# What a text writes in lower case this often is no name.
LEAST_PLAIN = 0.15


class Headword(NamedTuple):
    phrase: Phrase
    name_likeness: float  # from 0, for words in lower case, to 2

    @property
    def text(self) -> str:
        return written(self.phrase)


def written(phrase: Phrase) -> str:
    return " ".join(word.text for word in phrase).replace("' ", "'").replace("’ ", "’")


class Headwords:
    def __init__(self, reference: Reference, lang: str) -> None:
        self.reference, self.model, self.grammar = reference, reference.model, grammar_of(lang)

    def of(self, candidate: Candidate) -> Headword | None:
        """Return None for a name."""
        weights = candidate.wordings
        plain = sum(weight for each, weight in weights.items() if not _is_title(each))
        is_plain = plain >= LEAST_PLAIN * sum(weights.values())
        usual = min(weights, key=lambda each: (is_plain and _is_title(each), -weights[each]))
        phrase = self._dictionary_form(usual, candidate)
        words = content_words(phrase)
        if _is_title(phrase) and self._is_common(phrase):
            return Headword(tuple(map(_lowered, phrase)), 1)
        names = sum(word.text.istitle() or self.reference.word(word).is_name for word in words)
        if names == len(words) and (_is_title(phrase) or candidate.count == 1):
            return None
        if names and not _is_title(phrase):
            phrase = tuple(
                _lowered(word)
                if word.tag == NOUN and word.text.istitle() and self._is_common((word,))
                else word
                for word in phrase
            )
        return Headword(phrase, 2 * names / len(words))

    def _is_common(self, phrase: Phrase) -> bool:
        """Tell a "Heat Exchanger" from the "World Bank", by how the corpus writes them."""
        words = content_words(phrase)
        if len(words) == 1:
            known = self.reference.word(words[0])
            return known.common > 2 * known.as_name
        if not all(map(self._is_ordinary, words)):
            return False
        for a, b in pairwise(words):
            common, named = (
                sum(self.reference.pair(*pair, as_name).occurrences for pair in ((a, b), (b, a)))
                for as_name in (False, True)
            )
            if named > common or (not common and len(words) > 2):
                return False
        return True

    def _is_ordinary(self, word: Word) -> bool:
        known, lang = self.reference.word(word), self.grammar.lang
        if known.total and word.tag != ADJECTIVE:
            return not known.is_name
        # The corpus keeps no capitals for adjectives such as "Canadian".
        return bool(known.common or is_word(word.lemma, lang)) and not has_capital(word.lemma, lang)

    def _dictionary_form(self, phrase: Phrase, candidate: Candidate) -> Phrase:
        at = head_of(phrase, self.grammar.modifiers_first)
        head, lemma = phrase[at], self.reference.word(phrase[at]).lemma
        if head.tag != NOUN:
            return (head._replace(text=lemma if head.text.islower() else head.text), *phrase[1:])
        if not self._is_singular(head) and self._is_usually_plural(phrase, at, candidate):
            return phrase
        if self._is_singular(head) and self.grammar.modifiers_first:
            return phrase
        # The lemma has lost the capitals.
        shared = Prefix.similarity(lemma, head.text.lower())
        singular = [*phrase[:at], head._replace(text=head.text[:shared] + lemma[shared:])]
        for word in phrase[at + 1 :]:
            agrees = all(each.tag != LINK for each in (*singular, word))
            text = self._singular_adjective(word) if agrees else word.text
            if not text and not self._is_singular(head):
                return phrase
            singular.append(word._replace(text=text or word.text))
        return tuple(singular)

    def _is_singular(self, word: Word) -> bool:
        return word.text.lower() == self.reference.word(word).lemma

    def _is_usually_plural(self, phrase: Phrase, at: int, candidate: Candidate) -> bool:
        """As "human rights" and "proceeds" are, both in the text and in the corpus."""
        head = phrase[at]
        in_plural = sum(
            weight
            for each, weight in candidate.wordings.items()
            if not self._is_singular(each[head_of(each, self.grammar.modifiers_first)])
        )
        if is_acronym(head.text) or in_plural < USUALLY_PLURAL * sum(candidate.wordings.values()):
            return False
        for word in content_words(phrase[max(at - 1, 0) : at] + phrase[at + 1 :])[:1]:
            if (pair := self.reference.pair(head, word)).occurrences >= LEAST_PAIR_COUNT:
                usage = self.model.examples.morphosyntax(pair.row, MISSING)
                if usage.under_plural >= USUALLY_PLURAL:
                    return True
        known = self.reference.word(head)
        noun = self.model.vocabulary.find(known.lemma, "NOUN")
        forms = [] if noun == MISSING else self.model.forms.of(noun)
        bare = sum(form.occurrences for form in forms if form.text == known.lemma)
        return bare < SELDOM_SINGULAR * sum(form.occurrences for form in forms)

    def _singular_adjective(self, word: Word) -> str:
        """Return the singular of the same gender, or "" if neither corpus nor rules give one."""
        text, grammar, forms = word.text.lower(), self.grammar, self.model.forms
        if not grammar.agreement:
            return word.text
        known = {form.text for each in forms.readings(text) for form in forms.of(each.word)}
        known |= {word.lemma, grammar.regular("feminine", word.lemma)}
        guesses = (
            form for form in grammar.all_regular("singular", text) if is_word(form, grammar.lang)
        )
        fitting = (
            form
            for form in chain(sorted(known), guesses)
            if form != text and grammar.regular("plural", form) == text
        )
        return next(fitting, "")


def _is_title(phrase: Phrase) -> bool:
    if phrase[0].text.islower():
        return False
    words = [word.text for word in content_words(phrase) if not is_acronym(word.text)]
    return bool(words) and all(text[0].isupper() for text in words)


def _lowered(word: Word) -> Word:
    return word if is_acronym(word.text) else word._replace(text=word.text.lower())
