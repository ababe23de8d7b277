from itertools import count, islice

import pytest

from cotrans.errors import CotransError
from cotrans.translate import Glossary
from cotrans.translate.batches import BATCH, BATCHES_A_ROUND, in_batches


def doubled(numbers):
    return [2 * number for number in numbers]


@pytest.mark.parametrize("size", [0, 1, BATCH, BATCH + 1, BATCH * (2 * BATCHES_A_ROUND + 1) + 7])
def test_every_result_comes_in_order(size):
    assert list(in_batches(doubled, iter(range(size)))) == doubled(range(size))


def test_an_endless_stream_is_read_a_round_at_a_time():
    numbers = count()
    list(islice(in_batches(doubled, numbers), BATCH + 1))
    assert next(numbers) == BATCH * (BATCHES_A_ROUND + 1)


def test_a_fault_in_the_stream_loses_nothing_before_it():
    def faulty():
        yield from range(3 * BATCH)
        raise CotransError("a bad line")

    results = []
    with pytest.raises(CotransError, match="a bad line"):
        results.extend(in_batches(doubled, faulty()))
    assert results == doubled(range(3 * BATCH))


def test_processes_give_the_answers_that_one_gives(forward):
    expressions = ["hard drugs", "coal mines", "qzxv", "heavy rain"] * 250
    options = {"glossary": Glossary([("mine", "pozo")]), "top": 1}
    alone = [each.as_dict() for each in forward.translate_all(expressions[:4], **options)]
    shared = list(forward.translate_all(expressions, processes=2, **options))
    assert [each.expression for each in shared] == expressions
    assert [each.as_dict() for each in shared[-4:]] == alone
    assert shared[-3].candidates[0].text == "pozos de carbón"
