"""Make a model that fits a size: quantize its vectors first, and prune pairs and sentences last."""

import logging
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cotrans.model.arrays import save_arrays
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.storage import map_array
from cotrans.packing.pairs import pairs_by_worth, write_pairs
from cotrans.packing.sentences import SentenceChooser
from cotrans.packing.words import write_aligned, write_retrofitted, write_word_usage
from cotrans.store.files import Files

log = logging.getLogger(__name__)

# What is written anew, or left out. Any other file is copied, so that a new part goes along.
_REWRITTEN = re.compile(
    r"""[^/]+/(align|meanings|usage|citius|pairs|index)/.*
    | [^/]+/examples/((texts|titles|index)/.*|(pair|slot|word|sentence)_\w+\.npy|documents\.npy)
    | sizes\.json""",
    re.X,
)
_POSITIONS = ("offsets.npy", "starts.npy")
# The vocabulary's part is made coarser until it leaves this share of the size.
LEAST_CORPUS_SHARE = 0.3
COARSENESS = (1, 2, 4)
# Only a first guess: a pair with its share of the slots.
BYTES_PER_PAIR, BYTES_PER_PRUNED_PAIR = 58, 3
# The share of what the vocabulary leaves that goes to pairs, and the most that they may take.
PAIRS_SHARE, MOST_PAIRS_SHARE = 0.82, 0.92


@dataclass
class Kept:
    """What a pack holds of one language, beside the store's figures."""

    pairs: int
    of_pairs: int
    highest_count_left_out: int
    pairs_with_example: int
    sentences: int
    of_sentences: int


@dataclass
class Shrunk:
    kept: dict[str, Kept]
    has_citius: bool


@dataclass
class TooSmallError(Exception):
    needed: int  # about how many bytes would do


def folder_size(folder: Path) -> int:
    return sum(Files(folder).sizes("").values())


def shrink(source: Path, folder: Path, size: int) -> Shrunk:
    """Write the model of `source` into `folder`, of the same name, in at most `size` bytes."""
    models, targets = (
        [MonolingualModel.exported(top, lang) for lang in source.name.split("-")]
        for top in (source, folder)
    )
    _copy_unchanged(source, folder)
    if (unchanged := folder_size(folder)) > size:
        raise TooSmallError(round(unchanged / (1 - LEAST_CORPUS_SHARE) * 1.5))
    for coarseness in COARSENESS:
        log.info("Quantizing the words' vectors")
        write_retrofitted(models, targets[0].shared("meanings").parent, coarseness)
        for model, target in zip(models, targets, strict=True):
            write_aligned(model, target, coarseness)
            write_word_usage(model, target, coarseness)
        if folder_size(folder) <= (1 - LEAST_CORPUS_SHARE) * size:
            break
    rows = _fit_pairs(models, targets, folder, size, coarseness)
    kept = _fit_sentences(models, targets, rows, folder, size)
    citius = source / source.name / "citius"
    if has_citius := folder_size(folder) + folder_size(citius) <= size:
        shutil.copytree(citius, folder / source.name / "citius")
    return Shrunk(kept, has_citius)


def _copy_unchanged(source: Path, folder: Path) -> None:
    for name in Files(source).sizes(""):
        if _REWRITTEN.fullmatch(name):
            continue
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.name in _POSITIONS and (positions := map_array(source / name))[-1] < 2**31:
            save_arrays(path.parent, **{path.stem: positions.astype(np.int32)})
        else:
            shutil.copyfile(source / name, path)


def _fit_pairs(
    models: list[MonolingualModel],
    targets: list[MonolingualModel],
    folder: Path,
    size: int,
    coarseness: int,
) -> list[np.ndarray]:
    """Write the same share of each language's pairs, and return their rows."""
    before, orders = folder_size(folder), [pairs_by_worth(model) for model in models]
    # Each word names its best sentence, and each pair its first.
    room = size - before - sum(4 * len(model.vocabulary) for model in models)
    total = sum(map(len, orders))
    share = np.clip((PAIRS_SHARE * room / total - BYTES_PER_PRUNED_PAIR) / BYTES_PER_PAIR, 0, 1)
    while True:
        rows = [np.sort(order[: round(share * len(order))]) for order in orders]
        log.info("Writing %s of %s pairs", f"{sum(map(len, rows)):,}", f"{total:,}")
        for model, target, own in zip(models, targets, rows, strict=True):
            write_pairs(model, target, own, coarseness)
        taken = folder_size(folder) - before + 4 * sum(map(len, rows))
        if taken <= MOST_PAIRS_SHARE * room:
            return rows
        if share < 0.01:
            raise TooSmallError(size - room + round(taken / PAIRS_SHARE))
        share *= PAIRS_SHARE * room / taken


def _fit_sentences(
    models: list[MonolingualModel],
    targets: list[MonolingualModel],
    rows: list[np.ndarray],
    folder: Path,
    size: int,
) -> dict[str, Kept]:
    log.info("Choosing sentences")
    choosers = list(map(SentenceChooser, models, rows))

    def write(chosen: list[np.ndarray]) -> dict[str, Kept]:
        return {
            target.lang: _kept(chooser, len(own), chooser.write(target, np.sort(own)))
            for chooser, target, own in zip(choosers, targets, chosen, strict=True)
        }

    write([np.empty(0, np.int64)] * len(models))
    before = folder_size(folder)
    if (room := size - before) < 0:
        raise TooSmallError(before)
    total = sum(chooser.sizes.sum() for chooser in choosers)
    orders = [chooser.by_worth(room * chooser.sizes.sum() / total) for chooser in choosers]
    share = room / total
    while True:
        ends = [
            chooser.sizes[order].cumsum() for chooser, order in zip(choosers, orders, strict=True)
        ]
        kept = write(
            [order[end <= share * end[-1]] for order, end in zip(orders, ends, strict=True)]
        )
        if (taken := folder_size(folder) - before) <= room:
            return kept
        share = min(share, 1) * 0.99 * room / taken


def _kept(chooser: SentenceChooser, sentences: int, with_example: int) -> Kept:
    counts = chooser.model.pairs.counts
    highest = int(np.delete(counts, chooser.rows).max(initial=0))
    sizes = len(chooser.rows), len(counts), highest, with_example
    return Kept(*sizes, sentences, len(chooser.sizes))
