"""spaCy's embedding, and its first window layer.

Both depend only on spellings. That layer's products are therefore computed once for a spelling in
each of the window's three places, and then only added up.
"""

from typing import NamedTuple

import numpy as np

from cotrans.syntax.arrays import Array
from cotrans.syntax.compiled.encoder import normalize
from cotrans.syntax.compiled.products import (
    IMPOSSIBLE,
    Affine,
    Rows,
    aligned_copy,
    apply,
    pack,
    quantize,
)
from cotrans.syntax.compiled.simd import LANES, larger, load, prefetch, spread, store
from cotrans.syntax.jit import helper, kernel

# The row of zeros among the embeddings that pads a paragraph.
PADDING = 0
UNSEEN = -1
_AHEAD, _AT_ONCE = 4, 32


class FirstWindow(NamedTuple):
    shares: Affine  # from an int16 embedding to its int16 shares in the three places
    share_scale: np.float32
    embedding_scale: np.float32
    norm: Array


def pack_first_window(
    weights: Array, bias: Array, norm: Array, embedding_scale: float, longest: float
) -> FirstWindow:
    """`longest` bounds an embedding's length, and so the size of a share."""
    by_place = np.concatenate(np.split(weights, 3, axis=1))
    biases = np.pad(bias, len(bias))
    bound = (np.linalg.norm(by_place, axis=1) * longest + np.abs(biases)).max()
    scale = bound / np.iinfo(np.int16).max
    shares = pack(by_place * embedding_scale / scale, biases / scale)
    return FirstWindow(shares, np.float32(scale), np.float32(embedding_scale), aligned_copy(norm))


@kernel
def embed(
    table: Array, rows: Array, spaces: Array, biases: Array, norm: Array, scratch: Array, out: Array
) -> None:
    """Sum each word's rows of the table. `spaces` is 1 for the words that a space follows."""
    width = norm.shape[1]
    for word in range(len(rows)):
        for row in rows[min(word + 1, len(rows) - 1)]:
            _fetch(table, row)
        for column in range(0, width, LANES):
            best = spread(IMPOSSIBLE)
            for piece in range(column, table.shape[1], width):
                value = spread(0)
                for at in range(rows.shape[1]):
                    value = value + load(table, rows[word, at], piece)
                best = larger(best, value + load(biases, spaces[word], piece))
            store(scratch, 0, column, best)
        normalize(scratch, 0, norm)
        for column in range(0, width, LANES):
            store(out, word, column, load(scratch, 0, column))


@kernel
def add_shares(
    layer: FirstWindow,
    embeddings: Array,
    tokens: Array,
    slots: Array,
    shares: Array,
    used: int,
    rows: Rows,
) -> int:
    """Give each unseen token the next row of `shares`; return how many are then in use."""
    new = 0
    for token in tokens:
        if slots[token] == UNSEEN:
            slots[token] = used + new
            quantize(embeddings, token, rows, new)
            new += 1
    for first in range(0, new, _AT_ONCE):
        apply(layer.shares, rows, first, min(_AT_ONCE, new - first), shares, used + first)
    return used + new


@kernel
def apply_first_window(
    layer: FirstWindow, embeddings: Array, tokens: Array, slots: Array, shares: Array, states: Array
) -> None:
    """Write the layer's output, with its residual, for all tokens but the first and the last."""
    width, wide = states.shape[1], shares.shape[1] // 3
    for row in range(1, len(tokens) - 1):
        coming = tokens[min(row + _AHEAD, len(tokens) - 1)]
        _fetch(shares, slots[coming])
        _fetch(embeddings, coming)
        before, own, after = slots[tokens[row - 1]], slots[tokens[row]], slots[tokens[row + 1]]
        for column in range(0, width, LANES):
            best = spread(IMPOSSIBLE)
            for piece in range(column, wide, width):
                sides = load(shares, before, piece) + load(shares, after, 2 * wide + piece)
                best = larger(best, sides + load(shares, own, wide + piece))
            store(states, row, column, best * spread(layer.share_scale))
        normalize(states, row, layer.norm)
        for column in range(0, width, LANES):
            embedding = load(embeddings, tokens[row], column) * spread(layer.embedding_scale)
            store(states, row, column, load(states, row, column) + embedding)


@helper
def _fetch(matrix: Array, row: int) -> None:
    for column in range(0, matrix.shape[1], 2 * LANES):
        prefetch(matrix, row, column)
