"""The 2019 paper's space: word2vec vectors aligned as by Artetxe, Labaka and Agirre (2018)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import save_space, unit
from cotrans.model.vocabulary import PROPN, Vocabulary
from cotrans.vectors import seed
from cotrans.vectors.linear import learn_maps, normalise
from cotrans.vectors.neighbours import for_csls, hubness, nearest_within

NEIGHBOURS = 20
# Names are half of a vocabulary, so searching them all would be most of the work.
SEARCHED_NAMES = 15_000


def align(
    source: np.ndarray, target: np.ndarray, pairs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return both languages' unit vectors in one space; `pairs` is (n, 2) row numbers."""
    source, target = normalise(source), normalise(target)
    source_map, target_map = learn_maps(source[pairs[:, 0]], target[pairs[:, 1]])
    return unit(source @ source_map), unit(target @ target_map)


def write_aligned_space(
    folder: Path,
    models: Sequence[MonolingualModel],
    vectors: Sequence[np.ndarray],
    pairs: np.ndarray,
) -> int:
    """Save each language's vectors and neighbours. Return how many seed pairs were used."""
    usable = pairs[seed.among(pairs, [np.asarray(table.any(axis=1)) for table in vectors])]
    seed.require_enough(len(usable), len(pairs), "the dictionary", "have a vector for both words")
    left, right = align(vectors[0], vectors[1], usable)
    groups = search_groups(models[0].vocabulary, left), search_groups(models[1].vocabulary, right)
    by_cosine = nearest_within(left, right, groups, NEIGHBOURS)
    hubs = [hubness(found) for found in by_cosine]
    by_csls = nearest_within(*for_csls(left, right, *hubs), groups, NEIGHBOURS)
    for n, aligned in enumerate((left, right)):
        save_space(folder / models[n].lang, aligned, hubs[n], by_cosine[n], by_csls[n])
    return len(usable)


def search_groups(vocabulary: Vocabulary, vectors: np.ndarray) -> np.ndarray:
    """Return each word's part of speech, or MISSING if it is left out of the search."""
    tags = vocabulary.tags[: len(vectors)]
    rare_name = (tags == PROPN) & (np.cumsum(tags == PROPN) > SEARCHED_NAMES)
    return np.where(vectors.any(axis=1) & ~rare_name, tags, MISSING)
