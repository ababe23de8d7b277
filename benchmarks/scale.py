"""Time `cotrans extract` on growing corpora, and then on next month's version of one of them.

    python benchmarks/scale.py --lang en DATA/wikipedia/en --words 10 100 --monthly 100

Sizes are in millions of words. A corpus that is too small is repeated under new ids, with its
names respelt so that the vocabulary keeps growing. Next month, 3% of the articles are edited, 1%
are deleted and 1% are new.
"""

import argparse
import json
import re
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

from watching import KINDS, watched

from cotrans.corpus.sources import find_sources
from cotrans.formats.files import decompressed, open_raw, split_records
from cotrans.store import Store

FILES = 8
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{3,}")


def articles(inputs, words):
    for copy in count():
        for source in find_sources(inputs):
            with open_raw(source.uri) as raw, decompressed(raw, source.uri) as stream:
                for article in map(json.loads, filter(bytes.strip, split_records(stream, "\n"))):
                    text = NAME.sub(rf"\g<0>{'o' * copy}", article["text"])
                    yield article | {"id": f"{copy}-{article['id']}", "text": text}
                    if (words := words - text.count(" ")) <= 0:
                        return


def next_month(articles):
    for number, article in enumerate(articles):
        if number % 100 < 3:
            yield article | {"text": article["text"] + "\nAn editor added this sentence."}
        elif number % 100 != 3:
            yield article
        if number % 100 == 4:
            yield article | {"id": f"new-{article['id']}"}


def write(articles, folder):
    folder.mkdir()
    with ExitStack() as stack:
        files = [stack.enter_context((folder / f"{n}.jsonl").open("w")) for n in range(FILES)]
        for number, article in enumerate(articles):
            print(json.dumps(article), file=files[number % FILES])
    return folder


def extract(label, lang, corpus, store):
    command = [sys.executable, "-m", "cotrans", "extract", "--lang", lang, "--store", store]
    seconds, samples = watched([*command, "--input", corpus])
    runs = Store(store).manifest().stages
    stages = ", ".join(f"{name} {run.finished - run.started:.0f} s" for name, run in runs.items())
    peaks = {kind: max(sample[kind] for sample in samples.values()) for kind in KINDS}
    memory = ", ".join(f"{kind} {size / 1e9:.2f} GB" for kind, size in peaks.items())
    print(f"{label}: {seconds:.0f} s ({stages}); {memory}", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("inputs", nargs="+", help="JSON Lines")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--words", type=float, nargs="+", default=[10, 100])
    parser.add_argument("--monthly", type=float, help="one of those sizes")
    options = parser.parse_args()
    for size in options.words:
        with tempfile.TemporaryDirectory() as name:
            store, now = Path(name, "store"), partial(articles, options.inputs, size * 1e6)
            first = write(now(), Path(name, "first"))
            full = extract(f"{size:g}M words", options.lang, first, store)
            if size == options.monthly:
                second = write(next_month(now()), Path(name, "second"))
                again = extract("a month later", options.lang, second, store)
                print(f"share of a full run: {again / full:.2f}")


if __name__ == "__main__":
    main()
