"""Run the network over paragraphs: embeddings in; classes, heads and labels out."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from cotrans.syntax.arrays import Array, Growing, offsets_of, runs
from cotrans.syntax.compiled import embedding, encoder, transitions, weights
from cotrans.syntax.compiled.embedding import PADDING, UNSEEN
from cotrans.syntax.compiled.encoder import POINTS, TILE
from cotrans.syntax.compiled.products import aligned, classify, empty_rows, project, quantize_rows
from cotrans.syntax.compiled.transitions import ABSENT, FEATURES, GROUP, SHARE_ROWS
from cotrans.syntax.schema import LONGEST_PARAGRAPH

# These weigh time against the processor's cache and memory. They never change a result.
BLOCK_ROWS = 4096
ROWS_AT_ONCE = 32
MOST_SHARES = 32_768


class Prediction(NamedTuple):
    classes: Array  # (classifiers, tokens)
    heads: Array
    labels: Array
    starts: Array


class ParserNetwork:
    def __init__(self, parts: dict[str, Any], embedded: weights.Embedding) -> None:
        self.first_window, self.windows = weights.read_windows(parts["tok2vec"], embedded)
        self.classifiers = [
            weights.read_classifier(parts[name]) for name in weights.CLASSIFIERS if name in parts
        ]
        self.projection, self.scorer, self.labels = weights.read_parser(parts["parser"])
        # spaCy pads a paragraph with a row for each layer; its last tile may reach further.
        self._margin = 1 + len(self.windows)
        self._padding = 2 * self._margin + TILE - 1
        self._allocate(BLOCK_ROWS + LONGEST_PARAGRAPH + self._padding + GROUP)
        self.forget()

    def _allocate(self, rows: int) -> None:
        """Reserve room for the largest block. Only the pages that get used take memory."""
        width, wide = self.windows[0].norm.shape[1], self.windows[0].terms.shape[2]
        hidden, scorer = self.projection.terms.shape[1], self.scorer
        self._states = aligned((rows, width), np.float32)
        self._encoded, self._narrow = empty_rows(rows, width), empty_rows(rows, hidden)
        self._projected = aligned((ROWS_AT_ONCE, hidden), np.float32)
        self._scores = [
            aligned((ROWS_AT_ONCE, terms.shape[1]), np.float32) for _, terms in self.classifiers
        ]
        self._encoding = encoder.Workspace(
            rows=empty_rows(POINTS * rows // TILE, width),
            products=aligned((POINTS, ROWS_AT_ONCE, wide), np.float32),
            scratch=aligned((POINTS, width), np.float32),
        )
        self._parsing = transitions.Workspace(
            shares=aligned((FEATURES * SHARE_ROWS, scorer.absent.shape[1]), np.float32),
            owners=np.empty(FEATURES * SHARE_ROWS, np.int32),
            chosen=np.empty(FEATURES, np.int32),
            state=aligned((transitions.STATE_ROWS, rows), np.int32),
            hidden=aligned((1, hidden), np.float32),
            quantized=empty_rows(1, hidden),
            scores=aligned((1, scorer.output_terms.shape[2]), np.float32),
        )
        self._parsing.shares[ABSENT::SHARE_ROWS] = scorer.absent

    def forget(self) -> None:
        self._shares = aligned((MOST_SHARES, self.first_window.shares.terms.shape[1]), np.int16)
        self.forget_embeddings()

    def forget_embeddings(self) -> None:
        """Call this when the rows of `embeddings` have been numbered anew."""
        self._slots = Growing(np.int32)
        self._shares_used = 0

    def predict(self, embeddings: Array, tokens: Array, borders: Array) -> Prediction:
        """`tokens` are rows of `embeddings`, and `borders` the paragraphs' offsets in them."""
        lengths = np.diff(borders)
        weights.require(lengths.max() <= LONGEST_PARAGRAPH, "a paragraph is too long")
        self._slots.extend(np.full(len(embeddings) - len(self._slots.values), UNSEEN))
        classes = np.zeros((len(self.classifiers), len(tokens)), np.int32)
        heads = np.zeros(len(tokens), np.int32)
        labels = np.full(len(tokens), self.labels.root, np.int32)
        regions = offsets_of(lengths + self._padding)
        firsts = regions[:-1] + self._margin
        rows = runs(firsts, lengths)
        padded = np.full(regions[-1], PADDING, np.int32)
        padded[rows] = tokens
        tiles = [_tiles(firsts, lengths, reach) for reach in reversed(range(len(self.windows)))]
        blocks = np.flatnonzero(np.diff(regions[:-1] // BLOCK_ROWS, prepend=-1, append=-1))
        for first, last in pairwise(blocks.tolist()):
            span, origin = slice(borders[first], borders[last]), regions[first]
            self._begin(embeddings, padded[origin : regions[last]])
            for window, (starts, offsets) in zip(self.windows, tiles, strict=True):
                block_tiles = starts[offsets[first] : offsets[last]] - origin
                encoder.apply_window(self._states, block_tiles, window, self._encoding)
            quantize_rows(self._states, rows[span] - origin, self._encoded)
            for affine, scores, out in zip(self.classifiers, self._scores, classes, strict=True):
                classify(affine, self._encoded, scores, out[span])
            self._parse(borders[first : last + 1] - borders[first], heads[span], labels[span])
        heads += np.arange(len(heads), dtype=np.int32)
        is_start = np.append(transitions.sentence_starts(heads), True)
        starts = np.flatnonzero(is_start).astype(np.int32)
        transitions.lower_lifted_arcs(heads, labels, starts, self.labels.plain, self.labels.sought)
        return Prediction(classes, heads, labels, starts)

    def _begin(self, embeddings: Array, tokens: Array) -> None:
        if self._shares_used + len(tokens) > len(self._shares):
            self._slots.values.fill(UNSEEN)
            self._shares_used = 0
        known = self.first_window, embeddings, tokens, self._slots.values, self._shares
        self._shares_used = embedding.add_shares(*known, self._shares_used, self._encoded)
        embedding.apply_first_window(*known, self._states)

    def _parse(self, borders: Array, heads: Array, labels: Array) -> None:
        project(self.projection, self._encoded, len(heads), self._projected, self._narrow)
        transitions.parse_paragraphs(
            self._narrow, borders, self.scorer, self._parsing, heads, labels
        )


def _tiles(firsts: Array, lengths: Array, reach: int) -> tuple[Array, Array]:
    """Tile each paragraph on its own, with the padding that later layers will still read."""
    counts = -(-(lengths + 2 * reach) // TILE)
    return runs(firsts - reach, counts, TILE), offsets_of(counts)
