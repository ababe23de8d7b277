"""Choose which of a dictionary's entries and a glossary's terms a phrase is cut into."""

from cotrans.translate.analysis.segments import Segment
from cotrans.translate.phrase import Phrase, word_class

MOST_SEGMENTATIONS = 5


def respects(entry: Segment, words: list[Segment]) -> bool:
    """An entry may hold a number or a name, but not cut one, and need not stand for one.

    Nor does it take a rate apart: "tres veces al día" holds neither "al día" nor "tres veces".
    """
    settled = {word.start for word in words if word.in_context}
    is_count = any(word.literal and word.start == entry.start for word in words)
    if entry.start in settled or (is_count and entry.stop in settled):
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
    terms: list[Segment], entries: list[Segment], words: list[Segment], plain: Phrase | None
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
            if own and word_class(own.pos) != reading.pos:
                continue
            if any(each.holds(term) and not _heads(reading.id, each) for each in entries):
                continue
        if respects(term, [word for word in words if word[:2] != term[:2]]):
            chosen.append(term)
    return chosen


def _heads(word: int, entry: Segment) -> bool:
    return any(reading.id == word and reading.pos != "VERB" for reading in entry.readings)
