"""A language's corpus as its Delta tables hold it, for a store that has no model of them yet."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.lookup.corpus import FIGURES, Collocates, Slot
from cotrans.lookup.corpus.scan import triples_with
from cotrans.model.pairs import ROLES
from cotrans.resolve.lexemes import COMMON_WORDS, Lexeme
from cotrans.store import Store

TRIPLE_COLUMNS = ["relation", "head", "head_pos", "dependent", "dependent_pos", "surface", *FIGURES]
Row = dict[str, Any]


class TableCorpus:
    def __init__(self, store: Store, lang: str) -> None:
        self.store, self.lang = store, lang
        self._triples_table = store.table("triples", lang)
        self._triples = lru_cache(8)(self._read_triples)
        self._pairs = lru_cache(8)(self._read_pairs)

    @cached_property
    def _words(self) -> pa.Table:
        return self.store.table("words", self.lang).read(["lemma", "pos", "count"])

    @cached_property
    def _lower(self) -> pa.ChunkedArray:
        return pc.utf8_lower(self._words["lemma"])

    def spelt(self, text: str) -> dict[Lexeme, int]:
        found = self._words.filter(pc.equal(self._lower, text.lower()))
        return {Lexeme(**row): row["count"] for row in found.to_pylist()}

    @cached_property
    def common_spellings(self) -> list[str]:
        common = self._words.sort_by([("count", "descending")])["lemma"][:COMMON_WORDS]
        return pc.utf8_lower(common).unique().to_pylist()

    def pruned_counts(self, head: Lexeme, dependent: Lexeme) -> dict[str, int]:
        return {}

    def slots(self, word: Lexeme) -> dict[Slot, int]:
        totals = Counter[Slot]()
        for (slot, _, _), row in self._pairs(word).items():
            totals[slot] += row["count"]
        return totals

    def collocates(self, word: Lexeme, slot: Slot, min_count: int = 1) -> Collocates:
        pairs = self._pairs(word).items()
        found = {key[1:]: row for key, row in pairs if key[0] == slot and row["count"] >= min_count}
        names = sorted(found, key=lambda name: (-found[name]["loglik"], name))
        rows = [found[name] for name in names]
        figures = np.array([[row[name] for name in FIGURES] for row in rows])
        return Collocates(
            figures.reshape(-1, len(FIGURES)), names.__getitem__, lambda at: rows[at]["surface"]
        )

    def figures(self, word: Lexeme, slot: Slot, lemma: str, pos: str) -> list[float] | None:
        row = self._pairs(word).get((slot, lemma, pos))
        return None if row is None else [row[name] for name in FIGURES]

    def _read_triples(self, lemma: str) -> list[Row]:
        tables = triples_with(self._triples_table, lemma, TRIPLE_COLUMNS)
        return [row for table in tables for row in table.to_pylist()]

    def _read_pairs(self, word: Lexeme) -> dict[tuple[Slot, str, str], Row]:
        return {
            (Slot(row["relation"], role), row[other], row[f"{other}_pos"]): row
            for row in self._triples(word.lemma)
            for role, other in (ROLES, ROLES[::-1])
            if (row[role], row[f"{role}_pos"]) == (word.lemma, word.pos)
        }
