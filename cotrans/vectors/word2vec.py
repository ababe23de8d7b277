"""Train the 2019 paper's vectors: CBOW over lemma/POS tokens, with gensim."""

import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from tqdm import tqdm

from cotrans.progress import progress_bar
from cotrans.vectors.settings import VectorSettings
from cotrans.vectors.stream import SENTENCE, SENTENCES_AT_ONCE, Stream


def train_word2vec(stream: Stream, settings: VectorSettings, label: str) -> np.ndarray:
    """Return (core, dimensions) vectors for the first ids; one not in the stream is zero."""
    size = stream.core
    counts = np.bincount(stream.words, minlength=size)[:size]
    seen = np.flatnonzero(counts)
    epochs = settings.epochs_for(len(stream.words))
    model = Word2Vec(
        sg=0,
        vector_size=settings.dimensions_for(size),
        window=settings.window,
        negative=settings.negatives,
        alpha=settings.alpha,
        sample=settings.sample_for(len(stream.words)),
        min_count=1,
        workers=settings.threads_for(len(stream.words)),
    )
    # Ids stand for the words, since gensim would split a lemma such as "give up".
    model.build_vocab_from_freq({str(word): int(counts[word]) for word in seen})
    total = len(stream.words)
    with (
        tempfile.TemporaryDirectory(prefix="cotrans-") as scratch,
        progress_bar(label, total=epochs * total, unit="words") as bar,
    ):
        corpus = Path(scratch) / "corpus.txt"
        _write_lines(stream, corpus)
        callbacks = [_Progress(bar, total)]
        model.train(corpus_file=str(corpus), total_words=total, epochs=epochs, callbacks=callbacks)
    vectors = np.zeros((size, settings.dimensions_for(size)), np.float32)
    vectors[np.array(model.wv.index_to_key, np.int64)] = model.wv.vectors
    return vectors


def _write_lines(stream: Stream, path: Path) -> None:
    starts = stream.starts(SENTENCE)
    with path.open("w") as file:
        for first in range(0, len(starts) - 1, SENTENCES_AT_ONCE):
            offsets = starts[first : first + SENTENCES_AT_ONCE + 1]
            tokens = pa.array(stream.words[offsets[0] : offsets[-1]]).cast(pa.string())
            sentences = pa.ListArray.from_arrays(offsets - offsets[0], tokens)
            print(*pc.binary_join(sentences, " ").to_pylist(), sep="\n", file=file)


class _Progress(CallbackAny2Vec):
    def __init__(self, bar: tqdm, words: int) -> None:
        self.bar = bar
        self.words = words

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.bar.update(self.words)
