"""Matrix products in 16-bit integers, with half the multiplications.

Winograd (1968) saw that x0 w0 + x1 w1 = (x0 + w1)(x1 + w0) - x0 x1 - w0 w1, where the last two
terms are known for each row and each column. Every row has its own scale, so its result does not
depend on the rows beside it.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from cotrans.syntax.arrays import Array
from cotrans.syntax.compiled.simd import (
    HAS_AVX512,
    LANES,
    Lanes,
    add_products,
    if_greater,
    lane_numbers,
    larger,
    largest,
    load,
    load_pairs,
    load_sums,
    spread,
    spread_pair,
    store,
    to_floats,
    total,
)
from cotrans.syntax.jit import helper, kernel

# An input plus a weight fits 16 bits, and by Cauchy-Schwarz a whole sum fits 32.
ROW_LENGTH, LARGEST_WEIGHT, COLUMN_LENGTH = np.float32(24_000), 8_700, 64_000
# The columns that are computed together. Inputs come in multiples of this too.
PANEL = 2 * LANES
# As many rows' sums for a panel as fit in the processor's registers.
ROWS_TOGETHER = 4 if HAS_AVX512 else 2
IMPOSSIBLE = -1e30
_TINY = np.float32(1e-20)
_CACHE_LINE = 64


class Affine(NamedTuple):
    """The map x @ W + b."""

    pairs: Array  # (rows, 2 * LANES) int16: panel by panel, in the order of their use
    terms: Array  # (2, outputs) float32: each column's scale, and its bias


class Rows(NamedTuple):
    values: Array  # (rows, inputs) int16
    terms: Array  # (rows, 2) float32: each row's scale, and the sum of its x0 x1


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Return zeros that start on a cache line, so that no load straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    return raw[-raw.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)


def aligned_copy(array: Array, dtype: DTypeLike = np.float32) -> Array:
    copy = aligned(array.shape, dtype)
    copy[...] = array
    return copy


def empty_rows(count: int, inputs: int) -> Rows:
    return Rows(aligned((count, inputs), np.int16), aligned((count, 2), np.float32))


def pack(weights: Array, bias: Array) -> Affine:
    """Pack (outputs, inputs) weights. Outputs added to fill a panel never score highest."""
    spare = -len(bias) % PANEL
    weights = np.pad(weights.astype(np.float64), ((0, spare), (0, 0)))
    by_element = np.abs(weights).max(axis=1) / LARGEST_WEIGHT
    scales = np.maximum(by_element, np.linalg.norm(weights, axis=1) / COLUMN_LENGTH) + _TINY
    # Each input in a row's first half is paired with its like in the second.
    halves = np.rint(weights / scales[:, None]).astype(np.int16).reshape(len(weights), 2, -1)
    starts = -(halves[:, 0].astype(np.int32) * halves[:, 1]).sum(axis=1, dtype=np.int32)
    panels = len(weights) // PANEL
    crossed = halves[:, ::-1].reshape(panels, 2, LANES, 2, -1, 2).transpose(0, 4, 1, 3, 2, 5)
    pairs = np.hstack([starts.view(np.int16).reshape(panels, -1), crossed.reshape(panels, -1)])
    return Affine(
        aligned_copy(pairs.reshape(-1, 2 * LANES), np.int16),
        aligned_copy(np.stack([scales, np.pad(bias, (0, spare), constant_values=IMPOSSIBLE)])),
    )


def pack_several(maps: Iterable[tuple[Array, Array]]) -> Affine:
    """Pack maps of one shape, stacking their arrays."""
    pairs, terms = map(np.stack, zip(*(pack(*one) for one in maps), strict=True))
    return Affine(aligned_copy(pairs, np.int16), aligned_copy(terms))


@helper
def quantize(source: Array, row: int, target: Rows, target_row: int) -> None:
    half = target.values.shape[1] // 2
    squares = crossed = spread(0)
    for column in range(0, half, LANES):
        first, second = load(source, row, column), load(source, row, half + column)
        squares = squares + (first * first + second * second)
        crossed = crossed + first * second
    scale = np.sqrt(total(squares) + _TINY) * (np.float32(1) / ROW_LENGTH)
    factor = np.float32(1) / scale
    for column in range(0, 2 * half, LANES):
        store(target.values, target_row, column, load(source, row, column) * spread(factor))
    target.terms[target_row, 0] = scale
    target.terms[target_row, 1] = total(crossed) * factor * factor


@kernel
def quantize_rows(source: Array, rows: Array, target: Rows) -> None:
    for at in range(len(rows)):
        quantize(source, rows[at], target, at)


@helper
def apply(affine: Affine, rows: Rows, first: int, count: int, out: Array, out_row: int) -> None:
    """Write the results for `count` rows, from `first` on, to `out` from `out_row` on."""
    (pairs, terms), values, half = affine, rows.values, rows.values.shape[1] // 2
    last = count - 1
    for column in range(0, terms.shape[1], PANEL):
        panel = column // PANEL * (2 + 2 * half)
        # Several rows share each load of weights. The last row fills up the last group.
        for at in range(0, count, ROWS_TOGETHER):
            second, third, fourth = min(at + 1, last), min(at + 2, last), min(at + 3, last)
            a = b = c = d = load_sums(pairs, panel), load_sums(pairs, panel + 1)
            for place in range(0, half, 2):
                weights = _weights(pairs, panel + 2 + 2 * place)
                a = _accumulate(a, weights, values, first + at, place)
                b = _accumulate(b, weights, values, first + second, place)
                if ROWS_TOGETHER == 4:
                    c = _accumulate(c, weights, values, first + third, place)
                    d = _accumulate(d, weights, values, first + fourth, place)
            _finish(a, rows, first + at, terms, column, out, out_row + at)
            _finish(b, rows, first + second, terms, column, out, out_row + second)
            if ROWS_TOGETHER == 4:
                _finish(c, rows, first + third, terms, column, out, out_row + third)
                _finish(d, rows, first + fourth, terms, column, out, out_row + fourth)


@helper
def apply_to_one(affine: Affine, rows: Rows, row: int, out: Array, out_row: int) -> None:
    (pairs, terms), half = affine, rows.values.shape[1] // 2
    for column in range(0, terms.shape[1], PANEL):
        panel = column // PANEL * (2 + 2 * half)
        sums = load_sums(pairs, panel), load_sums(pairs, panel + 1)
        for place in range(0, half, 2):
            weights = _weights(pairs, panel + 2 + 2 * place)
            sums = _accumulate(sums, weights, rows.values, row, place)
        _finish(sums, rows, row, terms, column, out, out_row)


@helper
def _weights(pairs: Array, row: int) -> tuple[Lanes, ...]:
    low = load_pairs(pairs, row), load_pairs(pairs, row + 1)
    return low + (load_pairs(pairs, row + 2), load_pairs(pairs, row + 3))  # noqa: RUF005


@helper
def _accumulate(
    sums: tuple[Lanes, Lanes], weights: tuple[Lanes, ...], values: Array, row: int, place: int
) -> tuple[Lanes, Lanes]:
    """Add four of a row's inputs, two from each half, to a panel's sums."""
    x0, x1 = spread_pair(values, row, place), spread_pair(values, row, values.shape[1] // 2 + place)
    return (
        add_products(sums[0], x0 + weights[0], x1 + weights[1]),
        add_products(sums[1], x0 + weights[2], x1 + weights[3]),
    )


@helper
def _finish(
    sums: tuple[Lanes, Lanes],
    rows: Rows,
    row: int,
    terms: Array,
    column: int,
    out: Array,
    out_row: int,
) -> None:
    """Scale a panel's integer sums back, and add the bias."""
    scale, crossed = spread(rows.terms[row, 0]), spread(rows.terms[row, 1])
    for some, place in ((sums[0], column), (sums[1], column + LANES)):
        product = (to_floats(some) - crossed) * scale * load(terms, 0, place)
        store(out, out_row, place, product + load(terms, 1, place))


@helper
def best_column(scores: Array, row: int) -> int:
    """Return the first of a row's highest scores."""
    # Each lane's best column is kept negated, so that the largest is the first.
    here = columns = spread(0) - lane_numbers()
    highest = load(scores, row, 0)
    for column in range(LANES, scores.shape[1], LANES):
        here, some = here - spread(LANES), load(scores, row, column)
        highest, columns = larger(some, highest), if_greater(some, highest, here, columns)
    return -int(largest(if_greater(spread(largest(highest)), highest, spread(IMPOSSIBLE), columns)))


@kernel
def classify(affine: Affine, rows: Rows, scores: Array, classes: Array) -> None:
    """Write each row's best class. `scores` is room for a few rows, which stay in cache."""
    for first in range(0, len(classes), len(scores)):
        count = min(len(scores), len(classes) - first)
        apply(affine, rows, first, count, scores, 0)
        for row in range(count):
            classes[first + row] = best_column(scores, row)


@kernel
def project(affine: Affine, rows: Rows, count: int, scratch: Array, out: Rows) -> None:
    for first in range(0, count, len(scratch)):
        some = min(len(scratch), count - first)
        apply(affine, rows, first, some, scratch, 0)
        for row in range(some):
            quantize(scratch, row, out, first + row)
