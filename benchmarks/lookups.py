"""Time sketches and concordances beside a peer, and some commands from a cold start.

python benchmarks/lookups.py STORE DOCUMENT

The peer of a sketch or a concordance is DuckDB on the store's own Parquet files.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from statistics import median

import duckdb
import numpy as np

import cotrans
from cotrans.api import Cotrans

SKETCH = """SELECT * FROM contexts WHERE lemma = ? AND pos = 'NOUN'
QUALIFY row_number() OVER (PARTITION BY relation, role ORDER BY logdice DESC) <= 10"""
LINES = "SELECT document_id, text FROM sentences WHERE list_contains(lemmas, ?) LIMIT 20"


def milliseconds(query: Callable[[str], object], inputs: Iterable[str]) -> float:
    """Return the median, less the first call, which opens files."""
    times = []
    for each in inputs:
        started = time.process_time()
        query(each)
        times.append(1000 * (time.process_time() - started))
    return median(times[1:])


def show(name: str, ours: float, peer: float | None = None) -> None:
    beside = f"{peer:10.1f} ms{peer / ours:8.1f}x" if peer else ""
    print(f"{name:36}{ours:10.2f} ms{beside}")


def time_words(model: Cotrans, nouns: list[str]) -> None:
    peer = duckdb.connect(config={"threads": 1})
    for name in ("contexts", "sentences"):
        table = model.store.table(name, "en")
        peer.read_parquet([f"{table.path}/{file}" for file in table.dataset().files]).to_view(name)
    for name, query, sql in (
        ("sketch", model.sketch, SKETCH),
        ("concordance", model.concordance, LINES),
    ):
        theirs = milliseconds(
            lambda noun, sql=sql: peer.execute(sql, [noun]).fetchall(), nouns[:16]
        )
        show(name, milliseconds(query, nouns), theirs)
    others = [noun for noun in nouns if noun != nouns[0]]
    show(
        "difference",
        milliseconds(lambda noun: model.difference(nouns[0], noun, pos="NOUN"), others),
    )
    show(
        "bilingual sketch, 4 by 5",
        milliseconds(lambda n: model.sketch(n, to="es", groups=4, top=5), nouns),
    )


def time_command(*arguments: str) -> None:
    process = subprocess.Popen(
        [sys.executable, "-m", "cotrans", *arguments], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    show(f"cotrans {' '.join(arguments[:-2])}"[:35], 1000 * (usage.ru_utime + usage.ru_stime))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("document", help="English text of 2,000 paragraphs, one a line.")
    arguments = parser.parse_args()
    model = cotrans.load(arguments.store)
    words = model.store.table("words", "en").dataset().to_table().sort_by([("count", "descending")])
    common = [word["lemma"] for word in words[:10_000].to_pylist() if word["pos"] == "NOUN"]
    nouns = np.random.default_rng(0).permutation(common)[:100].tolist()
    time_words(model, nouns)
    noun = nouns[0]
    for command in (
        ["sketch", noun],
        ["sketch", noun, "--to", "es"],
        ["concordance", noun],
        ["glossary", arguments.document],
    ):
        time_command(*command, "--store", arguments.store)


if __name__ == "__main__":
    main()
