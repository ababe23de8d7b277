"""Run the blocks of docs/sql.md, as they stand there."""

import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from cotrans.pipeline.build import extract
from cotrans.pipeline.demo import CORPUS
from cotrans.pipeline.recipe import Recipe

PAGE = (Path(__file__).parents[2] / "docs" / "sql.md").read_text(encoding="utf-8")
_, *PARTS = re.split(r"^#+ (.*)$", PAGE, flags=re.M)
SECTIONS = dict(zip(PARTS[::2], PARTS[1::2], strict=True))


def blocks(language, text):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


QUERIES = {
    (heading, place): query
    for heading, text in SECTIONS.items()
    for place, query in enumerate(blocks("sql", text))
}


def run_python(headings, **names):
    for heading in headings:
        (code,) = blocks("python", SECTIONS[heading])
        exec(code, names)
    return names


@pytest.fixture(scope="module")
def two_months(spark, demo_store, tmp_path_factory):
    """The demo store, extracted again with one article gone and one added."""
    folder = tmp_path_factory.mktemp("months")
    store = shutil.copytree(demo_store, folder / "store")
    since = datetime.now(UTC).isoformat()
    lines = (CORPUS / "en.jsonl").read_text(encoding="utf-8").splitlines()
    kept = [line for line in lines if json.loads(line)["title"] != "Drugs"]
    text = "\n".join(f"The {who} saw a purple boat." for who in ["boy", "girl", "man", "woman"])
    added = json.dumps({"id": "new", "title": "Boats", "text": text})
    (folder / "en.jsonl").write_text("\n".join([*kept, added]), encoding="utf-8")
    extract(Recipe(store=str(store), corpus={"en": [str(folder / "en.jsonl")]}), "en")
    return {"store": str(store), "since": since}


@pytest.fixture(scope="module")
def duckdb_rows(two_months):
    db = run_python(["DuckDB", "Before, in DuckDB"], **two_months)["db"]
    return lambda query: db.sql(query).to_arrow_table().to_pylist()


@pytest.fixture(scope="module")
def spark_rows(two_months):
    spark = run_python(["Spark", "Before, in Spark"], **two_months)["spark"]
    yield lambda query: spark.sql(query).toArrow().to_pylist()
    for table in [*Path(two_months["store"], "tables").iterdir(), Path("triples_before")]:
        spark.catalog.dropTempView(table.name)


@pytest.mark.spark
@pytest.mark.parametrize("query", QUERIES.values(), ids=[f"{h}-{n}" for h, n in QUERIES])
def test_both_engines_give_the_same_rows(query, spark_rows, duckdb_rows):
    rows = spark_rows(query)
    assert rows
    assert rows == duckdb_rows(query)


@pytest.mark.spark
def test_time_travel_finds_what_came_and_what_went(duckdb_rows):
    rows = duckdb_rows(QUERIES["The largest changes", 0])
    changes = {(r["dependent"], r["head"]): (r["count_before"], r["count_now"]) for r in rows}
    assert changes["purple", "boat"] == (0, 4)
    before, now = changes["hard", "drug"]
    assert before > now


@pytest.mark.spark
def test_the_near_synonyms_part_ways(duckdb_rows):
    rows = {row["noun"]: row for row in duckdb_rows(QUERIES["Two near-synonyms", 0])}
    assert rows["rain"]["heavy"] > rows["rain"]["strong"]
    assert rows["wind"]["strong"] > rows["wind"]["heavy"]


def test_the_rows_of_a_lookup_are_counted(demo_store, capsys):
    run_python(["How much a lookup reads"], store=str(demo_store))
    read, total = map(int, re.findall(r"\d+", capsys.readouterr().out))
    assert 0 < read <= total
