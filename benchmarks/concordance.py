"""Time each kind of concordance query, and the count of a phrase, in CPU time.

python benchmarks/concordance.py STORE
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import cotrans
from cotrans.model.monolingual import MonolingualModel

QUERIES: list[tuple[str, dict[str, Any]]] = [
    ("rain", {}),
    ("time", {}),
    ("time", {"sort": "right", "offset": 50_000}),
    ("make", {"collocate": "decision"}),
    ("depend on", {}),
    ("New York City", {}),
    ("by the way", {}),
    ('[lemma="make"] []{0,3} [lemma="decision"]', {}),
    ('[word="un.*able"] [pos="NOUN"]', {}),
    ("of the", {}),
    ('[pos="ADJ"] [pos="NOUN"]', {}),
    ("the", {}),
]
PHRASES = ["wind turbine", "death penalty", "in the event of", "of the"]


def milliseconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.thread_time()
        work()
        return 1000 * (time.thread_time() - start)

    return median(once() for _ in range(3))


def main(store: str) -> None:
    opened = cotrans.load(store)
    print("| query | occurrences | ms |\n|---|---|---|")
    for query, options in QUERIES:
        ask = partial(opened.concordance, query, **options)
        shown = "".join(f", {name} {value}" for name, value in options.items())
        print(f"| `{query}`{shown} | {ask().count:,} | {milliseconds(ask):.1f} |")
    model = MonolingualModel.exported(opened.store.model_folder("en"), "en")
    for phrase in PHRASES:
        count = partial(model.phrase_count, phrase)
        print(f"| only the count of `{phrase}` | {count():,} | {milliseconds(count):.1f} |")


if __name__ == "__main__":
    main(sys.argv[1])
