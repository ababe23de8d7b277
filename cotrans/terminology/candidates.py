"""Cut noun phrases into term candidates, and group each one's spellings and inflections."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from cotrans.terminology.phrases import (
    ADJECTIVE,
    ARTICLE,
    LINK,
    NOUN,
    VERB,
    Occurrences,
    Phrase,
    PhraseCounts,
    Word,
    better_example,
)
from cotrans.terminology.reference import Reference
from cotrans.translate.grammar import grammar_of

LONGEST_TERM = 7  # words, with prepositions and articles
# "vertical axis wind turbine", "angle of attack"; "turbina eólica de eje vertical".
_PATTERNS = {
    True: re.compile("[NA]*N(?:L[NA]*N)?|A|V").fullmatch,
    False: re.compile("N[NA]*(?:LD?N[NA]*){0,2}|A|V").fullmatch,
}
# A pair of words this strongly associated is not cut apart.
BOUND_LOGDICE = 7.0
LEAST_VERB_PHRASE = 2
LEAST_FREE = 0.15


@dataclass(slots=True)
class Candidate:
    """`free` counts the occurrences that are no part of a longer term."""

    example: str
    count: int = 0
    in_headings: int = 0
    free: int = 0
    nested: int = 0  # the count of the commonest candidate that holds it
    # By how many times each is written; a sentence's first word says little about letter case.
    wordings: dict[Phrase, float] = field(default_factory=dict)

    @property
    def wording(self) -> Phrase:
        return max(self.wordings, key=self.wordings.__getitem__)

    @property
    def own_count(self) -> int:
        """The occurrences outside the commonest longer candidate, and at least one."""
        return max(self.count - self.nested, 1)

    @property
    def running_count(self) -> int:
        """Headings only announce the text, and return in its table of contents."""
        return self.count - self.in_headings or self.count


def content_words(phrase: Phrase) -> list[Word]:
    return [word for word in phrase if word.tag not in (LINK, ARTICLE)]


def head_of(phrase: Phrase, modifiers_first: bool) -> int:
    if not modifiers_first or phrase[0].tag == VERB:
        return 0
    return next((at for at, word in enumerate(phrase) if word.tag == LINK), len(phrase)) - 1


def find_candidates(counts: PhraseCounts, reference: Reference) -> dict[str, Candidate]:
    """Return the candidates that are written out somewhere as a term of their own, by key."""
    cutter = _Cutter(counts, reference)
    found: dict[str, Candidate] = {}
    parts: set[tuple[str, str]] = set()
    for phrase, seen in counts.phrases.items():
        keys, is_common = {}, _opens_with_common_word(phrase, reference)
        for start, end, is_free in cutter.spans(phrase):
            keys[start, end] = key = reference.key(phrase[start:end])
            candidate = _add(found, key, phrase[start:end], seen, is_common and start == 0)
            candidate.free += is_free * seen.count
        if len(keys) > 1:
            parts.update(
                (keys[inner], keys[outer])
                for inner in keys
                for outer in keys
                if outer[0] <= inner[0] and inner[1] <= outer[1] and inner != outer
            )
    for inner, outer in parts:
        if found[outer].free:
            found[inner].nested = max(found[inner].nested, found[outer].count)
    for phrase, seen in counts.verb_phrases.items():
        lemmas = " ".join(word.lemma for word in phrase[1:] if word.tag != ARTICLE)
        if (count := counts.verb_objects[phrase[0].lemma, lemmas]) >= LEAST_VERB_PHRASE:
            candidate = _add(
                found, f"{phrase[0].lemma} {lemmas}", phrase, seen, phrase[0].text.istitle()
            )
            candidate.count = candidate.free = count
    return {key: each for key, each in found.items() if _stands_alone(each)}


def _opens_with_common_word(phrase: Phrase, reference: Reference) -> bool:
    """Tell whether the first word's capital, if it has one, may be only the sentence's."""
    first, *others = phrase
    known = reference.word(first)
    is_title = any(word.text.istitle() for word in others[:1])
    return first.text[1:].islower() and known.common > 0 and not known.is_name and not is_title


def _stands_alone(candidate: Candidate) -> bool:
    """A word may live on several compounds. A phrase that seldom stands alone is a fragment."""
    if 1 < candidate.count <= candidate.nested:
        return False
    first, *others = candidate.wording
    if others and first.lemma == others[0].lemma:
        return False
    if others or "-" in first.text:
        return candidate.free >= LEAST_FREE * candidate.count
    return bool(candidate.free) or candidate.count > 1


def _add(
    found: dict[str, Candidate], key: str, phrase: Phrase, seen: Occurrences, is_opening: bool
) -> Candidate:
    if candidate := found.get(key):
        candidate.example = better_example(candidate.example, seen.example)
    else:
        candidate = found[key] = Candidate(seen.example)
    candidate.count += seen.count
    candidate.in_headings += seen.in_headings
    opening, wordings = is_opening * seen.first_in_sentence, candidate.wordings
    if seen.count > opening:
        wordings[phrase] = wordings.get(phrase, 0) + seen.count - opening
    if opening:
        lowered = (phrase[0]._replace(text=phrase[0].text.lower()), *phrase[1:])
        wordings[lowered] = wordings.get(lowered, 0) + opening / 100
    return candidate


class _Cutter:
    def __init__(self, counts: PhraseCounts, reference: Reference) -> None:
        self.reference = reference
        self.modifiers_first = grammar_of(counts.lang).modifiers_first
        self.whole = Counter[str]()
        for phrase, seen in counts.phrases.items():
            self.whole[reference.key(phrase)] += seen.count
            self.whole.update(reference.key((word,)) for word in phrase if "-" in word.text)

    def spans(self, phrase: Phrase) -> Iterator[tuple[int, int, bool]]:
        """Yield each stretch with a term's pattern, and whether it stands free of the rest."""
        tags, matches = "".join(word.tag for word in phrase), _PATTERNS[self.modifiers_first]
        starts, ends = self._borders(phrase, tags)
        for start in range(len(phrase)):
            for end in range(start + 1, min(start + LONGEST_TERM, len(phrase)) + 1):
                if matches(tags, start, end):
                    yield start, end, start in starts and end in ends

    def _borders(self, phrase: Phrase, tags: str) -> tuple[set[int], set[int]]:
        """A term may start or end at a preposition, or leave out an outer adjective."""
        starts, ends = set(), set()
        for part in re.finditer("[NAV]+", tags):
            start, end = part.span()
            starts.add(start)
            ends.add(end)
            while end - start > 1 and tags[start] == ADJECTIVE:
                if self.modifiers_first and end - start > 2 and self._is_bound(phrase, start):
                    break
                starts.add(start := start + 1)
            # In "turbina de eje vertical", the adjective may be the complement's.
            while end - start > 1 and tags[end - 1] == ADJECTIVE:
                if not self.modifiers_first and part.start():
                    break
                ends.add(end := end - 1)
        return starts, ends

    def _is_bound(self, phrase: Phrase, first: int) -> bool:
        """Tell whether an adjective goes with the noun beside it, as in "vertical axis turbine"."""
        adjective, noun = pair = phrase[first : first + 2]
        if noun.tag != NOUN:
            return False
        known = self.reference.pair(noun, adjective)
        if self.whole[self.reference.key(pair)] or known.logdice >= BOUND_LOGDICE:
            return True
        return known.occurrences > self.reference.pair(phrase[first + 2], noun).occurrences
