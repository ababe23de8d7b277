"""Time `translate` through the command and through Python, beside an earlier release.

python benchmarks/translate.py STORE [--lines 30000] [--against SOURCE_FOLDER ITS_STORE]

The input is drawn from the store's own pairs, so none of it was tuned on. Each figure is from a new
process, start-up included. CPU time includes that of the worker processes.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

import cotrans
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.vocabulary import PROPN
from cotrans.store import Store

KINDS = ("amod", "vobj", "compound", "nmod:of", "nmod:de")
WARM_UP = 1_000
# These run in either release, as a user's script would.
OPENING = """import sys, time, statistics, cotrans
store, path, source, target = sys.argv[1:]
model, lines = cotrans.load(store), open(path, encoding="utf-8").read().splitlines()
"""
WHOLE_FILE = "for result in model.translate_all(lines, source=source, target=target): pass"
ONE_BY_ONE = """times = []
for line in lines[:300]:
    started = time.perf_counter()
    model.translate(line, source=source, target=target)
    times.append(1000 * (time.perf_counter() - started))
print(f"median {statistics.median(times):.1f} ms, p95 {sorted(times)[-15]:.1f} ms")
"""


class Timing(NamedTuple):
    clock: float
    cpu: float
    megabytes: float


class Release(NamedTuple):
    name: str
    source: str
    store: str

    def run(self, *arguments: str, output: int | None = subprocess.DEVNULL) -> Timing:
        started, environment = time.perf_counter(), os.environ | {"PYTHONPATH": self.source}
        command = [sys.executable, "-P", *arguments]
        process = subprocess.Popen(command, stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{' '.join(command)} failed")
        cpu = usage.ru_utime + usage.ru_stime
        return Timing(time.perf_counter() - started, cpu, usage.ru_maxrss / 1024)

    def command(self, pair: list[str], *arguments: str) -> Timing:
        flags = ["--json", "--store", self.store, "--from", pair[0], "--to", pair[1]]
        return self.run("-m", "cotrans", "translate", *flags, *arguments)

    def script(self, pair: list[str], path: Path, body: str) -> Timing:
        return self.run("-c", OPENING + body, self.store, str(path), *pair, output=None)


def drawn_expressions(book: MonolingualModel, size: int) -> list[str]:
    """Return the wordings of distinct pairs seen three times or more, in a fixed random order."""
    heads, dependents, relations = book.pairs.unpacked(np.flatnonzero(book.pairs.counts >= 3))
    common = (book.vocabulary.tags[heads] != PROPN) & (book.vocabulary.tags[dependents] != PROPN)
    wanted = np.isin(relations, [book.pairs.number(kind) for kind in KINDS]) & common
    rows = np.random.default_rng(0).permutation(np.flatnonzero(book.pairs.counts >= 3)[wanted])
    return [book.pairs.surfaces[row] for row in np.resize(rows, size).tolist()]


def report(way: str, lines: int, timings: dict[Release, Timing]) -> None:
    for release, (clock, cpu, megabytes) in timings.items():
        rates = f"{lines / clock:.0f} a second ({lines / cpu:.0f} a CPU second)"
        print(f"{release.name}, {way}, {lines:,} lines: {rates}, {megabytes:.0f} MB", flush=True)
    if len(timings) == 2:
        ours, theirs = timings.values()
        print(f"{way}: {theirs.clock / ours.clock:.2f} times as fast", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--lines", type=int, default=30_000)
    parser.add_argument("--pair", default="en-es")
    parser.add_argument("--against", nargs=2, metavar=("SOURCE_FOLDER", "ITS_STORE"))
    arguments = parser.parse_args()
    pair = arguments.pair.split("-")
    releases = [Release("this", str(Path(cotrans.__file__).parents[1]), arguments.store)]
    releases += [Release("earlier", *arguments.against)] if arguments.against else []
    book = MonolingualModel.exported(Store(arguments.store).model_folder(*pair), pair[0])
    expressions = drawn_expressions(book, WARM_UP + arguments.lines)
    with tempfile.TemporaryDirectory() as scratch:
        few, path = Path(scratch, "few.txt"), Path(scratch, "expressions.txt")
        few.write_text("\n".join(expressions[:WARM_UP]), encoding="utf-8")
        path.write_text("\n".join(expressions[WARM_UP:]), encoding="utf-8")
        for release in releases:
            # This brings the model's files into memory.
            release.command(pair, "--input", str(few))
            clock, cpu, _ = sorted(release.command(pair, text) for text in expressions[:5])[2]
            print(f"{release.name}, command, one: {clock:.2f} s ({cpu:.2f} s of CPU)")
            print(f"{release.name}, Python, one by one: ", end="", flush=True)
            release.script(pair, few, ONE_BY_ONE)
        timings = {each: each.command(pair, "--input", str(path)) for each in releases}
        report("command", arguments.lines, timings)
        timings = {each: each.script(pair, path, WHOLE_FILE) for each in releases}
        report("Python", arguments.lines, timings)


if __name__ == "__main__":
    main()
