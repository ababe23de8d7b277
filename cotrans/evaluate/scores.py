"""Score translations against a gold file."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import version
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np

from cotrans.errors import CotransError
from cotrans.evaluate.correlation import bootstrap_interval, correlations
from cotrans.evaluate.gold import COMPOSITIONALITY, LEMMAS, Gold, Item
from cotrans.fields.storage import Field
from cotrans.translate import METHODS, Request, Translation, Translator
from cotrans.translate.baselines import NEAREST, SALIENT
from cotrans.translate.ranker import SHIPPED, read_weights

TOP, CONFIDENT, Z95 = 5, 0.9, 1.959964
ALL = "all"


@dataclass(frozen=True)
class Accuracy:
    """An item with no answer is wrong. `interval` is Wilson's, at 95%."""

    method: str
    relation: str
    items: int
    answered: int
    accuracy: float
    interval: tuple[float, float]
    top5: float
    confident: float | None  # the share of items whose first answer has confidence .9 or more
    confident_accuracy: float | None

    def cell(self) -> str:
        return f"{self.accuracy:.3f} ({self.interval[0]:.2f}-{self.interval[1]:.2f})"


@dataclass(frozen=True)
class Correlation:
    """An item with no score gets the median. `interval` is by the bootstrap, at 95%."""

    method: str
    items: int
    answered: int
    spearman: float
    interval: tuple[float, float]


def wilson(right: int, total: int) -> tuple[float, float]:
    centre = (right + Z95**2 / 2) / (total + Z95**2)
    spread = Z95 * sqrt(right * (total - right) / total + Z95**2 / 4) / (total + Z95**2)
    return round(max(centre - spread, 0), 4), round(min(centre + spread, 1), 4)


def translate_items(
    translator: Translator, items: Sequence[Item], method: str, *, give_relation: bool = False
) -> list[Translation]:
    requests = (
        Request(item.expression, item.relation if give_relation else None, item.context)
        for item in items
    )
    return list(translator.translate_all(requests, method=method, top=TOP))


def evaluate(
    gold: Gold,
    folder: Path,
    methods: Sequence[str] = (),
    give_relation: bool | None = None,
    weights: Path = SHIPPED,
    field: Field | None = None,
) -> list[Any]:
    """Score each method. The paper's are given the relation, as in the paper, and `best` not."""
    if gold.kind == COMPOSITIONALITY and set(methods) - {"best"}:
        raise CotransError("Only the method best scores compositionality.")
    translator = Translator(folder, gold.source, gold.target, read_weights(weights), field)
    scores = []
    for method in dict.fromkeys(methods or (METHODS if gold.kind == LEMMAS else ["best"])):
        given = method != "best" if give_relation is None else give_relation
        results = translate_items(translator, gold.items, method, give_relation=given)
        scores += score(gold, results, method)
    return scores


def signature(
    gold: Gold,
    folder: Path,
    give_relation: bool | None,
    weights: Path = SHIPPED,
    field: Field | None = None,
) -> str:
    """Name all that a score depends on."""
    parts = {
        "gold": f"{gold.path.name}#{_digest(gold.items)}",
        "langs": f"{gold.source}-{gold.target}",
        "match": gold.kind + "-loose" * gold.loose,
        "relation": {None: "given-to-paper", True: "given", False: "found"}[give_relation],
        "contexts": SALIENT,
        "candidates": f"{NEAREST}x{NEAREST}",
        "model": folder.parent.name,
        "weights": _digest(weights.read_bytes()),
        "version": version("cotrans"),
    } | ({"field": f"{field.name}#{_digest(field.description)}"} if field else {})
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _digest(content: object) -> str:
    return sha256(repr(content).encode()).hexdigest()[:8]


def score(gold: Gold, results: Sequence[Translation], method: str) -> list[Any]:
    """Return a Correlation, or an Accuracy for each relation and then for all items."""
    if gold.kind == COMPOSITIONALITY:
        return [_correlation(gold, results, method)]
    pairs = list(zip(gold.items, results, strict=True))
    relations = sorted({item.relation for item in gold.items} - {""})
    groups = {name: [pair for pair in pairs if pair[0].relation == name] for name in relations}
    return [_accuracy(gold, group, method, name) for name, group in (groups | {ALL: pairs}).items()]


def _accuracy(
    gold: Gold, pairs: list[tuple[Item, Translation]], method: str, relation: str
) -> Accuracy:
    answered = [(item, result.candidates) for item, result in pairs if result.candidates]
    marks = [[gold.is_right(item, found) for found in each] for item, each in answered]
    sure = [
        marked[0]
        for marked, (_, each) in zip(marks, answered, strict=True)
        if (each[0].confidence or 0) >= CONFIDENT
    ]
    right, size = sum(marked[0] for marked in marks), len(pairs)
    return Accuracy(
        method,
        relation,
        items=size,
        answered=len(answered),
        accuracy=round(right / size, 4),
        interval=wilson(right, size),
        top5=round(sum(map(any, marks)) / size, 4),
        confident=round(len(sure) / size, 4) if method == "best" else None,
        confident_accuracy=round(sum(sure) / len(sure), 4) if sure else None,
    )


def _correlation(gold: Gold, results: Sequence[Translation], method: str) -> Correlation:
    ours = np.array([result.compositionality for result in results], float)
    known, theirs = ~np.isnan(ours), np.array([item.literalness for item in gold.items])
    ours[~known] = np.median(ours[known]) if known.any() else 0
    spearman = round(correlations(ours, theirs)[1], 4)
    interval = bootstrap_interval(lambda *drawn: correlations(*drawn)[1], ours, theirs)
    return Correlation(method, len(ours), int(known.sum()), spearman, interval)


def table(scores: Sequence[Any]) -> list[str]:
    """Lay scores out as the paper's Table 2: a method a row, a relation a column."""
    if isinstance(first := scores[0], Correlation):
        low, high = first.interval
        counts = f"{first.items} compounds, {first.answered} with a score"
        return [f"Spearman {first.spearman:.3f} ({low:.2f} to {high:.2f}); {counts}"]
    sizes = {found.relation: found.items for found in scores}
    rows = [["method", *(f"{name} ({size})" for name, size in sizes.items()), "top 5", "answered"]]
    notes = []
    for method in dict.fromkeys(found.method for found in scores):
        own = [found for found in scores if found.method == method]
        whole = own[-1]
        rows.append([method, *map(Accuracy.cell, own), f"{whole.top5:.3f}", str(whole.answered)])
        if whole.confident:
            share, right = whole.confident, whole.confident_accuracy
            notes.append(f"confidence {CONFIDENT} or more: {share:.1%} of items, {right:.1%} right")
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows] + notes
