"""Weigh whether a target term means what a source word means, or is only on the same subject.

Vectors cannot tell a synonym from an opposite. Two other things can: synonyms share translations
in a dictionary, and opposites and co-hyponyms are coordinated in text ("rural and urban").
"""

from functools import lru_cache
from math import log1p

from rapidfuzz.distance import Indel

from cotrans.model.arrays import MISSING
from cotrans.model.subwords import folded
from cotrans.translate.analysis.morphology import REMEMBERED
from cotrans.translate.analysis.terms import TermReader
from cotrans.translate.candidates.option import Lexical, Option, Query
from cotrans.translate.phrase import word_class

# The confidence that an induced translation needs: if it translates a synonym; if it is a cognate;
# if no dictionary has it; and if one gives it to an unrelated word.
FOR_SYNONYM, FOR_COGNATE, FOR_UNLISTED, FOR_CONTESTED = 0.03, 0.1, 0.3, 0.5
# The lead in confidence by which another source word owns an option.
CLEARLY_BETTER = 0.25
# The ratio of confidences by which it owns a verb that also translates a single synonym.
OWNED_LEAD = 12
SPELT_ALIKE, MOST_CONTRAST = 0.75, 0.03
# Shorter words look alike by chance, as "rise" and "risa" do, unless they are nearly the same.
SHORTEST_COGNATE, SPELT_THE_SAME = 6, 0.88
plain = lru_cache(4 * REMEMBERED)(folded)


