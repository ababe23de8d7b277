"""Put another word in a draft's sentence, inflected as the written one is."""

import re
from collections import Counter
from typing import NamedTuple

from cotrans.check.sentences import Link, Sentence, Token, preposition_of
from cotrans.check.usage import Pair, Usage
from cotrans.formats.documents.spelling import is_word
from cotrans.languages import describe
from cotrans.model.arrays import MISSING
from cotrans.model.forms import Form
from cotrans.translate.analysis.terms import TermReader
from cotrans.translate.generation.inflection import Inflector
from cotrans.translate.generation.tree import MOSTLY, NEARLY_ALWAYS
from cotrans.translate.grammar import PERSONS
from cotrans.translate.phrase import tense_of

_TENSES = ("", "participle", "gerund", "present", "past", "future", "conditional")
_VERB_FEATURES = ("VerbForm", "Mood", "Tense", "Person", "Number")
_PAST_SUBJUNCTIVE = re.compile(r"[ae](?:ra|se)n?$")
_ENCLITICS = re.compile(r"(?<=[aeiáéí]r|do)(?:me|te|se|nos|l[aeo]s?){1,2}$")


class Edit(NamedTuple):
    """New text for paragraph[start:end]. A word that cannot be inflected is in citation form."""

    start: int
    end: int
    text: str
    is_inflected: bool = True


