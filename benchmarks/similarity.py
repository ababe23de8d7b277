"""Measure word similarity, word translation and their speed on a built store.

    python benchmarks/similarity.py STORE GOLD_FOLDER [--only ratings|words|speed|sampling]

GOLD_FOLDER holds the semeval2017-*.tsv files. The store is left as it is: to translate held-out
words, the stages after word2vec run again in a linked copy beside it. `sampling` runs only when
asked for: it trains again on a quarter of the corpus, to show what `max_tokens` costs.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from threadpoolctl import threadpool_limits

from cotrans.evaluate.words import agreement, evaluate_words, precision, read_ratings
from cotrans.lookup.similarity import METHODS, Similarities
from cotrans.model.monolingual import MonolingualModel
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.runner import ensure
from cotrans.pipeline.vectors import vector_stages
from cotrans.store import Store
from cotrans.vectors.neighbours import nearest
from cotrans.vectors.pretrained import read_vectors
from cotrans.vectors.settings import VectorSettings

LANGUAGES = ("en", "es")
PAIR = "-".join(LANGUAGES)
HELD_OUT = 1500
# Draw 1, of other words, is for development.
REPORTED_DRAW = 0
PAIRS = 50_000


def opened(store, source="en", target="es"):
    return Similarities.open(store.model_folder(source, target), source, target)


def ratings(store, gold):
    files = sorted((Path(__file__).parent / "data").glob("similarity-*.tsv"))
    for path in [*files, *sorted(gold.glob("semeval2017-*.test.tsv"))]:
        print(path.name)
        for method in METHODS:
            print(f"  {method:8}{evaluate_words(path, store, None, None, method).figures.line()}")


def held_out(model, draw):
    """Draw seed words that have a word2vec vector, and a translation that has one."""
    accepted = defaultdict(set)
    for entry in model.source.dictionary:
        accepted[entry.source].add(entry.target)

    def has_vector(side, text):
        return any(word < len(side.space) for word in side.vocabulary.readings(text))

    usable = sorted(
        word
        for word, translations in accepted.items()
        if has_vector(model.source, word)
        and any(has_vector(model.target, text) for text in translations)
    )
    shuffled = np.random.default_rng(0).permutation(usable).tolist()
    size = min(HELD_OUT, len(usable) // 4)
    return {word: accepted[word] for word in shuffled[draw * size : (draw + 1) * size]}


@contextmanager
def linked_copy(store):
    with tempfile.TemporaryDirectory(dir=store.root.parent) as folder:
        yield Store(shutil.copytree(store.root, Path(folder, "store"), copy_function=os.link))


def rebuilt(copy, model, unwanted, settings=None):
    """Build with a seed that lacks some words. With `settings`, word2vec is trained again too."""
    unwanted = {word.lower() for word in unwanted}
    entries = (entry for entry in model.source.dictionary if entry.source.lower() not in unwanted)
    dictionary = copy.root / "dictionary.tsv"
    dictionary.write_text("".join("\t".join(row) + "\n" for row in [(*LANGUAGES, "pos"), *entries]))
    stages = vector_stages(LANGUAGES, [dictionary], settings or VectorSettings())
    for stage in stages:
        if settings or stage.scope == PAIR:
            print(f"  {stage.name}: {cpu_seconds(partial(ensure, copy, stage)):.0f} s", flush=True)
    sides = (MonolingualModel(Ledger(copy).folder_of, PAIR, lang) for lang in LANGUAGES)
    return Similarities(*sides, across=True)


def words(store, gold, settings=None):
    model = opened(store)
    accepted = held_out(model, REPORTED_DRAW)
    print("words held out of the seed")
    with linked_copy(store) as copy:
        model = rebuilt(copy, model, accepted, settings)
        found = {method: precision(model, accepted, method) for method in ("dense", "best")}
        rated = read_ratings(gold / "semeval2017-en-es.test.tsv")
        for method, figures in found.items():
            print(f"  {method:8}{figures.line()}; SemEval {agreement(model, rated, method).score}")
        dense, best = (1 - figures.precision_at_1 for figures in found.values())
        print(f"  best makes {1 - best / dense:.1%} fewer errors")
        calibration(model, accepted)


def sampling(store, gold):
    quarter = int(opened(store).source.vocabulary.counts.sum()) // 4
    print(f"with max_tokens = {quarter:,}")
    words(store, gold, VectorSettings(max_tokens=quarter))


def calibration(model, accepted):
    answers = [(word, model.similar(word, top=1, explain=False).neighbours) for word in accepted]
    firsts = [
        (each[0].confidence or 0, each[0].lemma in accepted[w]) for w, each in answers if each
    ]
    confidence, right = np.array(firsts).T
    for low, high in ((0, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 1.01)):
        band = right[(low <= confidence) & (confidence < high)]
        print(f"  confidence from {low}: {len(band)} words, {band.sum() / max(len(band), 1):.1%}")


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def command_seconds(store, *arguments):
    before = os.times()
    command = [sys.executable, "-m", "cotrans", *arguments, "--store", store.location]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - sum(before[2:4])


def speed(store, gold):
    model = opened(store)
    peers = [keyed_vectors(side) for side in (model.source, model.target)]
    rng = np.random.default_rng(0)
    left, right = (
        [side.vocabulary.lemma(word) for word in rng.integers(len(side.space), size=PAIRS)]
        for side in (model.source, model.target)
    )
    print("speed, in CPU time on one thread")
    seconds = command_seconds(store, "similarity", left[0], right[0])
    print(f"  cotrans similarity, one pair: {seconds:.2f} s")
    with tempfile.NamedTemporaryFile("w", suffix=".tsv") as file:
        rows = [("word1", "word2"), *zip(left, right, strict=True)]
        print(*map("\t".join, rows), sep="\n", file=file, flush=True)
        for method in METHODS:
            arguments = ["similarity", "--input", file.name, "--json", "--method", method]
            rate = PAIRS / command_seconds(store, *arguments)
            print(f"  {method}: {rate:,.0f} pairs a second from a file, start-up included")
    asked = [model.source.vocabulary.lemma(word) for word in range(0, len(peers[0]), 100)[:200]]
    for method in METHODS:
        model.similar(asked[0], method=method)
        seconds = cpu_seconds(lambda m=method: [model.similar(word, method=m) for word in asked])
        print(f"  {method}: similar in {1000 * seconds / len(asked):.1f} ms, with contexts")
    whole_vocabulary(*peers)
    reading_vectors(peers[0])


def keyed_vectors(side):
    vectors = KeyedVectors(side.space.vectors.shape[1])
    vectors.add_vectors([str(word) for word in range(len(side.space))], side.space.vectors)
    vectors.fill_norms()
    return vectors


def whole_vocabulary(source, target):
    queries = source.vectors[:4096]
    nearest(queries[:1], target.vectors, 10)
    ours = len(queries) / cpu_seconds(lambda: nearest(queries, target.vectors, 10))
    theirs = 200 / cpu_seconds(lambda: [target.most_similar(row) for row in queries[:200]])
    print(
        f"  10 neighbours among {len(target):,} words: {ours:,.0f} words a second; gensim's "
        f"most_similar {theirs:,.0f} ({1000 / theirs:.1f} ms each); {ours / theirs:.0f} times"
    )


def reading_vectors(vectors):
    some = vectors.vectors_for_all(vectors.index_to_key[:10_000])
    with tempfile.NamedTemporaryFile(suffix=".vec") as file:
        some.save_word2vec_format(file.name)
        theirs = cpu_seconds(lambda: KeyedVectors.load_word2vec_format(file.name))
        every = cpu_seconds(lambda: read_vectors(Path(file.name), bool))
        tenth = cpu_seconds(lambda: read_vectors(Path(file.name), lambda key: key.endswith("0")))
    print(
        f"  reading a vector file: {theirs / every:.1f} times gensim's rate for all its words, "
        f"{theirs / tenth:.1f} for a tenth of them"
    )


def main():
    parts = {part.__name__: part for part in (ratings, words, speed, sampling)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("store", type=Store)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with threadpool_limits(1):
        for name in options.only or ("ratings", "words", "speed"):
            parts[name](options.store, options.gold)


if __name__ == "__main__":
    main()
