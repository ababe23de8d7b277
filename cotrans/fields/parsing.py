"""A field's documents to its table of sentences. Spark's workers run the same function."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.errors import CotransError
from cotrans.model.vocabulary import TAGS
from cotrans.syntax.schema import SENTENCES

if TYPE_CHECKING:
    from cotrans.formats.documents import Document

_PARSED = ["text", "forms", "lemmas", "pos", "heads", "triples"]
FIELD_SENTENCES = pa.schema([*map(SENTENCES.field, _PARSED), ("document", pa.string())])
# More characters than this, about 8 million words, are parsed on Spark.
LOCAL_CHARACTERS = 50_000_000
# A query holds a field in memory whole. A larger corpus is a store of its own.
MOST_CHARACTERS = 250_000_000


def parse_document(
    document: "Document", annotate: Callable[[list[str]], pa.RecordBatch]
) -> pa.RecordBatch:
    """Return a document's sentences, each with its name."""
    batch = annotate(document.paragraphs)
    names = pa.array([document.name] * len(batch), pa.string())
    return pa.record_batch([*batch.select(_PARSED).columns, names], schema=FIELD_SENTENCES)


def parse_locally(documents: Iterable["Document"], lang: str) -> pa.Table:
    from cotrans.syntax.parser import load_parser

    annotate = load_parser(lang).annotate
    return pa.Table.from_batches(parse_document(each, annotate) for each in documents)


def characters(document: "Document") -> int:
    return sum(map(len, document.paragraphs))


def within_limit(documents: Iterable["Document"]) -> list["Document"]:
    """Read the documents, so that too many are refused before any is parsed."""
    found, size = [], 0
    for document in documents:
        _check_size(size := size + characters(document))
        found.append(document)
    return found


def merged(tables: list[pa.Table], lang: str) -> pa.Table:
    """Keep each sentence once: standard clauses come back in every document."""
    if not pc.any(pc.is_in(pc.list_flatten(tables[-1]["pos"]), pa.array(TAGS))).as_py():
        raise CotransError(f"The documents in {lang!r} have no noun, verb or adjective.")
    sentences = pa.concat_tables(tables).combine_chunks()
    codes = sentences["text"].combine_chunks().dictionary_encode().indices.to_numpy()
    sentences = sentences.take(np.sort(np.unique(codes, return_index=True)[1]))
    _check_size(pc.sum(pc.utf8_length(sentences["text"])).as_py())
    return sentences


def _check_size(size: int) -> None:
    if size > MOST_CHARACTERS:
        raise CotransError(
            f"A field has at most {MOST_CHARACTERS:,} characters a language. Make a larger corpus "
            "a store of its own, with: cotrans build"
        )
