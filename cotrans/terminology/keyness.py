"""How much commoner something is in a document than in the corpus."""

import numpy as np


def keyness(
    counts: np.ndarray, size: float, reference: np.ndarray, reference_size: float
) -> np.ndarray:
    """Return Rayson and Garside's log-likelihood, negative for what the document has less of."""
    rate = (counts + reference) / (size + reference_size)
    halves = (
        seen * np.log(np.maximum(seen, 1) / np.maximum(rate * total, 1e-300))
        for seen, total in ((counts, size), (reference, reference_size))
    )
    return 2 * np.sign(counts * reference_size - reference * size) * np.abs(sum(halves))
