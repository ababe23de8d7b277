"""Which target pairs can mean what their link means. The ranker never sees any other.

A word that only its neighbour suggests needs proof. "Lluvia intensa" stands for "heavy rain"
because it is commoner than any literal translation, is used alike, and has no better source:
"intense rain" is rarer than "heavy rain". "Planificación urbana" cannot stand for "rural planning",
since "urban planning" explains it.
"""

from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING, spans
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import (
    DEPENDENT,
    HEAD,
    NO_RELATION,
    locate,
    pair_key,
    role_key,
    slot_key,
    take,
)
from cotrans.model.vocabulary import ADJ
from cotrans.translate.candidates.equivalence import FOR_CONTESTED, MOST_CONTRAST, plain
from cotrans.translate.candidates.options import SALIENT, Options, TargetPairs
from cotrans.translate.columns import dots, highest_of, members
from cotrans.translate.phrase_batch import PhraseBatch

# The other word must be a translation that is trusted this far.
LEAST_TRUST = 0.45
# An adjective and a noun this close in the vector space are taken for derivatives.
DERIVATIVE_COSINE, DERIVATIVE_COUNT = 0.6, 5
# A verb or a gradable adjective with this many occurrences in a million is general: its translation
# depends on its partner. Any other word needs pairs that are used more alike, and a longer lead.
GENERAL_RATE, GENERAL_COUNT, GENERAL_LEAD, GENERAL_USAGE = 10, 4, 1.5, 0.55
# A general word's pair must be this much commoner than any literal translation.
LITERAL_LEAD = 2.5
# The least sum of the two pairs' cosine and the two words', and that for a word that another owns.
LEAST_LIKENESS, OWNED_LIKENESS = 1.2, 1.45
# The confidence with which another source word owns a suggested one.
FOR_OWNED = 0.4
SPECIFIC_USAGE, SPECIFIC_COUNT, SPECIFIC_LEAD = 0.79, 11, 6
# A literal translation with more occurrences is established, and such a word cannot replace it.
MOST_LITERAL = 5
# Beside a very common source pair, it also needs this share of that pair's count.
STRAY_SHARE = 0.03
# Beside "lluvia intensa", the far rarer "lluvia escasa" is used alike and means the opposite.
LEAST_SHARE = 0.25
# A gradable adjective has an adverb in this share of its occurrences.
GRADED_SHARE = 0.025
# A general word needs no other translation if a literal one has this share of its pair's count.
LITERAL_SHARE = 0.25
# With other proof, a general word's rival may be this much commoner.
MOST_LAG = 4
# Rivals are among so many back-translations: the listed ones, and those with this confidence.
BACK_TRANSLATIONS, LEAST_CONFIDENCE = 12, 0.1
# No other source pair may be used more like the target pair than ours, by more than this cosine.
USAGE_MARGIN = 0.015
# A specific word that is no derivative and no synonym needs this margin over the others.
LEAST_MARGIN = 0.012
# With this margin over the others, a pair outweighs a rival that no dictionary supports.
CLEAR_MARGIN = 0.1
# Neither pair may be this much commoner than the other.
MOST_SURPLUS = 8
# An adjective is marginal for our word, and another word owns it, with these confidences.
MARGINAL_CONFIDENCE, OWNER_CONFIDENCE = 0.2, 0.8
# The owner's pair explains a target pair with this margin, if both source pairs are this common.
OWNER_MARGIN, OWNER_COUNT = 0.05, 5


def is_faithful(batch: PhraseBatch, options: Options, pairs: TargetPairs) -> np.ndarray:
    counts = take(batch.target.pairs.counts, pairs.rows)
    suggested = [options.links[pairs.end(role)] == pairs.links for role in (HEAD, DEPENDENT)]
    faithful = ~(suggested[HEAD] | suggested[DEPENDENT])
    order = np.argsort(pairs.links, kind="stable")
    literal = highest_of((counts * faithful)[order], pairs.links[order], len(batch.heads))
    for role in (HEAD, DEPENDENT):
        is_anchored = options.lexical["trust"][pairs.end(1 - role)] >= LEAST_TRUST
        at = np.flatnonzero(suggested[role] & ~suggested[1 - role] & is_anchored & (counts > 0))
        if len(at):
            faithful[at] = _is_proved(batch, options, pairs.where(at), role, literal)
    return faithful


