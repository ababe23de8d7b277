"""spaCy's attribute ruler, applied once for each situation that its rules can tell apart."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from spacy.morphology import Morphology

from cotrans.syntax.arrays import Array, Growing, Numbering
from cotrans.syntax.compiled.memo import Memo
from cotrans.syntax.compiled.weights import require

_READABLE = {"LOWER", "TAG", "POS", "MORPH", "DEP", "IS_SPACE"}
_MOST_PAIR_RULES = 16

Attributes = dict[str, Any]
Test = Callable[[Any], object]


class Annotation(NamedTuple):
    """What the classifiers and the rules say of a token. Few tokens get their lemma here."""

    pos: str
    features: str
    lemma: str


class Rule(NamedTuple):
    tokens: list[list[tuple[str, Test]]]
    changes: Attributes
    target: int


def read_rules(patterns: list[dict[str, Any]]) -> tuple[list[Rule], Callable[[str], object]]:
    """Return the rules, and a test for the lower-case words that any of them names."""
    rules, named = [], []
    for entry in patterns:
        for tokens in entry["patterns"]:
            # Tidy text has no whitespace tokens.
            if any(token.get("IS_SPACE") for token in tokens):
                continue
            readable = len(tokens) <= 2 and all(set(token) <= _READABLE for token in tokens)
            writable = set(entry["attrs"]) <= {"TAG", "POS", "MORPH", "LEMMA"}
            require(readable and writable, f"it has the attribute rule {tokens}")
            tests = [[(name, _test(value)) for name, value in token.items()] for token in tokens]
            rules.append(Rule(tests, entry["attrs"], entry.get("index", 0) % len(tokens)))
            named += [token["LOWER"] for token in tokens if "LOWER" in token]
    require(sum(len(rule.tokens) == 2 for rule in rules) <= _MOST_PAIR_RULES, "it has many rules")
    return rules, _any_named(named)


def _test(wanted: Any) -> Test:
    match wanted:
        case {"IN": values, **rest} if not rest:
            return frozenset(values).__contains__
        case {"NOT_IN": values, **rest} if not rest:
            return lambda value: value not in values
        case {"REGEX": str(pattern), **rest} if not rest:
            return re.compile(pattern).search
    require(not isinstance(wanted, dict), f"it has an attribute rule with {wanted}")
    return frozenset([wanted]).__contains__


def _any_named(conditions: list[Any]) -> Callable[[str], object]:
    words, patterns = set(), ["(?!)"]
    for condition in conditions:
        if isinstance(condition, str):
            words.add(condition)
        elif "REGEX" in condition:
            patterns.append(condition["REGEX"])
        else:
            words.update(*condition.values())
    search = re.compile("|".join(patterns)).search
    return lambda word: word in words or search(word)


def _matches(tests: list[tuple[str, Test]], token: Attributes) -> bool:
    for name, test in tests:  # noqa: SIM110 (a generator would cost more than the tests)
        if not test(token[name]):
            return False
    return True


class Ruler:
    def __init__(self, parts: dict[str, Any], label_names: list[str]) -> None:
        patterns = parts["attribute_ruler"].patterns if "attribute_ruler" in parts else []
        self._rules, self._is_named = read_rules(patterns)
        self._pair_rules = [rule for rule in self._rules if len(rule.tokens) == 2]
        self._classes = [
            [read(label) for label in parts[name].labels]
            for name, read in [("tagger", _read_tag), ("morphologizer", _read_morphology)]
            if name in parts
        ]
        reads_labels = any(
            name == "DEP" for rule in self._rules for tests in rule.tokens for name, _ in tests
        )
        self._label_names = label_names if reads_labels else label_names[:1]
        self.forget()

    def forget(self) -> None:
        self.readings = Numbering()
        self._words = Numbering()
        self._situations, self._outcomes = Memo(), Memo()
        self._tokens: list[Attributes] = []
        self._pair_matches = Growing(np.int64, 2)
        self._outcome_readings = Growing(np.int32)

    def word_number(self, form: str) -> int:
        """Number the words that the rules name; all others share one number."""
        lower = form.lower()
        return self._words[lower if self._is_named(lower) else " "]

    def read(self, words: Array, classes: Array, labels: Array, borders: Array) -> Array:
        """Return each token's number among `readings`."""
        keys = words.astype(np.int64)
        for row, known in zip(classes, self._classes, strict=False):
            keys = keys * len(known) + row
        labels = np.minimum(labels, len(self._label_names) - 1)
        situations, firsts = self._situations.number(keys * len(self._label_names) + labels)
        for at in firsts.tolist():
            self._add_situation(words[at], classes[:, at], labels[at])
        # Bit i of these says that the i-th rule of two tokens matches from or up to a token.
        as_first, as_second = self._pair_matches.values.take(situations, axis=0).T
        opened = np.append(as_first[:-1] & as_second[1:], 0)
        opened[borders[1:] - 1] = 0
        closed = np.roll(opened, 1)
        keys = (situations.astype(np.int64) << _MOST_PAIR_RULES | opened) << _MOST_PAIR_RULES
        outcomes, firsts = self._outcomes.number(keys | closed)
        self._outcome_readings.extend(
            [self._apply(self._tokens[situations[at]], (opened[at], closed[at])) for at in firsts]
        )
        return self._outcome_readings.values.take(outcomes)

    def _add_situation(self, word: int, classes: Array, label: int) -> None:
        token = {"TAG": "", "POS": "", "MORPH": "", "LEMMA": "", "IS_SPACE": False}
        token |= {"LOWER": self._words.keys_in_order[word], "DEP": self._label_names[label]}
        for number, known in zip(classes, self._classes, strict=False):
            token |= known[number]
        self._tokens.append(token)
        matches = [
            sum(
                _matches(rule.tokens[side], token) << bit
                for bit, rule in enumerate(self._pair_rules)
            )
            for side in (0, 1)
        ]
        self._pair_matches.extend([matches])

    def _apply(self, token: Attributes, pair_matches: tuple[int, int]) -> int:
        """As in spaCy, every rule sees the token as it was before any rule changed it."""
        changed, bit = dict(token), 0
        for rule in self._rules:
            if len(rule.tokens) == 1:
                applies = _matches(rule.tokens[0], token)
            else:
                applies, bit = bool(pair_matches[rule.target] >> bit & 1), bit + 1
            if applies:
                changed |= rule.changes
        features = _join_features(Morphology.feats_to_dict(changed["MORPH"]))
        return self.readings[Annotation(changed["POS"], features, changed["LEMMA"])]


def _read_tag(label: str) -> Attributes:
    return {"TAG": label}


def _read_morphology(label: str) -> Attributes:
    features = Morphology.feats_to_dict(label)
    return {"POS": features.pop("POS", ""), "MORPH": _join_features(features)}


def _join_features(features: dict[str, str]) -> str:
    return "|".join(sorted(f"{name}={value}" for name, value in features.items()))
