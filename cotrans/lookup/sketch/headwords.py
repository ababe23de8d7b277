"""A sketch's headword. One word has stored figures; several are counted in the index."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import compress, groupby, islice, starmap
from operator import itemgetter

import numpy as np

from cotrans.lookup.concordance.multiword import Multiword, several_words
from cotrans.lookup.concordance.search import Search
from cotrans.lookup.corpus import Collocates, Corpus, NotFoundError, Slot
from cotrans.lookup.corpus.association import association
from cotrans.lookup.corpus.from_field import FieldSketches
from cotrans.lookup.corpus.from_model import ModelCorpus
from cotrans.lookup.corpus.typed import content_words, corrected_phrases, query_text, readings
from cotrans.model.index.shard import unpacked
from cotrans.resolve.lexemes import Lexeme

# A pair's wording is the commonest among this many of its occurrences.
WORDINGS, LONGEST_WORDING = 12, 8
Name = tuple[str, str]
IndexedCorpus = ModelCorpus | FieldSketches


class Headword:
    """One word of the corpus, as a sketch or a difference asks about it."""

    def __init__(self, corpus: Corpus, word: Lexeme) -> None:
        self.corpus, self.word = corpus, word

    def slots(self) -> dict[Slot, int]:
        return self.corpus.slots(self.word)

    def collocates(self, slot: Slot, min_count: int) -> Collocates:
        return self.corpus.collocates(self.word, slot, min_count)

    def figures(self, slot: Slot, lemma: str, pos: str) -> list[float] | None:
        return self.corpus.figures(self.word, slot, lemma, pos)


class MultiwordHeadword(Headword):
    """Its figures are worked out as those of `triples` are, with the collocates' stored totals."""

    corpus: IndexedCorpus

    def __init__(self, corpus: IndexedCorpus, found: Multiword) -> None:
        super().__init__(corpus, found.word)
        self._found = found
        self._scored = lru_cache(None)(self._score)
        self._rows = lru_cache(None)(self._find_rows)

    def slots(self) -> dict[Slot, int]:
        return self._found.slots()

    def collocates(self, slot: Slot, min_count: int) -> Collocates:
        places, figures = self._scored(slot)
        kept = figures[:, 0] >= min_count
        names = list(compress(places, kept))
        return Collocates(
            figures[kept], names.__getitem__, lambda at: self._wording(slot, names[at])
        )

    def figures(self, slot: Slot, lemma: str, pos: str) -> list[float] | None:
        places, figures = self._scored(slot)
        return figures[places[lemma, pos]].tolist() if (lemma, pos) in places else None

    def _find_rows(self, slot: Slot) -> dict[Name, list[tuple[int, int, int]]]:
        """Return where each collocate's links are: a shard's number, a first row and a count."""
        found = defaultdict(list)
        for number, links in enumerate(self._found.links):
            shard = self._found.shards[number]
            rows = links.in_slot(shard, slot)
            firsts = np.flatnonzero(np.diff(links.types[rows], prepend=-1))
            types, counts = links.types[rows[firsts]], np.diff(firsts, append=len(rows))
            lemmas = map(shard.lemmas.__getitem__, types.tolist())
            tags = map(shard.tags.__getitem__, shard.type_tags[types].tolist())
            columns = lemmas, tags, rows[firsts].tolist(), counts.tolist()
            for lemma, tag, first, count in zip(*columns, strict=True):
                found[lemma, tag].append((number, first, count))
        return found

    def _score(self, slot: Slot) -> tuple[dict[Name, int], np.ndarray]:
        names = sorted(rows := self._rows(slot))
        both = np.array([sum(count for _, _, count in rows[name]) for name in names], float)
        totals, size = self.corpus.marginals(slot, names)
        # A model's totals lack the pairs with a name that were seen once.
        totals = np.maximum(totals, both)
        size = max(size, both.sum() + totals.max(initial=0))
        figures = association(both, both.sum(), totals, size)
        order = np.argsort(-figures[:, 1], kind="stable")
        return {names[row]: at for at, row in enumerate(order.tolist())}, figures[order]

    def _wording(self, slot: Slot, name: Name) -> str:
        seen = Counter[str]()
        for number, own in groupby(self._rows(slot)[name], key=itemgetter(0)):
            rows = np.concatenate([np.arange(first, first + count) for _, first, count in own])
            stretches = map(unpacked, self._found.links[number].stretches(rows).tolist())
            short = ((first, stop) for first, stop in stretches if stop - first <= LONGEST_WORDING)
            seen.update(
                starmap(self._found.shards[number].text, islice(short, WORDINGS - seen.total()))
            )
            if seen.total() == WORDINGS:
                break
        # Of equally common wordings, the shortest has the least that is beside the point.
        apart = f"{self.word.lemma} … {name[0]}"
        return min(seen, key=lambda text: (-seen[text], len(text)), default=apart)


def headwords(corpus: Corpus, typed: str, pos: str | None = None) -> list[Headword]:
    """Return what a typed headword may be, likeliest first."""
    if not (isinstance(corpus, IndexedCorpus) and (found := _multiword(corpus, query_text(typed)))):
        return [Headword(corpus, word) for word in readings(corpus, typed, pos)]
    if pos and pos.strip().upper() != found.word.pos:
        raise NotFoundError(f"The corpus has {typed!r} as {found.word.pos}, not as {pos[:40]}.")
    return [found]


def _multiword(corpus: IndexedCorpus, text: str) -> MultiwordHeadword | None:
    index = corpus.index if several_words(corpus.lang, text) else None
    try:
        found = Search(corpus, index).multiword(text) if index else None
    except NotFoundError as error:
        if error.suggestions:
            raise
        near = corrected_phrases(corpus, text) or content_words(corpus, text.replace("-", " "))
        advice = f"These several words never occur together. Try {', '.join(near)}."
        raise NotFoundError(f"{error} {advice}", near) from None
    return MultiwordHeadword(corpus, found) if found else None
