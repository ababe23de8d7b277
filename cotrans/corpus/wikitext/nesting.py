"""Resolve doubled brackets from the inside out, in one pass over the text."""

from collections.abc import Callable

from cotrans.corpus.holes import HOLE
from cotrans.formats.limits import MAX_NESTING


def resolve(
    text: str, brackets: str, closed: Callable[[str], str], unclosed: Callable[[str], str]
) -> str:
    """Replace each pair by `closed(inside)`, and drop the closers that have no opener.

    An opener with no closer gives `unclosed(what follows it, up to the next such opener)`.
    """
    left, right = brackets[0], brackets[1]
    closer = right * 2
    first, *pieces = text.split(left * 2)
    parts = [first.replace(closer, "")]
    # Where each open pair starts in `parts`, and how deep the pairs closed inside it go.
    starts: list[int] = []
    heights: list[int] = []
    for piece in pieces:
        inside, found, rest = piece.partition(closer)
        if found and right not in rest:
            parts += (closed(inside), rest)
            if heights and not heights[-1]:
                heights[-1] = 1
            continue
        starts.append(len(parts))
        heights.append(0)
        inside, *tails = piece.split(closer)
        parts.append(inside)
        for tail in tails:
            if starts:
                start, height = starts.pop(), heights.pop() + 1
                inside = "".join(parts[start:])
                # In "[[a [b]]]" the first of the three closes the single bracket.
                if tail.startswith(right) and inside.count(left) > inside.count(right):
                    inside, tail = inside + right, tail[1:]
                parts[start:] = [closed(inside) if height <= MAX_NESTING else HOLE]
                if heights:
                    heights[-1] = max(heights[-1], height)
            parts.append(tail)
    bounds = zip(starts, [*starts[1:], len(parts)], strict=False)
    recovered = [unclosed("".join(parts[start:end])) for start, end in bounds]
    return "".join(parts[: starts[0]] + recovered if starts else parts)
