"""The numeric kernels, against plain calculations."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.special import expit

from cotrans.model.arrays import MISSING
from cotrans.model.space import unit
from cotrans.model.terms import term_key, term_words
from cotrans.vectors import neighbours, seed
from cotrans.vectors.alignment import align
from cotrans.vectors.lexicon_induction import cognates
from cotrans.vectors.lexicon_induction.logistic import log_odds
from cotrans.vectors.occurrences import LEAST_TERM_COUNT, _repeated
from cotrans.vectors.ppmi_svd import svd_projection

quick = settings(derandomize=True, max_examples=50, deadline=None)


def random_units(rows, draw, dimensions=12):
    return unit(np.random.default_rng(draw).standard_normal((rows, dimensions), np.float32))


def test_tiled_search_equals_sorting_the_whole_matrix():
    left, right = random_units(1500, 0), random_units(2100, 1)
    forward, backward = neighbours.nearest(left, right, 5)
    for found, scores in ((forward, left @ right.T), (backward, right @ left.T)):
        expected = -np.sort(-scores)[:, :5]
        np.testing.assert_allclose(found.scores, expected, atol=1e-6)
        np.testing.assert_allclose(np.take_along_axis(scores, found.ids, 1), expected, atol=1e-6)


def test_search_stays_within_groups_and_pads_short_rows():
    groups = np.array([0, 1, MISSING]), np.array([1, 1, 0, MISSING])
    forward, _ = neighbours.nearest_within(random_units(3, 0), random_units(4, 1), groups, 3)
    assert [set(forward.row(word).ids) for word in range(3)] == [{2}, {0, 1}, set()]


def test_csls_is_twice_the_cosine_less_both_hubnesses():
    left, right = random_units(40, 0), random_units(50, 1)
    cosines = left @ right.T
    hubs = [neighbours.hubness(found) for found in neighbours.nearest(left, right, 10)]
    wider_left, wider_right = neighbours.for_csls(left, right, *hubs)
    by_row, by_column = (np.sort(each)[:, -10:].mean(axis=1) for each in (cosines, cosines.T))
    expected = 2 * cosines - by_row[:, None] - by_column
    np.testing.assert_allclose(wider_left @ wider_right.T, expected, atol=1e-5)


def test_alignment_undoes_a_rotation_for_words_outside_the_seed():
    source = random_units(400, 0)
    rotation = np.linalg.qr(random_units(12, 1))[0]
    left, right = align(source, source @ rotation, np.column_stack([np.arange(200)] * 2))
    np.testing.assert_allclose(left[200:], right[200:], atol=1e-3)


def test_a_word_without_a_vector_stays_zero():
    source = random_units(100, 0)
    source[99] = 0
    assert not align(source, source, np.column_stack([np.arange(90)] * 2))[0][99].any()


def test_the_svd_projection_makes_a_low_rank_matrix_orthonormal():
    matrix = csr_array(random_units(30, 0, 5) @ random_units(5, 1, 20))
    rows = matrix @ svd_projection(matrix, 8)
    np.testing.assert_allclose(rows.T @ rows, np.diag([1] * 5 + [0] * 3), atol=1e-3)


def test_logistic_regression_recovers_the_chances():
    rng = np.random.default_rng(0)
    features = rng.standard_normal((20_000, 2), np.float32)
    chances = expit(features[:, 0] - features[:, 0] * features[:, 1] - 1)
    labels, training = rng.random(len(chances)) < chances, np.arange(len(chances)) > 100
    odds = log_odds(features, training, labels, np.ones(len(chances)))
    assert abs(expit(odds) - chances).mean() < 0.015
    assert (log_odds(features, training, labels & False, np.ones(len(chances))) < 0).all()


@quick
@given(*[st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=12)] * 2)
def test_pairs_are_kept_once_and_found_among_others(first, second):
    ours, theirs = (seed.distinct(np.array(rows, int).reshape(-1, 2)) for rows in (first, second))
    assert list(map(tuple, ours)) == sorted(set(first))
    assert seed.contained(ours, theirs).tolist() == [pair in second for pair in sorted(set(first))]


def levenshtein(a, b):
    if not a or not b:
        return len(a + b)
    changed = levenshtein(a[1:], b[1:]) + (a[0] != b[0])
    return min(changed, levenshtein(a[1:], b) + 1, levenshtein(a, b[1:]) + 1)


@quick
@given(st.text("abd", min_size=1, max_size=5), st.text("abd", min_size=1, max_size=5))
def test_likeness_is_levenshteins(a, b):
    left, right = cognates.spellings([a]), cognates.spellings([b])
    a, b = str(left[0]), str(right[0])
    found = cognates.compare(left, right, np.zeros((1, 2), int)).edits[0]
    assert found == pytest.approx(1 - levenshtein(a, b) / max(len(a), len(b)))


@quick
@given(st.lists(st.integers(0, 999_999), min_size=2, max_size=3))
def test_a_terms_key_holds_its_words(words):
    assert term_words(np.int64(term_key(words))) == [*words, MISSING][:3]


@given(st.lists(st.integers(0, 5), max_size=20))
def test_repeated_keys_are_counted(keys):
    found = dict(zip(*_repeated(np.sort(np.array(keys, np.int64))), strict=True))
    assert found == {key: keys.count(key) for key in keys if keys.count(key) >= LEAST_TERM_COUNT}
