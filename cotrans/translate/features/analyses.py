"""The evidence for one reading of an expression against its others."""

import numpy as np

from cotrans.translate.columns import Features
from cotrans.translate.phrase import LOOSE, ROOT, root_of
from cotrans.translate.phrase_batch import PhraseBatch


def analysis_features(batch: PhraseBatch) -> Features:
    """Return features by analysis. Its links and lone words are counted, since their scores add."""
    analyses, size = batch.analyses, len(batch.analyses)
    roots = [each.phrase[root_of(each.phrase)] for each in analyses]
    entries = np.array([each.entries for each in analyses])
    lengths = np.array([len(each.phrase) for each in analyses])
    loose = [sum(w.relation == LOOSE and w.head != ROOT for w in each.phrase) for each in analyses]
    links = np.bincount(batch.analysis_of[batch.heads], minlength=size)
    lone = np.bincount(batch.analysis_of[batch.lone], minlength=size)
    return {
        "analysis.behind": np.array([each.behind for each in analyses]),
        "analysis.second": np.array([each.behind > 0 for each in analyses]),
        "analysis.entries": entries,
        "analysis.whole_entry": (entries > 0) & (lengths == 1),
        "analysis.beside_entry": np.array([each.beside_entry for each in analyses]),
        "analysis.literals": lengths - np.bincount(batch.analysis_of, minlength=size),
        "analysis.function_words": np.array(
            [sum(len(word.before) for word in each.phrase) for each in analyses]
        ),
        "analysis.more_parts": np.maximum(links + lone - 1, 0),
        "analysis.more_lone_words": np.maximum(lone - (links == 0), 0),
        "analysis.no_parts": links + lone == 0,
        "analysis.loose": np.array(loose),
        "analysis.verb": np.array([root.pos == "VERB" for root in roots]),
        "analysis.adjective": np.array([root.pos in ("ADJ", "ADV") for root in roots]),
    }
