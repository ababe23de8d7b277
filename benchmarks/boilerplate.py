"""Show what a store's boilerplate filter took out.

    python benchmarks/boilerplate.py STORE LANG...

A triple is inflated if the sentences that were left out hold it more often than all the others.
"""

import sys
from collections import Counter

import pyarrow.compute as pc

from cotrans.store import Store


def left_out(store, lang):
    patterns = store.table("boilerplate", lang).read(["pattern", "example_id"])
    is_repeat = pc.field("pattern").isin(patterns["pattern"])
    is_repeat &= ~pc.field("sentence_id").isin(patterns["example_id"])
    repeats = store.table("sentences", lang).read(["lemmas", "triples"], is_repeat).to_pylist()
    print(f"{lang}: {len(patterns):,} patterns, {len(repeats):,} sentences left out")
    return Counter(
        (link["relation"], row["lemmas"][link["head"]], row["lemmas"][link["dependent"]])
        for row in repeats
        for link in row["triples"]
    )


def main():
    store = Store(sys.argv[1])
    for lang in sys.argv[2:]:
        repeats, counted = left_out(store, lang), Counter()
        heads = pc.field("head").isin([head for _, head, _ in repeats])
        columns = ["relation", "head", "dependent", "count"]
        for row in store.table("triples", lang).read(columns, heads).to_pylist():
            counted[row["relation"], row["head"], row["dependent"]] += row["count"]
        inflated = [
            triple for triple, n in repeats.most_common() if n >= 20 and n > counted[triple]
        ]
        print(f"  {len(inflated)} triples were inflated by 20 or more, such as")
        for triple in inflated[:5]:
            print(f"  {' '.join(triple)}: {counted[triple] + repeats[triple]} to {counted[triple]}")


if __name__ == "__main__":
    main()
