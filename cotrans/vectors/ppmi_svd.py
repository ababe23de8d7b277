"""Count vectors (positive PMI, reduced by SVD), from word windows and from dependencies."""

import math
from collections.abc import Iterable
from pathlib import Path

import numba
import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from cotrans.model.arrays import MISSING, save_arrays
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import unit
from cotrans.model.vocabulary import Vocabulary
from cotrans.store.tables import TRIPLE_COLUMNS, Snapshot, regrouped
from cotrans.vectors.occurrences import Occurrences, find_occurrences, without_links
from cotrans.vectors.settings import VectorSettings
from cotrans.vectors.stream import DOCUMENT, Stream

MOST_DIMENSIONS = 200
# Rare words get this many rows for each one of `max_words`, and so do terms.
ROWS_PER_WORD = 3
# A neighbour's weight by its distance, in content words.
DISTANCE_WEIGHTS = (np.arange(1, 21) ** -0.6).astype(np.float32)
CONTEXT_WORDS, SYNTACTIC_CONTEXTS = 20_000, 50_000
# The axes are learnt from the commonest words, and every other row is projected on them.
FITTED_WORDS = 20_000
ROWS_AT_ONCE, TRIPLES_AT_ONCE = 20_000, 1_000_000


def write_ppmi_svd(
    folder: Path, model: MonolingualModel, triples: Snapshot, settings: VectorSettings
) -> dict[str, int]:
    """Save `PpmiArrays` for the words that were seen twice, and for multiword terms."""
    vocabulary = model.vocabulary
    stream = without_links(Stream.open(model.own("stream")), vocabulary, model.lang)
    share, most = settings.share_of(vocabulary.counts.sum()), ROWS_PER_WORD * settings.max_words
    words = max(min(vocabulary.seen_at_least(math.ceil(2 / share)), most), stream.core)
    dimensions = min(max(stream.core // 20, 16), MOST_DIMENSIONS)
    occurrences, terms, counts = find_occurrences(stream, vocabulary, words, most)
    save_arrays(folder, terms=terms, counts=counts, extent=np.array([stream.core, words]))
    save_arrays(folder, window=window_vectors(stream, occurrences, counts, dimensions))
    del stream, occurrences
    tables = regrouped(triples.batches(TRIPLE_COLUMNS), TRIPLES_AT_ONCE)
    save_arrays(folder, syntax=syntax_vectors(tables, vocabulary, words, share, dimensions))
    return {"words": words, "terms": len(terms)}


def window_vectors(
    stream: Stream, occurrences: Occurrences, counts: np.ndarray, dimensions: int
) -> np.ndarray:
    """Return (rows, dimensions) unit vectors. `counts` has each row's in the stream."""
    contexts = min(stream.core, CONTEXT_WORDS)
    totals = counts[:contexts]

    def block(first: int, stop: int) -> csr_array:
        cells = _count_windows(
            stream.words, stream.borders, *occurrences.rows(first, stop), contexts
        )
        return ppmi(csr_array(cells, shape=(len(cells[2]) - 1, contexts)), totals)

    axes = svd_projection(block(0, min(stream.core, FITTED_WORDS)), dimensions)
    firsts = range(0, len(occurrences.lengths), ROWS_AT_ONCE)
    return np.concatenate([unit(block(row, row + ROWS_AT_ONCE) @ axes) for row in firsts])


@numba.njit(cache=True, nogil=True)
def _count_windows(
    words: np.ndarray,
    borders: np.ndarray,
    starts: np.ndarray,
    places: np.ndarray,
    lengths: np.ndarray,
    contexts: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    room = np.minimum(np.diff(starts) * 2 * len(DISTANCE_WEIGHTS), contexts).sum() + 1
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    offsets, sums = np.zeros(len(lengths) + 1, np.int32), np.zeros(contexts, np.float32)
    for row in range(len(lengths)):
        first = end = kept = np.int64(offsets[row])
        for place in places[starts[row] : starts[row + 1]]:
            for step in (-1, 1):
                at = place - 1 if step < 0 else place + lengths[row]
                for weight in DISTANCE_WEIGHTS:
                    if at < 0 or at >= len(words) or borders[at + (step < 0)] == DOCUMENT:
                        break
                    word = words[at]
                    if word < contexts:
                        columns[end] = word
                        end += sums[word] == 0
                        sums[word] += weight
                    at += step
        # Most cells of a common row are single distant co-occurrences, which are noise.
        least = np.sqrt(starts[row + 1] - starts[row]) / 40
        for cell in range(first, end):
            word = columns[cell]
            columns[kept], values[kept] = word, sums[word]
            kept += sums[word] >= least
            sums[word] = 0
        offsets[row + 1] = kept
    return values[: offsets[-1]], columns[: offsets[-1]], offsets


def syntax_vectors(
    triples: Iterable[pa.Table], vocabulary: Vocabulary, words: int, share: float, dimensions: int
) -> np.ndarray:
    """Return (words, dimensions) unit vectors, from this share of the triples' occurrences."""
    matrix = _commonest_contexts(
        list(_dependency_contexts(triples, vocabulary, words, share)), words
    )
    matrix = ppmi(matrix, matrix.sum(axis=0))
    return unit(matrix @ svd_projection(matrix[:FITTED_WORDS], dimensions))


def _commonest_contexts(
    parts: list[tuple[np.ndarray, np.ndarray, np.ndarray]], words: int
) -> csr_array:
    """Return the (words, SYNTACTIC_CONTEXTS) counts. The list is emptied, to free memory."""
    seen = np.zeros(max(contexts.max(initial=0) for _, contexts, _ in parts) + 1, np.int64)
    for _, contexts, _ in parts:
        np.add.at(seen, contexts, 1)
    commonest = np.argsort(-seen, kind="stable")[:SYNTACTIC_CONTEXTS]
    numbers = np.full(len(seen), MISSING, np.int32)
    numbers[commonest] = np.arange(len(commonest))
    for at, (rows, contexts, counts) in enumerate(parts):
        kept = numbers[contexts] != MISSING
        parts[at] = rows[kept], numbers[contexts[kept]], counts[kept]
    rows, columns, counts = map(np.concatenate, zip(*parts, strict=True))
    parts.clear()
    pa.default_memory_pool().release_unused()
    return csr_array((counts, (rows, columns)), (words, SYNTACTIC_CONTEXTS))


def _dependency_contexts(
    triples: Iterable[pa.Table], vocabulary: Vocabulary, words: int, share: float
) -> Iterable[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Yield words, their contexts (a relation, a role and a collocate) and counts."""
    yield np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32)
    relations: dict[str, int] = {}
    rng = np.random.default_rng(0)
    for table in triples:
        coded = table["relation"].combine_chunks().dictionary_encode()
        numbers = [
            relations.setdefault(name, len(relations)) for name in coded.dictionary.to_pylist()
        ]
        relation = np.array(numbers, np.int32)[coded.indices.to_numpy()]
        counts = rng.binomial(table["count"].to_numpy(), share).astype(np.float32)
        ends = [vocabulary.encode(table[end], table[f"{end}_pos"]) for end in ("head", "dependent")]
        for role, (word, other) in enumerate((ends, ends[::-1])):
            kept = (
                (np.minimum(word, other) >= 0)
                & (word < words)
                & (other < CONTEXT_WORDS)
                & (counts > 0)
            )
            yield word[kept], ((2 * relation + role) * CONTEXT_WORDS + other)[kept], counts[kept]


def svd_projection(matrix: csr_array, dimensions: int) -> np.ndarray:
    """Return (columns, dimensions): it takes a row to its place on the left singular vectors."""
    _, values, axes = randomized_svd(
        matrix,
        dimensions,
        n_oversamples=0,
        n_iter=1,
        power_iteration_normalizer="LU",
        transpose=True,
        random_state=0,
    )
    # Axes past the matrix's rank are dropped.
    return np.ascontiguousarray(axes.T / np.where(values > values[0] / 1000, values, np.inf))


def ppmi(counts: csr_array, totals: np.ndarray) -> csr_array:
    """Turn counts, in place, into unit rows of positive PMI, weighted by the log of the count."""
    # Levy, Goldberg and Dagan's smoothing (2015) keeps rare contexts from scoring highest.
    smoothed = np.maximum(totals, 1) ** 0.75
    _ppmi_rows(
        counts.indptr, counts.indices, counts.data, (smoothed / smoothed.sum()).astype(np.float32)
    )
    counts.eliminate_zeros()
    return counts


@numba.njit(cache=True, nogil=True, fastmath=True)
def _ppmi_rows(
    starts: np.ndarray, columns: np.ndarray, values: np.ndarray, shares: np.ndarray
) -> None:
    for row in range(len(starts) - 1):
        cells = values[starts[row] : starts[row + 1]]
        total = cells.sum()
        for at, column in enumerate(columns[starts[row] : starts[row + 1]]):
            ratio = cells[at] / (total * shares[column])
            cells[at] = np.log(ratio) * np.log(np.float32(1) + cells[at]) if ratio > 1 else 0
        cells /= max(np.sqrt((cells * cells).sum()), np.float32(1e-12))
