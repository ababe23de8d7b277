"""Tokenize as spaCy does, but once for each chunk of text between spaces.

spaCy's rules look at punctuation, at case and at a few particular words. A new chunk is therefore
reduced to its skeleton, with "(Paris)," as "(Qqqqq),", and spaCy splits each skeleton once.
"""

import re
import string
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from cotrans.syntax.arrays import Array, Growing, Numbering, offsets_of, runs

_LOWER = string.ascii_lowercase + "àáâãäåæçèéêëìíîïñòóôõöøùúûüý"
MASK = str.maketrans(
    _LOWER + _LOWER.upper() + string.digits, "q" * len(_LOWER) + "Q" * len(_LOWER) + "7" * 10
)
_RUN = re.compile(r"([^\W\d_]+|\d+)")
_RULES = ("prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match")
# Stands for the space inside a token such as "EE. UU."; tidy text has no control characters.
_INNER_SPACE = "\x01"
MOST_SKELETONS = 50_000

# A form, with its norm where a special case gives it one.
Spelling = str | tuple[str, str]


class Splitter:
    """The rules of a spaCy tokenizer."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        rules = {name: getattr(tokenizer, name) for name in _RULES}
        self._new_tokenizer = partial(Tokenizer, rules=tokenizer.rules, **rules)
        self._tokenizer = self._new_tokenizer(Vocab())
        self._cuts: dict[str, list[tuple[slice, str]]] = {}
        self.spaced_tokens = [case for case in tokenizer.rules if " " in case.strip()]
        patterns = [rule.__self__.pattern for rule in rules.values() if rule]
        named = _RUN.findall(" ".join([*tokenizer.rules, *patterns]).lower())
        self.named_runs = frozenset([*named, *_LOWER])

    def cuts(self, chunk: str) -> list[tuple[slice, str]]:
        """Return where each of a chunk's tokens is, and its norm if a special case gives one."""
        skeleton = self._skeleton(chunk)
        return self._cuts.get(skeleton) or self._cut(skeleton)

    def _cut(self, skeleton: str) -> list[tuple[slice, str]]:
        if len(self._cuts) >= MOST_SKELETONS:
            self._tokenizer, self._cuts = self._new_tokenizer(Vocab()), {}
        # This tokenizer's vocabulary computes no norms, so only special cases have one.
        cuts = self._cuts[skeleton] = [
            (slice(token.idx, token.idx + len(token)), token.norm_)
            for token in self._tokenizer(skeleton)
        ]
        return cuts

    def _skeleton(self, chunk: str) -> str:
        if self.named_runs.isdisjoint(_RUN.findall(chunk.lower())):
            return chunk.translate(MASK)
        return "".join(
            [
                run if run.lower() in self.named_runs else run.translate(MASK)
                for run in _RUN.split(chunk)
            ]
        )


class Chunks:
    """The chunks seen so far, and the spellings of their tokens."""

    def __init__(self, splitter: Splitter) -> None:
        self.spellings = Numbering()
        self._splitter = splitter
        self._chunks = Numbering()
        self._tokens = Growing(np.int32)
        self._offsets = Growing(np.int32)
        self._offsets.extend([0])

    def __len__(self) -> int:
        return len(self._chunks)

    def tokenize(self, texts: list[str]) -> tuple[Array, Array, Array]:
        """Return each token's spelling, whether a space follows it, and the texts' offsets."""
        for token in self._splitter.spaced_tokens:
            texts = [text.replace(token, token.replace(" ", _INNER_SPACE)) for text in texts]
        split = pc.split_pattern(pa.array(texts, pa.large_string()), " ")
        encoded = split.values.dictionary_encode()
        distinct = encoded.dictionary.to_numpy(zero_copy_only=False).tolist()
        known = len(self._chunks)
        numbers = np.fromiter(map(self._chunks.__getitem__, distinct), np.int32, len(distinct))
        self._learn(self._chunks.keys_in_order[known:])
        firsts = self._offsets.values[numbers]
        lengths = self._offsets.values[numbers + 1] - firsts
        indices = encoded.indices.to_numpy()
        firsts, lengths = firsts.take(indices), lengths.take(indices)
        ends = offsets_of(lengths)
        borders = ends[split.offsets.to_numpy()]
        spaces = np.zeros(ends[-1], np.bool_)
        spaces[ends[1:] - 1] = True
        spaces[borders[1:] - 1] = False
        return self._tokens.values.take(runs(firsts, lengths)), spaces, borders

    def _learn(self, chunks: list[str]) -> None:
        spellings, named_runs = self.spellings, self._splitter.named_runs
        tokens: list[int] = []
        ends = []
        for chunk in chunks:
            if chunk.isalpha() and chunk.lower() not in named_runs:
                tokens.append(spellings[chunk])
            else:
                chunk = chunk.replace(_INNER_SPACE, " ")
                for cut, norm in self._splitter.cuts(chunk):
                    tokens.append(spellings[(chunk[cut], norm) if norm else chunk[cut]])
            ends.append(len(tokens))
        self._offsets.extend(np.array(ends, np.int32) + len(self._tokens.values))
        self._tokens.extend(tokens)
