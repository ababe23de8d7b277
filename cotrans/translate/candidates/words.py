"""The target words that each source word may become."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING, group_starts
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import DEPENDENT, HEAD, locate, role_key, slot_key, take
from cotrans.model.spelling import likeness
from cotrans.model.vocabulary import ADJ, PROPN
from cotrans.translate.candidates.ann_index import term_shelves
from cotrans.translate.candidates.gender import feminine_twins
from cotrans.translate.columns import (
    best_first,
    distinct,
    dots,
    highest_by_key,
    members,
    pack_owner,
    places,
    unpack_owner,
)
from cotrans.translate.phrase_batch import NMOD, PhraseBatch

DIRECT, THROUGH_KIN, COLLOCATES = 16, 4, 16
# Collocates are those of the other word's best few translations.
ANCHORS, SALIENT = 3, 50
MOST_OPTIONS, TERMS = 30, 5


class Lookup(NamedTuple):
    """Rows of a lexicon, by the place of their word in the query."""

    owners: np.ndarray
    ids: np.ndarray
    confidence: np.ndarray
    listed: np.ndarray

    @property
    def trust(self) -> np.ndarray:
        return np.where(self.listed, 0.6 + 0.4 * self.confidence, 0.8 * self.confidence)


class Options(NamedTuple):
    """One row for each node and target word; a node's likeliest come first."""

    nodes: np.ndarray
    words: np.ndarray
    confidence: np.ndarray
    listed: np.ndarray
    trust: np.ndarray
    kin_trust: np.ndarray
    prior: np.ndarray
    places: np.ndarray
    starts: np.ndarray


def look_up(model: MonolingualModel, words: np.ndarray, limit: int) -> Lookup:
    rows, owners = members(model.lexicon.starts, words, limit)
    return Lookup(owners, *(column[rows] for column in model.lexicon.rows))


def find_options(forest: PhraseBatch) -> Options:
    """Gather the lexicon's translations, their relatives, and the neighbours' collocates."""
    direct = _direct(forest)
    direct_keys = pack_owner(direct.owners, direct.ids)
    kin_keys, kin_trust = _through_kin(forest, direct)
    nearest = forest.source.space.by_csls.ids
    near = np.flatnonzero((forest.words >= 0) & (forest.words < len(nearest)))
    near_keys = pack_owner(near[:, None], nearest[forest.words[near], :6]).ravel()
    collocates, fits = _collocates(forest, direct)
    keys = np.concatenate([direct_keys, kin_keys, near_keys, collocates])
    keys = _allowed(forest, distinct(keys))
    confidence, listed, trust = (
        highest_by_key(keys, direct_keys, column) for column in (*direct[2:], direct.trust)
    )
    kin_trust = highest_by_key(keys, kin_keys, kin_trust)
    nodes, words = unpack_owner(keys)
    prior = trust + 0.4 * kin_trust + _resemblance(forest, nodes, words)
    kept = np.sort(best_first(prior + highest_by_key(keys, collocates, fits), nodes, MOST_OPTIONS))
    kept = kept[best_first(prior[kept], nodes[kept], MOST_OPTIONS)]
    columns = [each[kept] for each in (nodes, words, confidence, listed, trust, kin_trust, prior)]
    return Options._make(
        [*columns, places(nodes[kept]), group_starts(nodes[kept], len(forest.words))]
    )


def _direct(forest: PhraseBatch) -> Lookup:
    """A glossary's word counts as the one that the dictionary lists."""
    pinned = np.flatnonzero(forest.pins != MISSING)
    found = look_up(forest.source, np.where(forest.pins == MISSING, forest.words, MISSING), DIRECT)
    for node, word in enumerate(forest.words.tolist()):
        for masculine, twin in feminine_twins(forest.source, forest.target, word).items():
            found.ids[(found.owners == node) & (found.ids == masculine)] = twin
    added = pinned, forest.pins[pinned], np.ones(len(pinned)), np.ones(len(pinned), bool)
    joined = Lookup(*map(np.append, found, added))
    order = best_first(joined.trust, joined.owners, DIRECT)
    return Lookup(*(column[order] for column in joined))


