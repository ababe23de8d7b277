"""Filter, sample and sort a query's occurrences, and pick out one page of them."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from cotrans.formats.text import without_accents
from cotrans.lookup.concordance.dependencies import Matches, TokenMatches
from cotrans.model.index.shard import BOUNDARY, Shard, unpacked

SORTS = ("best", "corpus", "left", "right", "random")
CONTEXT_WORDS = 4
# Points of a sentence's quality that a match loses for each token that it spans.
SPREAD_PENALTY = 3
# Lines of equal quality are shuffled within runs of so many matches. The runs keep their order,
# so a common word's first page needs only the first run.
RUN = 50_000
# Multiplying by an odd number shuffles, the same way every time.
_SHUFFLE = np.uint64(0x9E3779B97F4A7C15)


class Hits:
    """Each shard's matches. A row counts through all the shards, in the corpus's order."""

    def __init__(self, shards: Sequence[Shard], matches: Matches) -> None:
        self.shards, self.matches = shards, matches
        self._starts = np.cumsum([0, *map(len, matches)])

    def __len__(self) -> int:
        return int(self._starts[-1])

    def __iter__(self) -> Iterator[tuple[Shard, np.ndarray]]:
        return zip(self.shards, map(np.asarray, self.matches), strict=True)

    def at(self, row: int) -> tuple[Shard, int]:
        shard = int(self._starts.searchsorted(row, "right")) - 1
        return self.shards[shard], int(np.asarray(self.matches[shard])[row - self._starts[shard]])

    def take(self, rows: np.ndarray) -> "Hits":
        """Keep these rows, which must rise."""
        pieces = np.split(rows, rows.searchsorted(self._starts[1:-1]))
        own = zip(map(np.asarray, self.matches), pieces, self._starts, strict=False)
        return Hits(self.shards, [matches[piece - start] for matches, piece, start in own])

    def sampled(self, size: int, seed: int) -> "Hits":
        rows = np.random.default_rng(seed).choice(len(self), min(size, len(self)), replace=False)
        return self.take(np.sort(rows))

    def beside(self, others: Matches, *, wanted: bool) -> "Hits":
        """Keep the matches whose sentence has one of the others, or those where it has none."""
        kept = []
        for (shard, matches), other in zip(self, others, strict=True):
            has_other = np.zeros(len(shard.sentence_starts), bool)
            has_other[shard.sentences_at(np.asarray(other) >> 32)] = True
            kept.append(matches[has_other[shard.sentences_at(matches >> 32)] == wanted])
        return Hits(self.shards, kept)


def page(hits: Hits, sort: str, start: int, stop: int, seed: int) -> np.ndarray:
    """Return the rows that stand from `start` to `stop` in an order. Only those are sorted."""
    stop = min(stop, len(hits))
    if start >= stop or sort == "corpus":
        return np.arange(start, stop)
    if sort == "random":
        return np.random.default_rng(seed).permutation(len(hits))[start:stop]
    if sort == "best":
        return _best_rows(hits, stop)[start:]
    keys = [_context_word(depth, is_left=sort == "left") for depth in range(CONTEXT_WORDS)]
    return _sorted_page(hits, keys, start, stop)


def _sorted_page(
    hits: Hits, keys: Sequence[Callable[[Hits], np.ndarray]], start: int, stop: int
) -> np.ndarray:
    """Sort by each key in turn, dropping the rows that can no longer reach the page."""
    rows, ranks = np.arange(len(hits)), np.zeros(len(hits), np.int64)
    for key in keys:
        ranks = ranks << 32 | key(hits)
        lowest, highest = (np.partition(ranks, at)[at] for at in (start, stop - 1))
        before = int(np.count_nonzero(ranks < lowest))
        kept = np.flatnonzero((ranks >= lowest) & (ranks <= highest))
        start, stop, hits, rows = start - before, stop - before, hits.take(kept), rows[kept]
        ranks = np.unique(ranks[kept], return_inverse=True)[1]
    return rows[np.lexsort((rows, ranks))[start:stop]]


def _best_rows(hits: Hits, size: int) -> np.ndarray:
    """Return the best rows in order, reading on only until so many have the fewest flaws."""
    fewest = SPREAD_PENALTY * min(map(_shortest, filter(len, hits.matches)))
    found, flawless = [], 0
    for shard, matches in _runs(hits):
        firsts, stops = unpacked(matches)
        quality = shard.sentence_quality[shard.sentences_at(firsts)]
        found.append(255 - quality + SPREAD_PENALTY * (stops - firsts))
        if (flawless := flawless + int(np.count_nonzero(found[-1] == fewest))) >= size:
            break
    flaws = np.concatenate(found)
    rows = np.flatnonzero(flaws <= np.partition(flaws, size - 1)[size - 1])
    runs = np.cumsum(list(map(len, found))).searchsorted(rows, "right")
    return rows[np.lexsort((rows.astype(np.uint64) * _SHUFFLE, runs, flaws[rows]))[:size]]


def _runs(hits: Hits) -> Iterator[tuple[Shard, np.ndarray]]:
    for shard, matches in hits:
        yield from ((shard, matches[at : at + RUN]) for at in range(0, len(matches), RUN))


def _shortest(matches: np.ndarray | TokenMatches) -> int:
    if isinstance(matches, TokenMatches):
        return 1
    firsts, stops = unpacked(matches)
    return int((stops - firsts).min())


def _context_word(depth: int, *, is_left: bool) -> Callable[[Hits], np.ndarray]:
    """Return the key that ranks a word of the context alphabetically. The nearest has depth 0."""

    def types_at(shard: Shard, matches: np.ndarray) -> np.ndarray:
        firsts, stops = unpacked(matches)
        positions = firsts - 1 if is_left else stops
        for _ in range(depth):
            positions = positions + (shard.tokens[positions] != BOUNDARY) * (-1 if is_left else 1)
        return shard.tokens[positions]

    def key(hits: Hits) -> np.ndarray:
        forms: list[str] = []
        places = []
        for shard, matches in hits:
            types, inverse = np.unique(types_at(shard, matches), return_inverse=True)
            places.append(inverse + len(forms))
            forms += map(shard.forms.__getitem__, types.tolist())
        spellings = {form: without_accents(form) for form in set(forms)}
        rank = {text: at for at, text in enumerate(sorted(set(spellings.values())))}
        return np.array([rank[spellings[form]] for form in forms])[np.concatenate(places)]

    return key
