"""Time the workbench's lookups with many clients at once.

python benchmarks/serve.py STORE [--clients 20] [--requests 4000] [--pause 0] [--posters 0]

Each client asks what the page asks, and asks again as soon as it has its answer. The words and
phrases are drawn from the store, and none is asked twice for one view, so no cache answers them.
Each poster keeps sending a long document of the store's sentences to /api/terms meanwhile.
With --source, the server is that of another release.
"""

import argparse
import asyncio
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from threading import Event, Thread
from urllib.parse import urlencode

import numpy as np
import psutil
import requests

from cotrans.model.monolingual import MonolingualModel
from cotrans.model.vocabulary import ADJ, NOUN, VERB
from cotrans.store import Store

COMMON_WORDS = 5_000
WARM_UP, DOCUMENT_WORDS = 240, 50_000
Lookup = tuple[str, str]  # its view, and its URL


def drawn_lookups(book: MonolingualModel, size: int) -> list[Lookup]:
    """Return as many of each view, shuffled."""
    random, vocabulary, pairs = np.random.default_rng(0), book.vocabulary, book.pairs
    common = np.flatnonzero(np.isin(vocabulary.tags, [NOUN, VERB, ADJ]))[:COMMON_WORDS]
    heads, dependents, relations = pairs.unpacked(np.arange(len(pairs.keys)))
    plain = np.isin(relations, [pairs.number(name) for name in ("amod", "vobj", "compound")])
    rows = np.flatnonzero(
        plain & np.isin(heads, common) & np.isin(dependents, common) & (pairs.counts >= 3)
    )
    lookups = []
    for place, (word, row) in enumerate(
        zip(random.permutation(common), random.permutation(rows), strict=False)
    ):
        own = {"word": vocabulary.lemma(word), "pos": vocabulary.pos(word)}
        other = random.choice(
            common[(vocabulary.tags[common] == vocabulary.tags[word]) & (common != word)]
        )
        pair = {
            "word": vocabulary.lemma(heads[row]),
            "collocate": vocabulary.lemma(dependents[row]),
            "relation": pairs.relation(row),
            "role": "head",
        }
        two = {"first": own["word"], "second": vocabulary.lemma(other), "pos": own["pos"]}
        views = {
            "translate": ("translate", {"expression": pairs.surfaces[row], "explain": True}),
            "sketch": ("sketch", own | {"groups": 9, "top": 10}),
            "bilingual sketch": ("sketch", own | {"to": "es", "groups": 4, "top": 5}),
            "difference": ("difference", two | {"groups": 9, "top": 12}),
            "thesaurus": ("similar", own | {"top": 20}),
            "concordance": ("concordance", (pair if place % 2 else own) | {"top": 25}),
        }
        lookups += [
            (view, f"/api/{path}?{urlencode(query)}") for view, (path, query) in views.items()
        ]
        if len(lookups) >= size:
            break
    return [lookups[place] for place in random.permutation(len(lookups))]


async def client(port: int, lookups: Iterator[Lookup], pause: float, times: dict) -> None:
    """Speak HTTP by hand, since the clients share the machine's cores with the server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for view, url in lookups:
        await asyncio.sleep(min(np.random.exponential(pause), 4))
        started = time.perf_counter()
        writer.write(f"GET {url} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{url} failed: {body.decode()}")
        times[view].append(1000 * (time.perf_counter() - started))
    writer.close()


async def load(port: int, lookups: list[Lookup], clients: int, pause: float) -> dict:
    times, waiting = defaultdict(list), iter(lookups)
    await asyncio.gather(*(client(port, waiting, pause, times) for _ in range(clients)))
    return times


def cpu_seconds(process: int) -> float:
    """Return the user and system time of a process and its children."""
    server = psutil.Process(process)
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True)))


def long_document(book: MonolingualModel) -> str:
    sentences, words = [], 0
    for word in range(len(book.vocabulary)):
        sentences += (found := [each.text for each in islice(book.sentences_of(word, 1), 1)])
        if (words := words + sum(len(text.split()) for text in found)) >= DOCUMENT_WORDS:
            break
    return "\n\n".join(sentences)


def post(port: int, document: str) -> float:
    started = time.perf_counter()
    url = f"http://127.0.0.1:{port}/api/terms"
    requests.post(url, json={"document": document}, timeout=3600).raise_for_status()
    return time.perf_counter() - started


def keep_posting(port: int, document: str, done: Event) -> None:
    while not done.is_set():
        print(
            f"a document of {len(document.split()):,} words: {post(port, document):.1f} s",
            flush=True,
        )


def report(times: dict, seconds: float, cpu: float) -> None:
    every = np.concatenate(list(times.values()))
    print(f"{'':18}{'median':>8}{'95%':>8}{'99%':>8}  ms")
    for view, found in [*sorted(times.items()), ("all", every)]:
        print(f"{view:18}" + "".join(f"{ms:8.1f}" for ms in np.percentile(found, [50, 95, 99])))
    print(f"{np.mean(every < 100):.1%} under 100 ms; {len(every) / seconds:.0f} lookups a second")
    print(f"server: {1000 * cpu / len(every):.1f} ms of CPU a lookup, busy {cpu / seconds:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--requests", type=int, default=4000)
    parser.add_argument("--pause", type=float, default=0, help="Mean seconds before each request.")
    parser.add_argument("--without", action="append", default=[], help="A view to leave out.")
    parser.add_argument("--workers", help="Default: the server's.")
    parser.add_argument("--posters", type=int, default=0)
    parser.add_argument("--source", help="The folder that holds the server's package.")
    arguments = parser.parse_args()
    book = MonolingualModel.exported(Store(arguments.store).model_folder("en", "es"), "en")
    lookups = drawn_lookups(book, WARM_UP + arguments.requests)
    lookups = [lookup for lookup in lookups if lookup[0] not in arguments.without]
    command = [sys.executable, "-P", "-m", "cotrans", "serve", "--port", "0"]
    command += ["--store", arguments.store]
    command += ["--workers", arguments.workers] if arguments.workers else []
    environment = os.environ | ({"PYTHONPATH": arguments.source} if arguments.source else {})
    document, done = long_document(book), Event()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            port = int(re.search(r":(\d+)/ ", server.stderr.readline())[1])
            Thread(target=sys.stderr.writelines, args=[server.stderr], daemon=True).start()
            asyncio.run(load(port, lookups[:WARM_UP], arguments.clients, 0))
            if arguments.posters:
                print(f"the first document, alone: {post(port, document):.1f} s")
            posters = [
                Thread(target=keep_posting, args=[port, document, done])
                for _ in range(arguments.posters)
            ]
            for poster in posters:
                poster.start()
            started, used = time.perf_counter(), cpu_seconds(server.pid)
            times = asyncio.run(load(port, lookups[WARM_UP:], arguments.clients, arguments.pause))
            report(times, time.perf_counter() - started, cpu_seconds(server.pid) - used)
            done.set()
            for poster in posters:
                poster.join()
        finally:
            done.set()
            server.terminate()


if __name__ == "__main__":
    main()
