"""Export the 2019 paper's space: aligned word2vec vectors, with neighbours by cosine and CSLS."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import save_space
from cotrans.model.vocabulary import PROPN, Vocabulary
from cotrans.vectors import seed
from cotrans.vectors.align import align
from cotrans.vectors.neighbours import for_csls, hubness, nearest_within

NEIGHBOURS = 20
# Names are half of a vocabulary, so searching them all would be most of the work.
SEARCHED_NAMES = 15_000


def write_aligned_space(
    folder: Path,
    sides: Sequence[MonolingualModel],
    vectors: Sequence[np.ndarray],
    pairs: np.ndarray,
) -> int:
    """Return how many of the seed's (n, 2) pairs the alignment rests on."""
    usable = pairs[seed.among(pairs, [np.asarray(side.any(axis=1)) for side in vectors])]
    seed.require_enough(len(usable), len(pairs), "the dictionary", "have a vector for both words")
    left, right = align(vectors[0], vectors[1], usable)
    groups = search_groups(sides[0].vocabulary, left), search_groups(sides[1].vocabulary, right)
    by_cosine = nearest_within(left, right, groups, NEIGHBOURS)
    hubs = [hubness(found) for found in by_cosine]
    by_csls = nearest_within(*for_csls(left, right, *hubs), groups, NEIGHBOURS)
    for n, aligned in enumerate((left, right)):
        save_space(folder / sides[n].lang, aligned, hubs[n], by_cosine[n], by_csls[n])
    return len(usable)


def search_groups(vocabulary: Vocabulary, vectors: np.ndarray) -> np.ndarray:
    """Return each word's part of speech, or MISSING if it is left out of the search."""
    tags = vocabulary.tags[: len(vectors)]
    rare_name = (tags == PROPN) & (np.cumsum(tags == PROPN) > SEARCHED_NAMES)
    return np.where(vectors.any(axis=1) & ~rare_name, tags, MISSING)