def _through_kin(forest: PhraseBatch, direct: Lookup) -> tuple[np.ndarray, np.ndarray]:
    """Translate the word's relatives, and take the relatives of its translations."""
    relatives = np.where(
        forest.words[:, None] == MISSING, MISSING, forest.source.derivations[forest.words]
    )
    theirs = look_up(forest.source, relatives.ravel(), THROUGH_KIN)
    best = places(direct.owners) < THROUGH_KIN
    derived = pack_owner(direct.owners[best, None], forest.target.derivations[direct.ids[best]])
    keys = np.append(pack_owner(theirs.owners // relatives.shape[1], theirs.ids), derived)
    return keys, np.append(theirs.trust, np.repeat(direct.trust[best], derived.shape[1]))


def _collocates(forest: PhraseBatch, direct: Lookup) -> tuple[np.ndarray, np.ndarray]:
    """Return the words that go with a neighbour's translations, and how like ours each pair is."""
    starts, target = group_starts(direct.owners, len(forest.words)), forest.target
    keys, fits = [], []
    for role, other in ((HEAD, DEPENDENT), (DEPENDENT, HEAD)):
        rows, links = members(starts, forest.end(role), ANCHORS)
        anchors, relations = direct.ids[rows].astype(np.int64), forest.searched[links]
        slots = slot_key(anchors[:, None], relations, role)
        words, places = target.slots.all_salient(slots.ravel(), SALIENT)
        owners = places // slots.shape[1]
        wanted = role_key(anchors[owners], words.astype(np.int64), relations.ravel()[places], role)
        pairs = locate(target.pairs.keys, wanted)
        alike = dots(forest.link_usage[links[owners]], target.usage.of_pairs(pairs))
        weight = (
            0.07 * np.log1p(take(target.pairs.counts, pairs)) + 0.2 * direct.trust[rows[owners]]
        )
        keys.append(pack_owner(forest.end(other)[links[owners]], words))
        fits.append(alike + weight)
    for links, pairs in _like_terms(forest):
        alike = dots(forest.link_usage[links], target.usage.of_pairs(pairs))
        for role, words in enumerate(target.pairs.unpacked(pairs)[:2]):
            keys.append(pack_owner(forest.end(role)[links], words))
            fits.append(alike + 0.3)
    found = distinct(np.concatenate(keys))
    fit = highest_by_key(found, np.concatenate(keys), np.concatenate(fits))
    nodes, words = unpack_owner(found)
    kept = best_first(fit + 0.5 * _resemblance(forest, nodes, words), nodes, COLLOCATES)
    return found[kept], fit[kept]


def _like_terms(forest: PhraseBatch) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield links beside rows of target terms, which may share no word with their calque."""
    if len(links := np.flatnonzero((forest.families <= NMOD) & (forest.counts > 1))):
        parts = forest.vectors[forest.heads[links]] + forest.vectors[forest.dependents[links]]
        rows = term_shelves(forest.target).nearest(forest.link_usage[links], parts, TERMS).ravel()
        yield np.repeat(links, TERMS)[rows != MISSING], rows[rows != MISSING]


def _resemblance(forest: PhraseBatch, nodes: np.ndarray, words: np.ndarray) -> np.ndarray:
    spelt = likeness(forest.source.spellings[forest.words[nodes]], forest.target.spellings[words])
    return dots(forest.vectors[nodes], forest.target.usage.reduced(words)) + spelt**2


def _allowed(forest: PhraseBatch, keys: np.ndarray) -> np.ndarray:
    """A word keeps its class, but a noun's modifier may be a noun or an adjective."""
    nodes, words = unpack_owner(keys)
    ours, theirs = forest.source.vocabulary.tags[forest.words], forest.target.vocabulary.tags[words]
    modifies = np.zeros(len(ours), bool)
    modifies[forest.dependents[forest.families <= NMOD]] = True
    same = np.maximum(ours[nodes], PROPN) == np.maximum(theirs, PROPN)
    fitting = same | (modifies[nodes] & ((theirs <= PROPN) | (theirs == ADJ)))
    pins = forest.pins[nodes]
    return keys[np.where(pins == MISSING, fitting, pins == words)]
