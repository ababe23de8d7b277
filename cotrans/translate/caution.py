"""When one word may go before two. A doubtful pair keeps both source words; one may lose half."""

import numpy as np

from cotrans.translate.columns import Features

# A word that the lexicon trusts this far for one part of a pair may stand for that part alone.
HALF_TRUST = 0.05
# Logs of ratios: of the word's frequency to the pair's, and of the best pair's odds to the word's.
MOST_SURPLUS, BEHIND = np.log(4), 2.0


def restrained(features: Features, logits: np.ndarray, best_pair: np.ndarray) -> np.ndarray:
    """Lower the logits of single words, given that of the best pair for the same link.

    One part's translation stays behind that pair, unless it is hardly commoner than the source
    and no pair is likely, as with "portaaviones" for "aircraft carrier". A particle is no loss.
    """
    trust, copy = (
        np.maximum(features[f"{name}.head"], features[f"{name}.dependent"])
        for name in ("lexicon.trust", "spelling.copy")
    )
    broader = features["frequency.surplus"] > MOST_SURPLUS
    half = (copy > 0) | ((trust > HALF_TRUST) & (broader | (best_pair > 0)))
    ceiling = np.where(half, best_pair - BEHIND, np.inf)
    # A soft minimum, which keeps the order of the words that reach the ceiling.
    lowered = -np.logaddexp(-cautious(logits, best_pair), -ceiling)
    return np.where(features["structure.particle"], logits, lowered)


def cautious(logits: np.ndarray, best_pair: np.ndarray) -> np.ndarray:
    """Lower a logit so that it leads only if it outweighs the best pair and "none" together."""
    less_one = np.log(np.maximum(np.expm1(np.minimum(logits, 60)), 1e-20))
    return np.maximum(less_one, logits - np.logaddexp(0, -best_pair))
