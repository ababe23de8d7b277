"""Make the columns of one shard of the positional index from batches of `sentences`."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import group_starts
from cotrans.model.index.quality import sentence_quality
from cotrans.model.index.shard import (
    BOUNDARY,
    HASH_BITS,
    folded,
    order_shift,
    packed,
    text_hash,
)
from cotrans.model.string_table import bytes_and_offsets

SHARD_TOKENS = 12_000_000
TYPE_COLUMNS = ["forms", "lemmas", "pos"]
COLUMNS = ["document_id", "sentence_id", "position", "pattern", "text", "heads", "triples"]
COLUMNS += TYPE_COLUMNS
TYPES = pa.schema(dict.fromkeys(TYPE_COLUMNS, pa.string()))
NAMES = "names"  # a column of JSON, for the index's list of shards
SPACE = ord(" ")
TOKENS_AT_ONCE = 1 << 20
Columns = dict[str, np.ndarray]


class Part(NamedTuple):
    """A batch of sentences. Positions count from its start, and a boundary ends each sentence."""

    types: pa.Table
    tokens: np.ndarray  # rows of `types`, or -1 for a boundary
    spaces: np.ndarray
    sentences: pa.Table  # document_id, position, start
    links: pa.Table  # dependent, distance, relation
    particles: np.ndarray  # (n, 2): the verb and its particle


def is_full(parts: list[Part], shard_tokens: int = SHARD_TOKENS) -> bool:
    return sum(len(part.tokens) for part in parts) >= shard_tokens


def read_part(batch: pa.RecordBatch) -> Part:
    words = pa.table({name: batch[name].flatten() for name in TYPE_COLUMNS})
    numbers, types = _numbered(words)
    lengths = pc.list_value_length(batch["forms"]).to_numpy()
    starts = np.cumsum(lengths + 1) - lengths - 1
    owners = np.repeat(np.arange(len(batch)), lengths)
    positions = np.arange(len(words)) + owners
    tokens = np.full(len(words) + len(batch), -1, np.int32)
    spaces = np.zeros(len(tokens), bool)
    tokens[positions] = numbers
    spaces[positions] = _spaces(batch["text"], types["forms"], numbers)
    spaces[starts + lengths - 1] = False

    triples = batch["triples"].flatten()
    heads, dependents = (triples.field(name).to_numpy() for name in ("head", "dependent"))
    sizes = pc.list_value_length(batch["triples"]).to_numpy()
    links = {
        "dependent": (np.repeat(starts, sizes) + dependents).astype(np.int32),
        "distance": heads - dependents,
        "relation": triples.field("relation").dictionary_encode(),
    }
    sentences = batch.select(["document_id", "position"]).append_column("start", pa.array(starts))
    # A root's head is -1, which leads to a boundary.
    governors = starts[owners] + batch["heads"].flatten().to_numpy()
    particles = _particles(types, tokens, positions, governors)
    return Part(types, tokens, spaces, pa.table(sentences), pa.table(links), particles)


def _numbered(rows: pa.Table) -> tuple[np.ndarray, pa.Table]:
    """Number the distinct (form, lemma, tag) rows as they first appear, and list them."""
    forms, lemmas, tags = (_coded(column).indices.to_numpy() for column in rows.columns)
    # A shard has fewer than 2 ** 27 forms, and a tag takes a byte.
    keys = forms.astype(np.int64) << 35 | lemmas.astype(np.int64) << 8 | tags
    numbers = pa.array(keys).dictionary_encode().indices.to_numpy()
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))
    return numbers, rows.take(firsts).cast(TYPES)


def _spaces(texts: pa.Array, forms: pa.ChunkedArray, numbers: np.ndarray) -> np.ndarray:
    """Tell whether a space follows each token. A text is its tokens, with or without one."""
    letters = bytes_and_offsets(texts)[0]
    gaps = np.flatnonzero(letters == SPACE)
    # Counted in the bytes that are not spaces, since a form may hold one.
    is_gap = np.zeros(len(letters) + 1, bool)
    is_gap[gaps - np.arange(len(gaps))] = True
    sizes = pc.binary_length(pc.replace_substring(forms, " ", "")).to_numpy()
    return is_gap[np.cumsum(sizes[numbers])]


def _particles(
    types: pa.Table, tokens: np.ndarray, positions: np.ndarray, governors: np.ndarray
) -> np.ndarray:
    """Find the token under each phrasal verb that its lemma ends with."""
    is_phrasal = np.append(pc.match_substring(types["lemmas"], " ").to_numpy(), False)
    under = is_phrasal[tokens[governors]]
    verbs, others = governors[under], positions[under]
    endings = pc.replace_substring_regex(types["lemmas"].take(tokens[verbs]), "^[^ ]* ", "")
    is_particle = pc.equal(endings, pc.utf8_lower(types["forms"].take(tokens[others]))).to_numpy()
    return np.column_stack([verbs, others])[is_particle]


def build_shard(parts: list[Part]) -> Columns:
    """Return every column but the titles. The list is emptied, which frees memory early."""
    boundary = pa.table({name: [""] for name in TYPE_COLUMNS}, parts[0].types.schema)
    numbers, types = _numbered(pa.concat_tables([boundary, *(part.types for part in parts)]))
    renumbered = np.split(numbers[1:], np.cumsum([len(part.types) for part in parts])[:-1])
    tokens = np.concatenate(
        [[BOUNDARY]]
        + [
            np.append(new, BOUNDARY)[part.tokens]
            for new, part in zip(renumbered, parts, strict=True)
        ],
        dtype=np.int32,
    )
    offsets = np.cumsum([1, *(len(part.tokens) for part in parts)]).tolist()

    def shifted(column: Callable[[Part], Any]) -> np.ndarray:
        own = (np.asarray(column(part)) + at for part, at in zip(parts, offsets, strict=False))
        return np.concatenate(list(own))

    links = pa.concat_tables(part.links for part in parts).combine_chunks()
    sentences = pa.concat_tables(part.sentences for part in parts)
    dependents = shifted(lambda part: part.links["dependent"])
    starts = np.append(shifted(lambda part: part.sentences["start"]), len(tokens))
    spaces = np.concatenate([[False], *(part.spaces for part in parts)])
    particles = shifted(lambda part: part.particles)
    parts.clear()
    pa.default_memory_pool().release_unused()

    relations, tags = links["relation"].combine_chunks(), _coded(types["pos"])
    owners, hashes = _coded(sentences["document_id"]), _hashes(types["forms"])
    link_order, link_starts = _grouped(tokens[dependents], len(types))
    counts = np.zeros(len(types), np.int64)
    np.add.at(counts, tokens, 1)  # np.bincount would copy the tokens as int64.
    names = {
        "tags": tags.dictionary.to_pylist(),
        "relations": relations.dictionary.to_pylist(),
        "split_words": _split_words(tokens, spaces, types["forms"]),
    }
    return {
        NAMES: np.frombuffer(json.dumps(names).encode(), np.uint8),
        "tokens": tokens,
        "spaces": np.packbits(spaces, bitorder="little"),
        "type_tags": tags.indices.to_numpy(),
        "form_hashes": hashes,
        "posting_starts": np.append(0, np.cumsum(counts)),
        "postings": _postings(tokens, hashes),
        "link_starts": link_starts,
        "link_dependents": dependents[link_order],
        "link_heads": links["distance"].to_numpy()[link_order],
        "link_relations": relations.indices.to_numpy()[link_order],
        "particles": np.sort(packed(*particles.T)),
        "sentence_starts": starts,
        "sentence_documents": owners.indices.to_numpy(),
        "sentence_places": sentences["position"].to_numpy(),
        "sentence_quality": sentence_quality(tokens, starts, counts, types),
        **text_columns("forms", types["forms"], hashes),
        **text_columns("lemmas", types["lemmas"]),
        **text_columns("document_ids", pa.chunked_array([owners.dictionary])),
    }


def _grouped(types: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the places of each type in turn, and where each type's begin."""
    # Sorting packed numbers is many times faster than a stable argsort.
    pairs = packed(types, np.arange(len(types), dtype=np.int32))
    pairs.sort()
    return pairs.astype(np.int32), group_starts(types, size)


