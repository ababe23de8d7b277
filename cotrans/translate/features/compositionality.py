"""The evidence that a pair means what its words mean."""

import numpy as np

from cotrans.model.pairs import ROLES, locate, role_key, slot_key, take
from cotrans.model.space import unit
from cotrans.translate.columns import Features, dots, highest_of, places
from cotrans.translate.features.words import log_rate
from cotrans.translate.phrase import AMOD
from cotrans.translate.phrase_batch import PhraseBatch

SIBLINGS, SUBSTITUTES = 25, 3


def compositionality_features(batch: PhraseBatch, links: np.ndarray, pairs: Features) -> Features:
    """Return features by link. A literal pair is used as its words are, and has a calque.

    `pairs` are the features of the target pairs, and `links` says whose each one is.
    """
    source, counts = batch.source, batch.counts
    usage = [batch.terms.usage[batch.end(role)] for role in range(2)]
    # A vector from few sentences is far from every other, so its cosines say less.
    seen, reliability = counts / (counts + 2), np.sqrt(counts / (counts + 4))
    trust = _trust(pairs, "head") * _trust(pairs, "dependent")
    paraphrases = np.log1p(_paraphrases(batch))
    features = {
        "count.log": np.log1p(counts),
        "count.seen": seen,
        "count.paraphrases": paraphrases,
        "count.paraphrased": paraphrases - np.log1p(counts),
        "association.logdice": take(source.pairs.logdice, batch.rows),
        "pair_usage.sum": seen * dots(batch.pair_usage, unit(usage[0] + usage[1])),
        "word_usage.mutual": dots(*usage),
        "word_usage.unseen": (1 - reliability) * dots(*usage),
        "structure.amod": batch.families == AMOD,
        "word_vectors.mutual": dots(*(batch.terms.word2vec[batch.end(r)] for r in range(2))),
    }
    for name, feature in (("count", "count.log"), ("usage", "pair_usage.cosine")):
        calques = trust * pairs[feature]
        features[f"calque.{name}"] = highest_of(calques, links, len(counts))
    for role, name in enumerate(ROLES):
        own = _of_word(batch, role, seen, reliability)
        features |= {f"{kind}.{name}": column for kind, column in own.items()}
    return features


def _of_word(batch: PhraseBatch, role: int, seen: np.ndarray, reliability: np.ndarray) -> Features:
    source, nodes = batch.source, batch.end(role)
    words, totals = batch.words[nodes], take(source.slots.totals, _slots(batch, role))
    cosine = dots(batch.pair_usage, batch.terms.usage[nodes])
    like_siblings, substitutes = _siblings(batch, role)
    return {
        "pair_usage.word": seen * cosine,
        "pair_usage.topic": seen * dots(batch.pair_usage, source.usage.topics(words)),
        "pair_usage.surplus": cosine - reliability / 2,
        "pair_usage.siblings": reliability * (like_siblings - 0.4),
        "contexts.expected": dots(
            batch.terms.reduced[nodes], source.usage.preferences(_slots(batch, 1 - role))
        ),
        "contexts.substitutes": substitutes,
        "frequency.word": log_rate(source, take(source.vocabulary.counts, words)),
        "association.slot": np.log1p(totals),
        "association.share": np.log((batch.counts + 0.5) / (totals + 2)),
    }


def _trust(pairs: Features, role: str) -> np.ndarray:
    return np.maximum(pairs[f"dictionary.listed.{role}"], pairs[f"lexicon.confidence.{role}"])


def _slots(batch: PhraseBatch, role: int) -> np.ndarray:
    keys = slot_key(batch.words[batch.end(role)], batch.relations, role)
    return locate(batch.source.slots.keys, keys)


def _paraphrases(batch: PhraseBatch) -> np.ndarray:
    """Count the two words in other relations: a "coal mine" is also a "mine of coal"."""
    pairs = batch.source.pairs
    ends = zip(*(batch.words[batch.end(role)].tolist() for role in range(2)), strict=True)
    rows = ([*pairs.between(head, other), *pairs.between(other, head)] for head, other in ends)
    return np.array([sum(map(pairs.count, own)) for own in rows]) - batch.counts


def _siblings(batch: PhraseBatch, role: int) -> tuple[np.ndarray, np.ndarray]:
    """Compare each pair with its word's other pairs: "hot dog", "hot water".

    Return how like theirs its usage is, and how like its partner their nearest partners are.
    """
    source, words = batch.source, batch.words[batch.end(role)]
    others, links = source.slots.all_salient(slot_key(words, batch.relations, role), SIBLINGS)
    keys = role_key(words[links], others.astype(np.int64), batch.relations[links], role)
    rows = locate(source.pairs.keys, keys)
    other = rows != batch.rows[links]
    links, others, rows = links[other], others[other], rows[other]
    usage = np.zeros((len(words), SIBLINGS, batch.pair_usage.shape[1]), np.float32)
    alike, cells = np.zeros((len(words), SIBLINGS)), (links, places(links))
    usage[cells] = source.usage.of_pairs(rows)
    alike[cells] = dots(
        source.usage.reduced(others), batch.terms.reduced[batch.end(1 - role)[links]]
    )
    substitutes = np.sort(alike)[:, -SUBSTITUTES:].mean(axis=1)
    return dots(unit(usage.sum(axis=1)), batch.pair_usage), substitutes
