"""Cross each link's options into target pairs, each in a relation that can stand for the link's."""

import numpy as np

from cotrans.model.arrays import MISSING, spans
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import (
    DEPENDENT,
    HEAD,
    NO_RELATION,
    locate,
    pair_key,
    slot_key,
    take,
)
from cotrans.translate.candidates.faithfulness import (
    has_another_source,
    is_faithful,
    repeats_a_word,
)
from cotrans.translate.candidates.options import Options, TargetPairs
from cotrans.translate.columns import best_first, dots, members, places
from cotrans.translate.field_usage import FieldCounts
from cotrans.translate.grammar import POSSIBLE
from cotrans.translate.phrase import ADVMOD, AMOD, COMPOUND, OBL, VOBJ
from cotrans.translate.phrase_batch import PhraseBatch

MOST_OPTIONS = 32
# A pair that the corpus lacks is proposed when the product of its words' places is this or less.
UNATTESTED = 10
# Of a link's pairs, so many are ranked, and those whose product of places is LITERAL or less.
RANKED, LITERAL = 20, 4
# A verb governs a preposition if it has it this often for each of its direct objects.
GOVERNED_SHARE, SOURCE_GOVERNED_SHARE = 0.7, 0.25


def propose_pairs(batch: PhraseBatch, options: Options) -> TargetPairs:
    heads, links = members(options.starts, batch.heads, MOST_OPTIONS)
    dependents, owners = members(options.starts, batch.dependents[links], MOST_OPTIONS)
    unknown = np.full(len(dependents), MISSING)
    cells = TargetPairs(links[owners], heads[owners], dependents, unknown, unknown, unknown)
    attested = _attested(batch, options, cells)
    guessed = _guessed(batch, options, cells.where(_is_needed(batch, options, cells, UNATTESTED)))
    pairs = TargetPairs(*map(np.append, attested, guessed.where(guessed.rows == MISSING)))
    if (field := batch.direction.field) and field.target:
        pairs = _with_field(batch, options, cells, pairs, field.target)
    pairs = pairs.where(is_faithful(batch, options, pairs))
    pairs = pairs.where(_promising(batch, options, pairs))
    pairs = pairs.where(~has_another_source(batch, options, pairs))
    return pairs.where(~repeats_a_word(options, pairs))


def _suits(
    batch: PhraseBatch, options: Options, cells: TargetPairs, relations: np.ndarray
) -> np.ndarray:
    """Return each relation's fit for its cell. Only an adjective is an adjectival modifier."""
    is_amod = batch.direction.families[relations] == AMOD
    is_adjective = options.is_adjective[cells.dependents] & (batch.families[cells.links] != ADVMOD)
    return batch.fits[cells.links, relations] * (is_amod == is_adjective)


def _attested(batch: PhraseBatch, options: Options, cells: TargetPairs) -> TargetPairs:
    """Return each cell's two best relations among those that the corpus has."""
    pairs, words = batch.target.pairs, options.terms.ids
    keys = pair_key(words[cells.heads], words[cells.dependents], 0)
    order = np.argsort(keys)
    starts = np.searchsorted(pairs.keys, keys[order])
    seen = take(pairs.keys, starts) | NO_RELATION == keys[order] | NO_RELATION
    found, starts = order[seen], starts[seen]
    stops = np.searchsorted(pairs.keys, keys[found] | NO_RELATION)
    rows, found = spans(starts, stops), np.repeat(found, stops - starts)
    attested = cells.where(found)._replace(relations=pairs.keys[rows] & NO_RELATION, rows=rows)
    weights = pairs.counts[rows] * _suits(batch, options, attested, attested.relations)
    weights *= _keeps_role(batch, options, attested)
    best = best_first(weights, found, 2)
    return attested.where(best[weights[best] > 0])


def _with_field(
    batch: PhraseBatch, options: Options, cells: TargetPairs, pairs: TargetPairs, field: FieldCounts
) -> TargetPairs:
    """Add the pairs that the field's texts have, and give every pair its count there."""
    words = np.array([field.head(option.term) for option in options.found], np.int64)
    counts = field.pair_counts(
        words[cells.heads], words[cells.dependents], batch.direction.relations
    )
    cell_keys = _cell_keys(cells)
    places, relations = np.nonzero(counts)
    cells, words = cells.where(places), options.terms.ids
    rows = locate(
        batch.target.pairs.keys, pair_key(words[cells.heads], words[cells.dependents], relations)
    )
    cells = cells._replace(relations=relations, rows=rows)
    cells = cells.where(
        (_suits(batch, options, cells, relations) > 0) & _keeps_role(batch, options, cells)
    )
    pairs = TargetPairs(*map(np.append, pairs, cells))
    own = cell_keys.searchsorted(_cell_keys(pairs))
    in_field = np.where(counts[own].any(axis=1), counts[own, pairs.relations], MISSING)
    distinct = np.unique(own * counts.shape[1] + pairs.relations, return_index=True)[1]
    return pairs._replace(in_field=in_field).where(distinct)


