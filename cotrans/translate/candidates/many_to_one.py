"""Two words that become one: "aircraft carrier" is "portaaviones"."""

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.pairs import DEPENDENT, HEAD, ROLES
from cotrans.model.space import unit
from cotrans.model.vocabulary import NOUN, VERB
from cotrans.translate.candidates.affixes import derivatives, shared_edges
from cotrans.translate.candidates.ann_index import word_shelves
from cotrans.translate.candidates.words import Options, look_up
from cotrans.translate.columns import (
    best_first,
    distinct,
    dots,
    highest_by_key,
    highest_of,
    members,
    pack_owner,
    unpack_owner,
)
from cotrans.translate.features.pair_to_word import Matches, weigh_matches
from cotrans.translate.features.words import log_rate, trust_of
from cotrans.translate.phrase_batch import AMOD, NMOD, VOBJ, PhraseBatch, Proposals

# Single words by their usage, by their parts, and those that are weighed in the end.
ALIKE, FROM_PARTS, WEIGHED = 32, 4, 16
# So many of a head's translations are plainly its own.
PLAIN = 3
# Shares of occurrences: of an adjective with an adverb, and of a noun that modifies another.
GRADABLE, ATTRIBUTIVE = 0.025, 0.25


def propose_fused(forest: PhraseBatch, options: Options, pairs: Proposals) -> Proposals:
    """Propose single words for a pair that the corpus has, if its dependent has none of its own."""
    free = (forest.pins[forest.heads] == MISSING) & (forest.pins[forest.dependents] == MISSING)
    fusible = free & (forest.degrees[forest.dependents] == 1) & (forest.counts > 0)
    verbal = (forest.families == VOBJ) | forest.particles
    keys = [
        _single_words(forest, options, np.flatnonzero(fusible & kind), tag)
        for tag, kind in ((NOUN, forest.families <= NMOD), (VERB, verbal))
    ]
    links, words = unpack_owner(np.sort(np.concatenate(keys)))
    grading = forest.source.slot_shares(forest.words[forest.dependents], "advmod", HEAD)
    grading = (grading * (forest.families == AMOD))[links]
    whole = ~_is_half(forest, links, words, grading > GRADABLE)
    links, words, grading = links[whole], words[whole], grading[whole]
    features = weigh_matches(
        Matches(links, forest.source, forest.rows[links], forest.target, words)
    )
    features |= {
        "count.over_calque": _over_calque(forest, pairs)[links],
        "structure.amod": forest.families[links] == AMOD,
        "structure.nmod": forest.families[links] == NMOD,
        "structure.particle": forest.particles[links],
        "structure.gradable": np.log1p(grading / GRADABLE),
    }
    nothing = np.full(len(links), MISSING)
    return Proposals(links, words, nothing, nothing, nothing, features)


def _single_words(forest: PhraseBatch, options: Options, links: np.ndarray, tag: int) -> np.ndarray:
    """Gather words used like the pair, its parts' translations, and their derivatives."""
    if not len(links):
        return links
    target = forest.target
    parts = forest.vectors[forest.heads] + 0.6 * forest.vectors[forest.dependents]
    alike = word_shelves(target, tag).nearest(forest.link_usage[links], parts[links], ALIKE)
    found, bonuses = [pack_owner(links[:, None], alike).ravel()], [np.zeros(alike.size)]
    for role in (HEAD, DEPENDENT):
        rows, owners = members(options.starts, forest.end(role)[links], FROM_PARTS)
        stems, trust = options.words[rows], np.maximum(options.trust, options.kin_trust)[rows]
        derived, places = derivatives(target, tag, stems)
        shared = np.maximum(*shared_edges(target, derived, stems[places]))
        found += [pack_owner(links[owners], stems), pack_owner(links[owners[places]], derived)]
        bonuses += [0.2 + 0.3 * trust, shared * (0.1 + 0.2 * trust[places])]
    keys = distinct(np.concatenate(found))
    keys = keys[target.vocabulary.tags[unpack_owner(keys)[1]] == tag]
    owners, words = unpack_owner(keys)
    surplus = log_rate(target, target.vocabulary.counts[words])
    surplus -= log_rate(forest.source, forest.counts[owners])
    promise = (
        dots(forest.link_usage[owners], target.usage.of_words(words))
        + 0.5 * dots(unit(parts)[owners], target.usage.reduced(words))
        - 0.04 * np.abs(surplus - 1.5)
        + highest_by_key(keys, np.concatenate(found), np.concatenate(bonuses))
    )
    return keys[best_first(promise, owners, WEIGHED)]


def _is_half(
    forest: PhraseBatch, links: np.ndarray, words: np.ndarray, gradable: np.ndarray
) -> np.ndarray:
    """Mark the words that can stand for only one of a link's two.

    "Heavy casualties" are not just "bajas", since a gradable adjective always adds something.
    Nor is "premature death" just "prematura", which the tagger took for a noun after its head.
    """
    plain = look_up(forest.source, forest.words[forest.heads], PLAIN)
    just_head = gradable & np.isin(pack_owner(links, words), pack_owner(plain.owners, plain.ids))
    attributive = forest.target.slot_shares(words, "compound", DEPENDENT) > ATTRIBUTIVE
    return just_head | (attributive & forest.direction.grammars[1].agreement)


def _over_calque(forest: PhraseBatch, pairs: Proposals) -> np.ndarray:
    """Return, by link, how much commoner the pair is than its word-for-word translation."""
    trust = np.minimum(*(trust_of(pairs.features, f".{role}") for role in ROLES))
    calques = highest_of(trust * pairs.features["count.log"], pairs.questions, len(forest.heads))
    return np.log1p(forest.counts) - calques
