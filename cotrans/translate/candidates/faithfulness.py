"""Which target pairs can mean what their link means. The ranker never sees any other.

A word that only its neighbour suggests needs proof. "Lluvia intensa" stands for "heavy rain"
because it is commoner than any literal translation, is used alike, and has no better source:
"intense rain" is rarer than "heavy rain". "Planificación urbana" cannot stand for "rural planning",
since "urban planning" explains it.
"""

import numpy as np

from cotrans.model.arrays import MISSING, spans
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import (
    DEPENDENT,
    HEAD,
    NO_RELATION,
    ROLES,
    locate,
    role_key,
    slot_key,
    take,
)
from cotrans.translate.candidates.equivalence import plain
from cotrans.translate.candidates.options import SALIENT, Options, TargetPairs
from cotrans.translate.columns import dots, highest_of
from cotrans.translate.features.back_translated_collocates import collocate_features
from cotrans.translate.phrase_batch import PhraseBatch

# The other word must be a translation that is trusted this far.
LEAST_TRUST = 0.45
# An adjective and a noun this close in the vector space are taken for derivatives.
DERIVATIVE_COSINE = 0.6
# A verb or an adjective with this many occurrences in a million is general: its translation
# depends on its partner. Any other word needs pairs that are used more alike, and a longer lead.
GENERAL_RATE, GENERAL_COUNT, GENERAL_LEAD = 10, 4, 1.5
SPECIFIC_USAGE, SPECIFIC_COUNT, SPECIFIC_LEAD = 0.68, 5, 6
# With other proof, a general word's rival may be this much commoner than it.
MOST_LAG = 3
# The least mean logDice, over LEAST_LOGDICE, of our word with the other's back-translated partners.
SHARED_PARTNERS = 1.3
# No other source pair may be used more like the target pair than ours, by more than this cosine.
USAGE_MARGIN = 0.02
# Neither pair may be this much commoner than the other.
MOST_SURPLUS = 8


def is_faithful(batch: PhraseBatch, options: Options, pairs: TargetPairs) -> np.ndarray:
    counts = take(batch.target.pairs.counts, pairs.rows)
    suggested = [options.links[pairs.end(role)] == pairs.links for role in (HEAD, DEPENDENT)]
    faithful = ~(suggested[HEAD] | suggested[DEPENDENT])
    order = np.argsort(pairs.links, kind="stable")
    literal = highest_of((counts * faithful)[order], pairs.links[order], len(batch.heads))
    for role in (HEAD, DEPENDENT):
        is_anchored = options.lexical["trust"][pairs.end(1 - role)] >= LEAST_TRUST
        at = np.flatnonzero(suggested[role] & ~suggested[1 - role] & is_anchored & (counts > 0))
        faithful[at] = _is_proved(batch, options, pairs.where(at), role, literal)
    return faithful


def repeats_a_word(options: Options, pairs: TargetPairs) -> np.ndarray:
    """Mark the pairs in which one option holds the other already: "barco de vapor" and "vapor"."""
    texts, repeats = [option.term.text for option in options.found], []
    for head, dependent in zip(pairs.heads.tolist(), pairs.dependents.tolist(), strict=True):
        ours, theirs = texts[head], texts[dependent]
        is_longer = len(ours) > len(theirs) + 3 > 7
        repeats.append(
            is_longer
            and (
                f" {theirs}" in ours
                or plain(ours).removesuffix("s").endswith((plain(theirs), f"{plain(theirs)}e"))
            )
        )
    return np.array(repeats, bool)


