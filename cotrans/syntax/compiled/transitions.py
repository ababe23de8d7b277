"""spaCy's greedy arc-eager parser, which also finds the sentences."""

from typing import NamedTuple

import numpy as np

from cotrans.syntax.arrays import Array
from cotrans.syntax.compiled.products import (
    IMPOSSIBLE,
    Affine,
    Rows,
    apply,
    apply_to_one,
    best_column,
    quantize,
)
from cotrans.syntax.compiled.simd import HAS_AVX512, LANES, larger, load, spread, store
from cotrans.syntax.jit import compiled, helper, kernel

MOVES = "SDLRB"
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
# The bits of a state's row in `Scorer.output_terms`.
CAN_ATTACH, CAN_SHIFT, CAN_REDUCE, CAN_BREAK = 1, 2, 4, 8
FEATURES = 8
NONE = -1
# The rows of `Workspace.state`.
STACK, BUFFER, LAST_LEFT, LAST_RIGHT, EARLIER_RIGHT, UNSHIFTED, STARTS_SENTENCE = range(7)
STATE_ROWS = 7
# Each position has a row of shares for each of RING tokens, and one for when it is empty.
RING, GROUP = 64, 16
ABSENT, SHARE_ROWS = RING, RING + 1
# These positions' shares are computed ahead, a group of tokens at a time. Few tokens get beyond
# the third, but with AVX-512 a whole group costs less than fetching the weights for those few.
GROUPED_FEATURES = FEATURES if HAS_AVX512 else 3


class Scorer(NamedTuple):
    pairs: Array  # those of an Affine for each position: a token's share of the hidden layer
    terms: Array
    absent: Array  # (FEATURES, pieces * hidden): the shares of an empty position
    output_pairs: Array
    output_terms: Array  # for each kind of state, with the bias IMPOSSIBLE where it forbids a move
    moves: Array
    labels: Array


class Workspace(NamedTuple):
    shares: Array  # (FEATURES * SHARE_ROWS, pieces * hidden)
    owners: Array  # the token whose share is in each of those rows
    chosen: Array  # (FEATURES,): the rows for the present state
    state: Array  # (STATE_ROWS, 1 + tokens) int32
    hidden: Array  # (1, hidden)
    quantized: Rows
    scores: Array  # (1, classes)


def terms_by_state(terms: Array, moves: Array) -> Array:
    needs = np.array([CAN_SHIFT, CAN_REDUCE, CAN_ATTACH, CAN_ATTACH, CAN_BREAK])[moves]
    allowed = np.arange(16)[:, None] & np.pad(needs, (0, terms.shape[1] - len(needs)))
    return np.stack([[terms[0], np.where(row, terms[1], IMPOSSIBLE)] for row in allowed])


@kernel
def parse_paragraphs(
    rows: Rows, borders: Array, scorer: Scorer, work: Workspace, heads: Array, labels: Array
) -> None:
    """Write each token's head, as a distance, and its label. A root keeps 0 and its label."""
    for row in range(len(work.owners)):
        work.owners[row] = NONE
    ready = 0
    for paragraph in range(len(borders) - 1):
        start, end = borders[paragraph], borders[paragraph + 1]
        ready = _parse(scorer, work, rows, ready, start, heads[start:end], labels[start:end])


@helper
def _parse(
    scorer: Scorer, work: Workspace, rows: Rows, ready: int, start: int, heads: Array, labels: Array
) -> int:
    """Parse a paragraph. `ready` counts the rows whose shares were computed; return its new value.

    Tokens count from 1 here, so that 0 is the empty position.
    """
    state, length = work.state, len(heads)
    for token in range(length + 1):
        state[BUFFER, token] = length + 1 - token if token else 0
        state[LAST_LEFT, token] = state[LAST_RIGHT, token] = 0
        state[UNSHIFTED, token] = state[STARTS_SENTENCE, token] = 0
    state[STACK, 0] = 0
    depth, waiting = 0, length
    while depth or waiting:
        s0, b0, b1 = state[STACK, depth], state[BUFFER, waiting], state[BUFFER, max(waiting - 1, 0)]
        allowed = _allowed(state, s0, b0, b1)
        move, label = REDUCE, NONE
        if allowed != CAN_REDUCE:
            s1, s2 = state[STACK, max(depth - 1, 0)], state[STACK, max(depth - 2, 0)]
            children = state[LAST_LEFT, b0], state[LAST_LEFT, s0], state[LAST_RIGHT, s0]
            tokens = (b0, b1, s0, s1, s2) + children  # noqa: RUF005
            while ready < start + max(b0, b1):
                _compute_shares(scorer, work, rows, ready)
                ready += GROUP
            _choose_shares(scorer, work, rows, start, tokens)
            best = _best_class(scorer, work, allowed)
            move, label = scorer.moves[best], scorer.labels[best]
        if move == BREAK:
            state[STARTS_SENTENCE, b1] = 1
        elif move == REDUCE:
            if heads[s0 - 1] == 0 and depth > 1:
                waiting += 1
                state[BUFFER, waiting], state[UNSHIFTED, s0] = s0, 1
            depth -= 1
        elif move == LEFT:
            if heads[s0 - 1]:
                state[LAST_RIGHT, s0 + heads[s0 - 1]] = state[EARLIER_RIGHT, s0]
            heads[s0 - 1], labels[s0 - 1] = b0 - s0, label
            state[LAST_LEFT, b0], state[UNSHIFTED, b0] = s0, 0
            depth -= 1
        else:
            if move == RIGHT:
                heads[b0 - 1], labels[b0 - 1] = s0 - b0, label
                state[EARLIER_RIGHT, b0], state[LAST_RIGHT, s0] = state[LAST_RIGHT, s0], b0
            depth, waiting = depth + 1, waiting - 1
            state[STACK, depth] = b0
    return ready


