"""Index a field's sentences. They are a client's, so the index is kept in no shared cache."""

import weakref
from pathlib import Path, PurePath
from shutil import rmtree
from tempfile import mkdtemp

import numpy as np
import pyarrow as pa

from cotrans.fields.corpus import FieldCorpus
from cotrans.model.index import PositionalIndex
from cotrans.model.index.writer import index_sentences


def field_index(corpus: FieldCorpus) -> PositionalIndex:
    owners = corpus.column("document").dictionary_encode()
    ids = owners.indices.cast(pa.string())
    sentences = corpus.sentences.append_column("document_id", ids)
    sentences = sentences.append_column("position", [np.arange(len(ids), dtype=np.int32)])
    names = [PurePath(name).name for name in owners.dictionary.to_pylist()]
    titles = pa.table({"document_id": list(map(str, range(len(names)))), "title": names})
    folder = Path(mkdtemp(prefix="cotrans-field-"))
    weakref.finalize(corpus, rmtree, folder, ignore_errors=True)
    index_sentences(folder, sentences.to_batches(), titles.filter)
    return PositionalIndex(folder)
