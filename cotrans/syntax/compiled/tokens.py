"""Tokenize as spaCy does, but once for each chunk of text between spaces.

spaCy's rules look at punctuation, at case and at a few particular words. A new chunk is therefore
reduced to its skeleton, with "(Paris)," as "(Qqqqq),", and spaCy splits each skeleton once.
"""

import re
import string
from functools import partial

import numpy as np
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from cotrans.syntax.arrays import SPACE, Array, Growing, Numbering, offsets_of, runs, utf8
from cotrans.syntax.compiled.memo import Memo
from cotrans.syntax.hashing import HASH_START, hash_byte
from cotrans.syntax.jit import compiled

_LOWER = string.ascii_lowercase + "àáâãäåæçèéêëìíîïñòóôõöøùúûüý"
_MASK = str.maketrans(
    _LOWER + _LOWER.upper() + string.digits, "q" * len(_LOWER) + "Q" * len(_LOWER) + "7" * 10
)
_MASKED_CODES = np.array([ord(chr(code).translate(_MASK)) for code in range(256)], np.uint32)
_RUN = re.compile(r"([^\W\d_]+|\d+)")
_RULES = ("prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match")
# Stands for the space inside a token such as "EE. UU."; tidy text has no control characters.
_INNER_SPACE = "\x01"
MOST_SKELETONS = 50_000

# A form, with its norm where a special case gives it one.
Spelling = str | tuple[str, str]

# A token's start and end in its chunk, and its norm if a special case gives one.
Cut = tuple[int, int, str]


def mask(words: list[str]) -> list[str]:
    """Turn common letters into q or Q, and digits into 7. No word may hold a line break."""
    codes = np.frombuffer("\n".join(words).encode("utf-32-le"), "<u4").copy()
    common = codes < len(_MASKED_CODES)
    codes[common] = _MASKED_CODES[codes[common]]
    return codes.tobytes().decode("utf-32-le").split("\n") if words else []


class Splitter:
    """The rules of a spaCy tokenizer."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        rules = {name: getattr(tokenizer, name) for name in _RULES}
        self._new_tokenizer = partial(Tokenizer, rules=tokenizer.rules, **rules)
        self._tokenizer = self._new_tokenizer(Vocab())
        self._cuts: dict[str, tuple[Cut, ...]] = {}
        self.spaced_tokens = [case for case in tokenizer.rules if " " in case.strip()]
        patterns = [rule.__self__.pattern for rule in rules.values() if rule]
        named = _RUN.findall(" ".join([*tokenizer.rules, *patterns]).lower())
        self.named_runs = frozenset([*named, *_LOWER])

    def cuts(self, chunk: str, masked: str) -> tuple[Cut, ...]:
        """Return a chunk's tokens, given what `mask` makes of it."""
        is_plain = self.named_runs.isdisjoint(_RUN.findall(chunk.lower()))
        skeleton = masked if is_plain else self._skeleton(chunk)
        return self._cuts.get(skeleton) or self._cut(skeleton)

    def _cut(self, skeleton: str) -> tuple[Cut, ...]:
        if len(self._cuts) >= MOST_SKELETONS:
            self._tokenizer, self._cuts = self._new_tokenizer(Vocab()), {}
        # This tokenizer's vocabulary computes no norms, so only special cases have one.
        cuts = self._cuts[skeleton] = tuple(
            (token.idx, token.idx + len(token), token.norm_) for token in self._tokenizer(skeleton)
        )
        return cuts

    def _skeleton(self, chunk: str) -> str:
        return "".join(
            [
                run if run.lower() in self.named_runs else run.translate(_MASK)
                for run in _RUN.split(chunk)
            ]
        )


class Chunks:
    """The chunks seen so far, and the spellings of their tokens.

    As in spaCy's own tokenizer, a chunk is known by its hash alone.
    """

    def __init__(self, splitter: Splitter) -> None:
        self.spellings = Numbering()
        self._splitter = splitter
        self._chunks = Memo()
        self._tokens = Growing(np.int32)
        self._offsets = Growing(np.int32)
        self._offsets.extend([0])

    def __len__(self) -> int:
        return self._chunks.size

    def tokenize(self, texts: list[str]) -> tuple[Array, Array, Array]:
        """Return each token's spelling, whether a space follows it, and the texts' offsets."""
        for token in self._splitter.spaced_tokens:
            texts = [text.replace(token, token.replace(" ", _INNER_SPACE)) for text in texts]
        data, text_borders = utf8(texts)
        hashes, spans, chunk_borders = _find_chunks(data, text_borders)
        numbers, new = self._chunks.number(hashes)
        self._learn(_decode(data, spans[new]))
        firsts = self._offsets.values.take(numbers)
        lengths = self._offsets.values[1:].take(numbers) - firsts
        ends = offsets_of(lengths)
        borders = ends[chunk_borders]
        spaces = np.zeros(ends[-1], np.bool_)
        spaces[ends[1:] - 1] = True
        spaces[borders[1:] - 1] = False
        return self._tokens.values.take(runs(firsts, lengths)), spaces, borders

    def _learn(self, chunks: list[str]) -> None:
        spellings, named_runs = self.spellings, self._splitter.named_runs
        tokens: list[int] = []
        ends = []
        for chunk, masked in zip(chunks, mask(chunks), strict=True):
            if chunk.isalpha() and chunk.lower() not in named_runs:
                tokens.append(spellings[chunk])
            else:
                for start, end, norm in self._splitter.cuts(chunk, masked):
                    tokens.append(spellings[(chunk[start:end], norm) if norm else chunk[start:end]])
            ends.append(len(tokens))
        self._offsets.extend(np.array(ends, np.int32) + len(self._tokens.values))
        self._tokens.extend(tokens)


@compiled
def _find_chunks(data: Array, borders: Array) -> tuple[Array, Array, Array]:
    """Return each chunk's hash, its (start, length) in bytes, and each text's first chunk."""
    most = len(borders) + np.count_nonzero(data == SPACE)
    hashes, spans = np.empty(most, np.int64), np.empty((most, 2), np.int32)
    firsts = np.empty(len(borders), np.int32)
    firsts[0] = count = 0
    for text in range(len(borders) - 1):
        at, end = borders[text], borders[text + 1]
        while at < end:
            start, state = at, HASH_START
            while at < end and data[np.uint64(at)] != SPACE:
                state = hash_byte(state, data[np.uint64(at)])
                at += 1
            # A memo's keys are not negative.
            hashes[count] = state & np.uint64(2**63 - 1)
            spans[count, 0], spans[count, 1] = start, at - start
            count, at = count + 1, at + 1
        firsts[text + 1] = count
    return hashes[:count], spans[:count], firsts


def _decode(data: Array, spans: Array) -> list[str]:
    starts, lengths = spans.T
    lines = np.insert(data.take(runs(starts, lengths)), np.cumsum(lengths), ord("\n"))
    return lines.tobytes().decode().replace(_INNER_SPACE, " ").split("\n")[:-1]