def has_another_source(batch: PhraseBatch, options: Options, pairs: TargetPairs) -> np.ndarray:
    """Mark the pairs that owe their count to another source pair.

    A dictionary lists "primero" under "former", but "primer presidente" is "first president".
    """
    source, lexical = batch.source, options.lexical
    is_marginal = (
        options.is_adjective
        & (options.places > 0)
        & (options.links == MISSING)
        & (lexical["listed"] < 2)
        & (lexical["confidence"] < MARGINAL_CONFIDENCE)
        & (lexical["back_elsewhere"] >= OWNER_CONFIDENCE)
    )
    is_known = (pairs.rows != MISSING) & (batch.counts[pairs.links] >= OWNER_COUNT)
    found = is_marginal[pairs.dependents] & is_known
    if len(at := np.flatnonzero(found)):
        links, rivals = pairs.links[at], options.rivals[pairs.dependents[at]]
        keys = pair_key(batch.words[batch.heads[links]], rivals, batch.relations[links])
        rows, theirs = locate(source.pairs.keys, keys), batch.target.usage.of_pairs(pairs.rows[at])
        lead = dots(source.usage.of_pairs(rows) - batch.link_usage[links], theirs)
        found[at] = (lead >= OWNER_MARGIN) & (take(source.pairs.counts, rows) >= OWNER_COUNT)
    return found


def repeats_a_word(options: Options, pairs: TargetPairs) -> np.ndarray:
    """Mark the pairs in which one option holds the other already: "barco de vapor" and "vapor"."""
    texts = [option.term.text for option in options.found]
    lengths = np.fromiter(map(len, texts), int, len(texts))
    repeats = (lengths[pairs.heads] > lengths[pairs.dependents] + 3) & (
        lengths[pairs.dependents] > 4
    )
    ends = pairs.heads[repeats].tolist(), pairs.dependents[repeats].tolist()
    repeats[repeats] = [_holds(texts[h], texts[d]) for h, d in zip(*ends, strict=True)]
    return repeats


def _holds(longer: str, word: str) -> bool:
    stem = plain(word)
    return f" {word}" in longer or plain(longer).removesuffix("s").endswith((stem, f"{stem}e"))


class _Evidence(NamedTuple):
    """By suggested pair."""

    ours: np.ndarray  # the source pair's count
    theirs: np.ndarray
    expected: np.ndarray  # what `ours` would be in a corpus of the target's size
    literal: np.ndarray  # the count of the commonest literal translation
    rival: np.ndarray  # that of the commonest other source pair that it translates
    usage: np.ndarray  # the cosine of the two pairs' usage
    margin: np.ndarray  # by how much that exceeds any other source pair's
    cosine: np.ndarray  # of our word and the suggested one
    is_owned: np.ndarray  # the lexicon gives the suggested word to another, and never to ours
    is_synonym: np.ndarray  # the suggested word translates a synonym of ours