class Rewriter:
    def __init__(self, usage: Usage, terms: TermReader, inflector: Inflector) -> None:
        self.usage, self.terms, self.inflector = usage, terms, inflector
        self.vocabulary, self.grammar = usage.model.vocabulary, terms.grammar
        self._contractions = describe(self.grammar.lang)["syntax"].get("contractions", {})

    def edits(self, sentence: Sentence, link: Link, written: Pair, meant: Pair) -> list[Edit]:
        """Return the edits that turn one pair into the other; none if the sentence forbids it."""
        edits: list[Edit] = []
        if meant.relation != written.relation and not (
            edits := self._preposition(sentence, link, meant.relation)
        ):
            return []
        if meant.collocate == written.collocate:
            return edits
        token, lemma = sentence.tokens[link.collocate], self.vocabulary.lemma(meant.collocate)
        if link.relation == "amod":
            return self._adjective(sentence, link, meant)
        if link.relation == "advmod":
            return [Edit(token.start, token.end, cased_like(lemma, token.text))]
        if particle := token.lemma.partition(" ")[2]:
            later = sentence.tokens[link.head + 1 :]
            edits += [Edit(t.start - 1, t.end, "") for t in later if t.text == particle][:1]
        return [self.verb(token, lemma), *edits]

    def verb(self, token: Token, verb: str) -> Edit:
        """Replace a verb. Only the first word of `verb` is conjugated."""
        first, space, rest = verb.partition(" ")
        form = self._conjugated(token, first)
        text = cased_like((form or first) + space + rest, token.text)
        return Edit(token.start, token.end, text, bool(form))

    def apply(self, text: str, start: int, end: int, edits: list[Edit]) -> str:
        """Return text[start:end] with the edits made, and with "a" or "an" and "del" put right."""
        pieces = []
        for edit in sorted(edits):
            pieces += [text[start : edit.start], edit.text]
            start = edit.end
        edited = "".join([*pieces, text[start:end]])
        if not self.grammar.agreement:
            edited = re.sub(r"^([Aa])n ", r"\1 ", edited)
        return cased_like(self.grammar.polish(edited[:1].lower() + edited[1:]), edited)

    def _preposition(self, sentence: Sentence, link: Link, relation: str) -> list[Edit]:
        head, new = sentence.tokens[link.head], relation.partition(":")[2]
        if link.dependent < link.head:
            return []
        if (place := preposition_of(sentence, link, self.grammar.lang)) is None:
            return [Edit(head.end, head.end, f" {new}")] if link.relation == "vobj" else []
        old = sentence.tokens[place]
        article = self.grammar.function_word("the") * (old.text.lower() in self._contractions)
        text = " ".join(filter(None, [new, article]))
        return [Edit(old.start, old.end + (not text), text)]

    def _adjective(self, sentence: Sentence, link: Link, meant: Pair) -> list[Edit]:
        old, noun = sentence.tokens[link.dependent], sentence.tokens[link.head]
        lemma = self.vocabulary.lemma(meant.dependent)
        if not self.grammar.agreement:
            form = lemma
            if (degree := old.morphology.get("Degree")) in ("Cmp", "Sup"):
                adverb = self.grammar.function_word("more" if degree == "Cmp" else "most")
                form = self.inflector.graded(meant.dependent, lemma, degree) or f"{adverb} {lemma}"
            return [Edit(old.start, old.end, cased_like(form, old.text))]
        is_first = link.dependent < link.head
        share = self.usage.model.morphosyntax(*meant).first
        # It moves to its usual side, unless it is part of a longer phrase.
        is_alone = abs(link.dependent - link.head) == 1 and not _is_modified(sentence, link)
        elsewhere = 1 - share if is_first else share
        if not is_alone and is_first and elsewhere > NEARLY_ALWAYS:
            return []
        moves = is_alone and elsewhere > MOSTLY
        feminine = self.is_feminine(old, noun)
        plural = old.text.lower().endswith("s") and old.text.lower() != old.lemma
        form = self.inflector.adjective(meant.dependent, lemma, feminine, plural, is_first != moves)
        if not moves:
            return [Edit(old.start, old.end, cased_like(form, old.text))]
        left, right = (old, noun) if is_first else (noun, old)
        words = [noun.text, form] if is_first else [form, noun.text.lower()]
        return [Edit(left.start, right.end, cased_like(" ".join(words), left.text))]

    def is_feminine(self, adjective: Token, noun: Token) -> bool:
        """Go by the written adjective if it shows a gender, and otherwise by the noun."""
        feminine = self.grammar.regular("feminine", adjective.lemma)
        if feminine != adjective.lemma:
            return adjective.text.lower().startswith(feminine)
        return self.inflector.is_feminine(self.terms.read(noun.lemma, "NOUN"))

    def _conjugated(self, token: Token, lemma: str) -> str:
        """Return a verb in the form that the token has, or "" if that cannot be made."""
        text, old = token.text.lower(), token.lemma.partition(" ")[0]
        words = [self.vocabulary.find(each, "VERB") for each in (old, lemma)]
        verb, features = self.inflector.verb, token.morphology
        # The tagger often mistakes a form's person, so it only settles ties such as "made".
        tagged = features.get("Form", tense_of(features))
        if self.grammar.agreement and self.grammar.regular("stem", old) == old:
            return ""  # The lemmatiser found no infinitive.
        is_simple = features.get("Mood") != "Sub" and features.get("Tense") != "Imp"
        for tense in sorted(_TENSES, key=lambda tense: tense != tagged):
            for person in sorted(PERSONS, key=lambda person: person != _person(features)):
                if verb(words[0], old, tense, person) == text and (is_simple or tense != tagged):
                    return self._checked(words[1], lemma, tense, person)
        if not self.grammar.agreement:
            return self._checked(words[1], lemma, tagged, _person(features))
        if text.removesuffix("s")[:-1] == verb(words[0], old, "participle", "")[:-1]:
            feminine, plural = text.removesuffix("s").endswith("a"), text.endswith("s")
            participle = verb(words[1], lemma, "participle", "")
            return self.inflector.adjective(MISSING, participle, feminine, plural, False)
        if (clitics := _ENCLITICS.search(text)) and text[: clitics.start()] == old:
            return lemma + clitics[0]
        if clitics and text[: clitics.start()].endswith("ndo"):
            gerund = verb(words[1], lemma, "gerund", "")
            return self.grammar.regular("before_clitic", gerund) + clitics[0]
        return self._attested(text, *words)

    def _checked(self, word: int, lemma: str, tense: str, person: str) -> str:
        """Conjugate a verb, or return "" if neither the corpus nor the word list has the form."""
        form = self.inflector.verb(word, lemma, tense, person)
        seen = [] if word == MISSING else self.usage.model.forms.of(word)
        is_attested = form in (lemma, *(each.text for each in seen))
        return form if is_attested or is_word(form, self.grammar.lang) else ""

    def _attested(self, text: str, old: int, new: int) -> str:
        """Return the corpus's form with the same morphology, for an imperfect or a subjunctive."""
        forms = self.usage.model.forms
        written = next((form for form in forms.readings(text) if form.word == old), None)
        if not written or new == MISSING or written.features.get("Person") != "3":
            return ""
        lemma = self.vocabulary.lemma(new)
        wanted, found = self._paradigm_cell(written), Counter[str]()
        simple = {self.inflector.verb(new, lemma, t, p) for t in _TENSES for p in PERSONS}
        for form in forms.of(new):
            if form.text not in simple and self._paradigm_cell(form) == wanted:
                found[form.text] += form.occurrences
        return max(found, key=found.__getitem__, default="")

    def _paradigm_cell(self, form: Form) -> dict[str, str | None]:
        """The tagger confuses the two subjunctives, so their endings decide."""
        cell = {name: form.features.get(name) for name in _VERB_FEATURES}
        if cell["Mood"] == "Sub":
            is_long = len(form.text) > len(self.vocabulary.lemma(form.word))
            cell["Tense"] = "Imp" if is_long and _PAST_SUBJUNCTIVE.search(form.text) else "Pres"
        return cell


def cased_like(text: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return text.upper()
    return text[:1].upper() + text[1:] if model[:1].isupper() else text


def _person(features: dict[str, str]) -> str:
    return features.get("Person", "3") + ("p" if features.get("Number") == "Plur" else "s")


def _is_modified(sentence: Sentence, link: Link) -> bool:
    """Tell whether an adjective has a complement, or another adjective stands beside it."""
    return any(
        other.head == link.dependent or (other[:2] == link[:2] and other != link)
        for other in sentence.links
    )
