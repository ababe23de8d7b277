"""Write the positional index from `sentences`, a shard at a time, so that memory stays bounded."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import group_starts
from cotrans.model.index.quality import sentence_quality
from cotrans.model.index.shard import (
    BOUNDARY,
    COLUMNS,
    CONTENTS,
    VERSION,
    column_file,
    packed,
    text_hash,
    unpacked,
)
from cotrans.progress import progress_bar
from cotrans.store.boilerplate import BOILERPLATE_COLUMNS, without_boilerplate
from cotrans.store.tables import Snapshot

SHARD_TOKENS = 16_000_000
TYPE_COLUMNS = ["forms", "lemmas", "pos"]
READ_COLUMNS = ["document_id", "sentence_id", "position", "pattern", "text", "heads", "triples"]
SPACE = ord(" ")
Columns = dict[str, np.ndarray]
Titles = Callable[[pc.Expression], pa.Table]  # document_id and title, of the rows that match


class Part(NamedTuple):
    """A batch of sentences. Positions count from its start, and a boundary ends each sentence."""

    types: pa.Table
    tokens: np.ndarray  # rows of `types`, or -1 for a boundary
    spaces: np.ndarray
    sentences: pa.Table  # document_id, position, start
    links: pa.Table  # dependent, distance, relation
    particles: np.ndarray  # (n, 2): the verb and its particle


def write_index(
    folder: Path, table: Callable[[str], Snapshot], shard_tokens: int = SHARD_TOKENS
) -> dict[str, int]:
    """Index the sentences that were counted. `table` gives one language's rows of a table."""
    titles = partial(table("documents").read, ["document_id", "title"])
    return index_sentences(folder, _counted_sentences(table), titles, shard_tokens)


def index_sentences(
    folder: Path,
    sentences: Iterable[pa.RecordBatch],
    titles: Titles,
    shard_tokens: int = SHARD_TOKENS,
) -> dict[str, int]:
    folder.mkdir(parents=True, exist_ok=True)
    sizes, shards = dict.fromkeys(COLUMNS, 0), []
    for name in COLUMNS:
        column_file(folder, name).write_bytes(b"")
    for parts in _shards(map(_part, sentences), shard_tokens):
        columns, described = _shard(parts, titles)
        described["rows"] = {}
        for name, kind in COLUMNS.items():
            with column_file(folder, name).open("ab") as file:
                file.write(np.ascontiguousarray(columns[name], kind).data)
            described["rows"][name] = sizes[name], sizes[name] + len(columns[name])
            sizes[name] += len(columns.pop(name))
        shards.append(described)
    (folder / CONTENTS).write_text(json.dumps({"version": VERSION, "shards": shards}))
    return {"tokens": sizes["tokens"] - sizes["sentence_starts"], "shards": len(shards)}


def _counted_sentences(table: Callable[[str], Snapshot]) -> Iterator[pa.RecordBatch]:
    sentences, boilerplate = table("sentences"), table("boilerplate").read(BOILERPLATE_COLUMNS)
    name = f"{sentences.scope}/index"
    with progress_bar(name, total=sentences.count(), unit="sentences") as bar:
        for batch in sentences.batches(READ_COLUMNS + TYPE_COLUMNS):
            if len(kept := without_boilerplate(batch, boilerplate)):
                yield kept
            bar.update(len(batch))


def _shards(parts: Iterable[Part], shard_tokens: int) -> Iterator[list[Part]]:
    group: list[Part] = []
    for part in parts:
        group.append(part)
        if sum(len(each.tokens) for each in group) >= shard_tokens:
            yield group
            group.clear()
    if group:
        yield group


def _part(batch: pa.RecordBatch) -> Part:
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
    return numbers, rows.take(firsts)


def _spaces(texts: pa.Array, forms: pa.ChunkedArray, numbers: np.ndarray) -> np.ndarray:
    """Tell whether a space follows each token. A text is its tokens, with or without one."""
    letters = _bytes_and_offsets(texts)[0]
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


def _shard(parts: list[Part], titles: Titles) -> tuple[Columns, dict[str, Any]]:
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
    relations, tags = links["relation"].combine_chunks(), _coded(types["pos"])
    dependents = shifted(lambda part: part.links["dependent"])
    link_order, link_starts = _grouped(tokens[dependents], len(types))
    postings, posting_starts = _grouped(tokens, len(types))
    starts = np.append(shifted(lambda part: part.sentences["start"]), len(tokens))
    spaces = np.concatenate([[False], *(part.spaces for part in parts)])
    columns = {
        "tokens": tokens,
        "spaces": np.packbits(spaces, bitorder="little"),
        "type_tags": tags.indices.to_numpy(),
        "posting_starts": posting_starts,
        "postings": postings,
        "link_starts": link_starts,
        "link_dependents": dependents[link_order],
        "link_heads": links["distance"].to_numpy()[link_order],
        "link_relations": relations.indices.to_numpy()[link_order],
        "particles": np.sort(packed(*shifted(lambda part: part.particles).T)),
        "sentence_starts": starts,
        "sentence_quality": sentence_quality(tokens, starts, np.diff(posting_starts), types),
        **_text_columns("forms", types["forms"]),
        **_text_columns("lemmas", types["lemmas"]),
        **_document_columns(pa.concat_tables(part.sentences for part in parts), titles),
    }
    names = {"tags": tags.dictionary.to_pylist(), "relations": relations.dictionary.to_pylist()}
    return columns, names


def _grouped(types: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the places of each type in turn, and where each type's begin."""
    # Sorting packed numbers is many times faster than a stable argsort.
    pairs = packed(types, np.arange(len(types), dtype=np.int32))
    pairs.sort()
    return unpacked(pairs)[1].astype(np.int32), group_starts(types, size)


def _document_columns(sentences: pa.Table, titles: Titles) -> Columns:
    owners = _coded(sentences["document_id"])
    own = pc.field("document_id").isin(owners.dictionary)
    named = titles(own)
    rows = pc.index_in(owners.dictionary, named["document_id"].combine_chunks())
    return {
        "sentence_documents": owners.indices.to_numpy(),
        "sentence_places": sentences["position"].to_numpy(),
        **_text_columns("document_ids", pa.chunked_array([owners.dictionary])),
        **_text_columns("titles", named["title"].take(rows).fill_null("")),
    }


def _text_columns(name: str, strings: pa.ChunkedArray) -> Columns:
    text, offsets = _bytes_and_offsets(strings.combine_chunks())
    coded = _coded(strings)
    hashes = np.fromiter(map(text_hash, coded.dictionary.to_pylist()), np.int64)
    keys = np.sort(packed(hashes[coded.indices.to_numpy()], np.arange(len(strings))))
    return {f"{name}_text": text, f"{name}_offsets": offsets, f"{name}_keys": keys}


def _coded(strings: pa.ChunkedArray) -> pa.DictionaryArray:
    return strings.combine_chunks().dictionary_encode()


def _bytes_and_offsets(strings: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    large = strings.cast(pa.large_string())
    _, borders, text = large.buffers()
    offsets = np.frombuffer(borders, np.int64)[large.offset :][: len(large) + 1]
    return np.frombuffer(text, np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0]
