"""One language of a field: its parsed sentences, with counts of its words, pairs and phrases."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING, group_starts, spans
from cotrans.model.sentences import Example
from cotrans.model.vocabulary import TAGS

if TYPE_CHECKING:
    from cotrans.formats.documents import Document


class Dependencies(NamedTuple):
    """A row for each occurrence. `heads` and `dependents` are places among the tokens."""

    heads: np.ndarray
    dependents: np.ndarray
    relations: np.ndarray  # places in `names`
    names: list[str]
    surfaces: pa.StringArray


class FieldCorpus:
    """A word is a lemma in lower case: a tagger errs too often in a field to tell tags apart."""

    def __init__(self, sentences: pa.Table, lang: str) -> None:
        self.lang = lang
        self.sentences = sentences.combine_chunks()
        lemmas = self.column("lemmas")
        encoded = pc.utf8_lower(lemmas.flatten()).dictionary_encode()
        self.words: list[str] = encoded.dictionary.to_pylist()
        self.ids = {word: number for number, word in enumerate(self.words)}
        self.tokens = encoded.indices.to_numpy()
        self.sentence_of = pc.list_parent_indices(lemmas).to_numpy()
        self.starts = group_starts(self.sentence_of, len(lemmas))
        tags = pc.index_in(self.column("pos").flatten(), pa.array(TAGS))
        self.tags = tags.fill_null(MISSING).to_numpy()
        self.content = np.flatnonzero(self.tags != MISSING)
        self.counts = np.bincount(self.tokens[self.content], minlength=len(self.words))
        self.is_content = 2 * self.counts > np.bincount(self.tokens, minlength=len(self.words))
        self.size = len(self.content) / 1e6  # content words, in millions

    def column(self, name: str) -> pa.Array:
        return self.sentences[name].combine_chunks()

    def documents(self) -> Iterator["Document"]:
        """Yield the documents again, with a sentence a paragraph."""
        from cotrans.formats.documents import Document

        grouped = self.sentences.group_by("document", use_threads=False).aggregate(
            [("text", "list")]
        )
        for row in grouped.to_pylist():
            yield Document(row["document"], row["text_list"])

    def find(self, lemma: str) -> int:
        return self.ids.get(lemma.lower(), MISSING)

    @cached_property
    def forms(self) -> pa.StringArray:
        return pc.utf8_lower(self.column("forms").flatten())

    def is_form(self, form: str) -> np.ndarray:
        """Mark the tokens that are written so, in lower case."""
        return pc.equal(self.forms, form).to_numpy(zero_copy_only=False)

    def of_form(self, form: str) -> int:
        """Return the word that a form in lower case most often belongs to, or MISSING."""
        return self._by_form.get(form, self.ids.get(form, MISSING))

    @cached_property
    def _by_form(self) -> dict[str, int]:
        forms = self.forms.dictionary_encode()
        keys = forms.indices.to_numpy().astype(np.int64) << 32 | self.tokens
        keys, counts = np.unique(keys[self.content], return_counts=True)
        keys, texts = keys[np.argsort(counts, kind="stable")], forms.dictionary.to_pylist()
        return {texts[key >> 32]: key & 0xFFFFFFFF for key in keys.tolist()}

    def wording(self, place: int, size: int) -> str:
        """Return the forms from one of `content`'s places, through that many content words."""
        start, last = self.content[place], self.content[place + size - 1]
        return " ".join(self.forms[start : last + 1].to_pylist())

    def examples(self, tokens: np.ndarray) -> list[Example]:
        rows = self.sentences.select(["text", "document"]).take(self.sentence_of[tokens])
        return [Example(row["text"], PurePath(row["document"]).name) for row in rows.to_pylist()]

    def pair_rows(self, head: int, dependent: int) -> np.ndarray:
        return self.all_pair_rows(np.array([head]), np.array([dependent]))[1]

    def all_pair_rows(
        self, heads: np.ndarray, dependents: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the rows of `dependencies` that join these words, and which two each joins."""
        keys, rows = self._pairs
        wanted = heads.astype(np.int64) << 32 | dependents
        starts, stops = (np.searchsorted(keys, wanted, side) for side in ("left", "right"))
        return np.repeat(np.arange(len(wanted)), stops - starts), rows[spans(starts, stops)]

    @cached_property
    def _pairs(self) -> tuple[np.ndarray, np.ndarray]:
        found = self.dependencies
        keys = self.tokens[found.heads].astype(np.int64) << 32 | self.tokens[found.dependents]
        rows = np.argsort(keys, kind="stable")
        return keys[rows], rows

    @cached_property
    def dependencies(self) -> Dependencies:
        nested = self.column("triples")
        triples, offsets = nested.flatten(), self.starts[pc.list_parent_indices(nested).to_numpy()]
        relations = triples.field("relation").dictionary_encode()
        return Dependencies(
            offsets + triples.field("head").to_numpy(),
            offsets + triples.field("dependent").to_numpy(),
            relations.indices.to_numpy(),
            relations.dictionary.to_pylist(),
            triples.field("surface"),
        )

    @cached_property
    def _postings(self) -> tuple[np.ndarray, np.ndarray]:
        words = self.tokens[self.content]
        return np.argsort(words, kind="stable"), group_starts(words, len(self.words))

    def occurrences(self, words: Sequence[int]) -> np.ndarray:
        """Return the places in `content` at which these content words follow one another."""
        if not words or MISSING in words:
            return np.empty(0, np.int64)
        order, starts = self._postings
        found = order[starts[words[0]] : starts[words[0] + 1]]
        found = found[found + len(words) <= len(self.content)]
        for step, word in enumerate(words[1:], 1):
            last, own = self.content[found + step - 1], self.content[found + step]
            is_near = (own - last <= 3) & (self.sentence_of[own] == self.sentence_of[last])
            found = found[is_near & (self.tokens[own] == word)]
        return found
