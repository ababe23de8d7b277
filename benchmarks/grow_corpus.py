"""Make a large corpus from a sample, with a vocabulary that grows as real text's does.

    python benchmarks/grow_corpus.py DATA/wikipedia/en OUTPUT_FOLDER --times 10

The first copy is the sample. In each further copy, words outside the commonest trade places with
words of a similar count and ending, which makes new pairs. Some of the rarest are respelt, as many
as Heaps' law asks for; its exponent is measured between a tenth of the sample and all of it.
"""

import argparse
import math
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json
import pyarrow.parquet as pq

COMMON_WORDS, TRADING_GROUP, ARTICLES_A_FILE = 1500, 12, 2000
WORD = re.compile(r"(\W*)([^\W\d_]{4,})(\W*)")


class Sample:
    """The articles as numbers of their space-separated pieces, and the word in each piece."""

    def __init__(self, folder):
        options = pyarrow.json.ReadOptions(block_size=1 << 24)
        files = sorted(folder.iterdir())
        tables = [pyarrow.json.read_json(pa.input_stream(file), options) for file in files]
        self.articles = pa.concat_tables(tables).combine_chunks()
        split = pc.split_pattern(self.articles["text"].chunk(0), " ")
        coded = split.flatten().dictionary_encode()
        self.offsets, self.tokens = split.offsets, coded.indices.to_numpy()
        self.pieces = coded.dictionary.to_pylist()
        self.matches = [WORD.fullmatch(piece) for piece in self.pieces]
        words = pa.array([match and match[2] for match in self.matches]).dictionary_encode()
        self.words, self.word_of = words.dictionary.to_pylist(), words.indices.fill_null(-1)

    def counts(self, share=1.0):
        words = self.word_of.to_numpy()[self.tokens[: int(share * len(self.tokens))]]
        return np.bincount(words[words >= 0], minlength=len(self.words))

    def reworded(self, words, copy):
        pieces = [
            match[1] + words[word] + match[3] if match else piece
            for piece, match, word in zip(
                self.pieces, self.matches, self.word_of.to_pylist(), strict=True
            )
        ]
        lists = pa.ListArray.from_arrays(self.offsets, pa.array(pieces).take(self.tokens))
        ids = pc.binary_join_element_wise(self.articles["id"].cast(pa.string()), str(copy), "-")
        columns = {"id": ids, "title": self.articles["title"], "text": pc.binary_join(lists, " ")}
        return pa.table(columns)


def traded(words, counts, random):
    kinds, result = defaultdict(list), list(words)
    for word in np.argsort(-counts, kind="stable")[COMMON_WORDS:].tolist():
        kinds[words[word][0].isupper(), words[word][-2:]].append(word)
    for kind in kinds.values():
        for start in range(0, len(kind), TRADING_GROUP):
            group = kind[start : start + TRADING_GROUP]
            for word, other in zip(group, random.permutation(group), strict=True):
                result[word] = words[other]
    return result


def respelt(words, counts, new_words, copy, random):
    rare = np.flatnonzero(counts <= 3)
    infix = "bdfgklmnprstvz"[copy % 14] + "aeiou"[copy // 14 % 5]
    for word in random.choice(rare, min(new_words, len(rare)), replace=False):
        words[word] = words[word][:2] + infix + words[word][2:]
    return words


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sample", type=Path, help="a folder of JSON Lines")
    parser.add_argument("output", type=Path)
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    sample, random = Sample(options.sample), np.random.default_rng(0)
    counts, size = sample.counts(), len(sample.words)
    exponent = math.log10(size / np.count_nonzero(sample.counts(0.1)))
    print(f"{size:,} distinct words; Heaps' exponent {exponent:.2f}", flush=True)
    options.output.mkdir(parents=True)
    for copy in range(options.times):
        words = sample.words
        if copy:
            new_words = round(size * ((copy + 1) ** exponent - copy**exponent))
            words = respelt(traded(words, counts, random), counts, new_words, copy, random)
        articles = sample.reworded(words, copy)
        for start in range(0, len(articles), ARTICLES_A_FILE):
            file = options.output / f"copy-{copy:03}-{start:07}.parquet"
            pq.write_table(articles.slice(start, ARTICLES_A_FILE), file, 100, compression="zstd")


if __name__ == "__main__":
    main()