def _cell_keys(pairs: TargetPairs) -> np.ndarray:
    """Number each link's two options. The cells' numbers rise."""
    return (pairs.links << 21 | pairs.heads) << 21 | pairs.dependents


def _keeps_role(batch: PhraseBatch, options: Options, pairs: TargetPairs) -> np.ndarray:
    """An object gains a preposition only under a verb that governs it: "entrar en".

    Otherwise "sign the contract" would become "sign in the contract". Likewise, only such a verb's
    complement may lose its preposition or change it: "take with food" is not "take food".
    """
    ours, theirs = batch.families[pairs.links], batch.direction.families[pairs.relations]
    kept = np.ones(len(ours), bool)
    if len(at := np.flatnonzero((ours == VOBJ) & (theirs == OBL))):
        verbs = options.terms.ids[pairs.heads[at]]
        kept[at] = _governs(batch.target, verbs, pairs.relations[at], GOVERNED_SHARE)
    is_close = (theirs == OBL) & (batch.fits[pairs.links, pairs.relations] > 2 * POSSIBLE)
    if len(at := np.flatnonzero((ours == OBL) & ~is_close)):
        links = pairs.links[at]
        verbs = batch.words[batch.heads[links]]
        # A verb that mostly has an object beside the complement keeps the two apart: "add to".
        least = np.where(theirs[at] == VOBJ, GOVERNED_SHARE, SOURCE_GOVERNED_SHARE)
        kept[at] = _governs(batch.source, verbs, batch.relations[links], least)
    return kept


def _governs(
    model: MonolingualModel, verbs: np.ndarray, relations: np.ndarray, share: np.ndarray | float
) -> np.ndarray:
    governed, direct = (
        take(model.slots.totals, locate(model.slots.keys, slot_key(verbs, own, HEAD)))
        for own in (relations, model.pairs.number("vobj"))
    )
    return governed >= share * direct


def _is_needed(batch: PhraseBatch, options: Options, pairs: TargetPairs, most: int) -> np.ndarray:
    """Mark the pairs whose words' places have a product of `most` or less.

    In a longer phrase, any option that one link prefers must be open to the others too.
    """
    first, second = options.places[pairs.heads] + 1, options.places[pairs.dependents] + 1
    shared = batch.degrees[options.nodes] > 1
    connects = (shared[pairs.heads] & (second == 1)) | (shared[pairs.dependents] & (first == 1))
    return (first * second <= most) | connects


def _guessed(batch: PhraseBatch, options: Options, cells: TargetPairs) -> TargetPairs:
    """Give each cell the usual relation, and the one that its two words most often stand in."""
    target, words = batch.target, options.terms.ids
    common = np.argsort(-batch.fits, axis=1)[cells.links, :4]
    wide = TargetPairs(*(column[:, None] for column in cells))
    fits = _suits(batch, options, wide, common)
    if not batch.direction.grammars[1].modifiers_first:
        # Such a language puts two nouns side by side only where the corpus shows it.
        fits *= batch.direction.families[common] != COMPOUND
    habits = np.ones(common.shape)
    for role in (HEAD, DEPENDENT):
        slots = locate(target.slots.keys, slot_key(words[wide.end(role)], common, role).ravel())
        habits *= np.sqrt(take(target.slots.totals, slots).reshape(common.shape) + 1)
    usual, habitual = fits.argmax(axis=1), (habits * fits**2).argmax(axis=1)
    every = np.flatnonzero(fits.any(axis=1))
    # Only a neutral link has relations that are merely possible. Any other keeps its usual one
    # where the corpus shows nothing: "keep out of the sun" is not "mantener del sol".
    is_neutral = np.count_nonzero((batch.fits > 0) & (batch.fits < 2 * POSSIBLE), axis=1) > 0
    differing = every[((usual != habitual) & is_neutral[cells.links])[every]]
    relations = np.append(common[every, usual[every]], common[differing, habitual[differing]])
    cells = cells.where(np.append(every, differing))
    keys = pair_key(words[cells.heads], words[cells.dependents], relations)
    guessed = cells._replace(relations=relations, rows=locate(target.pairs.keys, keys))
    return guessed.where(_keeps_role(batch, options, guessed))


def _promising(batch: PhraseBatch, options: Options, pairs: TargetPairs) -> np.ndarray:
    """Return the rows that are worth the costly evidence, in the order of their links."""
    alike = dots(batch.link_usage[pairs.links], batch.target.usage.of_pairs(pairs.rows))
    trust, counts = options.lexical["trust"], take(batch.target.pairs.counts, pairs.rows)
    promise = 0.5 * (trust[pairs.heads] + trust[pairs.dependents]) + alike + 0.07 * np.log1p(counts)
    order = best_first(promise, pairs.links, len(counts))
    kept = _is_needed(batch, options, pairs, LITERAL) | (pairs.in_field != MISSING)
    return order[(places(pairs.links[order]) < RANKED) | kept[order]]
