"""The evidence that a pair means what its words mean."""

import numpy as np

from cotrans.model.examples import Habits
from cotrans.model.pairs import ROLES, locate, role_key, slot_key, take
from cotrans.model.space import unit
from cotrans.translate.columns import Features, dots, highest_of
from cotrans.translate.forest import AMOD, Forest, Proposals

SIBLINGS = 25


def weigh_literalness(forest: Forest, pairs: Proposals) -> Features:
    """Return features by link. A literal pair keeps its words' company, and has a calque."""
    source, counts, size = forest.source, forest.counts, len(forest.heads)
    seen = counts / (counts + 2)
    words = [forest.words[forest.end(role)] for role in range(2)]
    usage = [forest.word_usage[forest.end(role)] for role in range(2)]
    # A vector from few sentences is far from every other, so its cosines say less.
    reliability = np.sqrt(counts / (counts + 4))
    trusted = np.ones(len(pairs.rows))
    features = {
        "count.log": np.log1p(counts),
        "count.seen": seen,
        "association.logdice": take(source.pairs.logdice, forest.rows),
        "pair_usage.sum": seen * dots(forest.pair_usage, unit(usage[0] + usage[1])),
        "word_usage.mutual": dots(*usage),
        "word_usage.unseen": (1 - reliability) * dots(*usage),
        "structure.amod": forest.families == AMOD,
        "word_vectors.mutual": dots(*map(source.usage.word2vec, words)),
        "habits.adjacent": source.examples.all_habits(forest.rows)[
            :, Habits._fields.index("adjacent")
        ],
    }
    for role, name in enumerate(ROLES):
        vectors = forest.vectors[forest.end(role)]
        trusted *= np.maximum(
            *(pairs.features[f"lexicon.{k}.{name}"] for k in ("listed", "confidence"))
        )
        features |= {
            f"pair_usage.word.{name}": seen * dots(forest.pair_usage, usage[role]),
            f"pair_usage.topic.{name}": seen
            * dots(forest.pair_usage, source.usage.topics(words[role])),
            f"pair_usage.surplus.{name}": dots(forest.pair_usage, usage[role]) - reliability / 2,
            f"pair_usage.siblings.{name}": reliability * (_like_siblings(forest, role) - 0.4),
            f"contexts.expected.{name}": dots(vectors, forest.preferences[1 - role]),
            f"frequency.word.{name}": np.log(source.vocabulary.counts[words[role]] / source.size),
            f"association.slot.{name}": np.log1p(take(source.slots.totals, forest.slots[role])),
        }
    for name in ("count.log", "pair_usage.cosine"):
        calques = trusted * pairs.features[name]
        features[f"calque.{name}"] = highest_of(calques, pairs.questions, size)
    return features


def _like_siblings(forest: Forest, role: int) -> np.ndarray:
    """Compare each pair's usage with that of its word's other pairs: "hot dog", "hot water"."""
    source, words = forest.source, forest.words[forest.end(role)]
    others, links = source.slots.all_salient(slot_key(words, forest.relations, role), SIBLINGS)
    keys = role_key(words[links], others.astype(np.int64), forest.relations[links], role)
    rows = locate(source.pairs.keys, keys)
    owned = (links == np.arange(len(words))[:, None]) & (rows != forest.rows[links])
    return dots(unit(owned.astype(np.float32) @ source.usage.of_pairs(rows)), forest.pair_usage)
