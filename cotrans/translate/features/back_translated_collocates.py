"""Evidence from a target word's other collocations.

One pair is often too rare to judge by. But *raise* is *plantear* in "raise a question" if
*plantear*'s own objects translate back to things that one raises.
"""

import numpy as np

from cotrans.model.pairs import ROLES, locate, pair_key, role_key, slot_key, take, unpack
from cotrans.translate.candidates.words import look_up
from cotrans.translate.columns import Features, behind
from cotrans.translate.phrase_batch import PhraseBatch

WITNESSES = 10
LEAST_LOGDICE = 4


def weigh_witnesses(
    forest: PhraseBatch, role: int, links: np.ndarray, words: np.ndarray, relations: np.ndarray
) -> Features:
    """Return features for target words, each in one role and relation for one link."""
    keys, places = np.unique(pair_key(links, words, relations), return_inverse=True)
    links, words, relations = unpack(keys)
    others, owners = forest.target.slots.all_salient(slot_key(words, relations, role), WITNESSES)
    back = look_up(forest.target, others, 1)
    asked, pairs = owners[back.owners], forest.source.pairs
    own, relation = forest.words[forest.end(role)[links[asked]]], forest.relations[links[asked]]
    rows = locate(pairs.keys, role_key(own, back.ids.astype(np.int64), relation, role))
    strengths = np.maximum(take(pairs.logdice, rows).astype(np.float32) - LEAST_LOGDICE, 0)
    totals = np.bincount(asked, back.trust, len(links)) + 1
    logdice = np.bincount(asked, back.trust * strengths, len(links)) / totals
    features = {
        "attested": np.bincount(asked, back.trust * (rows >= 0), len(links)) / totals,
        "logdice": logdice,
        "behind": behind(logdice, links),
        "weight": np.log(totals),
    }
    return {f"witnesses.{name}.{ROLES[role]}": column[places] for name, column in features.items()}
