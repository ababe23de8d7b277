"""Evidence from a target word's other collocations.

One pair is often too rare to judge by. But *raise* is *plantear* in "raise a question" if
*plantear*'s own objects translate back to things that one raises.
"""

import numpy as np

from cotrans.model.pairs import ROLES, locate, pair_key, role_key, slot_key, take, unpack
from cotrans.translate.columns import Features, behind, members
from cotrans.translate.phrase_batch import PhraseBatch

COLLOCATES = 10
LEAST_LOGDICE = 4


def collocate_features(
    batch: PhraseBatch, role: int, links: np.ndarray, words: np.ndarray, relations: np.ndarray
) -> Features:
    """Return features for target words, each in one role and relation for one link."""
    keys, places = np.unique(pair_key(links, words + 1, relations), return_inverse=True)
    links, words, relations = unpack(keys)
    slots, lexicon, pairs = (
        slot_key(words - 1, relations, role),
        batch.target.lexicon,
        batch.source.pairs,
    )
    others, owners = batch.target.slots.all_salient(slots, COLLOCATES)
    rows, translated = members(lexicon.starts, others, 1)
    back, confidence, listed = (column[rows] for column in lexicon.rows)
    asked, trust = owners[translated], np.where(listed, 0.6 + 0.4 * confidence, 0.8 * confidence)
    own, relation = batch.words[batch.end(role)[links[asked]]], batch.relations[links[asked]]
    rows = locate(pairs.keys, role_key(own, back.astype(np.int64), relation, role))
    strengths = np.maximum(take(pairs.logdice, rows).astype(np.float32) - LEAST_LOGDICE, 0)
    totals = np.bincount(asked, trust, len(links)) + 1
    logdice = np.bincount(asked, trust * strengths, len(links)) / totals
    features = {
        "attested": np.bincount(asked, trust * (rows >= 0), len(links)) / totals,
        "logdice": logdice,
        "behind": behind(logdice, links),
        "weight": np.log(totals),
    }
    return {f"collocates.{name}.{ROLES[role]}": column[places] for name, column in features.items()}