def _postings(tokens: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """Order the positions by type, and then by the leading bits of the next form's hash."""
    shift, position_bits = order_shift(len(tokens), len(hashes)), len(tokens).bit_length()
    keys = np.empty(len(tokens), np.int64)
    for start in range(0, len(tokens), TOKENS_AT_ONCE):
        positions = np.arange(start, min(start + TOKENS_AT_ONCE, len(tokens)))
        following = hashes[tokens.take(positions + 1, mode="clip")] >> shift
        bigrams = tokens[positions].astype(np.int64) << HASH_BITS - shift | following
        keys[positions] = bigrams << position_bits | positions
    keys.sort()
    keys &= (1 << position_bits) - 1
    return keys.astype(np.int32)


def _split_words(tokens: np.ndarray, spaces: np.ndarray, forms: pa.ChunkedArray) -> list[str]:
    """Return the runs of letters that are several tokens somewhere, such as "cannot"."""
    is_word = pc.utf8_is_alpha(forms).to_numpy()[tokens]
    joined = np.flatnonzero(is_word[:-1] & is_word[1:] & ~spaces[:-1])
    runs = np.split(joined, np.flatnonzero(np.diff(joined) > 1) + 1)
    distinct = {tuple(tokens[run[0] : run[-1] + 2].tolist()) for run in runs if len(run)}
    return sorted({folded("".join(forms[at].as_py() for at in run)) for run in distinct})


def text_columns(name: str, strings: pa.ChunkedArray, hashes: np.ndarray | None = None) -> Columns:
    text, offsets = bytes_and_offsets(strings.combine_chunks())
    keys = packed(_hashes(strings) if hashes is None else hashes, np.arange(len(strings)))
    return {f"{name}_text": text, f"{name}_offsets": offsets, f"{name}_keys": np.sort(keys)}


def _hashes(strings: pa.ChunkedArray) -> np.ndarray:
    coded = _coded(strings)
    hashes = np.fromiter(map(text_hash, coded.dictionary.to_pylist()), np.int32)
    return hashes[coded.indices.to_numpy()]


def _coded(strings: pa.ChunkedArray) -> pa.DictionaryArray:
    return strings.combine_chunks().dictionary_encode()
