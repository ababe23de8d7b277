"""Compare `cotrans extract` with the plain job, on the same Spark and with the same tables.

    python benchmarks/extract.py --lang en INPUT... [--slice-megabytes 6]
    python benchmarks/extract.py --lang en INPUT... --against CHECKOUT

The plain job reads a dump with ElementTree and mwparserfromhell, and parses with spaCy's
`nlp.pipe` without NER. It is timed on the input's start. To set start-up aside, each job runs
twice on a few pages first, and the time of that second run is taken off its own.

With --against, the rival is another checkout of cotrans. Each one's command runs on a few pages
and on the input, and the first time is taken off the second.
"""

import argparse
import bz2
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

import psutil

import cotrans
from cotrans.corpus.records import Article, Dropped, read_record
from cotrans.corpus.sources import find_sources
from cotrans.formats.files import decompressed, open_raw, split_records
from cotrans.lake.session import SessionOptions, spark_session
from cotrans.pipeline.extract import ExtractSettings, extract_stages
from cotrans.pipeline.runner import run
from cotrans.store import Store

FEW_PAGES_BYTES = 100_000
FILES = 8


def read_plainly(record, source, lang):
    import mwparserfromhell  # only the plain job needs it

    if source.format != "dump" or b"<page>" not in record:
        return read_record(record, source, lang)
    page = ElementTree.fromstring(record[record.index(b"<page>") :] + b"</page>")
    if page.findtext("ns") != "0" or page.find("redirect") is not None:
        return Dropped("namespace")
    text = mwparserfromhell.parse(page.findtext("revision/text")).strip_code()
    return Article(page.findtext("id"), page.findtext("title"), text)


def plain_stages(lang, inputs):
    parse, *later = extract_stages(lang, inputs, ExtractSettings(engine="spacy"))

    def work(job):
        with patch("cotrans.pipeline.parse.read_record", read_plainly):
            return parse.work(job)

    return [replace(parse, work=work), *later]


def our_stages(lang, inputs):
    return extract_stages(lang, inputs, ExtractSettings())


def records_of(inputs):
    for source in find_sources(inputs):
        with open_raw(source.uri) as raw, decompressed(raw, source.uri) as stream:
            yield from split_records(stream, source.separator)


def write_start(inputs, size, folder):
    """Write the input's first records in several files, so that every core gets some."""
    is_dump = find_sources(inputs)[0].format == "dump"
    taken, total = [], 0
    for record in records_of(inputs):
        if total >= size and len(taken) >= FILES:
            break
        taken.append(record)
        total += len(record)
    header, end, footer = b"", b"\n", b""
    if is_dump:
        start = taken[0].index(b"<page>")
        header, taken[0] = taken[0][:start], taken[0][start:]
        end, footer = b"</page>", b"\n</mediawiki>\n"
    folder.mkdir()
    for number in range(FILES):
        content = header + b"".join(record + end for record in taken[number::FILES]) + footer
        (folder / f"{number}.{'xml' if is_dump else 'jsonl'}.bz2").write_bytes(
            bz2.compress(content)
        )
    return [str(folder)], total


def timed(stages, store):
    psutil.cpu_percent()
    started = time.perf_counter()
    run(store, stages)
    return time.perf_counter() - started, psutil.cpu_percent()


def describe(store):
    for name, one in json.loads((store / "manifest.json").read_text())["stages"].items():
        figures = ", ".join(f"{what} {number:,}" for what, number in one["counts"].items())
        print(f"    {name:10}{one['finished'] - one['started']:5.0f} s  {figures}", flush=True)


def timed_command(checkout, lang, inputs, store):
    # Spark's workers import from the current folder first, so that must not be a checkout.
    command = [sys.executable, "-m", "cotrans", "extract", "--lang", lang, "--store", store]
    command += [word for path in inputs for word in ("--input", Path(path).absolute())]
    variables = os.environ | {"PYTHONPATH": str(checkout)}
    started = time.perf_counter()
    done = subprocess.run(command, cwd=store.parent, env=variables, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - started


def compare_checkouts(options, folder):
    few, _ = write_start(options.inputs, FEW_PAGES_BYTES, folder / "few")
    seconds = []
    for number, checkout in enumerate([Path(cotrans.__file__).parents[1], options.against]):
        extract = partial(timed_command, checkout.resolve(), options.lang)
        start_up = extract(few, folder / f"few-{number}")
        whole = extract(options.inputs, store := folder / f"whole-{number}")
        seconds.append(whole - start_up)
        print(f"{checkout}: {whole:.0f} s, less {start_up:.0f} s of start-up: {seconds[-1]:.0f} s")
        describe(store)
    print(f"speed: {seconds[1] / seconds[0]:.2f}x")


def compare_with_plain_job(options, folder):
    stored = sum(source.size for source in find_sources(options.inputs))
    spark_session(SessionOptions(corpus_bytes=stored))
    stores = (Store(folder / f"store-{number}") for number in count())
    few, few_size = write_start(options.inputs, FEW_PAGES_BYTES, folder / "few")
    start = write_start(options.inputs, options.slice_megabytes * 1e6, folder / "start")
    whole = options.inputs, sum(map(len, records_of(options.inputs)))
    rates = {}
    for job, stages, (inputs, size) in [
        ("cotrans", our_stages, whole),
        ("plain", plain_stages, start),
    ]:
        _, (start_up, _) = [timed(stages(options.lang, few), next(stores)) for _ in range(2)]
        seconds, busy = timed(stages(options.lang, inputs), store := next(stores))
        rates[job] = (size - few_size) / (seconds - start_up)
        print(
            f"{job}: {size / 1e6:.1f} MB in {seconds:.0f} s, less {start_up:.0f} s of "
            f"start-up: {rates[job] / 1e3:.0f} kB/s, cores {busy:.0f}% busy"
        )
        describe(store.root)
    print(f"speed: {rates['cotrans'] / rates['plain']:.1f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("inputs", nargs="+", help="dumps, or JSON Lines")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--slice-megabytes", type=float, default=6)
    parser.add_argument("--against", type=Path, help="another checkout, in the plain job's place")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (compare_checkouts if options.against else compare_with_plain_job)(options, Path(name))


if __name__ == "__main__":
    main()
