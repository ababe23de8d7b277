"""Respell a learned word for the other language, by analogy with the dictionary's cognates.

Nothing is trained: each letter becomes what it becomes in the cognates that share most of its
neighbourhood. "Hydrobiology" takes its start from "hydrogen" and its end from "sociobiology".
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple
from zlib import crc32

from cotrans.cache import cached_on_disk
from cotrans.model.lexicon import Listed
from cotrans.model.subwords import folded
from cotrans.translate.candidates.substrings import Substrings

SHORTEST_WORD, LEAST_SIMILARITY = 6, 0.66
LONGEST_ENDING, SHORTEST_ENDING, FEWEST_EXAMPLES, MOST_EXAMPLES = 7, 2, 4, 15
# The least share of the words with an ending that have a cognate, for the ending to be learned.
LEAST_COGNATE_SHARE = 0.62
# Letters to the left and to the right, tried in turn.
WINDOWS = ((3, 3), (2, 3), (2, 2), (1, 2), (1, 1), (0, 1), (0, 0))


class Ending(NamedTuple):
    length: int
    cognate_share: float
    tags: tuple[str, ...]


class _Cognates(NamedTuple):
    """Each text has a line for each word, between "^" and "$", so that an ending can be sought."""

    every_word: Substrings
    with_cognate: Substrings
    translations: dict[str, tuple[str, str]]  # word: its cognate and part of speech


class CognateGuesser:
    def __init__(
        self, dictionary: Iterable[Listed], digest: Callable[[], str] | None = None
    ) -> None:
        """With a `digest` of the dictionary, its cognates are found once and kept on disk."""
        self._dictionary, self._digest = dictionary, digest
        self.ending = lru_cache(10_000)(self._ending)
        self.respell = lru_cache(10_000)(self._respell)
        self._examples = lru_cache(20_000)(self._find_examples)
        self._outputs = lru_cache(20_000)(self._aligned)

    @cached_property
    def _known(self) -> _Cognates:
        if self._digest:
            *texts, translations = cached_on_disk("cognates", self._digest(), self._find_cognates)
        else:
            *texts, translations = self._find_cognates()
        return _Cognates(Substrings(texts[0]), Substrings(texts[1]), translations)

    def _find_cognates(self) -> tuple[str, str, dict[str, tuple[str, str]]]:
        from rapidfuzz.distance import Indel
        from rapidfuzz.process import cpdist

        entries = [
            entry
            for entry in self._dictionary
            if len(entry.source) >= SHORTEST_WORD - 1 and (entry.source + entry.target).isalpha()
            if entry.source.islower() and entry.target.islower()
        ]
        sides = [folded("\n".join(e[side] for e in entries)).split("\n") for side in (0, 1)]
        scores = cpdist(*sides, scorer=Indel.normalized_similarity).tolist()
        translations = {
            entries[at].source: (entries[at].target, entries[at].pos or "NOUN")
            for at in sorted(range(len(entries)), key=lambda at: (scores[at], -at))
            if scores[at] >= LEAST_SIMILARITY
        }
        every_word = dict.fromkeys(entry.source for entry in entries)
        # Out of alphabetical order, so that the first few with a piece are a fair sample.
        cognates = sorted(translations, key=lambda word: crc32(word.encode()))
        return _lines(every_word), _lines(cognates), translations

    def _ending(self, word: str) -> Ending | None:
        """Return a word's longest well-known ending, if such words mostly have a cognate."""
        known = self._known if len(word) >= SHORTEST_WORD else None
        for length in range(min(LONGEST_ENDING, len(word) - 2), SHORTEST_ENDING, -1):
            piece = f"{word[-length:]}$"
            if known and (total := known.every_word.count(piece)) >= 2 * FEWEST_EXAMPLES:
                share = known.with_cognate.count(piece) / (total + 1)
                if share < LEAST_COGNATE_SHARE:
                    return None
                tags = Counter(known.translations[found][1] for found, _ in self._examples(piece))
                common = tuple(
                    tag for tag, count in tags.most_common(2) if 4 * count >= tags.total()
                )
                return Ending(length, share, common)
        return None

    def _respell(self, word: str, pos: str) -> str:
        text, stop, ending = f"^{word}$", len(word) + 2, ""
        for length in range(min(LONGEST_ENDING, len(word) - 1), 0, -1):
            found = [
                "".join(self._outputs(example)[at:])
                for example, at in self._examples(text[-length - 1 :])
                if self._known.translations[example][1] == pos
            ]
            if len(found) >= FEWEST_EXAMPLES - 1:
                stop, ending = len(text) - length - 1, Counter(found).most_common(1)[0][0]
                break
        return "".join(self._letter(text, at) for at in range(stop)) + ending

    def _letter(self, text: str, at: int) -> str:
        """Return what a letter becomes in the examples that share the widest window around it."""
        for left, right in WINDOWS:
            start = max(at - left, 0)
            examples = self._examples(text[start : at + right + 1])
            votes = Counter(self._outputs(word)[place + at - start] for word, place in examples)
            if votes and votes.most_common(1)[0][1] >= max(2, 0.6 * votes.total()):
                return votes.most_common(1)[0][0]
        return text[at].strip("^$")

    def _find_examples(self, piece: str) -> list[tuple[str, int]]:
        """Return a few cognates' source words that hold a piece, and its place after their "^"."""
        lines, found = self._known.with_cognate, []
        for at in lines.places(piece, MOST_EXAMPLES):
            start = lines.text.rfind("^", 0, at + 1)
            found.append((lines.text[start + 1 : lines.text.find("$", at)], at - start))
        return found

    def _aligned(self, word: str) -> list[str]:
        """Return what each of "^", a word's letters and "$" becomes in its cognate."""
        from rapidfuzz.distance import Levenshtein

        cognate, outputs = self._known.translations[word][0], ["", *word, ""]
        for edit in reversed(list(Levenshtein.editops(word, cognate))):
            kind, ours, theirs = edit.tag, edit.src_pos, edit.dest_pos
            if kind == "insert":
                outputs[ours + 1] = cognate[theirs] + outputs[ours + 1]
            else:
                outputs[ours + 1] = cognate[theirs] if kind == "replace" else ""
        return outputs


def _lines(words: Iterable[str]) -> str:
    return "".join(f"^{word}$" for word in words)
