"""What a wiki's markup calls things: its namespaces, its templates, its reference sections."""

import fnmatch
import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from cotrans.corpus.holes import HOLE
from cotrans.corpus.wikitext.patterns import Rule, compile_rule
from cotrans.languages.description import section

Namespaces = tuple[tuple[int, str], ...]

_MEDIA, _FILE, _TEMPLATE, _CATEGORY = -2, 6, 10, 14
_COMMON = Path(__file__).with_name("common.toml")


class Dialect:
    """The names that every wiki knows, with those of a language and of a dump's <siteinfo>."""

    def __init__(self, lang: str, namespaces: Namespaces) -> None:
        layers = [tomllib.loads(_COMMON.read_text(encoding="utf-8")), section(lang)]

        def names(key: str, *numbers: int) -> frozenset[str]:
            listed = [name for layer in layers for name in _split(layer.get(key, ""))]
            return frozenset(listed + [fold(name) for n, name in namespaces if n in numbers])

        self.unseen_namespaces = names("file_and_category_namespaces", _FILE, _CATEGORY)
        self.other_namespaces = names("other_namespaces", _MEDIA, *(n for n, _ in namespaces))
        self.reference_sections = names("reference_sections")
        self._template_namespaces = names("template_namespaces", _TEMPLATE)
        self._rules = _rules(layers)
        self._families = [
            (re.compile(fnmatch.translate(name)), rule)
            for name, rule in reversed(self._rules.items())
            if "*" in name and len(name) > 1
        ]
        self.rule = lru_cache(maxsize=1 << 14)(self._find_rule)

    def is_template_prefix(self, prefix: str) -> bool:
        return fold(prefix) in self._template_namespaces

    def _find_rule(self, written: str) -> Rule | None:
        name = fold(written)
        if name in self._rules:
            return self._rules[name]
        return next((rule for family, rule in self._families if family.match(name)), None)


@lru_cache(maxsize=16)
def dialect(lang: str, namespaces: Namespaces) -> Dialect:
    return Dialect(lang, namespaces)


def fold(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


def _split(names: str) -> list[str]:
    return [fold(name) for name in names.split("|") if name.strip()]


def _rules(layers: list[dict[str, Any]]) -> dict[str, Rule]:
    months = (layers[-1].get("months") or layers[0]["months"]).split()
    rules: dict[str, Rule] = {}
    for layer in layers:
        rules |= dict.fromkeys(_split(layer.get("notes", "")), compile_rule("", months))
        rules |= dict.fromkeys(_split(layer.get("asides", "")), HOLE)
        for names, patterns in layer.get("templates", {}).items():
            rules |= dict.fromkeys(_split(names), compile_rule(patterns, months))
    return rules
