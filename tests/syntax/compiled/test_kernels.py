"""The kernels against plain NumPy."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.syntax.arrays import StringPool
from cotrans.syntax.compiled import encoder, products
from cotrans.syntax.compiled.memo import Memo

WIDTH, PIECES = 32, 3
SEEDS = st.integers(0, 2**32 - 1)
quick = settings(max_examples=25, derandomize=True, deadline=None)


@quick
@given(SEEDS, st.integers(1, 40), st.integers(1, 70), st.sampled_from([1e-3, 1.0, 1e3]))
def test_classify_finds_the_highest_score(seed, count, classes, size):
    random = np.random.default_rng(seed)
    weights, bias = random.normal(size=(classes, WIDTH)), random.normal(size=classes) * size
    # Inputs that point along a class's weights are the ones that could overflow a sum.
    inputs = size * (random.normal(size=(count, WIDTH)) + 9 * weights[0] * (seed % 2))
    rows, best = products.empty_rows(count, WIDTH), np.empty(count, np.int32)
    products.quantize_rows(products.aligned_copy(inputs), np.arange(count, dtype=np.int32), rows)
    affine = products.pack(weights, bias)
    products.classify(affine, rows, products.aligned((16, affine.terms.shape[1]), np.float32), best)
    scores = inputs @ weights.T + bias
    np.testing.assert_allclose(scores[np.arange(count), best], scores.max(axis=1), atol=size / 100)


@quick
@given(st.lists(st.integers(0, 3), min_size=1, max_size=70))
def test_classify_gives_a_tie_to_the_first_class(biases):
    affine = products.pack(np.zeros((len(biases), WIDTH)), np.array(biases, float))
    scores, best = products.aligned((1, affine.terms.shape[1]), np.float32), np.empty(1, np.int32)
    products.classify(affine, products.empty_rows(1, WIDTH), scores, best)
    assert best[0] == np.argmax(biases)


@quick
@given(SEEDS, st.integers(1, 20))
def test_a_window_layer_is_a_normalised_maxout_with_a_residual(seed, tiles):
    random = np.random.default_rng(seed)
    weights = random.normal(size=(PIECES * WIDTH, 3 * WIDTH))
    bias, norm = random.normal(size=PIECES * WIDTH), random.normal(size=(2, WIDTH))
    states = products.aligned_copy(random.normal(size=(tiles * encoder.TILE + 2, WIDTH)))
    windows = np.hstack([states[:-2], states[1:-1], states[2:]])
    best = (windows @ weights.T + bias).reshape(-1, PIECES, WIDTH).max(axis=1)
    standard = (best - best.mean(axis=1, keepdims=True)) / best.std(axis=1, keepdims=True)
    expected = states[1:-1] + standard * norm[0] + norm[1]
    work = encoder.Workspace(
        products.empty_rows(encoder.POINTS * tiles, WIDTH),
        products.aligned((encoder.POINTS, 16, PIECES * WIDTH), np.float32),
        products.aligned((encoder.POINTS, WIDTH), np.float32),
    )
    starts = np.arange(1, len(states) - 1, encoder.TILE, dtype=np.int32)
    encoder.apply_window(states, starts, encoder.pack_window(weights, bias, norm), work)
    np.testing.assert_allclose(states[1:-1], expected, atol=0.02)


@quick
@given(st.lists(st.lists(st.integers(0, 30) | st.integers(0, 2**62), max_size=50), max_size=6))
def test_a_memo_numbers_keys_as_a_dictionary_would(batches):
    memo, known = Memo(), {}
    for keys in batches:
        new = [at for at, key in enumerate(keys) if key not in known and keys.index(key) == at]
        numbers, firsts = memo.number(np.array(keys, np.int64))
        assert numbers.tolist() == [known.setdefault(key, len(known)) for key in keys]
        assert firsts.tolist() == new


@quick
@given(st.lists(st.text("añ東 ", max_size=20), min_size=1, max_size=8), st.data())
def test_a_pool_joins_strings_of_any_length(strings, data):
    pieces = data.draw(st.lists(st.integers(0, len(strings) - 1), max_size=8))
    pool = StringPool()
    pool.extend(strings)
    borders = np.array([0, len(pieces)], np.int32)
    joined = pool.join(np.array(pieces, np.int32), np.ones(len(pieces), np.bool_), borders)
    assert joined.to_pylist() == [" ".join(strings[piece] for piece in pieces)]
