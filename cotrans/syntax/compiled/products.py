"""Matrix products in 16-bit integers, which run at twice the rate of float32.

Each row of inputs and each column of weights is scaled to the same length. By Cauchy-Schwarz no
sum can then overflow 32 bits, and a row's result does not depend on the rows beside it.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import DTypeLike

from cotrans.syntax.arrays import Array
from cotrans.syntax.compiled.lanes import (
    LANES,
    add_products,
    first_equal,
    larger,
    largest,
    load,
    no_sums,
    spread,
    store,
    to_floats,
    total,
)

LENGTH = np.float32(32_000)
# `multiply` works on this many rows at once, so its arrays need room up to a multiple of it.
ROWS = 4
IMPOSSIBLE = -1e30
_TINY = np.float32(1e-20)
_CACHE_LINE = 64

# Kernels allocate nothing, so they can do without reference counts.
kernel = njit(cache=True, error_model="numpy", _nrt=False)
helper = njit(
    error_model="numpy",
    _nrt=False,
    forceinline=True,
    no_cpython_wrapper=True,
    no_cfunc_wrapper=True,
)


class Affine(NamedTuple):
    """The map x @ W + b, with its columns in panels of LANES."""

    pairs: Array  # (panels * inputs / 2, 2 * LANES) int16: two inputs' weights side by side
    terms: Array  # (2, outputs) float32: each column's scale, and its bias


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Return zeros that start on a cache line, so that no load straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    return raw[-raw.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)


def aligned_copy(array: Array, dtype: DTypeLike = np.float32) -> Array:
    copy = aligned(array.shape, dtype)
    copy[...] = array
    return copy


def pack(weights: Array, bias: Array) -> Affine:
    """Pack (outputs, inputs) weights. Outputs added to fill a panel never score highest."""
    spare = -len(bias) % LANES
    weights = np.pad(weights.astype(np.float64), ((0, spare), (0, 0)))
    scales = np.maximum(np.linalg.norm(weights, axis=1), _TINY) / LENGTH
    panels = np.rint(weights / scales[:, None]).reshape(-1, LANES, weights.shape[1] // 2, 2)
    return Affine(
        aligned_copy(panels.transpose(0, 2, 1, 3).reshape(-1, 2 * LANES), np.int16),
        aligned_copy(np.stack([scales, np.pad(bias, (0, spare), constant_values=IMPOSSIBLE)])),
    )


@helper
def quantize(source: Array, row: int, target: Array, target_row: int) -> float:
    """Round a row to int16, and return the scale that undoes this."""
    squares = spread(0)
    for column in range(0, target.shape[1], LANES):
        value = load(source, row, column)
        squares = squares + value * value
    length = np.sqrt(total(squares) + _TINY)
    factor = spread(LENGTH / length)
    for column in range(0, target.shape[1], LANES):
        store(target, target_row, column, load(source, row, column) * factor)
    return length * (np.float32(1) / LENGTH)


@kernel
def quantize_rows(source: Array, rows: Array, target: Array, scales: Array) -> None:
    for at in range(len(rows)):
        scales[at] = quantize(source, rows[at], target, at)


@kernel
def multiply(
    rows: Array, scales: Array, count: int, pairs: Array, terms: Array, out: Array
) -> None:
    """Apply an Affine to the first `count` quantized rows."""
    inputs = rows.shape[1]
    for column in range(0, terms.shape[1], LANES):
        panel = column // LANES * (inputs // 2)
        scale, bias = load(terms, 0, column), load(terms, 1, column)
        for row in range(0, count, ROWS):
            a = b = c = d = no_sums()
            for first in range(0, inputs // 2, 4):
                # A fixed count lets the compiler unroll the loop.
                for step in range(4):
                    pair = first + step
                    a = add_products(a, rows, row, 2 * pair, pairs, panel + pair)
                    b = add_products(b, rows, row + 1, 2 * pair, pairs, panel + pair)
                    c = add_products(c, rows, row + 2, 2 * pair, pairs, panel + pair)
                    d = add_products(d, rows, row + 3, 2 * pair, pairs, panel + pair)
            store(out, row, column, to_floats(a) * spread(scales[row]) * scale + bias)
            store(out, row + 1, column, to_floats(b) * spread(scales[row + 1]) * scale + bias)
            store(out, row + 2, column, to_floats(c) * spread(scales[row + 2]) * scale + bias)
            store(out, row + 3, column, to_floats(d) * spread(scales[row + 3]) * scale + bias)


@helper
def best_column(scores: Array, row: int, width: int) -> int:
    """Return the first of the highest among a row's first `width` scores."""
    highest = load(scores, row, 0)
    for column in range(LANES, width, LANES):
        highest = larger(highest, load(scores, row, column))
    highest = spread(largest(highest))
    for column in range(0, width, LANES):
        lane = first_equal(load(scores, row, column), highest)
        if lane < LANES:
            return column + lane
    return 0


@kernel
def classify(
    rows: Array, scales: Array, pairs: Array, terms: Array, scores: Array, classes: Array
) -> None:
    """Write each row's best class. `scores` is room for a few rows, which stay in cache."""
    for first in range(0, len(classes), len(scores)):
        count = min(len(scores), len(classes) - first)
        multiply(rows[first:], scales[first:], count, pairs, terms, scores)
        for row in range(count):
            classes[first + row] = best_column(scores, row, terms.shape[1])