@helper
def _allowed(state: Array, s0: int, b0: int, b1: int) -> int:
    allowed = CAN_REDUCE if s0 else CAN_SHIFT
    if s0 and b0 and not state[STARTS_SENTENCE, b0]:
        allowed |= CAN_ATTACH
        if b1 and not state[UNSHIFTED, b0]:
            allowed |= CAN_SHIFT
    if b0 and b1 == b0 + 1 and not state[STARTS_SENTENCE, b1]:
        allowed |= CAN_BREAK
    return allowed


@helper
def _compute_shares(scorer: Scorer, work: Workspace, rows: Rows, first: int) -> None:
    for feature in range(GROUPED_FEATURES):
        row = feature * SHARE_ROWS + (first & RING - 1)
        affine = Affine(scorer.pairs[feature], scorer.terms[feature])
        apply(affine, rows, first, GROUP, work.shares, row)
        for step in range(GROUP):
            work.owners[row + step] = first + step


@helper
def _choose_shares(
    scorer: Scorer, work: Workspace, rows: Rows, start: int, tokens: tuple[int, ...]
) -> None:
    """Find each position's row, computing any share that is not in the ring."""
    for feature in range(FEATURES):
        token, present = start + tokens[feature] - 1, tokens[feature] != 0
        row = feature * SHARE_ROWS + (token & RING - 1 if present else ABSENT)
        work.chosen[feature] = row
        if present & (work.owners[row] != token):
            affine = Affine(scorer.pairs[feature], scorer.terms[feature])
            apply_to_one(affine, rows, token, work.shares, row)
            work.owners[row] = token


@helper
def _best_class(scorer: Scorer, work: Workspace, allowed: int) -> int:
    hidden = work.hidden.shape[1]
    for column in range(0, hidden, LANES):
        best = spread(IMPOSSIBLE)
        for piece in range(column, work.shares.shape[1], hidden):
            value = load(work.shares, work.chosen[0], piece)
            for feature in range(1, FEATURES):
                value = value + load(work.shares, work.chosen[feature], piece)
            best = larger(best, value)
        store(work.hidden, 0, column, best)
    quantize(work.hidden, 0, work.quantized, 0)
    output = Affine(scorer.output_pairs, scorer.output_terms[allowed])
    apply_to_one(output, work.quantized, 0, work.scores, 0)
    return best_column(work.scores, 0)


@compiled
def sentence_starts(heads: Array) -> Array:
    """Mark the first token of each projective tree: no arc passes over the gap before it."""
    starts = np.empty(len(heads), np.bool_)
    reach = NONE
    for token in range(len(heads)):
        starts[token] = reach < token
        reach = max(reach, heads[token])
    reach = len(heads)
    for token in range(len(heads) - 1, -1, -1):
        reach = min(reach, heads[token])
        starts[token] &= reach >= token
    return starts


@compiled
def lower_lifted_arcs(
    heads: Array, labels: Array, starts: Array, plain: Array, sought: Array
) -> None:
    """Undo the projective encoding: X||Y moves to the nearest Y below its head, as an X."""
    queue = np.empty(len(heads), np.int32)
    for sentence in range(len(starts) - 1):
        start, end = starts[sentence], starts[sentence + 1]
        for token in range(start, end):
            wanted = sought[labels[token]]
            queue[0], visited, queued = heads[token], 0, int(wanted != NONE)
            while visited < queued:
                parent = queue[visited]
                visited += 1
                for child in range(start, end):
                    if heads[child] == parent and child != parent and child != token:
                        if labels[child] == wanted:
                            heads[token], queued = child, 0
                            break
                        queue[queued] = child
                        queued += 1
            labels[token] = plain[labels[token]]
