"""Evidence from a word's other collocations.

One pair is often too rare to judge by. But *raise* is *plantear* in "raise a question" if the
translations of its objects that resemble *question* (*issue*, *doubt*) go with *plantear*, and
if *plantear*'s own objects translate back to things that one raises.
"""

import numpy as np

from cotrans.model.pairs import ROLES, locate, pair_key, role_key, slot_key, take, unpack
from cotrans.model.phrasebook import Phrasebook
from cotrans.translate.columns import Features, behind, best_first, dots, members
from cotrans.translate.forest import Forest
from cotrans.translate.options import SALIENT, look_up

SIBLINGS, WITNESSES = 8, 10
SHARPNESS = 5


def weigh_analogies(
    forest: Forest, role: int, links: np.ndarray, words: np.ndarray, relations: np.ndarray
) -> Features:
    """Return features for target words, each in one role and relation for one link."""
    keys, places = np.unique(pair_key(links, words, relations), return_inverse=True)
    links, words, relations = unpack(keys)
    found = _forward(forest, role, links, words, relations)
    found |= _backward(forest, role, links, words, relations)
    found["siblings.behind"] = behind(found["siblings.logdice"], links)
    found["witnesses.behind"] = behind(found["witnesses.logdice"], links)
    return {f"{name}.{ROLES[role]}": column[places] for name, column in found.items()}


def _forward(
    forest: Forest, role: int, links: np.ndarray, words: np.ndarray, relations: np.ndarray
) -> Features:
    source = forest.source
    own, partners = forest.words[forest.end(role)], forest.end(1 - role)
    others, owners = source.slots.all_salient(slot_key(own, forest.relations, role), SALIENT)
    alike = dots(source.usage.reduced(others), forest.vectors[partners[owners]])
    alike[others == forest.words[partners[owners]]] = -1
    kept = best_first(alike, owners, SIBLINGS)
    found = look_up(source, others[kept], 2)
    weights = np.exp(SHARPNESS * (alike[kept][found.owners] - 0.5)) * found.trust
    starts = np.searchsorted(owners[kept][found.owners], np.arange(len(own) + 1))
    rows, asked = members(starts, links, 2 * SIBLINGS)
    pairs = _rows(forest.target, role, words[asked], found.ids[rows], relations[asked])
    means = _means(forest.target, pairs, weights[rows], asked, len(links))
    return {f"siblings.{name}": column for name, column in means.items()}


def _backward(
    forest: Forest, role: int, links: np.ndarray, words: np.ndarray, relations: np.ndarray
) -> Features:
    others, owners = forest.target.slots.all_salient(slot_key(words, relations, role), WITNESSES)
    found = look_up(forest.target, others, 1)
    asked = owners[found.owners]
    own = forest.words[forest.end(role)[links[asked]]]
    pairs = _rows(forest.source, role, own, found.ids, forest.relations[links[asked]])
    means = _means(forest.source, pairs, found.trust, asked, len(links))
    return {f"witnesses.{name}": column for name, column in means.items()}


def _rows(
    book: Phrasebook, role: int, words: np.ndarray, others: np.ndarray, relations: np.ndarray
) -> np.ndarray:
    return locate(book.pairs.keys, role_key(words, others.astype(np.int64), relations, role))


def _means(
    book: Phrasebook, rows: np.ndarray, weights: np.ndarray, owners: np.ndarray, size: int
) -> Features:
    totals = np.bincount(owners, weights, size) + 1
    strengths = np.maximum(take(book.pairs.logdice, rows).astype(np.float32) - 4, 0)
    return {
        "attested": np.bincount(owners, weights * (rows >= 0), size) / totals,
        "logdice": np.bincount(owners, weights * strengths, size) / totals,
        "weight": np.log(totals),
    }
