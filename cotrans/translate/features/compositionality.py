"""The evidence that a pair means what its words mean."""

import numpy as np

from cotrans.model.pairs import ROLES, locate, role_key, slot_key, take
from cotrans.model.space import unit
from cotrans.translate.columns import Features, dots, highest_of, places
from cotrans.translate.features.words import log_rate, trust_of
from cotrans.translate.phrase_batch import AMOD, PhraseBatch, Proposals

SIBLINGS, SUBSTITUTES = 25, 3


def weigh_literalness(forest: PhraseBatch, pairs: Proposals) -> Features:
    """Return features by link. A literal pair keeps its words' company, and has a calque."""
    source, counts = forest.source, forest.counts
    words = [forest.words[forest.end(role)] for role in range(2)]
    usage = [forest.word_usage[forest.end(role)] for role in range(2)]
    # A vector from few sentences is far from every other, so its cosines say less.
    seen, reliability = counts / (counts + 2), np.sqrt(counts / (counts + 4))
    trust = trust_of(pairs.features, ".head") * trust_of(pairs.features, ".dependent")
    paraphrases = np.log1p(_paraphrases(forest))
    features = {
        "count.log": np.log1p(counts),
        "count.seen": seen,
        "count.paraphrases": paraphrases,
        "count.paraphrased": paraphrases - np.log1p(counts),
        "association.logdice": take(source.pairs.logdice, forest.rows),
        "pair_usage.sum": seen * dots(forest.pair_usage, unit(usage[0] + usage[1])),
        "word_usage.mutual": dots(*usage),
        "word_usage.unseen": (1 - reliability) * dots(*usage),
        "structure.amod": forest.families == AMOD,
        "word_vectors.mutual": dots(*map(source.usage.word2vec, words)),
    }
    for name, feature in (("count", "count.log"), ("usage", "pair_usage.cosine")):
        calques = trust * pairs.features[feature]
        features[f"calque.{name}"] = highest_of(calques, pairs.questions, len(counts))
    for role, name in enumerate(ROLES):
        own = _of_word(forest, role, seen, reliability)
        features |= {f"{kind}.{name}": column for kind, column in own.items()}
    return features


def _of_word(forest: PhraseBatch, role: int, seen: np.ndarray, reliability: np.ndarray) -> Features:
    source, nodes = forest.source, forest.end(role)
    words, totals = forest.words[nodes], take(source.slots.totals, forest.slots[role])
    cosine = dots(forest.pair_usage, forest.word_usage[nodes])
    like_siblings, substitutes = _siblings(forest, role)
    return {
        "pair_usage.word": seen * cosine,
        "pair_usage.topic": seen * dots(forest.pair_usage, source.usage.topics(words)),
        "pair_usage.surplus": cosine - reliability / 2,
        "pair_usage.siblings": reliability * (like_siblings - 0.4),
        "contexts.expected": dots(forest.vectors[nodes], forest.preferences[1 - role]),
        "contexts.substitutes": substitutes,
        "frequency.word": log_rate(source, source.vocabulary.counts[words]),
        "association.slot": np.log1p(totals),
        "association.share": np.log((forest.counts + 0.5) / (totals + 2)),
    }


def _paraphrases(forest: PhraseBatch) -> np.ndarray:
    """Count the two words in other relations: a "coal mine" is also a "mine of coal"."""
    pairs = forest.source.pairs
    ends = zip(*(forest.words[forest.end(role)].tolist() for role in range(2)), strict=True)
    rows = ([*pairs.between(head, other), *pairs.between(other, head)] for head, other in ends)
    return np.array([sum(map(pairs.count, own)) for own in rows]) - forest.counts


def _siblings(forest: PhraseBatch, role: int) -> tuple[np.ndarray, np.ndarray]:
    """Compare each pair with its word's other pairs: "hot dog", "hot water".

    Return how like theirs its usage is, and how like its partner their nearest partners are.
    """
    source, words = forest.source, forest.words[forest.end(role)]
    others, links = source.slots.all_salient(slot_key(words, forest.relations, role), SIBLINGS)
    keys = role_key(words[links], others.astype(np.int64), forest.relations[links], role)
    rows = locate(source.pairs.keys, keys)
    other = rows != forest.rows[links]
    links, others, rows = links[other], others[other], rows[other]
    usage = np.zeros((len(words), SIBLINGS, forest.pair_usage.shape[1]), np.float32)
    alike, cells = np.zeros((len(words), SIBLINGS)), (links, places(links))
    usage[cells] = source.usage.of_pairs(rows)
    alike[cells] = dots(source.usage.reduced(others), forest.vectors[forest.end(1 - role)[links]])
    substitutes = np.sort(alike)[:, -SUBSTITUTES:].mean(axis=1)
    return dots(unit(usage.sum(axis=1)), forest.pair_usage), substitutes
