import numpy as np
import pytest
from scipy.stats import pearsonr, spearmanr

from cotrans.evaluate.correlation import correlations


def test_correlations_equal_scipys_with_ties():
    rng = np.random.default_rng(0)
    ours = rng.integers(6, size=80)
    theirs = ours + rng.integers(5, size=80)
    r, rho = pearsonr(ours, theirs).statistic, spearmanr(ours, theirs).statistic
    assert correlations(ours, theirs) == pytest.approx((r, rho, 2 * r * rho / (r + rho)))
