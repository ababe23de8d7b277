import gzip
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pyspark
import pytest
from deltalake import write_deltalake

from cotrans.cli.main import main
from tests.corpora import rows

pytestmark = [pytest.mark.spark, pytest.mark.usefixtures("spark")]

TREE = """1\tred\tred\tADJ\t_\t_\t2\tamod\t_\t_
2\tknives\tknife\tNOUN\t_\t_\t0\troot\t_\t_
"""


def record(adjective):
    return {"id": adjective, "title": adjective, "text": f"The cooks use {adjective} knives."}


def test_every_kind_of_input_reaches_the_triples(tmp_path):
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    (corpus / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps(record("sharp")).encode()))
    pq.write_table(pa.Table.from_pylist([record("small")]), corpus / "c.parquet")
    write_deltalake(corpus / "d", pa.Table.from_pylist([record("heavy")]))
    cirrus = [{"index": {"_id": "7"}}, record("old") | {"namespace": 0}]
    (corpus / "e.json").write_text("".join(json.dumps(line) + "\n" for line in cirrus))
    (corpus / "f.txt").write_text(record("new")["text"])
    (corpus / "g.conllu").write_text(f"{TREE}\n{TREE}\n")

    main(["extract", "--lang", "en", "--input", str(corpus), "--store", str(tmp_path / "store")])
    triples = rows(tmp_path / "store", "triples", "en")
    counts = {row["dependent"]: row["count"] for row in triples if row["relation"] == "amod"}
    once = dict.fromkeys(["sharp", "small", "heavy", "old", "new"], 1)
    assert counts == once | {"red": 2}


def test_zstandard_is_read_or_refused_for_the_right_reason(tmp_path):
    corpus, store = str(tmp_path / "a.jsonl.zst"), str(tmp_path / "store")
    with pa.CompressedOutputStream(corpus, "zstd") as file:
        file.write(json.dumps(record("long")).encode())
    extract = ["extract", "--lang", "en", "--input", corpus, "--store", store]
    if pyspark.__version__.startswith("4.0"):
        with pytest.raises(SystemExit, match="This Spark cannot read"):
            main(extract)
    else:
        main(extract)
        assert "long" in {row["dependent"] for row in rows(store, "triples", "en")}
