"""The positional index: every token of a corpus, and where each word and dependency occurs."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from cotrans.model.index.counting import PhraseFinder
from cotrans.model.index.matching import Matcher
from cotrans.model.index.phrases import phrase_pattern
from cotrans.model.index.shard import COLUMNS, CONTENTS, Shard, column_file, unpacked
from cotrans.model.storage import exists, map_raw, read_file

Occurrences = list[tuple[Shard, np.ndarray]]  # where a phrase starts, in the shards that have it


class PositionalIndex:
    """Positions are 32-bit and count within a shard, so the number of shards sets no limit."""

    def __init__(self, folder: Path) -> None:
        saved = json.loads(read_file(folder / CONTENTS))
        present = {name for shard in saved["shards"] for name in shard["rows"]}
        columns = {name: map_raw(column_file(folder, name), COLUMNS[name]) for name in present}
        self.shards = [
            Shard(
                {name: columns[name][slice(*bounds)] for name, bounds in shard["rows"].items()},
                shard["tags"],
                shard["relations"],
            )
            for shard in saved["shards"]
        ]
        self._finder = None
        if "form_hashes" in present:
            split_words = {word for shard in saved["shards"] for word in shard["split_words"]}
            self._finder = PhraseFinder(self.shards, columns, split_words)

    def phrase_count(self, phrase: str) -> int:
        """Count the places where just these words stand in a row, in any letter case."""
        return int(self.phrase_counts([phrase])[0])

    def phrase_counts(self, phrases: Sequence[str]) -> np.ndarray:
        plain = [self._finder.plain_words(phrase) if self._finder else [] for phrase in phrases]
        counts = self._finder.counts(plain) if self._finder else np.zeros(len(phrases), int)
        for number, (phrase, words) in enumerate(zip(phrases, plain, strict=True)):
            if not words and phrase.split():
                pattern = phrase_pattern(phrase, self.shards)
                counts[number] = sum(Matcher(shard).count(pattern) for shard in self.shards)
        return counts

    def occurrences(self, phrases: Sequence[str]) -> list[Occurrences]:
        """Find many phrases at once, which costs little more than finding one."""
        plain = [self._finder.plain_words(phrase) if self._finder else [] for phrase in phrases]
        found: list[Occurrences] = [[] for _ in phrases]
        if self._finder and any(plain):
            owners, numbers, positions = self._finder.find(plain)
            # The finder gives them by phrase, and then by shard.
            starts = np.flatnonzero(np.diff(owners * len(self.shards) + numbers, prepend=-1))
            for start, stop in pairwise([*starts.tolist(), len(owners)]):
                found[owners[start]].append((self.shards[numbers[start]], positions[start:stop]))
        for own, phrase, words in zip(found, phrases, plain, strict=True):
            if len(words) < 2 and phrase.split():
                pattern = phrase_pattern(phrase, self.shards)
                own += ((each, unpacked(Matcher(each).matches(pattern))[0]) for each in self.shards)
        return found

    def word_count(self, lemma: str, pos: str) -> int:
        return sum(shard.count(shard.types_of_word(lemma, pos)) for shard in self.shards)

    def article(self, document_id: str) -> tuple[str, list[str]] | None:
        """Return a document's title and its sentences, in order."""
        title, sentences = "", []
        for shard in self.shards:
            for document in shard.document_ids.find(document_id):
                if shard.document_ids[document] == document_id:
                    title = shard.titles[document]
                    for row in np.flatnonzero(shard.sentence_documents == document).tolist():
                        sentences.append((int(shard.sentence_places[row]), shard.sentence(row)[0]))
        return (title, [text for _, text in sorted(sentences)]) if sentences else None


def sentences_with(occurrences: Occurrences) -> Iterator[tuple[Shard, int]]:
    """Yield a phrase's sentences, shard by shard, the better examples first."""
    for shard, positions in occurrences:
        rows = shard.sentences_at(positions)
        best_first = rows[np.argsort(255 - shard.sentence_quality[rows], kind="stable")]
        yield from ((shard, row) for row in dict.fromkeys(best_first.tolist()))


def open_index(folder: Path) -> PositionalIndex | None:
    """Return the index in a folder, or None if the model was made without one."""
    return PositionalIndex(folder) if exists(folder / CONTENTS) else None
