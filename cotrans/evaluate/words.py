"""Gold files about words: SemEval's similarity ratings, and lists of word translations."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from cotrans.errors import CotransError
from cotrans.evaluate.correlation import bootstrap_interval, correlations
from cotrans.evaluate.gold import languages_of
from cotrans.evaluate.scores import wilson
from cotrans.formats.tabular import Column, Row, read_table
from cotrans.languages import known_languages
from cotrans.lookup.similarity import Similarities
from cotrans.store import Store

RATINGS = [Column("word1"), Column("word2"), Column("score", ("similarity", "gold", "rating"))]
TOP = 5


@dataclass(frozen=True)
class RatingAgreement:
    """SemEval's score is the harmonic mean of the two correlations, over all pairs."""

    pairs: int
    coverage: float  # the share of pairs that rest on no fallback
    pearson: float
    spearman: float
    score: float
    interval: tuple[float, float]  # of the score, at 95%, by the bootstrap

    def line(self) -> str:
        return (
            f"score {self.score:.3f} ({self.interval[0]:.2f} to {self.interval[1]:.2f}), "
            f"Pearson {self.pearson:.3f}, Spearman {self.spearman:.3f}; "
            f"{self.pairs} pairs, coverage {self.coverage:.1%}"
        )


@dataclass(frozen=True)
class Precision:
    """A word with no answer is wrong."""

    words: int
    in_seed: int  # words that the seed dictionary lists, and that so test nothing
    precision_at_1: float
    precision_at_5: float
    interval: tuple[float, float]  # of the precision at 1, Wilson's at 95%

    def line(self) -> str:
        return (
            f"P@1 {self.precision_at_1:.3f} ({self.interval[0]:.2f} to {self.interval[1]:.2f}), "
            f"P@5 {self.precision_at_5:.3f}; {self.words} words, {self.in_seed} in the seed"
        )


@dataclass(frozen=True)
class Report:
    method: str
    figures: RatingAgreement | Precision
    signature: str

    def as_dict(self) -> dict[str, Any]:
        return {"method": self.method, **asdict(self.figures), "signature": self.signature}

    def lines(self) -> list[str]:
        return [f"{self.method}: {self.figures.line()}", self.signature]


def recognises(path: Path) -> bool:
    """Tell these files from those of `translate`, which have expressions of several words."""
    listed = _opening(path, _translation_columns(*languages_of(path, None, None)))
    return _is_rated(path) or 2 * sum(" " not in row["word"] for row in listed) > len(listed)


def evaluate_words(
    path: Path, store: Store, source: str | None, target: str | None, method: str
) -> Report:
    """A language that is None is taken from the file's name, and so is a name's only one."""
    is_rated, named = _is_rated(path), _named_languages(path)
    if is_rated and len(named) == 1:
        source = target = named[0]
    source, target = languages_of(path, source, target)
    folder = store.model_folder(source, target)
    model = Similarities.open(folder, source, target)
    figures: RatingAgreement | Precision = (
        agreement(model, read_ratings(path), method)
        if is_rated
        else precision(model, read_translations(path, source, target), method)
    )
    signature = (
        f"gold:{path.name}#{sha256(path.read_bytes()).hexdigest()[:8]}|langs:{source}-{target}"
        f"|model:{folder.parent.name}|version:{version('cotrans')}"
    )
    return Report(method, figures, signature)


def read_ratings(path: Path) -> list[tuple[str, str, float]]:
    rows = [(row["word1"], row["word2"], row.number("score")) for row in read_table(path, RATINGS)]
    if len({score for *_, score in rows}) < 2:
        raise CotransError(f"{path} needs pairs with different scores, to correlate them.")
    return rows


def read_translations(path: Path, source: str, target: str) -> dict[str, set[str]]:
    """Return each word's accepted translations: one a row, or several with | between them."""
    accepted: dict[str, set[str]] = defaultdict(set)
    for row in read_table(path, _translation_columns(source, target)):
        accepted[row["word"]] |= {text.strip() for text in row["translation"].split("|")}
    if not accepted:
        raise CotransError(f"{path} has no rows below its header.")
    return accepted


def agreement(
    model: Similarities, ratings: Sequence[tuple[str, str, float]], method: str
) -> RatingAgreement:
    found = list(model.similarities((row[:2] for row in ratings), method=method))
    ours, theirs = np.array([each.similarity for each in found]), np.array([r[2] for r in ratings])
    interval = bootstrap_interval(lambda *drawn: correlations(*drawn)[2], ours, theirs)
    coverage = sum(each.fallback is None for each in found) / len(found)
    pearson, spearman, score = (round(value, 4) for value in correlations(ours, theirs))
    return RatingAgreement(len(found), round(coverage, 4), pearson, spearman, score, interval)


def precision(model: Similarities, accepted: Mapping[str, set[str]], method: str) -> Precision:
    marks = []
    for word, translations in accepted.items():
        right = {text.casefold() for text in translations}
        found = model.similar(word, top=TOP, method=method, explain=False).neighbours
        marks.append([each.lemma.casefold() in right for each in found])
    first, some = sum(any(row[:1]) for row in marks), sum(map(any, marks))
    in_seed = sum(bool(model.source.dictionary.lookup(word)) for word in accepted)
    size = len(marks)
    return Precision(
        size, in_seed, round(first / size, 4), round(some / size, 4), wilson(first, size)
    )


def _translation_columns(source: str, target: str) -> list[Column]:
    return [Column("word", ("lemma", source)), Column("translation", ("translations", target))]


def _named_languages(path: Path) -> list[str]:
    return [part for part in re.split("[^a-z]+", path.name.lower()) if part in known_languages()]


def _is_rated(path: Path) -> bool:
    return bool(_opening(path, RATINGS[:2]))


def _opening(path: Path, columns: Sequence[Column]) -> list[Row]:
    """Return a file's first rows, or none if it lacks these columns."""
    try:
        return list(islice(read_table(path, columns, gaps=True), 20))
    except CotransError:
        return []
