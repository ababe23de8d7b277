"""The whole lexicon as rows, for a table or a file."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.monolingual import MonolingualModel

# Stray symbols are no dictionary's words, and a spreadsheet would run those that start with "=".
WORD = r"^[\pL\pN][\pL\pM\pN '’./&-]*$"


def lexicon_rows(
    source: MonolingualModel,
    target: MonolingualModel,
    least_confidence: float,
    is_refused: Callable[[int, int], bool] | None = None,
) -> pa.Table:
    """Return the seed's pairs and the confident induced ones, commonest source word first.

    `is_refused` is asked about the induced translations of the words that the seed lists.
    """
    starts, found = source.lexicon.starts, source.lexicon.rows
    rows = np.flatnonzero(found.listed | (found.confidence >= least_confidence))
    words = np.searchsorted(starts, rows, side="right") - 1
    if is_refused:
        asked = np.flatnonzero(~found.listed[rows] & np.isin(words, words[found.listed[rows]]))
        refused = list(map(is_refused, words[asked].tolist(), found.ids[rows[asked]].tolist()))
        rows, words = (np.delete(each, asked[np.array(refused, bool)]) for each in (rows, words))
    lemmas, pos = source.vocabulary.decode(words)
    translations, translation_pos = target.vocabulary.decode(found.ids[rows])
    columns = {
        "lang": pa.repeat(source.lang, len(rows)),
        "lemma": lemmas,
        "pos": pos,
        "rank": rows - starts[words] + 1,
        "translation": translations,
        "translation_pos": translation_pos,
        "confidence": found.confidence[rows],
        "listed": found.listed[rows],
    }
    are_words = (pc.match_substring_regex(side, WORD) for side in (lemmas, translations))
    return pa.table(columns).filter(pc.and_(*are_words))
