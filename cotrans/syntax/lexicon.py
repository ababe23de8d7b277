"""Every distinct analysed word, repaired once and then known by its number."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cotrans.languages import describe
from cotrans.syntax.arrays import Array, Growing, Numbering, StringPool
from cotrans.syntax.lemmas import Repair, TaggedWord

# TaggedWord w has the strings STRINGS * w + FORM, + LEMMA and + WORDING in the pool.
FORM, LEMMA, WORDING = range(3)
STRINGS = 3

# The columns of `WordTable.columns`.
POS, FEATURES, TRAITS, PREPOSITION = range(4)

# Traits. The first five mark content words, which have letters and no digits.
NOUN, PROPER, VERB, ADJECTIVE, ADVERB = (1 << bit for bit in range(5))
ARTICLE, PARTICLE, HYPHEN, ELIDED, PARTICIPLE, IN_PATTERN = (1 << bit for bit in range(5, 11))
PASSIVE_AUXILIARY, OBJECT_MARKER, GOVERNS_MARKER, REFLEXIVE = (1 << bit for bit in range(11, 15))
VARYING_ARTICLE, VOWEL_SOUND = (1 << bit for bit in range(15, 17))

_CONTENT = {"NOUN": NOUN, "PROPN": PROPER, "VERB": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB}
_ANY_CONTENT = sum(_CONTENT.values())
_NOT_IN_PATTERN = {"PROPN", "NUM", "SYM", "PUNCT"}
_LETTER, _DIGIT = re.compile(r"[^\W\d_]"), re.compile(r"\d")
_GRAMMATICAL_ADVERB = re.compile("Polarity=Neg|PronType=")


class Trees(NamedTuple):
    """Parsed sentences, end to end. The first four arrays have one entry a token."""

    words: Array  # numbers in the lexicon
    spaces: Array  # whether a space follows
    heads: Array  # indices into these arrays; a root is its own head
    labels: Array  # indices into `label_names`
    label_names: list[str]
    starts: Array  # each sentence's first token, and then the number of tokens
    paragraphs: Array  # each sentence's paragraph


class WordTable:
    def __init__(self, lang: str, repair: Repair) -> None:
        syntax = describe(lang)["syntax"]
        self.repair = repair
        self.strings = StringPool()
        self.columns = Growing(np.int32, 4)
        self.pos_names = Numbering()
        self.feature_names = Numbering()
        self.prepositions: list[str] = syntax["prepositions"]
        self.abbreviations = frozenset(syntax.get("abbreviations", "").split())
        self._preposition_of = {name: number for number, name in enumerate(self.prepositions)}
        for form, name in syntax.get("contractions", {}).items():
            self._preposition_of[form] = self._preposition_of[name]
        self._form_traits = _traits_by_word(
            (ARTICLE, syntax["articles"]),
            (PARTICLE, syntax.get("particles", [])),
            (REFLEXIVE, syntax.get("reflexives", [])),
            (VARYING_ARTICLE, syntax.get("varying_article", [])),
            (HYPHEN, ["-", "‐", "‑"]),
            (OBJECT_MARKER, syntax.get("object_markers", [])),
        )
        self._lemma_traits = _traits_by_word(
            (PASSIVE_AUXILIARY, syntax.get("passive_auxiliaries", [])),
            (GOVERNS_MARKER, syntax.get("verbs_governing_marker", [])),
        )
        self._vowel_sound = re.compile(syntax.get("vowel_sound", "(?!)"))
        self._tag_traits: dict[tuple[str, str], tuple[int, int, int]] = {}
        # Words 0 and 1 are the varying article before a consonant and before a vowel.
        self.add(TaggedWord(form, form, "DET", "") for form in syntax.get("varying_article", []))

    def __len__(self) -> int:
        return len(self.columns.values)

    def add(self, words: Iterable[TaggedWord]) -> None:
        """Repair the words and give them the next numbers."""
        strings: list[str] = []
        rows: list[int] = []
        for word in words:
            lemma, pos, repaired_features = self.repair(word)
            lower = word.form.lower()
            strings += word.form, lemma, word.form if pos == "PROPN" else lower
            lower = lower.replace("’", "'")
            tag = pos, repaired_features
            pos_number, features, traits = self._tag_traits.get(tag) or self._describe_tag(*tag)
            traits = self._traits(lower, lemma, traits)
            rows += pos_number, features, traits, self._preposition_of.get(lower, -1)
        self.strings.extend(strings)
        self.columns.extend(np.array(rows, np.int32).reshape(-1, 4))

    def _describe_tag(self, pos: str, features: str) -> tuple[int, int, int]:
        traits = (
            0 if pos == "ADV" and _GRAMMATICAL_ADVERB.search(features) else _CONTENT.get(pos, 0)
        )
        traits |= PARTICIPLE * ("VerbForm=Part" in features)
        traits |= IN_PATTERN * (pos not in _NOT_IN_PATTERN)
        described = self.pos_names[pos], self.feature_names[features], traits
        self._tag_traits[pos, features] = described
        return described

    def _traits(self, lower: str, lemma: str, traits: int) -> int:
        if not lower.isalpha():
            if _DIGIT.search(lower) or not _LETTER.search(lower):
                traits &= ~(_ANY_CONTENT | IN_PATTERN)
            elif lower.endswith("'") and not traits & _ANY_CONTENT:
                traits |= ELIDED
        if traits & (NOUN | PROPER) and self._vowel_sound.match(lower):
            traits |= VOWEL_SOUND
        return traits | self._form_traits.get(lower, 0) | self._lemma_traits.get(lemma, 0)


def _traits_by_word(*lists: tuple[int, list[str]]) -> dict[str, int]:
    traits: dict[str, int] = {}
    for trait, words in lists:
        for word in words:
            traits[word] = traits.get(word, 0) | trait
    return traits
