"""Find a dictionary's entries in two vocabularies."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import numpy as np

from cotrans.errors import CotransError
from cotrans.formats.tabular import Column, read_table
from cotrans.model.arrays import distinct_pairs
from cotrans.model.lexicon import Listed
from cotrans.model.vocabulary import TAGS, Vocabulary

FEWEST_PAIRS = 50
# Dictionaries and taggers disagree on which nouns are proper: "January", "Islam".
SAME_CLASS = {"NOUN": ("NOUN", "PROPN"), "PROPN": ("NOUN", "PROPN")}
# An entry with no part of speech does not cover a reading that is mostly the tagger's noise.
LEAST_SHARE = 0.1


def without_words(entries: Sequence[Listed], words: Collection[str]) -> list[Listed]:
    """Drop the entries that have one of these words on either side, in any letter case."""
    unwanted = {word.lower() for word in words}
    return [
        entry for entry in entries if not unwanted & {entry.source.lower(), entry.target.lower()}
    ]


def read_gold_words(path: Path, source: str) -> set[str]:
    """Return what a gold file asks about: its expressions, their words and their lemmas."""
    columns = [
        Column("expression", ("en_sentence", "sentence", "word1", "source", "word", source)),
        *(Column(name, required=False) for name in ("head", "dependent", "word2")),
    ]
    rows = read_table(path, columns, gaps=True)
    cells = {cell for row in rows for cell in row.cells.values()}
    return cells | {word for cell in cells for word in cell.split()}


def match(entries: Sequence[Listed], source: Vocabulary, target: Vocabulary) -> np.ndarray:
    """Return (n, 3) rows: an entry's number, its source id and its target id."""
    rows = []
    for number, entry in enumerate(entries):
        for pos in [entry.pos] if entry.pos else TAGS:
            left = _reading(source, entry.source, pos, stated=bool(entry.pos))
            right = _reading(target, entry.target, pos, stated=bool(entry.pos))
            if left is not None and right is not None:
                rows.append((number, left, right))
    return np.array(rows, np.int32).reshape(-1, 3)


def untranslated(entries: Iterable[Listed], source: Vocabulary, pairs: np.ndarray) -> np.ndarray:
    """Return the source ids whose one-word translations the target corpus lacks."""
    stated = (entry for entry in entries if " " not in entry.target)
    found = (
        _reading(source, entry.source, entry.pos, stated=True)
        if entry.pos
        else next(iter(source.readings(entry.source)), None)
        for entry in stated
    )
    return np.setdiff1d(
        np.array([word for word in found if word is not None], np.int32), pairs[:, 0]
    )


def _reading(vocabulary: Vocabulary, lemma: str, pos: str, *, stated: bool) -> int | None:
    readings = vocabulary.readings(lemma)
    least = 0 if stated or not readings else LEAST_SHARE * vocabulary.counts[readings[0]]
    fitting = [
        word
        for word in readings
        if vocabulary.pos(word) in SAME_CLASS.get(pos, (pos,)) and vocabulary.counts[word] >= least
    ]
    common = [word for word in fitting if lemma.islower() and vocabulary.pos(word) == pos]
    return next(iter(common + fitting), None)


def distinct(pairs: np.ndarray) -> np.ndarray:
    """Return (n, 2) pairs in order, each once."""
    return np.column_stack(distinct_pairs(*pairs.T)).astype(np.int32)


def contained(pairs: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Tell which (n, 2) pairs are among the others. Neither array may repeat a pair."""
    return np.isin(_keys(pairs), _keys(others), assume_unique=True)


def _keys(pairs: np.ndarray) -> np.ndarray:
    return pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]


def among(pairs: np.ndarray, usable: Sequence[np.ndarray]) -> np.ndarray:
    """Tell which (n, 2) pairs have both words in the masks, which cover the first ids."""
    inside = (pairs[:, 0] < len(usable[0])) & (pairs[:, 1] < len(usable[1]))
    inside[inside] = usable[0][pairs[inside, 0]] & usable[1][pairs[inside, 1]]
    return inside


def require_enough(usable: int, total: int, dictionary: str, condition: str) -> None:
    """Refuse a seed that would give an alignment no better than chance."""
    if usable < FEWEST_PAIRS:
        raise CotransError(
            f"Only {usable} of {total} pairs in {dictionary} {condition}, and aligning two "
            f"languages takes at least {FEWEST_PAIRS}. Give a larger dictionary of lemmas in "
            "these two languages, or more text."
        )
