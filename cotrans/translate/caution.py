"""When one word may go before two. A doubtful pair keeps both source words; one may lose half."""

import numpy as np

from cotrans.translate.columns import Features

# Logs of ratios: the word's frequency to the pair's, the pair's to its calque's, and of odds.
MOST_SURPLUS, LEAST_SHORTFALL, BEHIND = 1.0, 1.0, 2.0


def restrained(features: Features, logits: np.ndarray, best_pair: np.ndarray) -> np.ndarray:
    """Lower the logits of single words, given that of the best pair for the same link.

    "Portaaviones" translates "carrier", but it is hardly commoner than "aircraft carrier", which
    has no calque. Otherwise one part's translation stays behind the pair. A particle is no loss.
    """
    trust, copy = (
        np.maximum(features[f"{name}.head"], features[f"{name}.dependent"])
        for name in ("lexicon.trust", "spelling.copy")
    )
    broader = features["frequency.surplus"] > MOST_SURPLUS
    needless = features["calque.shortfall"] < LEAST_SHORTFALL
    half = (copy > 0) | ((trust > 0) & (broader | needless))
    ceiling = np.where(half, best_pair - BEHIND, np.inf)
    # A soft minimum, which keeps the order of the words that reach the ceiling.
    lowered = -np.logaddexp(-cautious(logits, best_pair), -ceiling)
    return np.where(features["structure.particle"], logits, lowered)


def cautious(logits: np.ndarray, best_pair: np.ndarray) -> np.ndarray:
    """Lower a logit so that it leads only if it outweighs the best pair and "none" together."""
    less_one = np.log(np.maximum(np.expm1(np.minimum(logits, 60)), 1e-20))
    return np.maximum(less_one, logits - np.logaddexp(0, -best_pair))
