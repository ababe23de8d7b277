"""Nearest neighbours for whole vocabularies, a tile of the similarity matrix at a time."""

import numba
import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.space import Neighbours

TILE_ROWS, TILE_COLUMNS = 1024, 1024
HUB_NEIGHBOURS = 10

Both = tuple[Neighbours, Neighbours]


def no_neighbours(rows: int, limit: int) -> Neighbours:
    shape = (rows, limit)
    return Neighbours(np.full(shape, MISSING, np.int32), np.full(shape, -np.inf, np.float32))


def nearest(left: np.ndarray, right: np.ndarray, limit: int) -> Both:
    """Return each side's highest dot products with the other, from one pass over them."""
    forward, backward = no_neighbours(len(left), limit), no_neighbours(len(right), limit)
    floors = np.full(len(right), -np.inf, np.float32)
    for row in range(0, len(left), TILE_ROWS):
        for column in range(0, len(right), TILE_COLUMNS):
            tile = left[row : row + TILE_ROWS] @ right[column : column + TILE_COLUMNS].T
            _keep_best(tile, row, column, *forward, *backward, floors)
    return forward, backward


def nearest_within(
    left: np.ndarray, right: np.ndarray, groups: tuple[np.ndarray, np.ndarray], limit: int
) -> Both:
    """Search only among rows of the same group; a row in the group MISSING takes no part."""
    found = no_neighbours(len(left), limit), no_neighbours(len(right), limit)
    for group in np.setdiff1d(np.intersect1d(*groups), [MISSING]):
        members = [np.flatnonzero(side == group) for side in groups]
        local = nearest(left[members[0]], right[members[1]], limit)
        for side in (0, 1):
            ids = local[side].ids
            found[side].ids[members[side]] = np.where(ids == MISSING, ids, members[1 - side][ids])
            found[side].scores[members[side]] = local[side].scores
    return found


def hubness(neighbours: Neighbours) -> np.ndarray:
    """Return each row's mean score with its nearest few."""
    found = neighbours.ids[:, :HUB_NEIGHBOURS] != MISSING
    total = neighbours.scores[:, :HUB_NEIGHBOURS].sum(axis=1, where=found)
    return (total / np.maximum(found.sum(axis=1), 1)).astype(np.float32)


def for_csls(
    left: np.ndarray, right: np.ndarray, left_hubness: np.ndarray, right_hubness: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Add two columns, so that a dot product is CSLS: 2 * cosine - both words' hubness."""
    return (
        np.column_stack([2 * left, -left_hubness, np.ones_like(left_hubness)]),
        np.column_stack([right, np.ones_like(right_hubness), -right_hubness]),
    )


@numba.njit(cache=True, nogil=True)
def _keep_best(
    tile: np.ndarray,
    first_row: int,
    first_column: int,
    row_ids: np.ndarray,
    row_scores: np.ndarray,
    column_ids: np.ndarray,
    column_scores: np.ndarray,
    floors: np.ndarray,
) -> None:
    # The columns' worst kept scores are copied into `floors` so that the scan stays in cache.
    floors = floors[first_column:]
    for i in range(tile.shape[0]):
        row = first_row + i
        floor = row_scores[row, -1]
        for j in range(tile.shape[1]):
            score = tile[i, j]
            if score > floor:
                floor = _insert(row_ids, row_scores, row, first_column + j, score)
            if score > floors[j]:
                floors[j] = _insert(column_ids, column_scores, first_column + j, row, score)


@numba.njit(cache=True, nogil=True, inline="always")
def _insert(ids: np.ndarray, scores: np.ndarray, row: int, new: int, score: float) -> float:
    """Put a score in its place in a sorted row, and return the row's new worst."""
    place = ids.shape[1] - 1
    while place > 0 and scores[row, place - 1] < score:
        ids[row, place], scores[row, place] = ids[row, place - 1], scores[row, place - 1]
        place -= 1
    ids[row, place], scores[row, place] = new, score
    return scores[row, -1]
