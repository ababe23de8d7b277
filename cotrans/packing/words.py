"""The part of a small pack that grows with the vocabulary. Every word stays, with its count."""

from pathlib import Path

import numpy as np

from cotrans.model.arrays import MISSING, save_arrays, spans
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import NO_RELATION, pair_key
from cotrans.model.quantized import QuantizedTable
from cotrans.model.storage import map_array
from cotrans.model.terms import term_words
from cotrans.packing.quantization import ROWS_READ_AT_ONCE, quantize, save_codes
from cotrans.translate.baselines import NEAREST

# Columns to a byte, before `coarseness` multiplies them.
ALIGNED_WIDTH, RETROFITTED_WIDTH, PIECE_WIDTH = 3, 4, 8
USAGE_WIDTHS = {"words": 4, "reduced": 3, "topics": 4}
KEPT_TERMS = 1 / 4


def write_aligned(model: MonolingualModel, target: MonolingualModel, coarseness: int) -> None:
    folder, space = target.shared("align"), model.space
    save_codes(folder / "vectors", *quantize(space.vectors, ALIGNED_WIDTH * coarseness))
    ids, scores = (column[:, :NEAREST] for column in space.by_cosine)
    save_arrays(
        folder, hubness=space.hubness, cosine_ids=ids, cosine_scores=scores.astype(np.float16)
    )


def write_word_usage(model: MonolingualModel, target: MonolingualModel, coarseness: int) -> None:
    folder, arrays = target.shared("usage"), model.usage.arrays
    for name, width in USAGE_WIDTHS.items():
        table = getattr(arrays, name)
        # A word seen once or twice has no other vector either.
        save_codes(folder / name, *quantize(table[: len(arrays.reduced)], width * coarseness))
    save_arrays(folder, weights=arrays.weights, kin=arrays.kin)


def write_retrofitted(models: list[MonolingualModel], folder: Path, coarseness: int) -> None:
    """Keep every word's row, and those of the commonest terms."""
    source = models[0].shared("meanings").parent
    kept: list[np.ndarray] = []
    for model in sorted(models, key=lambda each: each.retrofitted.first):
        space, terms = model.retrofitted, map_array(model.shared("meanings") / "terms.npy")
        commonest = np.argsort(-_term_counts(model, terms), kind="stable")
        chosen = np.sort(commonest[: round(len(terms) * KEPT_TERMS / coarseness)])
        extent = np.array([sum(map(len, kept)), space.core, space.words])
        save_arrays(folder / model.lang, extent=extent, terms=terms[chosen])
        kept.append(space.first + np.append(np.arange(space.words), space.words + chosen))
    rows = np.concatenate(kept)

    def stored(name: str) -> np.ndarray:
        return map_array(source / f"{name}.npy")

    renumbered = np.full(len(stored("senses")), MISSING, np.int32)
    renumbered[rows] = own = np.arange(len(rows), dtype=np.int32)
    senses = renumbered[stored("senses")[rows]]
    vectors = quantize(stored("vectors")[rows], RETROFITTED_WIDTH * coarseness)
    save_codes(folder / "vectors", *vectors)
    save_codes(folder / "pieces", *quantize(stored("pieces"), PIECE_WIDTH * coarseness))
    save_arrays(
        folder,
        scales=_unit_scales(QuantizedTable(*vectors)),
        senses=np.where(senses == MISSING, own[:, None], senses),
        density=stored("density")[rows],
        piece_hashes=stored("piece_hashes"),
        piece_scales=stored("piece_scales"),
    )


def _term_counts(model: MonolingualModel, terms: np.ndarray) -> np.ndarray:
    """Estimate each term's count by how often its neighbouring words are linked."""
    first, second, third = term_words(terms)
    counts = _link_counts(model, first, second)
    longer = np.flatnonzero(third != MISSING)
    second_links = _link_counts(model, second[longer], third[longer])
    counts[longer] = np.minimum(counts[longer], second_links) / 4
    return counts


def _link_counts(model: MonolingualModel, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    pairs, counts = model.pairs, np.zeros(len(first))
    for ends in ((first, second), (second, first)):
        starts, stops = (pairs.keys.searchsorted(pair_key(*ends, at)) for at in (0, NO_RELATION))
        owners = np.repeat(np.arange(len(first)), stops - starts)
        counts += np.bincount(owners, pairs.counts[spans(starts, stops)], len(first))
    return counts


def _unit_scales(table: QuantizedTable) -> np.ndarray:
    starts = range(0, len(table), ROWS_READ_AT_ONCE)
    blocks = (table[first : first + ROWS_READ_AT_ONCE] for first in starts)
    lengths = np.concatenate([np.linalg.norm(block, axis=1) for block in blocks])
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)
