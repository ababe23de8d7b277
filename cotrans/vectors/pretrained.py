"""Read vectors in the text format of word2vec, fastText and GloVe."""

import io
import re
import statistics
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import numpy as np
import pyarrow as pa

from cotrans.errors import CotransError
from cotrans.model.vocabulary import Vocabulary

LONGEST_LINE = 1_000_000
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
HEADER = re.compile(r" ?([0-9]{1,12}) ([0-9]{1,12})")

Line = tuple[int, str]


def read_vectors(
    path: Path, wanted: Callable[[str], bool], *, limit: int | None = None
) -> dict[str, np.ndarray]:
    """Return the vectors of the wanted keys. The header is optional; a key may hold spaces.

    With `limit`, stop after so many rows.
    """
    try:
        with io.TextIOWrapper(pa.input_stream(path), encoding="utf-8-sig") as file:
            return _parse(_lines(file), wanted, limit)
    except UnicodeDecodeError as error:
        raise CotransError(
            f"{path} is not UTF-8 text. Give vectors in text format (.vec or .txt), not binary."
        ) from error
    except (ValueError, OSError) as error:
        raise CotransError(f"Cannot read vectors from {path}: {error}") from error


def vectors_for(path: Path, vocabulary: Vocabulary, size: int) -> np.ndarray:
    """Return (size, dim) vectors for the first ids; a word that the file lacks gets zeros."""
    keys = [_keys(vocabulary.lemma(word), vocabulary.pos(word)) for word in range(size)]
    found = read_vectors(path, set(chain.from_iterable(keys)).__contains__)
    if not found:
        raise CotransError(
            f"{path} has none of the corpus's {size:,} commonest words. Give vectors of the "
            "corpus's language, keyed by word, lemma/POS or lemma_POS."
        )
    zero = np.zeros_like(next(iter(found.values())))
    return np.stack([next((found[key] for key in row if key in found), zero) for row in keys])


def _keys(lemma: str, pos: str) -> list[str]:
    spellings = dict.fromkeys([lemma, lemma.replace(" ", "_"), lemma.lower()])
    return [word + tag for tag in (f"/{pos}", f"_{pos}", f"|{pos}", "") for word in spellings]


def _lines(file: TextIO) -> Iterator[Line]:
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            raise ValueError(f"line {number} has more than {LONGEST_LINE:,} characters.")
        # Only ASCII blanks separate fields: a no-break space may be part of a key, or all of it.
        if line := line.replace("\t", " ").rstrip(" \n"):
            yield number, re.sub(" +", " ", line) if "  " in line else line


def _parse(
    lines: Iterator[Line], wanted: Callable[[str], bool], limit: int | None
) -> dict[str, np.ndarray]:
    opening = list(islice(lines, 20))
    if opening and (header := HEADER.fullmatch(opening[0][1])):
        promised, dimensions, opening = int(header[1]), int(header[2]), opening[1:]
    else:
        promised, dimensions = None, statistics.mode(map(_numbers_at_end, opening or [(0, "")]))
    if dimensions < 2:
        raise ValueError("each line should hold a word and its numbers, with spaces between.")
    vectors, rows = {}, 0
    for number, line in chain(opening, lines):
        rows += 1
        inner_spaces = line.count(" ") - dimensions
        *words, numbers = line.split(" ", max(inner_spaces, 0) + 1)
        if inner_spaces < 0:
            raise ValueError(f"line {number} has fewer than {dimensions} numbers. Is it cut off?")
        if (key := " ".join(words).lstrip(" ")) not in vectors and wanted(key):
            vectors[key] = _vector(number, numbers)
        if rows == limit:
            return vectors
    if promised not in (None, rows):
        raise ValueError(f"its header promises {promised:,} words and it has {rows:,}.")
    return vectors


def _numbers_at_end(line: Line) -> int:
    fields = line[1].split(" ")[:0:-1]
    return next((n for n, field in enumerate(fields) if not NUMBER.fullmatch(field)), len(fields))


def _vector(number: int, text: str) -> np.ndarray:
    try:
        vector = np.array(text.split(" "), np.float32)
    except ValueError as error:
        raise ValueError(f"line {number}: {error}.") from error
    if not np.isfinite(vector).all():
        raise ValueError(f"line {number} has a value that is not a finite number.")
    return vector
