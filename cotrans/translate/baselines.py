"""Contextualised translation (Gamallo and Garcia 2019, equations 3 to 9) and its baselines."""

from typing import NamedTuple

import numpy as np

from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import DEPENDENT, HEAD, locate, pair_key, take
from cotrans.model.space import unit
from cotrans.syntax.relations import family
from cotrans.translate.grammar import COMMON, grammar_of, target_relations

SALIENT = 50
NEAREST = 10


class Dependency(NamedTuple):
    head: int
    dependent: int
    relation: str


def preference(model: MonolingualModel, word: int, relation: str, role: int) -> np.ndarray:
    """Equations 5 and 6: the mean vector of a word's salient contexts."""
    contexts = model.slots.salient(word, relation, role, SALIENT)
    contexts = contexts[contexts < len(model.space)]
    return model.space.vectors[contexts].sum(axis=0) / max(len(contexts), 1)


def contextualised(
    model: MonolingualModel, heads: np.ndarray, dependents: np.ndarray, relation: str
) -> tuple[np.ndarray, np.ndarray]:
    """Equations 3 and 4: each word's sense in each pair, both as (heads, dependents, dim)."""
    of_heads = np.stack([preference(model, word, relation, HEAD) for word in heads.tolist()])
    of_dependents = np.stack(
        [preference(model, w, relation, DEPENDENT) for w in dependents.tolist()]
    )
    return (
        model.space.take(heads)[:, None] + of_dependents[None],
        model.space.take(dependents)[None] + of_heads[:, None],
    )


def rank_dependencies(
    source: MonolingualModel, target: MonolingualModel, given: Dependency, method: str, top: int
) -> list[tuple[Dependency, float]]:
    """Score the 10 x 10 candidates in each target relation. Ties go to the nearer words."""
    heads, dependents = (source.space.by_cosine.row(word, NEAREST).ids for word in given[:2])
    if not len(heads) or not len(dependents):
        return []
    relations = _relations(given.relation, source.lang, target.lang)
    scores = np.stack(
        [_scores(source, target, given, heads, dependents, name, method) for name in relations]
    )
    best, chosen = scores.max(axis=0), scores.argmax(axis=0)
    order = np.argsort(-best, axis=None, kind="stable")[:top]
    return [
        (Dependency(int(heads[h]), int(dependents[d]), relations[chosen[h, d]]), float(best[h, d]))
        for h, d in zip(*np.unravel_index(order, best.shape), strict=True)
    ]


def _relations(relation: str, source: str, target: str) -> list[str]:
    """The candidates keep their parts of speech, and an object stays an object."""
    kinds = {"compound": ("nmod", "compound"), "nmod": ("nmod", "compound")}
    kept = kinds.get(family(relation), (family(relation),))
    weights = target_relations(relation, grammar_of(source), grammar_of(target))
    found = [name for name, weight in weights.items() if weight >= COMMON and family(name) in kept]
    return found or list(weights)[:1]


def _scores(
    source: MonolingualModel,
    target: MonolingualModel,
    given: Dependency,
    heads: np.ndarray,
    dependents: np.ndarray,
    relation: str,
    method: str,
) -> np.ndarray:
    own = np.array([given.head]), np.array([given.dependent])
    if method == "corpus":
        keys = pair_key(heads.astype(np.int64)[:, None], dependents, target.pairs.number(relation))
        rows = locate(target.pairs.keys, keys.ravel())
        return take(target.pairs.counts, rows).reshape(keys.shape).astype(float)
    if method in ("add", "mult"):
        combine = np.add if method == "add" else np.multiply
        pairs = combine(target.space.take(heads)[:, None], target.space.take(dependents)[None])
        return unit(pairs) @ unit(combine(*map(source.space.take, own))[0])
    by_head, by_dependent = (
        unit(theirs) @ unit(ours[0, 0])
        for theirs, ours in zip(
            contextualised(target, heads, dependents, relation),
            contextualised(source, *own, given.relation),
            strict=True,
        )
    )
    return {"ct": (by_head + by_dependent) / 2, "ct-head": by_head, "ct-dep": by_dependent}[method]
