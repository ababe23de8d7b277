"""Inflect a word: by a form that the corpus has, or else by its language's regular endings.

A rule proposes, and the corpus or simplemma's word lists confirm, so that no form is invented.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise, product

from cotrans.languages import word_lists
from cotrans.model.arrays import MISSING
from cotrans.model.forms import Form
from cotrans.model.subwords import folded
from cotrans.translate.analysis.morphology import REMEMBERED, Morphology
from cotrans.translate.conjugation import ending_for
from cotrans.translate.phrase import ARTICLES, LexicalUnit, tense_of

# A form that the tagger gave so seldom is more likely its mistake.
LEAST_SHARE = 0.002
# A word that is seen so often without a plural or a feminine has none.
OFTEN_ENOUGH = 100
# A noun has both genders if the rarer has this share of its occurrences.
LEAST_GENDER_SHARE = 0.03
# In so many sentences of a pair, one gender must be this many times as common as the other.
FOR_GENDER, GENDER_LEAD = 20, 3


class Inflector:
    """A `word` is an id, or MISSING."""

    def __init__(self, morphology: Morphology) -> None:
        self.morphology, self.model, self.grammar = morphology, morphology.model, morphology.grammar
        self._forms = lru_cache(REMEMBERED)(self._read_forms)
        self.is_feminine = lru_cache(REMEMBERED)(self._is_feminine)
        self.has_two_genders = lru_cache(REMEMBERED)(self._has_two_genders)
        self.gender_in_pair = lru_cache(REMEMBERED)(self._gender_in_pair)
        self.noun = lru_cache(REMEMBERED)(self._noun)
        self.adjective = lru_cache(REMEMBERED)(self._adjective)
        self.verb = lru_cache(REMEMBERED)(self._verb)
        self.graded = lru_cache(REMEMBERED)(self._graded)

    def _read_forms(self, word: int) -> list[Form]:
        forms = [] if word == MISSING else self.model.forms.of(word)
        return [form for form in forms if form.occurrences >= LEAST_SHARE * forms[0].occurrences]

    def _is_feminine(self, term: LexicalUnit) -> bool:
        if not self.grammar.agreement:
            return False
        text, votes = _head_word(term), self._gender_votes(term)
        if term.base != MISSING:
            return self.is_feminine(
                LexicalUnit(
                    lemma := self.model.vocabulary.lemma(term.base), term.pos, term.base, lemma
                )
            )
        singular = self.grammar.regular("singular", text) if term.plural else text
        by_ending = bool(self.grammar.all_regular("feminine_noun", singular))
        by_tagger = votes["Fem"] > votes["Masc"] if votes["Fem"] != votes["Masc"] else by_ending
        # The tagger guesses at a rare word, and the article of "el aula" misleads it.
        is_agreed = (
            by_ending == by_tagger and votes["Fem"] + votes["Masc"] and not term.text.isupper()
        )
        if term.id == MISSING or (is_agreed and not self.has_two_genders(term)):
            return by_ending
        if by_ending and self._hides_gender(text):
            return True
        masculine, feminine = self._after_articles(term.id, text)
        # The tagger gives no gender to a noun for men and women alike, such as "cantante". With
        # no one named, that takes the masculine.
        is_common = votes[""] > max(votes["Fem"], OFTEN_ENOUGH)
        if feminine != masculine:
            return feminine > masculine * (GENDER_LEAD if is_common else 1)
        is_unmarked = not (votes["Masc"] or is_common)
        return (by_tagger and votes["Fem"] > OFTEN_ENOUGH) or (by_ending and is_unmarked)

    def _after_articles(self, word: int, text: str) -> list[int]:
        """Count a noun after the masculine article and after the feminine one."""
        phrases = [f"{self._article(feminine)} {text}" for feminine in (False, True)]
        if (counts := self.model.phrase_counts(phrases)) is not None:
            return counts.tolist()
        sentences = " ".join(each.text for each in self.model.sentences_of(word, 40)).lower()
        return list(map(sentences.count, phrases))

    def _gender_votes(self, term: LexicalUnit) -> Counter[str]:
        text, votes = _head_word(term), Counter[str]()
        for form in self._forms(term.id):
            is_own = form.text.lower() in (text, f"{text}s")
            votes[form.features.get("Gender", "")] += form.occurrences * is_own
        return votes

    def _hides_gender(self, text: str) -> bool:
        """Tell whether a noun would take the other article even if feminine: "el aula"."""
        article = self._article(True)
        return not self.grammar.polish(f"{article} {text}").startswith(article)

    def _has_two_genders(self, term: LexicalUnit) -> bool:
        """ "La cura" is a remedy and "el cura" a priest."""
        votes = self._gender_votes(term)
        is_shared = min(votes["Fem"], votes["Masc"]) >= max(LEAST_GENDER_SHARE * votes.total(), 1)
        return is_shared and " " not in term.text and not self._hides_gender(term.text)

    def gender_of_adjective(self, term: LexicalUnit, row: int) -> bool | None:
        """Tell whether an adjective is feminine in a pair's wording, if its form shows that."""
        pairs = self.model.pairs
        words = pairs.surfaces[row].split() if pairs.count(row) >= GENDER_LEAD else []
        masculine, feminine = (
            any(
                self.adjective(term.id, term.lemma, own, plural, False) in words
                for plural in (False, True)
            )
            for own in (False, True)
        )
        return feminine if feminine != masculine else None

    def _gender_in_pair(self, term: LexicalUnit, row: int) -> bool | None:
        """Tell whether a noun is feminine in a pair, if its articles there clearly show it."""
        texts = (each.text.lower() for each in self.model.examples.of_pair(row, FOR_GENDER))
        words = self.grammar.uncontracted(re.findall(r"\w+", " ".join(texts)))
        forms = {term.text.lower(), self.noun(term, True).lower()}
        before = Counter(first for first, second in pairwise(words) if second in forms)
        masculine, feminine = (
            sum(
                before[self.grammar.function_word(name, feminine=own, plural=plural)]
                for name, plural in product(ARTICLES, (False, True))
            )
            for own in (False, True)
        )
        rarer, commoner = sorted([masculine, feminine])
        return feminine > masculine if commoner >= GENDER_LEAD * max(rarer, 1) else None

    def _article(self, feminine: bool) -> str:
        return self.grammar.function_word("the", feminine=feminine)

    def _noun(self, term: LexicalUnit, plural: bool) -> str:
        """Put a term's head, and the adjectives that agree with it, in a number."""
        if term.head == MISSING or (term.pos == "PROPN" and not plural) or term.text.isupper():
            return term.text
        words = term.text.split()
        if plural == term.plural:
            return term.text if words[1:] else self._attested_singular(term)
        head = words[term.head]
        form = self._plural(term.id, head.lower()) if plural else self._singular(term, head.lower())
        words[term.head] = _cased_like(form, head)
        for at in term.agreeing if form != head.lower() or head.endswith("s") else ():
            found = self.morphology.of_class(words[at].lower(), "ADJ")
            if found:
                form = self.adjective(
                    found.id, found.lemma, self.is_feminine(term), plural, at < term.head
                )
                words[at] = _cased_like(form, words[at])
        return " ".join(words)

    def _attested_singular(self, term: LexicalUnit) -> str:
        """A lemmatiser makes "lanzagranada" of "lanzagranadas", which has no other form."""
        forms = self._forms(term.id)
        is_invented = all(form.text.lower() != term.text.lower() for form in forms)
        is_common = sum(form.occurrences for form in forms) >= 20
        return (
            forms[0].text
            if is_invented and is_common and not self.morphology.entries(term.text)
            else term.text
        )

    def _singular(self, term: LexicalUnit, text: str) -> str:
        return term.lemma if term.lemma.lower() != text else self.grammar.regular("singular", text)

    def _plural(self, word: int, text: str) -> str:
        regular, forms = self.grammar.regular("plural", text), self._forms(word)
        plurals = [form.text.lower() for form in forms if form.features.get("Number") == "Plur"]
        if self.grammar.agreement:
            # The corpus knows where the accent goes: "joven", "jóvenes".
            wanted = {folded(regular), folded(f"{text}s"), folded(f"{text}es")}
            return next((form for form in plurals if folded(form) in wanted), regular)
        collectives = {
            singular: plural for plural, singular in self.grammar.section.collectives.items()
        }
        if text in collectives:
            return collectives[text]
        if regular in plurals[:2]:
            return regular
        is_uncountable = sum(form.occurrences for form in forms) > 10 * OFTEN_ENOUGH
        return plurals[0] if plurals else text if is_uncountable else regular

    def _adjective(self, word: int, lemma: str, feminine: bool, plural: bool, first: bool) -> str:
        grammar = self.grammar
        if not grammar.agreement:
            return lemma
        short = grammar.section.short_forms.get(lemma, "").split()
        if first and not plural and len(short) > feminine:
            return short[feminine]
        form, known = grammar.regular("feminine", lemma) if feminine else lemma, self._forms(word)
        is_common = sum(each.occurrences for each in known) > OFTEN_ENOUGH
        if (
            is_common
            and not lemma.endswith("o")
            and all(not each.text.startswith(form) for each in known)
        ):
            form = lemma  # It has one form for both genders, as "marrón" does.
        return self._plural(word, form) if plural else form

    def before_adjective(self, term: LexicalUnit) -> str:
        """Before an adjective, "mucho" is "muy"."""
        short = self.grammar.section.short_forms.get(term.text)
        return short.split()[-1] if short and term.pos == "ADV" else term.text

    def _graded(self, word: int, lemma: str, degree: str) -> str:
        """Return a comparative or superlative that is one word, or ""."""
        if irregular := self.grammar.section.graded.get(lemma, "").split():
            return irregular[-1 if degree == "Sup" else 0]
        forms = [] if self.grammar.agreement else self._forms(word)
        graded = (form.text for form in forms if form.features.get("Degree") == degree)
        return next((text for text in graded if text != lemma and text[:2] == lemma[:2]), "")

    def _verb(self, word: int, lemma: str, tense: str, person: str) -> str:
        """Conjugate one word. `person` is as in "1p"; "" is the third singular."""
        person, grammar = person or "3s", self.grammar
        if not tense or (tense == "present" and person != "3s" and not grammar.agreement):
            return lemma
        if tense in ("participle", "gerund") or not grammar.agreement:
            person = "3s"
        ending = ending_for(tense, person)
        if not grammar.has_ending(ending) and person != "3s":
            return grammar.regular(f"third_to_{person}", self.verb(word, lemma, tense, "3s"))
        regular = grammar.regular(ending, lemma)
        is_stable = grammar.agreement and tense in ("participle", "future", "conditional")
        proposed = [regular, *([] if is_stable else self._with_stem_changes(regular, lemma))]
        seen = Counter[str]()
        for form in self.model.forms.of(word) if word != MISSING else []:
            if form.text in proposed or (
                _is_form(form, lemma, tense, person) and self._is_irregular(form, lemma, regular)
            ):
                seen[form.text] += form.occurrences
        if seen:
            return seen.most_common(1)[0][0]
        return regular if len(proposed) == 1 else self._confirmed(proposed, lemma)

    def _is_irregular(self, form: Form, lemma: str, regular: str) -> bool:
        """One English past is proof enough, but a bare one ("cut") only if "cutted" is no word."""
        if form.occurrences > 2 or self.grammar.agreement:
            return form.occurrences > 2
        return form.text != lemma or not self._is_listed(regular)

    def _with_stem_changes(self, form: str, lemma: str) -> list[str]:
        """Return a regular form with each change that its stem may undergo: "pensa", "piensa"."""
        stem = self.grammar.regular("stem", lemma)
        changed = self.grammar.all_regular("stem_change", stem) if form.startswith(stem) else []
        return [other + form[len(stem) :] for other in changed]

    def _is_listed(self, form: str) -> bool:
        return word_lists.is_known(form, self.grammar.lang)

    def _confirmed(self, forms: list[str], lemma: str) -> str:
        # The lists have a few forms without their accents, which look like regular ones.
        for form in [*forms[1:], forms[0]]:
            found = word_lists.lemmatize(form, self.grammar.lang)
            if found == lemma and self._is_listed(form):
                return form
        return forms[0]


def _head_word(term: LexicalUnit) -> str:
    return term.text.split()[max(term.head, 0)].lower()


def _is_form(form: Form, lemma: str, tense: str, person: str) -> bool:
    """Trust the tagger for the third person, which an encyclopedia is written in."""
    features = form.features
    wanted = {
        "Person": "3",
        "Mood": "Ind",
        "Gender": "Masc",
        "Number": "Plur" if person == "3p" else "Sing",
    }
    agrees = all(features.get(name, value) == value for name, value in wanted.items())
    is_simple = features.get("Tense") != "Imp" and (form.text != lemma or tense != "present")
    return person[0] == "3" and agrees and is_simple and tense_of(features) == tense


def _cased_like(form: str, model: str) -> str:
    shared = len(model) if form.startswith(model.lower()) else 1
    return model[:shared] + form[shared:] if model[0].lower() == form[0] else form
