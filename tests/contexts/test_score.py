import random
from decimal import Decimal, getcontext

import pytest

from cotrans.contexts.score import score_triples
from cotrans.lake.buckets import Buckets

pytestmark = pytest.mark.spark
getcontext().prec = 60
COLUMNS = "head_key long, dependent_key long, count long, relation_count long, bucket int"


def by_the_book(cells):
    """Dunning's G² from the four cells' entropies, in 60 digits."""
    both, head_only, dependent_only, _ = cells = [Decimal(cell) for cell in cells]
    total, head, dependent = sum(cells), both + head_only, both + dependent_only

    def entropy(*counts):
        return sum(count * (count / total).ln() for count in counts if count)

    g2 = 2 * (entropy(*cells) - entropy(head, total - head) - entropy(dependent, total - dependent))
    pmi = (both * total / head / dependent).ln() / Decimal(2).ln()
    logdice = 14 + (2 * both / (head + dependent)).ln() / Decimal(2).ln()
    return [float(g2.copy_sign(pmi)), float(max(pmi, 0)), float(logdice)]


def scored(spark, tables):
    """Make a relation of each two-by-two table, and return its first cell's scores."""
    rows = [
        (2 * number + place // 2, 2 * number + place % 2, count, sum(cells), number)
        for number, cells in enumerate(tables)
        for place, count in enumerate(cells)
        if count
    ]
    every = score_triples(spark.createDataFrame(rows, COLUMNS), Buckets.of(spark, 2))
    found = every.where("head_key % 2 = 0 AND dependent_key % 2 = 0")
    return [[row.loglik, row.ppmi, row.logdice] for row in found.orderBy("head_key").collect()]


def test_a_textbook_table(spark):
    # "new companies" in Manning and Schütze's 14 million bigrams: 8 times, about as by chance.
    ((loglik, ppmi, logdice),) = scored(spark, [(8, 15820, 4667, 14287173)])
    assert (loglik, ppmi, logdice) == pytest.approx((1.325, 0.629, 3.676), abs=0.005)


def test_scores_equal_an_independent_calculation(spark):
    draw = random.Random(1)
    tables = [(5, 0, 0, 0), (5, 0, 0, 9), (5, 3, 0, 0), (5, 0, 3, 0), (5, 3, 4, 0), (1, 1, 1, 1)]
    tables += [(1, 10**9, 10**9, 10**9), (4 * 10**9, 5 * 10**9, 6 * 10**9, 9 * 10**10)]
    tables += [
        (int(10 ** draw.uniform(0, 7)), *(int(10 ** draw.uniform(-1, 10)) for _ in range(3)))
        for _ in range(500)
    ]
    for cells, scores in zip(tables, scored(spark, tables), strict=True):
        assert scores == pytest.approx(by_the_book(cells), rel=1e-6, abs=1e-6), cells


def test_a_pair_rarer_than_chance_scores_below_zero(spark):
    ((loglik, ppmi, _),) = scored(spark, [(1, 5000, 5000, 10000)])
    assert loglik < -1000
    assert ppmi == 0
