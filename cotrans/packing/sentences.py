"""Choose the sentences that give most of the kept pairs an example, and write them."""

from pathlib import Path

import numpy as np

from cotrans.model.arrays import MISSING, group_starts, save_arrays, spans
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import PRUNED
from cotrans.model.texts import save_deflated_texts

ROUNDS = 24
# A content word's id, and its share of the compressed text.
BYTES_PER_WORD = 10
# A sentence's start and document, and its mention by a few pairs.
BYTES_PER_SENTENCE = 28


class SentenceChooser:
    """The sentences of a language's kept pairs."""

    def __init__(self, model: MonolingualModel, rows: np.ndarray) -> None:
        self.model, self.rows, self.arrays = model, rows, model.examples.arrays
        starts, stops = (self.arrays.pair_starts[rows + at].astype(np.int64) for at in (0, 1))
        # Parallel arrays: a kept pair's place in `rows`, and one of its sentences.
        self.pairs = np.repeat(np.arange(len(rows)), stops - starts)
        self.sentences = self.arrays.pair_sentences[spans(starts, stops)]
        runs = zip(*model.examples.sentences.content_words(), strict=True)
        lengths, self.words = map(np.concatenate, runs)
        self.word_starts = np.append(0, np.cumsum(lengths))
        self.sizes = BYTES_PER_WORD * lengths + BYTES_PER_SENTENCE

    def by_worth(self, size: float) -> np.ndarray:
        """Order all sentences. About the first `size` bytes are a greedy cover of the pairs."""
        worth = np.log1p(self.model.pairs.counts[self.rows])
        # Sentences that are taken together should not all be for the same pair.
        worth /= np.maximum(np.bincount(self.pairs, minlength=len(worth)), 1) ** 0.5
        is_chosen, rounds = np.zeros(len(self.sizes), bool), []
        for _ in range(ROUNDS):
            gains = np.bincount(self.sentences, worth[self.pairs], len(self.sizes))
            order = np.argsort(-gains / self.sizes, kind="stable")
            order = order[~is_chosen[order]]
            taken, rest = np.split(order, [self.sizes[order].cumsum().searchsorted(size / ROUNDS)])
            rounds.append(taken)
            is_chosen[taken] = True
            newly = np.isin(self.sentences, taken, kind="table")
            worth[self.pairs[newly]] /= 8
        return np.concatenate([*rounds, rest])

    def write(self, target: MonolingualModel, kept: np.ndarray) -> int:
        """Write the sorted `kept` sentences, and return how many pairs have one.

        A pair lists only sentences that it listed before, so it has as many as its count only
        when it has them all.
        """
        folder, arrays = target.own("examples"), self.arrays
        renumbered = np.full(len(self.sizes) + 1, MISSING, np.int32)  # The last is for MISSING.
        renumbered[kept] = np.arange(len(kept))
        listed = renumbered[self.sentences]
        pair_starts = group_starts(self.pairs[listed != MISSING], len(self.rows))
        starts, stops = self.word_starts[kept], self.word_starts[kept + 1]
        words = self.words[spans(starts, stops)]
        any_sentence = np.full(len(arrays.word_sentences), MISSING, np.int32)
        any_sentence[words] = np.repeat(np.arange(len(kept)), stops - starts)
        best_sentence = renumbered[arrays.word_sentences]
        save_arrays(
            folder,
            pair_starts=pair_starts.astype(np.int32),
            pair_sentences=listed[listed != MISSING],
            word_sentences=np.where(best_sentence == MISSING, any_sentence, best_sentence),
            sentence_starts=np.append(0, np.cumsum(stops - starts)),
            sentence_words=words,
        )
        self._write_texts(folder, kept.tolist())
        (folder / PRUNED).unlink(missing_ok=True)
        if len(kept) < len(self.sizes):
            (folder / PRUNED).touch()
        return int(np.count_nonzero(np.diff(pair_starts)))

    def _write_texts(self, folder: Path, rows: list[int]) -> None:
        sentences = self.model.examples.sentences
        examples = [sentences[row] for row in rows]
        owners = [
            (sentences.article_of(row), each.title)
            for row, each in zip(rows, examples, strict=True)
        ]
        numbers = {owner: number for number, owner in enumerate(dict.fromkeys(owners))}
        save_arrays(folder, documents=np.array([numbers[owner] for owner in owners], np.int32))
        save_deflated_texts(folder / "texts", (example.text.encode() for example in examples))
        save_deflated_texts(folder / "titles", (title.encode() for _, title in numbers))
