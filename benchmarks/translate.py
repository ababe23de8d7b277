"""Time `translate` through Python and through the command.

python benchmarks/translate.py STORE [--lines 100000]

The input is drawn from the store's own pairs and sentences, so none of it was tuned on.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from cotrans.model.monolingual import MonolingualModel
from cotrans.model.vocabulary import PROPN
from cotrans.store import Store
from cotrans.translate import Translator

KINDS = ("amod", "vobj", "compound", "nmod:of", "nmod:de")


def drawn_expressions(book: MonolingualModel, size: int) -> list[str]:
    """Return the wordings of distinct pairs seen three times or more, in a fixed random order."""
    heads, dependents, relations = book.pairs.unpacked(np.flatnonzero(book.pairs.counts >= 3))
    common = (book.vocabulary.tags[heads] != PROPN) & (book.vocabulary.tags[dependents] != PROPN)
    wanted = np.isin(relations, [book.pairs.number(kind) for kind in KINDS]) & common
    rows = np.random.default_rng(0).permutation(np.flatnonzero(book.pairs.counts >= 3)[wanted])
    return [book.pairs.surfaces[row] for row in np.resize(rows, size).tolist()]


def run_command(*arguments: str) -> tuple[float, float, float]:
    """Return a command's seconds on the clock and of CPU, and its peak memory in MB."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "cotrans", "translate", "--json", *arguments]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def time_python(translator: Translator, expressions: list[str]) -> None:
    translator.translate(expressions[0])
    for name, clock in (("on the clock", time.perf_counter), ("of CPU", time.process_time)):
        times = []
        for expression in expressions[1:151] if name == "of CPU" else expressions[151:301]:
            started = clock()
            translator.translate(expression)
            times.append(1000 * (clock() - started))
        middle, slow = np.percentile(times, [50, 95])
        print(f"Python, one, warm: median {middle:.1f} ms {name}, p95 {slow:.1f} ms")
    for method in ("best", "ct"):
        started = time.process_time()
        done = sum(1 for _ in translator.translate_all(expressions[301:3301], method=method))
        print(f"Python, {method}: {done / (time.process_time() - started):.0f} a CPU second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--lines", type=int, default=100_000)
    parser.add_argument("--pair", default="en-es")
    arguments = parser.parse_args()
    source, target = arguments.pair.split("-")
    folder = Store(arguments.store).model_folder(source, target)
    expressions = drawn_expressions(
        MonolingualModel.exported(folder, source), max(arguments.lines, 3301)
    )
    flags = ["--store", arguments.store, "--from", source, "--to", target]

    clock, cpu, memory = sorted(run_command(text, *flags) for text in expressions[:5])[2]
    print(f"command, one, cold: {clock:.2f} s ({cpu:.2f} s of CPU), {memory:.0f} MB")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "expressions.txt")
        path.write_text("\n".join(expressions[: arguments.lines]), encoding="utf-8")
        clock, cpu, memory = run_command("--input", str(path), *flags)
    rates = f"{arguments.lines / clock:.0f} a second ({arguments.lines / cpu:.0f} a CPU second)"
    print(f"command, {arguments.lines:,} lines: {rates}, {memory:.0f} MB")
    time_python(Translator(folder, source, target), expressions)


if __name__ == "__main__":
    main()