class Equivalence:
    def __init__(self, source: TermReader, target: TermReader) -> None:
        self.source, self.target = source, target
        self.induced = lru_cache(REMEMBERED)(lambda word: _lexicon_row(source, word))
        self._back = lru_cache(REMEMBERED)(lambda word: _lexicon_row(target, word))
        self._surest = lru_cache(REMEMBERED)(self._read_surest)
        self._synonyms = lru_cache(REMEMBERED)(self._read_synonyms)
        self._sources = lru_cache(REMEMBERED)(self._read_sources)

    def confidences(self, query: Query) -> dict[int, float]:
        """Return the induced lexicon's row, if the query is one of the corpus's words."""
        is_word = " " not in query.lemma or (
            query.id >= 0 and self.source.of_word(query.id).lemma == query.lemma
        )
        return self.induced(query.id) if is_word else {}

    def weighed(self, query: Query, option: Option) -> Option:
        """Fill in an option's evidence."""
        term, kind, (listed, same_class, place, derived, *_) = option[:3]
        lemma, sources = query.lemma.lower(), self._sources(term.text)
        is_word = len(term.ids) == 1
        ahead, back = self.confidences(query), self._back(term.id if is_word else MISSING)
        rival = next((word for word in back if word != query.id), MISSING)
        confidence = ahead.get(term.id, 0.0) if is_word else 0.0
        spelling = Indel.normalized_similarity(plain(lemma), plain(term.text))
        trust = (0.3 + 0.2 * same_class + 0.1 * listed - 0.04 * place) * (listed > 0)
        trust += 0.6 * confidence + 0.5 * derived + 0.2 * spelling**2 + 0.3 * (kind == "copy")
        lexical = Lexical(
            listed,
            same_class,
            place,
            derived,
            log1p(len(sources)),
            log1p(sources.index(lemma)) if lemma in sources else 0.0,
            confidence,
            back.get(rival, 0.0),
            min(len(self._synonyms(lemma).intersection(sources)), 3),
            self._contrast(query.id if ahead else MISSING, term.id, rival) if is_word else 0.0,
            spelling,
            trust - 0.2 * (term.id == MISSING and is_word),
        )
        return Option(term, kind, lexical, option.as_typed, rival)

    def _contrast(self, word: int, option: int, rival: int) -> float:
        """Return the strength with which either corpus sets the two meanings side by side."""
        ours = self.source.model.coordination.strength(word, rival)
        return max(
            [
                ours,
                *(
                    self.target.model.coordination.strength(each, option)
                    for each in self._surest(word)
                ),
            ]
        )

    def is_opposed(self, query: Query, option: Option) -> bool:
        """Tell whether an option means a sibling of the word, or the word less or plus a prefix."""
        rival = option.rival
        ours, theirs = (
            query.lemma.lower(),
            self.source.of_word(rival).lemma.lower() if rival != MISSING else " ",
        )
        differs_by_prefix = ours != theirs and (ours.endswith(theirs) or theirs.endswith(ours))
        return option.lexical.contrast > MOST_CONTRAST or (
            differs_by_prefix and min(len(ours), len(theirs)) > 3
        )

    def negates(self, query: Query, option: Option) -> bool:
        """Tell whether a translation of the word, or of a synonym, differs by a negative prefix."""
        if option.lexical.pivot:
            return False
        text, prefixes = option.term.text, self.target.grammar.section.opposite_prefixes
        listed = {entry.target for entry in self.source.morphology.entries(query.lemma)}
        bases = [text.removeprefix(prefix) for prefix in prefixes if text.startswith(prefix)]
        synonyms = self._synonyms(query.lemma.lower())
        return any(prefix + text in listed for prefix in prefixes) or any(
            base in listed or not synonyms.isdisjoint(self._sources(base)) for base in bases
        )

    def belongs_to_opposite(self, query: Query, option: Option) -> bool:
        """Catch an entry such as "sister" = "hermano", which the corpora give to "brother"."""
        lexical = option.lexical
        if (
            lexical.contrast <= 3 * MOST_CONTRAST
            or lexical.listed > 1
            or lexical.back_elsewhere < FOR_CONTESTED
        ):
            return False
        is_sibling = (
            self.source.model.coordination.strength(query.id, option.rival) > 3 * MOST_CONTRAST
        )
        return is_sibling and 2 * lexical.confidence < max(
            self.confidences(query).values(), default=0
        )

    def admits(self, query: Query, option: Option) -> bool:
        """Judge a word that the corpora suggest, and that no dictionary lists for this one."""
        lexical, term = option.lexical, option.term
        if word_class(term.pos) != word_class(query.pos) or not term.text[0].isalpha():
            return False
        # The start must match too, or "legal" would pass for "illegal".
        is_cognate = (
            lexical.spelling >= SPELT_ALIKE and plain(query.lemma)[:2] in plain(term.text)[:3]
        )
        if query.name:
            listed = {entry.target for entry in self.source.morphology.entries(query.lemma)}
            is_known = is_cognate or term.text.lower() in listed
            return (
                is_known
                and lexical.confidence >= (FOR_CONTESTED if is_cognate else FOR_UNLISTED)
                and term.text != query.name
            )
        is_listed = bool(self.source.morphology.entries(query.lemma))
        if is_cognate and is_listed and len(query.lemma) < SHORTEST_COGNATE:
            return bool(lexical.pivot) or lexical.spelling >= SPELT_THE_SAME
        if is_cognate and (lexical.back_entries or not is_listed):
            return lexical.confidence >= FOR_COGNATE
        if term.pos == "PROPN" or self.is_opposed(query, option):
            return False
        # Adverbs go with any verb, so that "here" and "actually" have much the same vectors.
        if term.pos == "ADV" and is_listed and not lexical.pivot:
            return False
        if lexical.pivot:
            is_opposite = term.pos == "ADJ" and self._translates_opposite(query, option)
            # One shared translation is little against a sure owner: "take" is not "perder".
            is_owned = (
                term.pos == "VERB"
                and lexical.pivot == 1
                and lexical.back_elsewhere >= OWNED_LEAD * lexical.confidence
            )
            return lexical.confidence >= FOR_SYNONYM and not (is_opposite or is_owned)
        # Adjectives that fill the same slots have the same vectors: "next" and "last".
        lead = 0 if term.pos == "ADJ" and lexical.back_entries else CLEARLY_BETTER
        if is_listed and lexical.back_elsewhere > lexical.confidence + lead:
            return False
        if is_listed and self._translates_opposite(query, option):
            return False
        return lexical.confidence >= (
            FOR_CONTESTED if lexical.back_entries or is_listed else FOR_UNLISTED
        )

    def _translates_opposite(self, query: Query, option: Option) -> bool:
        """Vectors offer "posterior" for "early", but for "late" too, and these two are opposed."""
        strength = self.source.model.coordination.strength
        return any(
            confidence >= FOR_CONTESTED and strength(query.id, word) > MOST_CONTRAST
            for word, confidence in self._back(option.term.id).items()
            if word != query.id
        )

    def _read_surest(self, word: int) -> list[int]:
        """Return a word's best translation, and any others that are nearly as sure."""
        ahead = self.induced(word)
        ranked = sorted(ahead, key=ahead.__getitem__, reverse=True)
        return ranked[:1] + [each for each in ranked[1:3] if ahead[each] >= FOR_CONTESTED]

    def _read_sources(self, text: str) -> list[str]:
        return list(dict.fromkeys(e.target.lower() for e in self.target.morphology.entries(text)))

    def _read_synonyms(self, lemma: str) -> frozenset[str]:
        """Return the other source words that share one of a word's listed translations."""
        entries = self.source.morphology.entries(lemma)
        return frozenset(word for entry in entries for word in self._sources(entry.target)) - {
            lemma
        }


def _lexicon_row(reader: TermReader, word: int) -> dict[int, float]:
    """Return the lexicon's confidence in each of a word's translations, the listed ones first."""
    found = reader.model.lexicon.translations(word)
    return dict(zip(found.ids.tolist(), found.confidence.tolist(), strict=True))
