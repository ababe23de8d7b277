"""One shard of the positional index, and how it lies on disk.

A type is a form with its lemma and part of speech. A shard numbers its own types, and its tokens
are those numbers. Each column has one file, in which the shards follow each other, so that a large
index needs no more open files than a small one.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

import numpy as np

from cotrans.model.arrays import spans

if TYPE_CHECKING:
    import pyarrow as pa

VERSION = 2
CONTENTS = "shards.json"
# This type stands before and after every sentence, so that no match runs from one into the next.
BOUNDARY = 0
FEW_TYPES = 64
HASH_BITS = 31
RECENT_TEXTS = 32

_TEXT_COLUMNS = {
    f"{name}_{part}": kind
    for name in ("forms", "lemmas", "document_ids", "titles")
    for part, kind in (("text", np.uint8), ("offsets", np.int64), ("keys", np.int64))
}
COLUMNS: dict[str, type] = _TEXT_COLUMNS | {
    "tokens": np.int32,  # each position's type
    "spaces": np.uint8,  # a bit for each position: whether a space follows
    "type_tags": np.uint8,  # places in the shard's list of tags
    "form_hashes": np.int32,  # each type's `text_hash`; version 1 lacks it
    "posting_starts": np.int32,  # each type's stretch of `postings`
    "postings": np.int32,  # positions, by type; from version 2, then by `order_shift`ed next form
    "link_starts": np.int32,  # each type's stretch of the links in which it is the dependent
    "link_dependents": np.int32,  # a position
    "link_heads": np.int16,  # the distance from there to the head
    "link_relations": np.uint16,  # places in the shard's list of relations
    "particles": np.int64,  # a phrasal verb's position and its particle's, as `packed` joins them
    "sentence_starts": np.int32,  # the position of each sentence's first token, and one beyond
    "sentence_documents": np.int32,  # places in `document_ids` and `titles`
    "sentence_places": np.int32,  # the order in the document
    "sentence_quality": np.uint8,  # how good an example it makes
}


def column_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.bin"


def packed(high: np.ndarray, low: np.ndarray) -> np.ndarray:
    """Join two arrays of non-negative 32-bit numbers into one that sorts by both."""
    return high.astype(np.int64) << 32 | low


def unpacked(pairs: Any) -> tuple[Any, Any]:
    """Undo `packed`, for an array or for one number."""
    return pairs >> 32, pairs & 0xFFFFFFFF


def folded(text: str) -> str:
    """Drop the differences that a typed word should not depend on."""
    return text.lower().replace("’", "'")


def first_word(lemma: str) -> str:
    """Return a lemma less what the parser adds: "give" for "give up", "dar" for "dar él"."""
    return lemma.partition(" ")[0]


def text_hash(text: str) -> int:
    """Texts share a hash if their first words are the same when folded."""
    return crc32(folded(first_word(text)).encode(errors="replace")) >> 1


def order_shift(tokens: int, types: int) -> int:
    """Return how many low bits of the next form's hash the order of a shard's postings ignores."""
    return max(HASH_BITS + tokens.bit_length() + types.bit_length() - 63, 0)


class TextColumn:
    """A shard's list of strings. `keys` holds each one's hash and row, sorted."""

    def __init__(self, columns: dict[str, np.ndarray], name: str) -> None:
        self._text, self._offsets, self._keys = (
            columns[f"{name}_{part}"].data for part in ("text", "offsets", "keys")
        )
        # One query looks its words up several times, in every shard.
        self.rows_of = lru_cache(RECENT_TEXTS)(self._rows_of)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._text[self._offsets[row] : self._offsets[row + 1]], "utf-8")

    def find(self, text: str) -> list[int]:
        """Return the rows that have this text's hash, in order."""
        key = text_hash(text) << 32
        first = bisect_left(self._keys, key)
        stop = bisect_left(self._keys, key + (1 << 32), first)
        return [found - key for found in self._keys[first:stop]]

    def _rows_of(self, text: str, key: Callable[[str], str] = str) -> list[int]:
        """Return the rows that equal a text, once both have gone through `key`."""
        wanted = key(text)
        return [row for row in self.find(text) if key(self[row]) == wanted]

    def take(self, rows: Iterable[int]) -> list[str]:
        text, offsets = self._text, self._offsets
        return [str(text[offsets[row] : offsets[row + 1]], "utf-8") for row in rows]

    def as_arrow(self) -> "pa.Array":
        import pyarrow as pa

        buffers = pa.py_buffer(self._offsets), pa.py_buffer(self._text)
        return pa.LargeStringArray.from_buffers(len(self), *buffers)


class Links(NamedTuple):
    heads: np.ndarray  # positions
    dependents: np.ndarray
    relations: np.ndarray  # places in the shard's `relations`

    def where(self, holds: np.ndarray) -> "Links":
        return Links(*(column[holds] for column in self))