def _is_proved(
    batch: PhraseBatch, options: Options, pairs: TargetPairs, role: int, literal: np.ndarray
) -> np.ndarray:
    source, target, own, links = batch.source, batch.target, pairs.end(role), pairs.links
    nodes, ours, theirs = options.nodes[own], batch.counts[links], target.pairs.counts[pairs.rows]
    usage = dots(batch.link_usage[links], target.usage.of_pairs(pairs.rows))
    found = _Evidence(
        ours,
        theirs,
        ours * target.size / source.size,
        literal[links],
        np.zeros(len(links), np.float32),
        usage,
        np.full(len(links), np.inf, np.float32),
        dots(batch.terms.reduced[nodes], options.terms.reduced[own]),
        (options.lexical["back_elsewhere"][own] >= FOR_OWNED)
        & (options.lexical["confidence"][own] == 0),
        options.lexical["pivot"][own] > 0,
    )
    is_general = _is_general(batch, options, own)

    def passes() -> np.ndarray:
        return np.where(is_general, _for_general(found), _for_specific(batch, options, own, found))

    # Rivals and margins cost the most, so they are sought only for pairs that pass without any.
    proved = passes()
    if not len(left := np.flatnonzero(proved)):
        return proved
    partners = batch.words[batch.end(1 - role)[links[left]]]
    suggested = options.terms.ids[own[left]]
    found.rival[left], is_opposed = _other_sources(batch, nodes[left], suggested, partners, role)
    found.margin[left] = usage[left] - _best_other_usage(batch, pairs.where(left), role)
    proved[left] = passes()[left] & ~is_opposed
    order = np.argsort(links, kind="stable")
    # Of "fallo renal" and "fallo hepático", which are used alike, only one is "kidney failure".
    nearest = highest_of((found.cosine * proved)[order], links[order], len(batch.heads))
    proved &= is_general | found.is_synonym | (found.cosine >= nearest[links])
    # "Deny a claim" is commoner than "file a claim", which has a dictionary's support too.
    supported = highest_of((usage * proved * found.is_synonym)[order], links[order], len(nearest))
    proved &= found.is_synonym | (usage >= supported[links])
    commonest = highest_of((theirs * proved)[order], links[order], len(batch.heads))
    proved &= found.is_synonym | (theirs >= LEAST_SHARE * commonest[links])
    for at in np.flatnonzero(proved).tolist():
        most = int(ours[at]) if is_general[at] else 1
        proved[at] = not _is_another_term(batch, int(pairs.rows[at]), int(links[at]), most)
    return proved


def _is_general(batch: PhraseBatch, options: Options, own: np.ndarray) -> np.ndarray:
    nodes = options.nodes[own]
    is_verb = batch.of_nodes(lambda word: word.pos == "VERB")[nodes]
    ours = _is_gradable(batch.source, batch.words[nodes])
    theirs = _is_gradable(batch.target, options.terms.ids[own])
    is_frequent = batch.terms.counts[nodes] >= GENERAL_RATE * batch.source.size
    # A participle means what its verb does: "carta enviada" is no "famous letter".
    participles = options.nodes[[each.term.is_participle for each in options.found]]
    is_participle = np.isin(nodes, participles)
    return is_frequent & (is_verb | (ours & theirs & ~is_participle))


def _for_general(found: _Evidence) -> np.ndarray:
    lacks_literal = found.literal <= LITERAL_SHARE * found.expected
    leads = (found.ours >= GENERAL_LEAD * found.rival) & (found.margin >= -USAGE_MARGIN)
    is_closest = (MOST_LAG * found.ours >= found.rival) & (found.margin >= USAGE_MARGIN)
    is_unexplained = (
        lacks_literal
        & (leads | is_closest)
        & (np.minimum(found.ours, found.theirs) >= GENERAL_COUNT)
        & (found.theirs >= LITERAL_LEAD * found.literal)
        & (found.usage >= GENERAL_USAGE)
        & (found.usage + found.cosine >= np.where(found.is_owned, OWNED_LIKENESS, LEAST_LIKENESS))
    )
    as_synonym = (MOST_LAG * found.ours >= found.rival) & (lacks_literal | leads)
    return is_unexplained | (found.is_synonym & as_synonym)


