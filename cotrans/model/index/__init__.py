"""The positional index: every token of a corpus, and where each word and dependency occurs."""

import json
from pathlib import Path

import numpy as np

from cotrans.model.index.matching import Matcher
from cotrans.model.index.phrases import phrase_pattern
from cotrans.model.index.shard import COLUMNS, CONTENTS, Shard, column_file


class PositionalIndex:
    """Positions are 32-bit and count within a shard, so the number of shards sets no limit."""

    def __init__(self, folder: Path) -> None:
        saved = json.loads((folder / CONTENTS).read_bytes())
        columns = {name: _mapped(column_file(folder, name), kind) for name, kind in COLUMNS.items()}
        self.shards = [
            Shard(
                {name: columns[name][slice(*bounds)] for name, bounds in shard["rows"].items()},
                shard["tags"],
                shard["relations"],
            )
            for shard in saved["shards"]
        ]

    def phrase_count(self, phrase: str) -> int:
        """Count the places where just these words stand in a row, in any letter case."""
        if not phrase.split():
            return 0
        pattern = phrase_pattern(phrase, self.shards)
        return sum(Matcher(shard).count(pattern) for shard in self.shards)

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


def open_index(folder: Path) -> PositionalIndex | None:
    """Return the index in a folder, or None if the model was made without one."""
    return PositionalIndex(folder) if (folder / CONTENTS).is_file() else None


def _mapped(path: Path, kind: type) -> np.ndarray:
    # An empty file cannot be mapped.
    return np.asarray(np.memmap(path, kind, "r")) if path.stat().st_size else np.empty(0, kind)
