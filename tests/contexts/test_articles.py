import pytest

from cotrans.contexts.articles import KEPT, list_documents

pytestmark = pytest.mark.spark
COLUMNS = "id string, title string, source string, revision long, content_hash string"


def documents(spark, *pages):
    rows = spark.createDataFrame(pages, COLUMNS).selectExpr(
        "*", f"'{KEPT}' AS outcome", "false AS has_trees", "1 AS size", "'' AS text"
    )
    return {row.document_id: row.content_hash for row in list_documents(rows).collect()}


def test_a_page_in_two_inputs_counts_once_in_its_newest_revision(spark):
    pages = [
        ("1", "Rain", "a", 9, "new"),
        ("1", "Rain", "b", 3, "old"),
        ("1", "Rain", "c", 9, "new"),
    ]
    assert documents(spark, *pages) == {"1": "new"}


def test_two_corpora_that_use_one_id_both_keep_their_article(spark):
    pages = [("1", "Rain", "a", 0, "x"), ("1", "Snow", "b", 0, "y")]
    assert documents(spark, *pages) == {"1": "x", "1~2": "y"}


def test_equal_lines_of_plain_text_all_count(spark):
    assert documents(spark, *[(None, "", "a", 0, "x")] * 2) == {"x": "x", "x~2": "x"}
