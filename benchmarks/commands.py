"""Time each query and termbase command, and its Python call, on a small and a large input.

    python benchmarks/commands.py STORE CORPUS.jsonl DUMP [--only NAME...]

The phrases are drawn from the store's own pairs and the texts from an English corpus, so none was
tuned on. Times are CPU seconds. A command's includes its start; Python's is that of a loaded model
that has answered another small input. The work is done on a linked copy of the store.
"""

import argparse
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scale import articles
from translate import Release, drawn_expressions

import cotrans
from cotrans.model.monolingual import MonolingualModel
from cotrans.store import Store

WORDS, ROWS = (100, 50_000), (10, 20_000)


class Job(NamedTuple):
    name: str  # empty for a step that only prepares the next
    size: str
    arguments: list[str]
    call: Callable[[], object] | None = None


def text_of(corpus: str, words: int, skip: int) -> str:
    whole = "\n\n".join(each["text"].replace("\n", "\n\n") for each in articles([corpus], 2e5))
    return " ".join(whole.split(" ")[skip : skip + words])


def lookups(model):
    for word, other, pos, size in (
        ("harbour", "port", "NOUN", "a noun"),
        ("have", "take", "VERB", "a very common verb"),
    ):
        own = ["--pos", pos, word]
        yield Job("sketch", size, ["sketch", *own], partial(model.sketch, word, pos=pos))
        both = partial(model.sketch, word, to="es", pos=pos)
        yield Job("sketch --to", size, ["sketch", "--to", "es", *own], both)
        difference = partial(model.difference, word, other, pos=pos)
        yield Job("sketch A B", size, ["sketch", *own, other], difference)
        lines = partial(model.concordance, word, pos=pos, sort="right")
        yield Job("concordance --sort", size, ["concordance", "--sort", "right", *own], lines)
        yield Job("similar", size, ["similar", *own], partial(model.similar, word, pos=pos))


def documents(model, corpus, folder):
    for words in WORDS:
        text, path, size = (
            text_of(corpus, words, words),
            folder / f"{words}.txt",
            f"{words:,} words",
        )
        path.write_text(text, encoding="utf-8")
        yield Job("check", size, ["check", path], partial(model.check, text))
        yield Job("glossary DOCUMENT", size, ["glossary", path], partial(model.terms, text))
        add = partial(model.add_field, f"python{words}", {"en": path})
        yield Job("field add", size, ["field", "add", f"f{words}", "--corpus", f"en={path}"], add)
        yield Job("parse", size, ["parse", "--lang", "en", path])


def tables(model, phrases, folder):
    termbase = model.glossary("en", "es")
    for rows in ROWS:
        pairs = list(zip(*(own[rows : 2 * rows] for own in phrases), strict=True))
        path, size = folder / f"{rows}.tsv", f"{rows:,} rows"
        path.write_text("".join(f"{a}\t{b}\n" for a, b in pairs), encoding="utf-8")
        score = partial(model.comparer("en", "es").similarities, pairs)
        yield Job("similarity", size, ["similarity", "--input", path], lambda run=score: [*run()])
        for kind in ("tsv", "xlsx", "tbx"):
            read = partial(termbase.import_file, file := path.with_suffix(f".{kind}"))
            yield Job(f"glossary --import {kind}", size, ["glossary", "--import", file], read)
            if kind == "tsv":
                for ending in ("xlsx", "tbx"):
                    save = ["glossary", "--output", path.with_suffix(f".{ending}")]
                    export = partial(model.export, ending)
                    yield Job(f"glossary --output {ending}", size, save, export)
                accept = ["glossary", "--accept", f"term {rows}", "término"]
                save = partial(termbase.save, [accept[2:]])
                yield Job("glossary --accept", size, accept, save)
                yield Job("glossary --history", size, ["glossary", "--history"], termbase.history)
                translate = partial(model.translate, phrase := phrases[0][rows - 1])
                yield Job("translate, with a termbase", size, ["translate", phrase], translate)
                yield Job("", size, ["glossary", "--undo"], termbase.undo)
            yield Job(
                "glossary --undo" * (kind == "tsv"), size, ["glossary", "--undo"], termbase.undo
            )


def linked_copy(store: str, folder: Path) -> str:
    left_out = shutil.ignore_patterns("work", "glossaries", "fields")
    return str(shutil.copytree(store, folder, copy_function=os.link, ignore=left_out))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name in ("store", "corpus", "dump"):
        parser.add_argument(name)
    parser.add_argument("--only", nargs="+", help="Commands, such as check or glossary.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=Path(options.store).parent) as name:
        folder = Path(name)
        stores = [linked_copy(options.store, folder / own) for own in ("command", "python")]
        model, pair = cotrans.load(stores[1]), Store(options.store).model_folder("en", "es")
        sides = (MonolingualModel.exported(pair, lang) for lang in ("en", "es"))
        phrases = [drawn_expressions(side, 2 * max(ROWS)) for side in sides]
        model.check(warming := text_of(options.corpus, min(WORDS), 0))
        model.terms(warming), model.similar("rain"), model.similarity("rain", "lluvia")
        release = Release("this", str(Path(cotrans.__file__).parents[1]), stores[0])
        jobs = [
            *lookups(model),
            *documents(model, options.corpus, folder),
            *tables(model, phrases, folder),
            Job("lexicon", "the store", ["lexicon"]),
            Job("status", "the store", ["status"]),
            Job("clean", "a dump", ["clean", "--lang", "en", options.dump]),
        ]
        print("| command | input | command, s | Python, s |\n|---|---|---|---|")
        for job in jobs:
            if not options.only or job.arguments[0] in options.only:
                time_job(job, release)


def time_job(job: Job, release: Release) -> None:
    store = [] if job.arguments[0] in ("parse", "clean") else ["--store", release.store]
    cpu = release.run("-m", "cotrans", *map(str, job.arguments), *store).cpu
    started, python = time.process_time(), ""
    if job.call:
        job.call()
        python = f"{time.process_time() - started:.3f}"
    if job.name:
        row = [f"`{job.name}`", job.size, f"{cpu:.2f}", python]
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
