"""spaCy's maxout window layers, after the first.

A window layer is a convolution of width 3. Winograd's F(4, 3) computes a tile of four tokens
from six products in place of twelve (Lavin and Gray 2016).
"""

from typing import NamedTuple

import numpy as np

from cotrans.syntax.arrays import Array
from cotrans.syntax.compiled.products import (
    IMPOSSIBLE,
    Affine,
    Rows,
    aligned_copy,
    apply,
    pack_several,
    quantize,
)
from cotrans.syntax.compiled.simd import LANES, larger, load, spread, store, total
from cotrans.syntax.jit import helper, kernel

TILE, POINTS = 4, 6
_VARIANCE_FLOOR = np.float32(1e-8)
_WEIGHT_TRANSFORM = np.array(
    [[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]
) / 24  # fmt: skip


class Window(NamedTuple):
    pairs: Array  # those of an Affine, for each of the six points
    terms: Array
    norm: Array  # (2, width): the layer norm's gain and bias


class Workspace(NamedTuple):
    rows: Rows  # the transformed inputs, point by point
    products: Array  # (POINTS, a few tiles, pieces * width)
    scratch: Array  # (POINTS, width)


def pack_window(weights: Array, bias: Array, norm: Array) -> Window:
    """Transform (pieces * width, 3 * width) weights."""
    taps = weights.reshape(len(weights), 3, -1)
    # Point 1 enters all four outputs with weight 1, so it carries the bias.
    points = pack_several(
        (np.einsum("t,oti->oi", mix, taps), bias * (point == 1))
        for point, mix in enumerate(_WEIGHT_TRANSFORM)
    )
    return Window(*points, aligned_copy(norm))


@helper
def normalize(values: Array, row: int, norm: Array) -> None:
    width = norm.shape[1]
    sums = squares = spread(0)
    for column in range(0, width, LANES):
        sums = sums + load(values, row, column)
    mean = spread(total(sums) / np.float32(width))
    for column in range(0, width, LANES):
        deviation = load(values, row, column) - mean
        squares = squares + deviation * deviation
    factor = spread(np.float32(1) / np.sqrt(total(squares) / np.float32(width) + _VARIANCE_FLOOR))
    for column in range(0, width, LANES):
        standard = (load(values, row, column) - mean) * factor
        store(values, row, column, standard * load(norm, 0, column) + load(norm, 1, column))


@kernel
def apply_window(states: Array, tiles: Array, layer: Window, work: Workspace) -> None:
    """Add a layer's output to the four rows of `states` from each of `tiles` on."""
    for tile in range(len(tiles)):
        _transform_inputs(states, tiles[tile] - 1, work.scratch)
        for point in range(POINTS):
            quantize(work.scratch, point, work.rows, point * len(tiles) + tile)
    at_once = work.products.shape[1]
    for first in range(0, len(tiles), at_once):
        count = min(at_once, len(tiles) - first)
        for point in range(POINTS):
            affine = Affine(layer.pairs[point], layer.terms[point])
            apply(affine, work.rows, point * len(tiles) + first, count, work.products[point], 0)
        for tile in range(count):
            _transform_outputs(work.products, tile, work.scratch)
            for token in range(TILE):
                normalize(work.scratch, token, layer.norm)
                row = tiles[first + tile] + token
                for column in range(0, states.shape[1], LANES):
                    residual = load(states, row, column) + load(work.scratch, token, column)
                    store(states, row, column, residual)


@helper
def _transform_inputs(states: Array, row: int, out: Array) -> None:
    two, four = spread(2), spread(4)
    for column in range(0, states.shape[1], LANES):
        x0, x1 = load(states, row, column), load(states, row + 1, column)
        x2, x3 = load(states, row + 2, column), load(states, row + 3, column)
        x4, x5 = load(states, row + 4, column), load(states, row + 5, column)
        even, odd = x4 - four * x2, x3 - four * x1
        near_even, near_odd = x4 - x2, x3 - x1
        store(out, 0, column, four * (x0 - x2) + near_even)
        store(out, 1, column, even + odd)
        store(out, 2, column, even - odd)
        store(out, 3, column, near_even + two * near_odd)
        store(out, 4, column, near_even - two * near_odd)
        store(out, 5, column, x5 - x3 - four * near_odd)


@helper
def _transform_outputs(products: Array, tile: int, out: Array) -> None:
    """Turn six products into four tokens' outputs, keeping the largest piece of each."""
    width = out.shape[1]
    for column in range(0, width, LANES):
        y0 = y1 = y2 = y3 = spread(IMPOSSIBLE)
        for piece in range(column, products.shape[2], width):
            m1, m2 = load(products[1], tile, piece), load(products[2], tile, piece)
            m3, m4 = load(products[3], tile, piece), load(products[4], tile, piece)
            near_sum, near_gap, far_sum, far_gap = m1 + m2, m1 - m2, m3 + m4, m3 - m4
            y0 = larger(y0, load(products[0], tile, piece) + near_sum + far_sum)
            y1 = larger(y1, near_gap + spread(2) * far_gap)
            y2 = larger(y2, near_sum + spread(4) * far_sum)
            y3 = larger(y3, near_gap + spread(8) * far_gap + load(products[5], tile, piece))
        store(out, 0, column, y0)
        store(out, 1, column, y1)
        store(out, 2, column, y2)
        store(out, 3, column, y3)
