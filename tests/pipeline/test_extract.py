import json
import shutil
import uuid

import pyarrow.parquet as pq
import pytest
from deltalake import DeltaTable

from cotrans.cli.main import main
from cotrans.errors import CotransError
from cotrans.pipeline.status import store_status
from cotrans.store import Store
from tests.corpora import TABLES, articles, comparable, page, rows, tables, write_dump, write_jsonl

pytestmark = [pytest.mark.spark, pytest.mark.usefixtures("spark")]

PAGES = [page(n, one["title"], one["text"]) for n, one in enumerate(articles("en", 6))]
KNIVES = page(50, "Knife", "'''Cooks''' use [[Blade|sharp]] knives.<ref>A source</ref>")
NO_ARTICLES = [
    page(51, "Knives", "#REDIRECT [[Knife]]"),
    page(52, "Talk:Knife", "Editors wrote angry letters.", namespace=1),
    "<page><title>Broken</title></page>\n",
]


def extract(store, *arguments, lang="en"):
    main(["extract", "--lang", lang, "--store", str(store), *map(str, arguments)])
    return Store(store).manifest().stages


def stale_stages(store):
    return {stage.stage: stage.stale for stage in store_status(Store(store)) if stage.stale}


def files_of(store):
    return {path: path.read_bytes() for path in store.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    path = tmp_path_factory.mktemp("my dumps [1]+") / "enwiki.xml.bz2"
    return write_dump(path, [*PAGES, KNIVES, KNIVES, *NO_ARTICLES])


@pytest.fixture(scope="module")
def extracted(tmp_path_factory, dump, spark):
    store = tmp_path_factory.mktemp("my störe's")
    extract(store, "--input", dump)
    return store


@pytest.fixture
def store(extracted, tmp_path):
    return shutil.copytree(extracted, tmp_path / "store")


def test_a_dump_becomes_contexts_with_a_way_to_examples(extracted):
    contexts = {
        (row["lemma"], row["relation"], row["role"], row["collocate"], row["count"])
        for row in rows(extracted, "contexts", "en")
    }
    assert ("knife", "amod", "head", "sharp", 1) in contexts
    assert ("knife", "vobj", "dependent", "use", 1) in contexts
    triples = {(row["head"], row["dependent"]): row for row in rows(extracted, "triples", "en")}
    texts = {row["sentence_id"]: row["text"] for row in rows(extracted, "sentences", "en")}
    assert triples["knife", "sharp"]["surface"] == "sharp knives"
    assert texts[triples["knife", "sharp"]["example_id"]] == "Cooks use sharp knives."
    assert ("letter", "angry") not in triples


def test_every_page_is_accounted_for(extracted):
    runs = DeltaTable(extracted / "tables" / "runs").to_pyarrow_dataset().to_table().to_pylist()
    (parse,) = [run for run in runs if run["stage"] == "parse"]
    dropped = {"duplicate": 1, "malformed": 1, "namespace": 1, "redirect": 1}
    assert (parse["pages_read"], dict(parse["pages_dropped"])) == (11, dropped)
    assert len(rows(extracted, "documents", "en")) == 7


def test_every_column_has_a_comment(extracted):
    for name in [*TABLES, "runs"]:
        table = DeltaTable(extracted / "tables" / name)
        assert all(field.metadata["comment"] for field in table.schema().fields)
        assert table.metadata().partition_columns == ["lang"]


def test_a_rerun_changes_nothing(store, dump):
    before = files_of(store)
    extract(store, "--input", dump)
    assert files_of(store) == before


def test_another_top_only_ranks_again_and_vacuum_keeps_the_result(store, dump):
    before = Store(store).manifest().stages
    after = extract(store, "--input", dump, "--top", 1)
    assert [name for name in after if after[name] != before[name]] == ["en/rank"]
    contexts = rows(store, "contexts", "en")
    assert {row["rank"] for row in contexts} == {1}

    stored = len(list(store.glob("tables/contexts/lang=en/*.parquet")))
    DeltaTable(store / "tables" / "contexts").optimize.z_order(["collocate"])
    main(["vacuum", "--store", str(store), "--keep-days", "0", "--table", "contexts"])
    assert len(list(store.glob("tables/contexts/lang=en/*.parquet"))) < stored
    assert comparable(rows(store, "contexts", "en")) == comparable(contexts)


def test_a_newer_dump_gives_the_tables_of_a_fresh_run_also_in_a_catalog(store, tmp_path, spark):
    changed = page(50, "Knife", "Cooks use blunt knives.")
    added = page(60, "Spoon", "Cooks use wooden spoons.")
    newer = write_dump(tmp_path / "newer.xml.bz2", [*PAGES[1:], changed, added])
    counts = extract(store, "--input", newer)["en/parse"].counts
    assert counts["bytes parsed"] == len("Cooks use blunt knives.Cooks use wooden spoons.")

    for file in Store(store).table("sentences", "en").dataset().files:
        path = store / "tables" / "sentences" / file
        lemmas = pq.read_table(path, read_dictionary=["lemmas.list.element"])["lemmas"]
        assert all("sharp" not in part.values.dictionary.to_pylist() for part in lemmas.chunks)

    schema = f"spark_catalog.s{uuid.uuid4().hex}"
    extract(f"{schema}@{tmp_path / 'files'}", "--input", newer)
    in_catalog = {name: spark.table(f"{schema}.{name}").toArrow().to_pylist() for name in TABLES}
    assert tables(store, "en") == {name: comparable(found) for name, found in in_catalog.items()}


def test_a_second_language_leaves_the_first(store, extracted, tmp_path):
    corpus = write_jsonl(tmp_path / "es.jsonl", articles("es", 3))
    extract(store, "--input", tmp_path / "es*.jsonl", lang="es")
    assert tables(store, "en") == tables(extracted, "en")
    newest = DeltaTable(store / "tables" / "documents").to_pyarrow_dataset().to_table()
    assert sorted(newest["lang"].to_pylist()) == ["en"] * 7 + ["es"] * 3
    assert not stale_stages(store)

    later = {"es/count": "es/parse is stale", "es/rank": "es/count is stale"}
    added = write_jsonl(tmp_path / "es-more.jsonl", articles("es", 4))
    assert stale_stages(store) == {"es/parse": f"{added} is new", **later}
    write_jsonl(tmp_path / "es.jsonl", articles("es", 4))
    assert stale_stages(store) == {"es/parse": f"{corpus} has changed", **later}


@pytest.mark.parametrize(
    ("name", "write", "cause"),
    [
        ("cut.xml.bz2", lambda path: write_dump(path, PAGES, ended=False), "truncated"),
        ("talk.xml.bz2", lambda path: write_dump(path, NO_ARTICLES), "corpus is empty"),
        ("es.jsonl", lambda path: write_jsonl(path, articles("es")), "Spanish"),
        ("_hidden.jsonl", lambda path: write_jsonl(path, articles("en")), "Rename it"),
        ("missing.jsonl", lambda path: None, "does not exist"),
    ],
)
def test_a_bad_corpus_is_named_and_the_store_stays(store, tmp_path, name, write, cause):
    write(tmp_path / name)
    before = files_of(store)
    with pytest.raises(SystemExit, match=f"{name}.*{cause}|{cause}.*{name}"):
        extract(store, "--input", tmp_path / name)
    assert files_of(store) == before


def test_a_much_smaller_corpus_replaces_a_language_only_when_forced(store, tmp_path):
    (note := tmp_path / "note.txt").write_text("Cooks use wooden spoons.")
    before = files_of(store)
    with pytest.raises(SystemExit, match=r"shrink en .* to 24, .*--force"):
        extract(store, "--input", note)
    assert files_of(store) == before
    assert extract(store, "--input", note, "--force")["en/parse"].counts["documents"] == 1


def test_dumps_of_two_dates_are_refused(store, tmp_path):
    for date in ("20260101", "20260201"):
        write_dump(tmp_path / f"enwiki-{date}-pages-articles.xml.bz2", PAGES)
    before = files_of(store)
    with pytest.raises(SystemExit, match="different dates"):
        extract(store, "--input", tmp_path / "enwiki-*")
    assert files_of(store) == before


def test_vacuum_refuses_while_readers_need_replaced_files(store):
    (store / "work" / "en" / "rank" / "result.json").unlink()
    with pytest.raises(SystemExit, match="en/rank was broken off"):
        main(["vacuum", "--store", str(store), "--keep-days", "0"])


def test_a_newer_format_is_refused_by_readers_and_writers(store, dump):
    manifest = store / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 99}))
    with pytest.raises(CotransError, match=r"format 99.*Upgrade"):
        Store(store).table("contexts", "en")
    with pytest.raises(SystemExit, match=r"format 99.*Upgrade"):
        extract(store, "--input", dump)
