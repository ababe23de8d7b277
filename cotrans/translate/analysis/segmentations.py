"""Choose which of a dictionary's entries and a glossary's terms a phrase is cut into."""

from cotrans.model.pairs import Pairs
from cotrans.translate.analysis.segments import Segment
from cotrans.translate.phrase import ROOT, Phrase, Word, word_class

MOST_SEGMENTATIONS = 5
LEAST_VERB_COUNT = 3


def respects(entry: Segment, words: list[Segment]) -> bool:
    """An entry may hold a number or a name, but not cut one, and need not stand for one.

    Nor does it take a rate apart: "tres veces al día" holds neither "al día" nor "tres veces".
    """
    settled = {word.start for word in words if word.in_context}
    is_count = any(word.literal and word.start == entry.start for word in words)
    # "Al parecer" is an entry as a whole, though "al llegar" has a function word.
    is_whole = (entry.start, entry.stop) == (0, words[-1].stop) and len(words) > 1
    if (entry.start in settled and not is_whole) or (is_count and entry.stop in settled):
        return False
    fixed = (word for word in words if word.literal or word.is_name or word.in_context)
    return all(entry.holds(w) and entry[:2] != w[:2] for w in fixed if entry.overlaps(w))


def segmentations(entries: list[Segment]) -> list[list[Segment]]:
    """Return sets of entries that can be used together: each with all that fit, and alone."""
    found: list[list[Segment]] = []
    for first in entries:
        chosen = [first]
        for other in entries:
            if not any(other.overlaps(each) or _shares_particle(other, each) for each in chosen):
                chosen.append(other)
        found += [own for own in (sorted(chosen, key=_span), [first]) if own not in found]
        found = [own for at, own in enumerate(found) if own not in found[:at]]
    return found[:MOST_SEGMENTATIONS]


def _span(segment: Segment) -> tuple[int, int]:
    return segment.start, segment.stop


def _shares_particle(first: Segment, second: Segment) -> bool:
    return any(
        one.particle is not None
        and (one.particle == two.particle or two.start <= one.particle < two.stop)
        for one, two in ((first, second), (second, first))
    )


def pinned_terms(
    terms: list[Segment],
    entries: list[Segment],
    words: list[Segment],
    plain: Phrase | None,
    pairs: Pairs,
) -> list[Segment]:
    """Choose the glossary's terms that apply, the longest first.

    A single word applies only in its own part of speech. Nor does it reach into a longer entry of
    the dictionary that it does not head: "bank" says nothing of "bank account".
    """
    chosen: list[Segment] = []
    for term in terms:
        if any(map(term.overlaps, chosen)):
            continue
        (reading,) = term.readings
        if term.stop == term.start + 1:
            own = next((word for word in plain or [] if word.typed == term.text), None)
            is_misread = reading.pos == "NOUN" and _is_doubtful_verb(own, plain or [], pairs)
            if own and word_class(own.pos) != reading.pos and not is_misread:
                continue
            if any(each.holds(term) and not _heads(reading.id, each) for each in entries):
                continue
        if respects(term, [word for word in words if word[:2] != term[:2]]):
            chosen.append(term)
    return chosen


def _is_doubtful_verb(word: Word | None, phrase: Phrase, pairs: Pairs) -> bool:
    """A "verb" before a bare singular noun that it hardly ever takes is a noun: "seal failure"."""
    if not word or word.pos != "VERB" or word.markers or word is phrase[-1]:
        return False
    after = phrase[next(at for at, each in enumerate(phrase) if each is word) + 1]
    is_bare = not (after.determiners or after.markers or after.before)
    if after.pos != "NOUN" or not is_bare or after.plural:
        return False
    if word.head != ROOT and phrase[word.head] is after:
        row = pairs.find(after.id, word.id, word.relation)
    elif phrase[0] is word and word.typed.lower() == word.lemma:
        row = pairs.find(word.id, after.id, after.relation)
    else:
        return False
    return pairs.count(row) < LEAST_VERB_COUNT


def _heads(word: int, entry: Segment) -> bool:
    return any(reading.id == word and reading.pos != "VERB" for reading in entry.readings)
