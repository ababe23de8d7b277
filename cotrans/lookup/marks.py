"""Find where a sentence has a word, or two linked words."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, product

Span = tuple[int, int]
# "gave the whole idea up": how far a particle may stand from its verb, in characters.
PARTICLE_REACH = 60


def mark(text: str, forms: Sequence[Iterable[str]], lemmas: Sequence[str]) -> list[Span]:
    """Mark one occurrence of each word, from its forms; of several, those nearest each other."""
    # Lower case can be longer ("İ"), which would shift every later mark.
    if len(lower := text.lower()) != len(text):
        lower = re.sub(r".", lambda letter: letter[0].lower()[0], text)
    found = [
        (spans, lemma) for f, lemma in zip(forms, lemmas, strict=True) if (spans := _find(lower, f))
    ]
    apart = (spans for spans in product(*(spans for spans, _ in found)) if _are_apart(spans))
    chosen = min(apart, key=lambda spans: max(spans)[0] - min(spans)[0] if spans else 0, default=())
    marks = list(chosen)
    for (_, end), (_, lemma) in zip(chosen, found, strict=False):
        if particle := lemma.partition(" ")[2]:
            near = [span for span in _find(lower, [particle]) if 0 < span[0] - end < PARTICLE_REACH]
            marks += [span for span in near[:1] if _are_apart([*marks, span])]
    return sorted(marks)


def _find(text: str, forms: Iterable[str]) -> list[Span]:
    spans = []
    for form in filter(None, forms):
        start = text.find(form)
        while start >= 0:
            end = start + len(form)
            if not text[start - 1 : start].isalnum() and not text[end : end + 1].isalnum():
                spans.append((start, end))
            start = text.find(form, end)
    return sorted(spans)


def _are_apart(spans: Sequence[Span]) -> bool:
    ordered = sorted(spans)
    return all(a[1] <= b[0] for a, b in pairwise(ordered))
