"""How close each vector is to its nearest words, found approximately, a cluster at a time."""

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from cotrans.model.arrays import group_starts
from cotrans.model.space import unit
from cotrans.vectors.neighbours import nearest

NEIGHBOURS = 6
CLUSTER_SIZE, PROBES, ROUNDS = 250, 5, 3


def densities(vectors: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Return each unit vector's mean cosine with the nearest of `words`, itself left out."""
    centres, clusters = _clusters(words)
    members = words[np.argsort(clusters, kind="stable")]
    member_starts = group_starts(clusters, len(centres))
    probes = nearest(vectors, centres, min(PROBES, len(centres)))[0].ids
    order = np.argsort(probes.ravel(), kind="stable")
    starts = group_starts(probes.ravel(), len(centres))
    found = np.zeros((probes.size, NEIGHBOURS + 1), np.float32)
    for cluster in range(len(centres)):
        asked = order[starts[cluster] : starts[cluster + 1]]
        inside = members[member_starts[cluster] : member_starts[cluster + 1]]
        found[asked] = nearest(vectors[asked // probes.shape[1]], inside, NEIGHBOURS + 1)[0].scores
    found[found > 0.9999] = 0
    best = np.sort(found.reshape(len(vectors), -1))[:, -NEIGHBOURS:]
    return best.clip(0, 1).mean(axis=1)


def _clusters(words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return k-means' centres at unit length, and each word's cluster."""
    first = words[::CLUSTER_SIZE]
    # With several threads, the order of summation would vary from run to run.
    with threadpool_limits(1, "openmp"):
        fitted = KMeans(len(first), init=first, n_init=1, max_iter=ROUNDS, tol=0).fit(words)
    return unit(fitted.cluster_centers_), fitted.labels_
