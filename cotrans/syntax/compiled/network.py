"""Run the network over paragraphs: embeddings in; classes, heads and labels out."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from cotrans.syntax.arrays import Array, offsets_of, runs
from cotrans.syntax.compiled import encoder, transitions, weights
from cotrans.syntax.compiled.encoder import POINTS, TILE
from cotrans.syntax.compiled.products import ROWS, aligned, classify, multiply, quantize_rows
from cotrans.syntax.schema import LONGEST_PARAGRAPH

# These keep the working set in the processor's cache. They never change a result.
BLOCK_ROWS = 2048
TILES_AT_ONCE = 16
ROWS_CLASSIFIED_AT_ONCE = 16


class Prediction(NamedTuple):
    classes: Array  # (classifiers, tokens)
    heads: Array
    labels: Array
    starts: Array


class Network:
    def __init__(self, parts: dict[str, Any]) -> None:
        self.windows = weights.read_windows(parts["tok2vec"])
        self.classifiers = [
            weights.read_classifier(parts[name]) for name in weights.CLASSIFIERS if name in parts
        ]
        self.projection, self.scorer, self.labels = weights.read_parser(parts["parser"])
        # spaCy pads a paragraph with a row for each layer; its last tile may reach further.
        self._margin = len(self.windows)
        self._padding = 2 * self._margin + TILE - 1
        self._allocate(BLOCK_ROWS + LONGEST_PARAGRAPH + self._padding + ROWS * TILE)

    def _allocate(self, rows: int) -> None:
        """Reserve room for the largest block. Only the pages that get used take memory."""
        width, wide = self.windows[0].norm.shape[1], self.windows[0].terms.shape[2]
        hidden = self.projection.terms.shape[1]
        self._states = aligned((rows, width), np.float32)
        self._encoded = aligned((rows, width), np.int16)
        self._projected = aligned((rows, hidden), np.float32)
        self._narrow = aligned((rows, hidden), np.int16)
        self._scales = aligned((rows,), np.float32)
        self._scores = [
            aligned((ROWS_CLASSIFIED_AT_ONCE, terms.shape[1]), np.float32)
            for _, terms in self.classifiers
        ]
        self._encoding = encoder.Workspace(
            rows=aligned((POINTS, rows // TILE, width), np.int16),
            scales=aligned((POINTS, rows // TILE), np.float32),
            products=aligned((POINTS, TILES_AT_ONCE, wide), np.float32),
            scratch=aligned((POINTS, width), np.float32),
        )
        self._parsing = transitions.Workspace(
            shares=aligned((rows, self.scorer.absent.shape[1]), np.float32),
            state=aligned((transitions.STATE_ROWS, rows), np.int32),
            hidden=aligned((1, hidden), np.float32),
            quantized=aligned((1, hidden), np.int16),
            scores=aligned((1, self.scorer.biases.shape[1]), np.float32),
        )
        self._parsing.shares[0] = self.scorer.absent

    def predict(self, embeddings: Array, scale: float, tokens: Array, borders: Array) -> Prediction:
        """`tokens` are rows of `embeddings`, and `borders` the paragraphs' offsets in them."""
        lengths = np.diff(borders)
        weights.require(lengths.max() <= LONGEST_PARAGRAPH, "a paragraph is too long")
        classes = np.zeros((len(self.classifiers), len(tokens)), np.int32)
        heads = np.zeros(len(tokens), np.int32)
        labels = np.full(len(tokens), self.labels.root, np.int32)
        regions = offsets_of(lengths + self._padding)
        firsts = regions[:-1] + self._margin
        rows = runs(firsts, lengths, 1)
        tiles = [self._tiles(firsts, lengths, reach) for reach in reversed(range(self._margin))]
        blocks = np.flatnonzero(np.diff(regions[:-1] // BLOCK_ROWS, prepend=-1, append=-1))
        for first, last in pairwise(blocks.tolist()):
            span, origin = slice(borders[first], borders[last]), regions[first]
            block_rows = rows[span] - origin
            self._states[: regions[last] - origin] = 0
            encoder.place(embeddings, scale, tokens[span], block_rows, self._states)
            for window, (starts, offsets) in zip(self.windows, tiles, strict=True):
                block_tiles = starts[offsets[first] : offsets[last]] - origin
                encoder.apply_window(self._states, block_tiles, window, self._encoding)
            quantize_rows(self._states, block_rows, self._encoded, self._scales)
            for affine, scores, out in zip(self.classifiers, self._scores, classes, strict=True):
                classify(self._encoded, self._scales, *affine, scores, out[span])
            self._parse(borders[first : last + 1] - borders[first], heads[span], labels[span])
        heads += np.arange(len(heads), dtype=np.int32)
        starts = np.flatnonzero(np.append(transitions.sentence_starts(heads), True)).astype(
            np.int32
        )
        transitions.lower_lifted_arcs(heads, labels, starts, self.labels.plain, self.labels.sought)
        return Prediction(classes, heads, labels, starts)

    @staticmethod
    def _tiles(firsts: Array, lengths: Array, reach: int) -> tuple[Array, Array]:
        """Tile each paragraph on its own, with the padding that later layers will still read."""
        counts = -(-(lengths + 2 * reach) // TILE)
        return runs(firsts - reach, counts, TILE), offsets_of(counts)

    def _parse(self, borders: Array, heads: Array, labels: Array) -> None:
        multiply(self._encoded, self._scales, len(heads), *self.projection, self._projected)
        rows = np.arange(len(heads), dtype=np.int32)
        quantize_rows(self._projected, rows, self._narrow, self._scales)
        transitions.parse_paragraphs(
            self._narrow, self._scales, borders, self.scorer, self._parsing, heads, labels
        )
