"""A corpus as one array of word ids, which every kind of vector is learnt from."""

import math
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.errors import CotransError
from cotrans.model.arrays import MISSING, save_arrays, spans
from cotrans.model.vocabulary import Vocabulary
from cotrans.store.boilerplate import BOILERPLATE_COLUMNS, without_boilerplate
from cotrans.store.tables import Snapshot, regrouped
from cotrans.vectors.arrays import StreamArrays
from cotrans.vectors.settings import VectorSettings

COLUMNS = ["document_id", "sentence_id", "position", "pattern", "lemmas", "pos"]
JOINED, PHRASE, SENTENCE, DOCUMENT = range(4)
# What may stand between the content words of one term: "Lord of the Rings", "Rubik's cube".
LINKING_TAGS = ("ADP", "DET", "PART")
SENTENCES_AT_ONCE = 100_000


class Stream(NamedTuple):
    """Content words in reading order, and the kind of border before each."""

    words: np.ndarray
    borders: np.ndarray
    core: int
    """How many words are common enough for a vector of their own. They are the first ids."""

    @classmethod
    def open(cls, folder: Path) -> "Stream":
        arrays = StreamArrays(folder)
        return cls(arrays.words, arrays.borders, int(arrays.core[0]))

    def save(self, folder: Path) -> None:
        save_arrays(folder, words=self.words, borders=self.borders, core=np.array([self.core]))

    def starts(self, border: int) -> np.ndarray:
        """Return where each sentence or document starts, and then the stream's length."""
        return np.append(np.flatnonzero(self.borders >= border), len(self.words))


def read_stream(
    sentences: Snapshot, boilerplate: Snapshot, vocabulary: Vocabulary, settings: VectorSettings
) -> Stream:
    """Encode `sentences`, keeping a fixed sample of documents with about `max_tokens` words.

    Documents come out shuffled, in an order that does not depend on the table's files.
    """
    share = settings.share_of(vocabulary.counts.sum())
    repeated, parts = boilerplate.read(BOILERPLATE_COLUMNS), []
    for rows in regrouped(sentences.batches(COLUMNS), SENTENCES_AT_ONCE):
        table = without_boilerplate(rows, repeated)
        documents = _document_hashes(table["document_id"].combine_chunks())
        kept = documents / 2.0**64 <= share
        table = table.filter(kept)
        parts.append((*_encode(table, vocabulary), documents[kept], table["position"].to_numpy()))
    words, borders = _in_order(*map(np.concatenate, zip(*parts, strict=True)))
    if not len(words):
        raise CotransError(
            "There is no text to learn vectors from. Give more, or raise max_tokens."
        )
    core = vocabulary.seen_at_least(math.ceil(settings.min_count_for(len(words)) / share))
    return Stream(words, borders, min(core, settings.max_words))


def _document_hashes(ids: pa.Array) -> np.ndarray:
    coded = ids.dictionary_encode()
    digests = (
        blake2b(id_.encode(), digest_size=8).digest() for id_ in coded.dictionary.to_pylist()
    )
    return np.frombuffer(b"".join(digests), "<u8")[coded.indices.to_numpy()]


def _encode(table: pa.Table, vocabulary: Vocabulary) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the content words, their borders, and how many each sentence has."""
    lemmas, pos = pc.list_flatten(table["lemmas"]), pc.list_flatten(table["pos"])
    ids = vocabulary.encode(lemmas, pos)
    links = pc.or_(pc.is_in(pos, pa.array(LINKING_TAGS)), pc.equal(lemmas, "-")).to_numpy()
    content = np.flatnonzero(ids != MISSING)
    interruptions = np.cumsum((ids == MISSING) & ~links, dtype=np.int32)[content]
    borders = np.where(np.diff(interruptions, prepend=0) > 0, PHRASE, JOINED).astype(np.int8)
    ends = np.searchsorted(content, np.cumsum(pc.list_value_length(table["pos"]).to_numpy()))
    return ids[content], borders, np.diff(ends, prepend=0)


def _in_order(
    words: np.ndarray,
    borders: np.ndarray,
    lengths: np.ndarray,
    documents: np.ndarray,
    positions: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    order = np.lexsort((positions, documents))
    order = order[lengths[order] > 0]
    stops, lengths, documents = np.cumsum(lengths)[order], lengths[order], documents[order]
    new_words, new_borders = np.empty_like(words), np.empty_like(borders)
    starts = np.cumsum(lengths) - lengths
    for first in range(0, len(order), SENTENCES_AT_ONCE):
        chunk = slice(first, first + SENTENCES_AT_ONCE)
        tokens = spans(stops[chunk] - lengths[chunk], stops[chunk])
        place = slice(starts[first], starts[first] + len(tokens))
        new_words[place], new_borders[place] = words[tokens], borders[tokens]
    new_borders[starts] = SENTENCE
    new_borders[starts[np.unique(documents, return_index=True)[1]]] = DOCUMENT
    return new_words, new_borders