class Shard:
    def __init__(
        self, columns: dict[str, np.ndarray], tags: list[str], relations: list[str]
    ) -> None:
        self._columns, self.tags, self.relations = columns, tags, relations
        self.forms, self.lemmas = TextColumn(columns, "forms"), TextColumn(columns, "lemmas")
        self.document_ids = TextColumn(columns, "document_ids")
        self.titles = TextColumn(columns, "titles")
        self.tokens, self.type_tags = columns["tokens"], columns["type_tags"]
        self._posting_starts = columns["posting_starts"].data
        self.sentence_starts = columns["sentence_starts"]
        self.sentence_documents = columns["sentence_documents"]
        self.sentence_places = columns["sentence_places"]
        self.sentence_quality = columns["sentence_quality"]

    def tag(self, type_id: int) -> str:
        return self.tags[self.type_tags[type_id]]

    def types_of_word(self, lemma: str, pos: str) -> np.ndarray:
        return np.array([row for row in self.lemmas.rows_of(lemma) if self.tag(row) == pos], int)

    def is_among(self, types: np.ndarray, listed: np.ndarray) -> np.ndarray:
        if len(types) < 1000 and len(listed) < FEW_TYPES:
            return (types[:, None] == listed).any(axis=1)
        table = np.zeros(len(self.type_tags), bool)
        table[listed] = True
        return table.take(types)

    def count(self, types: np.ndarray) -> int:
        starts = self._columns["posting_starts"]
        if len(types) < FEW_TYPES // 4:  # Every query asks this of every shard.
            return sum(
                self._posting_starts[at + 1] - self._posting_starts[at] for at in types.tolist()
            )
        return int((starts[types + 1] - starts[types]).sum())

    def stretch_of(self, type_id: int) -> list[int]:
        """Return the start and the stop of a type's postings."""
        return self._posting_starts[type_id : type_id + 2].tolist()

    def positions(self, types: np.ndarray) -> np.ndarray:
        """Return where these types stand, type by type and otherwise in no useful order."""
        return _stretches(self._columns["posting_starts"], types, self._columns["postings"])[0]

    def links(self, dependent_types: np.ndarray | None = None) -> Links:
        """Return the dependencies of these dependents, or all."""
        own = [self._columns[f"link_{name}"] for name in ("heads", "dependents", "relations")]
        if dependent_types is not None:
            own = _stretches(self._columns["link_starts"], dependent_types, *own)
        distances, dependents, relations = own
        return Links(dependents + distances, dependents, relations)

    def links_at(self, positions: np.ndarray) -> Links:
        """Return the dependencies of the tokens at these positions, by one binary search of all."""
        starts, dependents = self._columns["link_starts"], self._columns["link_dependents"]
        types = self.tokens[positions]
        has_links = starts[types] < starts[types + 1]
        # In the links' own order, each search reuses the last one's cache lines.
        ordered = np.sort(packed(types[has_links], positions[has_links]))
        types, positions = (column.astype(np.int32) for column in unpacked(ordered))
        rows, sizes = starts[types], starts[types + 1] - starts[types]
        while (halves := sizes >> 1).any():
            rows += halves * (dependents.take(rows + halves) <= positions)
            sizes -= halves
        rows = rows[dependents[rows] == positions]
        heads = dependents[rows] + self._columns["link_heads"][rows]
        return Links(heads, dependents[rows], self._columns["link_relations"][rows])

    def text(self, first: int, stop: int) -> str:
        """Return the text of a run of positions."""
        forms = map(self.forms.__getitem__, self.tokens[first:stop].tolist())
        spaces = self.has_space_after(np.arange(first, stop)).tolist()
        return "".join(
            form + " " * space for form, space in zip(forms, spaces, strict=True)
        ).strip()

    def particles_of(self, position: int) -> list[int]:
        """Return the position of a phrasal verb's particle, if the token is such a verb."""
        pairs = self._columns["particles"]
        found = pairs[slice(*pairs.searchsorted([position << 32, position + 1 << 32]))]
        return unpacked(found)[1][:1].tolist()

    def has_space_after(self, positions: np.ndarray) -> np.ndarray:
        return (self._columns["spaces"][positions >> 3] >> (positions & 7) & 1).astype(bool)

    def sentences_at(self, positions: np.ndarray | int) -> np.ndarray:
        # With another type, every start would be converted first.
        return self.sentence_starts.searchsorted(np.asarray(positions, np.int32), "right") - 1

    def sentence(self, row: int, marked: Sequence[tuple[int, int]] = ()) -> tuple[str, list]:
        """Return a sentence's text, and where in it each (first, last) run of positions lies."""
        start, stop = self.sentence_starts[row : row + 2].tolist()
        forms = self.forms.take(self.tokens[start : stop - 1].tolist())
        bits = self._columns["spaces"][start >> 3 : (stop >> 3) + 1]
        spaces = int.from_bytes(bits.tobytes(), "little") >> (start & 7)
        pieces = [form + " " if spaces >> at & 1 else form for at, form in enumerate(forms)]
        if not marked:
            return "".join(pieces), []
        places = list(accumulate(map(len, pieces), initial=0))
        marks = [
            (places[first - start], places[last - start] + len(forms[last - start]))
            for first, last in marked
        ]
        return "".join(pieces), marks


def _stretches(starts: np.ndarray, types: np.ndarray, *columns: np.ndarray) -> list[np.ndarray]:
    firsts, stops = starts[types], starts[types + 1]
    if len(types) > FEW_TYPES:
        rows = spans(firsts, stops)
        return [column[rows] for column in columns]
    bounds = [(0, 0), *zip(firsts.tolist(), stops.tolist(), strict=True)]
    return [np.concatenate([column[first:stop] for first, stop in bounds]) for column in columns]