def _for_specific(
    batch: PhraseBatch, options: Options, own: np.ndarray, found: _Evidence
) -> np.ndarray:
    nodes, is_adjective = options.nodes[own], options.is_adjective[own]
    changes_class = is_adjective != batch.is_adjective[nodes]
    is_unowned = options.lexical["back_elsewhere"][own] < FOR_CONTESTED
    # No English word translates "eólico", so that it can only come from "wind".
    is_own_adjective = changes_class & is_adjective & is_unowned
    outnumbers, leads = found.theirs >= GENERAL_LEAD * found.literal, found.ours >= found.rival
    is_closest = found.margin >= CLEAR_MARGIN
    is_stray = found.literal <= np.maximum(MOST_LITERAL, STRAY_SHARE * found.expected)
    is_unexplained = (
        outnumbers
        & ((found.ours >= SPECIFIC_LEAD * found.rival) | (is_own_adjective & is_closest))
        & (
            np.maximum(found.theirs, found.expected)
            <= MOST_SURPLUS * np.minimum(found.theirs, found.expected)
        )
        & (batch.degrees[nodes] == 1)
        & (is_stray | is_own_adjective)
    )
    is_derivative = changes_class & (found.cosine >= DERIVATIVE_COSINE) & leads
    # Any noun may follow "de", so that its being there says nothing of an adjective's meaning.
    is_free = changes_class & ~is_adjective & (not batch.direction.grammars[1].modifiers_first)
    # Every kind of wheel is written about alike, so a tie with another source pair proves nothing.
    is_unexplained &= found.margin >= LEAST_MARGIN
    proved = ((is_unexplained | is_derivative) & ~is_free) | (found.is_synonym & outnumbers & leads)
    least = np.where(is_derivative, DERIVATIVE_COUNT, SPECIFIC_COUNT)
    is_shown = (np.minimum(found.ours, found.theirs) >= least) & (found.usage >= SPECIFIC_USAGE)
    return proved & is_shown & (found.margin >= -USAGE_MARGIN)


def _is_gradable(model: MonolingualModel, words: np.ndarray) -> np.ndarray:
    """ "Heavy" can be very heavy. An adjective that names a kind, as "rural" does, cannot."""
    is_adjective = take(model.vocabulary.tags, words) == ADJ
    return is_adjective & (model.slot_shares(words, "advmod", HEAD) >= GRADED_SHARE)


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


def _other_sources(
    batch: PhraseBatch, nodes: np.ndarray, suggested: np.ndarray, partners: np.ndarray, role: int
) -> tuple[np.ndarray, np.ndarray]:
    """Translate each suggested word back, and set the results beside our word's partner.

    Return the commonest such pair's count, and whether one has our word's opposite: "pass an exam".
    """
    source, lexicon = batch.source, batch.target.lexicon
    rows, owners = members(lexicon.starts, suggested, BACK_TRANSLATIONS)
    words, ours = lexicon.ids[rows].astype(np.int64), batch.words[nodes[owners]]
    counts = _in_any_relation(source, words, partners[owners], role)
    counts *= lexicon.listed[rows] | (lexicon.confidence[rows] >= LEAST_CONFIDENCE)
    # Our own word under another tag is no rival.
    for at in np.flatnonzero(counts).tolist():
        names = {source.vocabulary.lemma(int(own[at])).lower() for own in (words, ours)}
        counts[at] *= len(names) > 1
    opposed = [
        owners[at]
        for at in np.flatnonzero(counts > 1).tolist()
        if source.coordination.strength(int(ours[at]), int(words[at])) > MOST_CONTRAST
    ]
    return highest_of(counts, owners, len(nodes)), np.isin(np.arange(len(nodes)), opposed)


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


def _is_another_term(batch: PhraseBatch, row: int, link: int, most: int) -> bool:
    """Tell whether a dictionary gives the target pair to a source term with a count over `most`."""
    direction, source = batch.direction, batch.source
    entries = direction.target_terms.morphology.entries(batch.target.pairs.surfaces[row])
    terms = (
        direction.source_terms.read(entry.target, entry.pos)
        for entry in entries
        if " " in entry.target
    )
    return any(source.pairs.count(t.row) > most and t.row != batch.rows[link] for t in terms)
