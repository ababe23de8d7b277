"""One word that becomes two: "rainbow" is "arco iris"."""

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.pairs import DEPENDENT, HEAD, locate, pair_key, slot_key
from cotrans.model.vocabulary import PROPN
from cotrans.translate.candidates.ann_index import noun_relations, term_shelves
from cotrans.translate.candidates.words import SALIENT, Options
from cotrans.translate.columns import (
    best_first,
    distinct,
    dots,
    members,
    pack_owner,
    unpack_owner,
)
from cotrans.translate.features.pair_to_word import Matches, weigh_matches
from cotrans.translate.phrase_batch import PhraseBatch, Proposals

ANCHORS, COLLOCATIONS, TERMS = 8, 20, 16


def propose_spread(forest: PhraseBatch, options: Options) -> Proposals:
    """Propose, for a noun on its own, its translations' pairs and the terms most like it."""
    target, nodes = forest.target, forest.lone
    nouns = forest.source.vocabulary.tags[forest.words[nodes]] <= PROPN
    asked = np.flatnonzero(nouns & forest.alone[nodes] & (forest.pins[nodes] == MISSING))
    anchors, owners = members(options.starts, nodes[asked], ANCHORS)
    numbers = noun_relations(target)
    found = []
    for role in (HEAD, DEPENDENT):
        slots = slot_key(options.words[anchors, None], numbers, role).ravel()
        others, places = target.slots.all_salient(slots, SALIENT)
        anchor, relation = np.divmod(places, len(numbers))
        head, dependent = (options.words[anchors[anchor]], others.astype(np.int64))[:: 1 - 2 * role]
        rows = locate(target.pairs.keys, pair_key(head, dependent, numbers[relation]))
        found.append(pack_owner(asked[owners[anchor]], rows))
    keys = distinct(np.concatenate(found))
    questions, rows = unpack_owner(keys)
    alike = dots(forest.word_usage[nodes[questions]], target.usage.of_pairs(rows))
    keys = keys[
        best_first(alike + 0.02 * np.log(target.pairs.counts[rows]), questions, COLLOCATIONS)
    ]
    if len(asked):
        own = nodes[asked]
        terms = term_shelves(target).nearest(forest.word_usage[own], forest.vectors[own], TERMS)
        keys = distinct(np.append(keys, pack_owner(asked[:, None], terms)))
    questions, rows = unpack_owner(keys)
    heads, dependents, relations = target.pairs.unpacked(rows)
    words = forest.words[nodes[questions]]
    features = weigh_matches(Matches(questions, target, rows, forest.source, words))
    return Proposals(questions + len(forest.heads), heads, dependents, relations, rows, features)
