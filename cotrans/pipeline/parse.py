"""The stage from a corpus's files to `documents` and `sentences`."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike

from pyspark.sql import DataFrame, Row
from pyspark.sql import functions as F

from cotrans.contexts.articles import (
    ENDED,
    KEPT,
    count_outcomes,
    list_documents,
    read_pages,
)
from cotrans.contexts.parse import annotate_text, articles_to_parse, parse_articles
from cotrans.corpus.endings import UNFINISHED_DUMP
from cotrans.corpus.records import read_record
from cotrans.corpus.sources import Source
from cotrans.errors import CotransError
from cotrans.formats.files import compression, damaged
from cotrans.formats.limits import MAX_RECORD
from cotrans.lake.checkpoints import Checkpoints
from cotrans.lake.inputs import file_key, read_records
from cotrans.lake.loading import KeptRows, Load
from cotrans.lake.scanning import scan, unchanged
from cotrans.lake.schemas import DOCUMENTS, SENTENCES
from cotrans.lake.sizing import size_shuffles, task_count, task_slots
from cotrans.lake.tally import tallied
from cotrans.pipeline.publish import DROPPED, PAGES_READ
from cotrans.pipeline.stage import Job

SAME_TEXT = ["document_id", "content_hash"]
UNREADABLE = ("malformed", "not_utf8")
MOST_UNREADABLE = 0.1
# Only for the time left: about how much text a stored byte holds.
EXPANSION = {".bz2": 4.0, ".gz": 3.0, ".zst": 3.3, None: 1.0}


@dataclass(frozen=True)
class Parsing:
    """Parses what the last run did not, in rounds that a relaunch does not repeat."""

    lang: str
    sources: Sequence[Source]
    model: str | PathLike[str] | None
    engine: str
    round_bytes: int
    may_shrink: bool

    def __call__(self, job: Job) -> dict[str, int]:
        checkpoints = Checkpoints(job.ledger.files, f"work/{job.stage.name}", job.fingerprint)
        pages = self.read_corpus(job, checkpoints)
        outcomes = count_outcomes(pages).collect()
        size = sum(row.size or 0 for row in outcomes)
        try:
            check_outcomes(outcomes, self.sources)
            if not self.may_shrink:
                check_shrinkage(job, size)
        except CotransError:
            checkpoints.discard()
            raise
        documents = list_documents(pages)
        unparsed, kept, unparsed_size = self.compare_with_last_run(job, documents, size)
        with tallied(job.folder, f"{self.lang}: parse", total=unparsed_size, unit="bytes") as tally:
            rounds = self.divide(articles_to_parse(unparsed), unparsed_size)
            annotate = partial(annotate_text, self.lang, self.model, self.engine)
            parse = partial(parse_articles, self.lang, annotate, tally.add)
            load = Load(SENTENCES, self.lang, rounds, parse, kept)
            job.commit(SENTENCES, load.prepare(job.ledger.lake, checkpoints))
        job.load(DOCUMENTS, documents.select(*DOCUMENTS.stored.columns), unchanged)
        return page_counts(outcomes, job.rows(DOCUMENTS)) | {
            "sentences": job.rows(SENTENCES),
            "bytes": size,
            "bytes parsed": unparsed_size,
        }

    def read_corpus(self, job: Job, checkpoints: Checkpoints) -> DataFrame:
        sources = {file_key(source.uri): source for source in self.sources}
        total = round(sum(one.size * EXPANSION[compression(one.uri)] for one in self.sources))
        size_shuffles(job.spark, total)
        with tallied(job.folder, f"{self.lang}: read", total=total, unit="bytes") as tally:
            records = read_records(job.spark, self.sources)
            read = partial(read_record, lang=self.lang)
            return checkpoints.saved("pages", read_pages(records, sources, read, tally.add))

    def compare_with_last_run(
        self, job: Job, documents: DataFrame, size: int
    ) -> tuple[DataFrame, KeptRows | None, int]:
        """Return the documents to parse, the sentences to keep, and the bytes to parse."""
        if not job.last or job.last.settings["parser"] != job.stage.settings["parser"]:
            return documents, None, size
        versions = job.last.tables
        located = DOCUMENTS.name, versions[DOCUMENTS.name], self.lang
        schema = ", ".join(f"{name} string" for name in SAME_TEXT)
        before = scan(job.ledger.lake, located, SAME_TEXT, unchanged, schema, task_rows=1 << 20)
        unparsed = documents.join(before, on=SAME_TEXT, how="left_anti")
        gone = before.join(documents.select(SAME_TEXT), on=SAME_TEXT, how="left_anti")
        kept = KeptRows(versions[SENTENCES.name], gone.select("document_id"))
        return unparsed, kept, unparsed.agg(F.sum("size")).collect()[0][0] or 0

    def divide(self, articles: DataFrame, size: int) -> list[DataFrame]:
        """Split the articles into rounds, and each round into tasks."""
        slots = task_slots(articles.sparkSession)
        rounds = math.ceil(size / (self.round_bytes * slots)) or 1
        tasks = task_count(size // rounds, slots, smallest=1 << 20, largest=16 << 20, waves=12)
        number = F.pmod(F.xxhash64("document_id"), F.lit(rounds))
        return [
            articles.where(number == turn).repartition(tasks, "document_id")
            for turn in range(rounds)
        ]


def check_outcomes(outcomes: Sequence[Row], sources: Sequence[Source]) -> None:
    found = {source.uri: Counter[str]() for source in sources}
    for row in outcomes:
        found[row.source][row.outcome] = row.pages
    for source in sources:
        pages = found[source.uri]
        if source.format == "dump" and not pages.pop(ENDED, 0):
            raise damaged(source.uri, UNFINISHED_DUMP)
        if source.format == "text" and pages["too_large"]:
            raise CotransError(
                f"{source.uri} has a line of more than {MAX_RECORD:,} bytes. Put each paragraph "
                "on a line of its own."
            )
        unreadable = sum(pages[reason] for reason in UNREADABLE)
        if unreadable > max(MOST_UNREADABLE * pages.total(), 10):
            cause = f"{unreadable:,} of its {pages.total():,} records are malformed or not UTF-8"
            raise damaged(source.uri, cause)
    if not any(pages[KEPT] for pages in found.values()):
        dropped = sum(found.values(), Counter[str]())
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in dropped.items())
        raise CotransError(
            f"The corpus is empty: {sources[0].uri}{' and the rest' * (len(sources) > 1)} gave no "
            f"article with text (dropped: {reasons or 'none'}). Give a corpus of running text."
        )


def check_shrinkage(job: Job, size: int) -> None:
    """Refuse a corpus with at most half the text of the one that it would replace."""
    before = job.ledger.published(job.stage.name) or job.last
    if before and 2 * size <= before.counts["bytes"]:
        lang = job.stage.scope
        raise CotransError(
            f"This would shrink {lang} in {job.ledger.store} from {before.counts['bytes']:,} bytes "
            f"of text to {size:,}, so it was stopped. A run replaces a language's corpus, and "
            "does not add to it. Give the earlier inputs too, or another --store, or --force to "
            "replace the corpus."
        )


def page_counts(outcomes: Sequence[Row], documents: int) -> dict[str, int]:
    pages = Counter[str]()
    for row in outcomes:
        pages[row.outcome] += row.pages
    del pages[ENDED]
    read = pages.total()
    pages["duplicate"] = pages.pop(KEPT) - documents
    dropped = {f"{DROPPED}{reason}": count for reason, count in sorted(pages.items()) if count}
    return {PAGES_READ: read, **dropped, "documents": documents}
