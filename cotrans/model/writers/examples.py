"""One pass over `sentences`: word forms, conjuncts, each pair's sentences, and its morphosyntax."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import (
    MISSING,
    distinct_pairs,
    group_starts,
    ranks_in_groups,
    save_arrays,
    spans,
)
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import locate, pair_key
from cotrans.model.texts import TextWriter, save_texts
from cotrans.model.writers.coordination import coordinated_keys, save_coordination
from cotrans.model.writers.forms import FormCounter
from cotrans.model.writers.morphosyntax import morphosyntax_flags, morphosyntax_shares
from cotrans.model.writers.pairs import numbered

TOKEN_COLUMNS = ["forms", "lemmas", "pos", "features", "heads", "labels", "triples"]
COLUMNS = ["document_id", "sentence_id", "position", "pattern", "text", *TOKEN_COLUMNS]
EXAMPLE_TOKENS = 20


def sampled(table: pa.Table, share: float) -> pa.Table:
    """Keep a share of the sentences, chosen by their ids."""
    if share >= 1:
        return table
    return table.filter(table["sentence_id"].to_numpy() % 2**20 < share * 2**20)


def write_examples(
    folder: Path,
    tables: Iterable[pa.Table],
    documents: pa.Table,
    model: MonolingualModel,
    per_pair: int,
) -> dict[str, int]:
    documents = documents.sort_by("document_id")
    reader = _SentenceReader(folder, documents, model)
    for table in tables:
        reader.add(table)
    save_texts(folder / "titles", documents["title"])
    found = reader.in_reading_order()
    save_coordination(folder / "coordination", found["coordinated"], len(model.vocabulary))
    best_first = np.lexsort((found["ids"], found["length_penalties"]))
    ranks = np.argsort(best_first)
    starts, chosen = _first_sentences(
        found["rows"], ranks[found["row_sentences"]], len(model.pairs.keys), per_pair
    )
    word_ranks = np.full(len(model.vocabulary), len(ranks))
    np.minimum.at(word_ranks, found["words"], np.repeat(ranks, found["lengths"]))
    save_arrays(
        folder,
        pair_starts=starts.astype(np.int32),
        pair_sentences=best_first[chosen].astype(np.int32),
        word_sentences=np.append(best_first, MISSING)[word_ranks].astype(np.int32),
        documents=found["documents"],
        sentence_words=found["words"],
        sentence_starts=np.append(0, np.cumsum(found["lengths"])),
        **morphosyntax_shares(found["rows"], found["flags"], model),
    )
    return {"sentences": len(ranks), "forms": reader.forms.save(folder / "forms")}


class _SentenceReader:
    def __init__(self, folder: Path, documents: pa.Table, model: MonolingualModel) -> None:
        self.model = model
        self.document_ids = documents["document_id"].combine_chunks()
        self.texts = TextWriter(folder / "texts")
        self.forms = FormCounter(model.vocabulary)
        self.found: dict[str, list[np.ndarray]] = {}
        self.sentences = 0

    def add(self, table: pa.Table) -> None:
        forms, lemmas, pos, features, heads, labels, triples = (
            pc.list_flatten(table[name]).combine_chunks() for name in TOKEN_COLUMNS
        )
        sizes = pc.list_value_length(table["heads"]).to_numpy()
        firsts = np.cumsum(sizes) - sizes
        sentence_of = np.repeat(np.arange(len(sizes)), sizes)
        heads = heads.to_numpy()
        heads = np.where(heads < 0, np.arange(len(heads)), heads + firsts[sentence_of])
        words = self.model.vocabulary.encode(lemmas, pos)
        features = features.dictionary_encode()
        self.forms.add(words, forms, features, heads > np.arange(len(heads)))

        owners = np.repeat(np.arange(len(sizes)), pc.list_value_length(table["triples"]))
        head, dependent = (
            triples.field(name).to_numpy() + firsts[owners] for name in ("head", "dependent")
        )
        relations = numbered(triples.field("relation"), self.model.pairs.relations)
        keys = pair_key(words[head].astype(np.int64), words[dependent], relations)
        rows = locate(self.model.pairs.keys, keys)
        kept = rows != MISSING
        self._keep(
            ids=table["sentence_id"].to_numpy(),
            positions=table["position"].to_numpy(),
            length_penalties=np.abs(sizes - EXAMPLE_TOKENS) // 4,
            documents=pc.index_in(table["document_id"], self.document_ids).to_numpy(),
            words=words[words != MISSING],
            coordinated=coordinated_keys(words, heads, labels),
            lengths=np.bincount(sentence_of[words != MISSING], minlength=len(sizes)),
            rows=rows[kept].astype(np.int32),
            row_sentences=(owners[kept] + self.sentences).astype(np.int32),
            flags=morphosyntax_flags(words, pos, features, heads, head[kept], dependent[kept]),
        )
        self.texts.write(table["text"].chunks)
        self.sentences += len(table)

    def in_reading_order(self) -> dict[str, np.ndarray]:
        """Return all that was read, by document and position: the table's own order varies."""
        found = {name: np.concatenate(self.found.pop(name)) for name in list(self.found)}
        order = np.lexsort((found["positions"], found["documents"]))
        self.texts.close(order)
        stops = np.cumsum(found["lengths"])[order]
        for name in ("ids", "length_penalties", "documents", "lengths"):
            found[name] = found[name][order]
        found["words"] = found["words"][spans(stops - found["lengths"], stops)]
        found["row_sentences"] = np.argsort(order).astype(np.int32)[found["row_sentences"]]
        return found

    def _keep(self, **arrays: np.ndarray) -> None:
        for name, array in arrays.items():
            self.found.setdefault(name, []).append(array)


def _first_sentences(
    rows: np.ndarray, ranks: np.ndarray, size: int, limit: int
) -> tuple[np.ndarray, np.ndarray]:
    """Group sentence ranks by pair, keeping the lowest distinct ones."""
    rows, ranks = distinct_pairs(rows, ranks)
    kept = ranks_in_groups(rows) < limit
    return group_starts(rows[kept], size), ranks[kept]
