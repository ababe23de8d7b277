import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.model.arrays import MISSING, group_starts
from cotrans.model.pairs import locate, pair_key, unpack
from cotrans.translate.columns import (
    behind,
    best_first,
    members,
)
from cotrans.translate.ranker import log_shares

seeded = settings(derandomize=True, max_examples=60, deadline=None)
rows = st.lists(st.tuples(st.integers(0, 4), st.integers(-20, 20)), max_size=25).map(sorted)
ids = st.integers(0, 2**24 - 1)


def split(pairs):
    owners, values = np.array(pairs, int).reshape(-1, 2).T
    return owners, values.astype(np.float32)


@seeded
@given(rows)
def test_behind_is_the_distance_to_the_groups_highest(pairs):
    owners, values = split(pairs)
    expected = [max(v for o, v in pairs if o == owner) - value for owner, value in pairs]
    assert behind(values, owners).tolist() == expected


@seeded
@given(rows, st.integers(1, 3))
def test_best_first_keeps_each_groups_highest(pairs, limit):
    owners, values = split(pairs[::-1])
    kept = best_first(values, owners, limit)
    for owner in range(5):
        expected = sorted((v for o, v in pairs if o == owner), reverse=True)[:limit]
        assert values[kept][owners[kept] == owner].tolist() == expected


@seeded
@given(rows)
def test_shares_leave_room_for_no_answer(pairs):
    owners, logits = split(pairs)
    expected = [np.exp(v) / (1 + sum(np.exp(w) for o, w in pairs if o == own)) for own, v in pairs]
    assert np.allclose(np.exp(log_shares(logits, owners, 5)), expected, rtol=1e-4)


@seeded
@given(ids, ids, st.integers(0, 255))
def test_keys_give_back_their_parts(head, dependent, relation):
    assert unpack(pair_key(head, dependent, relation)) == (head, dependent, relation)


@seeded
@given(st.sets(st.integers(0, 30)), st.lists(st.integers(-2, 32)))
def test_locate_agrees_with_a_list(keys, wanted):
    keys = sorted(keys)
    expected = [keys.index(key) if key in keys else MISSING for key in wanted]
    assert locate(np.array(keys, int), np.array(wanted, int)).tolist() == expected


def test_a_missing_word_has_no_rows():
    starts = group_starts(np.array([0, 0, 0, 2]), 3)
    found, owners = members(starts, np.array([2, MISSING, 0, 1]), limit=2)
    assert (found.tolist(), owners.tolist()) == ([3, 0, 1], [0, 2, 2])
