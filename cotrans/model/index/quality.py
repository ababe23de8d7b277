"""Score each sentence as a dictionary example, after GDEX (Kilgarriff et al. 2008)."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

BEST_LENGTHS = (10, 22)
# A form is rare below this share of the shard's tokens.
RARE_SHARE = 5e-6
# Penalties, out of the 255 points that a sentence starts with.
A_TOKEN_TOO_FEW, A_TOKEN_TOO_MANY = 9, 2
RARE_WORD, NAME_OR_NUMBER, ODD_SIGN, COMMA = 6, 5, 10, 2
NO_VERB, BROKEN_EDGE, LEANS_ON_CONTEXT = 50, 40, 15


def sentence_quality(
    tokens: np.ndarray, starts: np.ndarray, counts: np.ndarray, types: pa.Table
) -> np.ndarray:
    """Prefer whole sentences of middling length, with common words and few names and signs.

    `counts` and `types` have a row for each type, and `starts` one beyond the last sentence.
    """

    def spelt(expression: str) -> np.ndarray:
        return pc.match_substring_regex(types["forms"], expression).to_numpy()

    def tagged(*tags: str) -> np.ndarray:
        return pc.is_in(types["pos"], pa.array(tags)).to_numpy()

    def total(by_type: np.ndarray) -> np.ndarray:
        return np.add.reduceat(by_type.astype(np.uint8)[tokens], starts[:-1], dtype=np.int32)

    by_type = (
        RARE_WORD * (counts < RARE_SHARE * len(tokens))
        + NAME_OR_NUMBER * tagged("PROPN", "NUM", "X")
        + ODD_SIGN * spelt(r"[^\pL\pN.,'’?¿ -]")
        + COMMA * spelt("^,$")
    )
    lengths, first, last = np.diff(starts) - 1, tokens[starts[:-1]], tokens[starts[1:] - 2]
    penalty = (
        total(by_type)
        + A_TOKEN_TOO_FEW * np.maximum(BEST_LENGTHS[0] - lengths, 0)
        + A_TOKEN_TOO_MANY * np.maximum(lengths - BEST_LENGTHS[1], 0)
        + NO_VERB * (total(tagged("VERB", "AUX")) == 0)
        + BROKEN_EDGE * ~(spelt(r"^[\p{Lu}¿]")[first] & spelt("^[.?]$")[last])
        + LEANS_ON_CONTEXT * tagged("PRON", "CCONJ", "ADV")[first]
    )
    return np.maximum(255 - penalty, 0)
