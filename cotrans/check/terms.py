"""Find a termbase's approved and forbidden terms in a draft, and word the preferred ones."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cotrans.check.rewording import Edit, Rewriter, cased_like
from cotrans.check.sentences import Sentence, Token
from cotrans.formats.concepts import FORBIDDEN, Concept, Designation
from cotrans.translate.analysis import tokenizer
from cotrans.translate.analysis.entries import EntryFinder
from cotrans.translate.analysis.glossary_index import GlossaryIndex
from cotrans.translate.analysis.morphology import Reading
from cotrans.translate.glossary import Glossary
from cotrans.translate.grammar import Grammar
from cotrans.translate.phrase import NOUNS, LexicalUnit, word_class


class FoundTerm(NamedTuple):
    """A term's place in the paragraph. A forbidden one has its concepts' usable terms."""

    start: int
    end: int
    reading: Reading
    is_forbidden: bool
    replacements: list[str]

    def overlaps(self, token: Token) -> bool:
        return self.start < token.end and token.start < self.end


class TermFinder:
    """A term that any concept approves is not forbidden."""

    def __init__(self, concepts: Sequence[Concept], entries: EntryFinder) -> None:
        self._grammar = entries.grammar
        lang = self._grammar.lang
        self._terms: dict[str, list[tuple[Designation, Concept]]] = {}
        for concept in concepts:
            for term in concept.terms_in(lang):
                own = term._replace(pos=term.pos or concept.pos)
                self._terms.setdefault(term.text, []).append((own, concept))
        # Each term is its own translation, so that a match tells which term it is.
        listed = (
            (text, text, term.pos) for text, found in self._terms.items() for term, _ in found
        )
        self._index = GlossaryIndex(Glossary(listed), entries, entries.terms)

    def forbids(self, lemma: str) -> bool:
        saved = self._terms.get(lemma, [])
        return bool(saved) and all(term.status == FORBIDDEN for term, _ in saved)

    def find(self, sentence: Sentence) -> list[FoundTerm]:
        """Return a sentence's terms, less the forbidden ones inside a longer or approved term."""
        if not self._terms:
            return []
        start = sentence.tokens[0].start
        tokens = tokenizer.tokenize(sentence.text[start : sentence.tokens[-1].end], self._grammar)
        spans = list(_spans(sentence.text, start, tokens, self._grammar))
        found: list[FoundTerm] = []
        for segment in self._index.find(tokens):
            saved = [each for pin in segment.pinned for each in self._terms[pin.text]]
            term = FoundTerm(
                spans[segment.start][0],
                spans[segment.stop - 1][1],
                segment.readings[0],
                all(own.status == FORBIDDEN for own, _ in saved),
                [t.text for _, concept in saved for t in concept.usable_in(self._grammar.lang)],
            )
            if not (term.is_forbidden and _is_other_word(term, sentence)):
                found.append(term)
        kept = [term for term in found if not term.is_forbidden]
        for term in found:
            if term.is_forbidden and not any(
                k.start <= term.start and term.end <= k.end for k in kept
            ):
                kept.append(term)
        return kept


def term_edits(sentence: Sentence, found: FoundTerm, text: str, rewriter: Rewriter) -> list[Edit]:
    """Replace a term, and make its determiners and adjectives agree with the new one."""
    reading, written = found.reading, sentence.text[found.start : found.end]
    places = [at for at, token in enumerate(sentence.tokens) if found.overlaps(token)]
    if reading.pos == "VERB":
        first = sentence.tokens[places[0]]._replace(lemma=reading.lemma)
        return [rewriter.verb(first, text)._replace(end=found.end)]
    term, inflector = rewriter.terms.read(text, reading.pos), rewriter.inflector
    plural = reading.features.get("Number") == "Plur"
    agreeing: list[Edit] = []
    if reading.pos in NOUNS:
        plural = plural or term.plural
        text = inflector.noun(term, plural)
        if rewriter.grammar.agreement:
            agreeing = list(_agreeing(sentence, places, term, plural, rewriter))
    elif reading.pos == "ADJ" and " " not in text:
        feminine = reading.features.get("Gender") == "Fem"
        text = inflector.adjective(term.id, text, feminine, plural, False)
    # The saved term's own capitals say nothing of its replacement's.
    is_opening = places[0] == 0 or reading.lemma.islower()
    model = written if reading.lemma.islower() else written[:1] * is_opening
    return [Edit(found.start, found.end, cased_like(text, model)), *agreeing]


def _agreeing(
    sentence: Sentence, places: list[int], term: LexicalUnit, plural: bool, rewriter: Rewriter
) -> Iterator[Edit]:
    grammar, inflector, tokens = rewriter.grammar, rewriter.inflector, sentence.tokens
    feminine, forms = inflector.is_feminine(term), {}
    for link in sentence.links:
        if link.relation == "amod" and link.head in places and link.dependent not in places:
            lemma, is_first = tokens[link.dependent].lemma, link.dependent < link.head
            word = rewriter.vocabulary.find(lemma, "ADJ")
            forms[link.dependent] = inflector.adjective(word, lemma, feminine, plural, is_first)
    for at in reversed(range(min([places[0], *forms]))):
        lower = tokens[at].text.lower()
        *before, last = grammar.section.splits.get(lower, lower).split()
        paradigms = grammar.section.determiners.get(grammar.determiners.get(last, ""), "")
        own = next((each.split() for each in paradigms.split(";") if last in each.split()), [])
        if len(own) == 4:
            forms[at] = " ".join([*before, own[2 * plural + feminine]])
        if before or not own:
            # "De la" may become "del".
            forms |= {at: lower} if at + 1 in forms and lower in grammar.prepositions else {}
            break
    if any(text != tokens[at].text.lower() for at, text in forms.items()):
        for at, text in forms.items():
            yield Edit(tokens[at].start, tokens[at].end, cased_like(text, tokens[at].text))


def _is_other_word(term: FoundTerm, sentence: Sentence) -> bool:
    """A forbidden noun says nothing of the verb that is spelt like it, nor a verb of the noun."""
    own = [token for token in sentence.tokens if term.overlaps(token)]
    tags = {word_class(token.pos) for token in own} | {term.reading.pos}
    return len(own) == 1 < len(sentence.tokens) and tags == {"NOUN", "VERB"}


def _spans(
    text: str, start: int, tokens: list[tokenizer.Token], grammar: Grammar
) -> Iterator[tuple[int, int]]:
    """Yield each token's place. The parts of a contraction all have the whole word's."""
    end, parts = start, 0
    for token in tokens:
        if not (parts := max(parts - 1, 0)):
            splits = grammar.section.splits.items()
            wholes = [whole for whole, own in splits if own.split()[0] == token.lower]
            spellings = [*(rf"{re.escape(whole)}\b" for whole in wholes), re.escape(token.text)]
            if found := re.compile("|".join(spellings), re.I).search(text, end):
                start, end = found.span()
                parts = len(grammar.section.splits.get(found[0].lower(), "").split())
        yield start, end