def _is_proved(
    batch: PhraseBatch, options: Options, pairs: TargetPairs, role: int, literal: np.ndarray
) -> np.ndarray:
    source, target, own, links = batch.source, batch.target, pairs.end(role), pairs.links
    nodes, ours, theirs = options.nodes[own], batch.counts[links], target.pairs.counts[pairs.rows]
    partners = batch.words[batch.end(1 - role)[links]]
    rival = np.maximum(
        *(_in_any_relation(source, words, partners, role) for words in options.rivals[own].T)
    )
    changes_class = options.is_adjective[own] != batch.is_adjective[nodes]
    is_frequent = batch.terms.counts[nodes] >= GENERAL_RATE * source.size
    is_general = (
        is_frequent & ~changes_class & ~batch.of_nodes(lambda word: word.pos == "NOUN")[nodes]
    )
    usage = dots(batch.link_usage[links], target.usage.of_pairs(pairs.rows))
    surplus = np.abs(np.log(theirs / target.size / np.maximum(ours / source.size, 1e-9)))
    partners_agree = collocate_features(batch, role, links, options.terms.ids[own], pairs.relations)
    shares_partners = partners_agree[f"collocates.logdice.{ROLES[role]}"] >= SHARED_PARTNERS
    outnumbers = theirs >= GENERAL_LEAD * literal[links]
    leads = (ours >= GENERAL_LEAD * rival) & (usage >= SPECIFIC_USAGE - 0.1)
    for_general = (ours >= GENERAL_COUNT) & (leads | (shares_partners & (MOST_LAG * ours >= rival)))
    for_specific = (
        (ours >= SPECIFIC_LEAD * rival)
        & (usage >= SPECIFIC_USAGE)
        & (np.minimum(ours, theirs) >= SPECIFIC_COUNT)
    )
    is_unexplained = outnumbers & np.where(
        is_general, for_general, for_specific & (surplus <= np.log(MOST_SURPLUS))
    )
    cosines = dots(batch.terms.reduced[nodes], options.terms.reduced[own])
    is_derivative = changes_class & (cosines >= DERIVATIVE_COSINE) & (ours >= rival)
    is_synonym = (options.lexical["pivot"][own] > 0) & np.where(
        is_general, 2 * MOST_LAG * ours >= rival, outnumbers & (ours >= rival)
    )
    proved = is_unexplained | is_derivative | is_synonym
    doubted = np.flatnonzero(proved & ~is_general)
    proved[doubted] = (
        _best_other_usage(batch, pairs.where(doubted), role) <= usage[doubted] + USAGE_MARGIN
    )
    for at in np.flatnonzero(proved).tolist():
        proved[at] = not _is_another_term(batch, int(pairs.rows[at]), int(links[at]))
    return proved


def _best_other_usage(batch: PhraseBatch, pairs: TargetPairs, role: int) -> np.ndarray:
    """Return how like each target pair any other pair of our word's partner is used."""
    source, links = batch.source, pairs.links
    partners, relations = batch.words[batch.end(1 - role)[links]], batch.relations[links]
    words, owners = source.slots.all_salient(slot_key(partners, relations, 1 - role), SALIENT)
    rows = locate(
        source.pairs.keys,
        role_key(words.astype(np.int64), partners[owners], relations[owners], role),
    )
    cosines = dots(source.usage.of_pairs(rows), batch.target.usage.of_pairs(pairs.rows)[owners])
    return highest_of(cosines * (rows != batch.rows[links[owners]]), owners, len(links))


def _in_any_relation(
    model: MonolingualModel, words: np.ndarray, partners: np.ndarray, role: int
) -> np.ndarray:
    """Count each word with its partner. A rival may be a noun where our word is an adjective."""
    keys = model.pairs.keys
    starts, stops = (
        np.searchsorted(keys, role_key(words, partners, last, role)) for last in (0, NO_RELATION)
    )
    owners = np.repeat(np.arange(len(words)), stops - starts)
    return np.bincount(owners, model.pairs.counts[spans(starts, stops)], len(words)) * (
        words != MISSING
    )


def _is_another_term(batch: PhraseBatch, row: int, link: int) -> bool:
    """Tell whether a dictionary gives the target pair to a commoner source term than ours."""
    direction, source = batch.direction, batch.source
    entries = direction.target_terms.morphology.entries(batch.target.pairs.surfaces[row])
    terms = (
        direction.source_terms.read(entry.target, entry.pos)
        for entry in entries
        if " " in entry.target
    )
    return any(source.pairs.count(term.row) > batch.counts[link] for term in terms)
