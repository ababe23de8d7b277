"""Ask spaCy's lemmatizer about one word, without building a document for it."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from spacy.lang.es.lemmatizer import SpanishLemmatizer
from spacy.morphology import Morphology
from spacy.strings import get_string_id
from srsly import read_json, read_msgpack

from cotrans.syntax.compiled.rules import Annotation
from cotrans.syntax.compiled.spanish import SpanishRules
from cotrans.syntax.compiled.weights import require


class _Morph(tuple[str, ...]):
    """As much of spaCy's MorphAnalysis as its lemmatizers use."""

    key: str
    _fields: dict[str, str]

    def __str__(self) -> str:
        return self.key

    def to_dict(self) -> dict[str, str]:
        return self._fields


class _Token(NamedTuple):
    """As much of spaCy's Token as its lemmatizers use."""

    text: str
    orth: str
    pos: str
    pos_: str
    morph: _Morph
    # Only the case of Spanish function words depends on this, and we lower them all.
    is_sent_start: bool = True


class _Tables(dict[str, Any]):
    """As much of spaCy's Lookups as its lemmatizers use, with sets in place of lists."""

    get_table = dict.get


class _Table(dict[str, Any]):
    """Spares the hashing of a key that spaCy's tables do at every look-up."""

    def __init__(self, table: Any, as_sets: bool) -> None:
        self._table, self._as_sets = table, as_sets

    def __contains__(self, key: object) -> bool:
        return self[str(key)] is not None

    def __missing__(self, key: str) -> Any:
        value = self._table.get(key)
        self[key] = frozenset(value) if value and self._as_sets else value
        return self[key]

    def get(self, key: str, default: Any = None) -> Any:
        value = self[key]
        return default if value is None else value


@cache
def _morph(features: str) -> _Morph:
    fields = Morphology.feats_to_dict(features)
    morph = _Morph(f"{name}={one}" for name, values in fields.items() for one in values.split(","))
    morph.key, morph._fields = features, fields
    return morph


def _add_strings(trained: Any, folder: Path) -> None:
    """Edit trees keep their strings in the model's table, which was not loaded."""
    trees = read_msgpack(folder / trained.name / "trees")["trees"]
    wanted = {tree.get(key) for tree in trees for key in ("orig", "subst")}
    for string in read_json(folder / "vocab" / "strings.json"):
        if get_string_id(string) in wanted:
            trained.vocab.strings.add(string)


class Lemmatizer:
    def __init__(self, parts: dict[str, Any], folder: Path) -> None:
        self._rules = parts.get("lemmatizer")
        trained = parts.get("trainable_lemmatizer")
        require((self._rules is None) != (trained is None), "it has no lemmatizer, or two")
        if trained is not None:
            require(trained.top_k == 1 and trained.backoff == "orth", "it tries several lemmas")
            self._edits, self._edit_numbers = trained.trees, trained.labels
            _add_strings(trained, folder)
        elif self._rules is not None:
            known = type(self._rules).__module__.startswith("spacy.")
            require(known and self._rules.mode == "rule", "its lemmatizer is not spaCy's rules")
            require(not self._rules.overwrite, "its lemmatizer overrides its attribute rules")
            self._take_over(self._rules)
        is_spanish = isinstance(self._rules, SpanishLemmatizer)
        self._spanish = SpanishRules(self._rules) if is_spanish else None

    @staticmethod
    def _take_over(rules: Any) -> None:
        tables = {name: rules.lookups.get_table(name) for name in rules.lookups.tables}
        # The look-up table is keyed by word, so a copy of what was asked would grow without end.
        rules.lookups = _Tables(
            (name, table if name == "lemma_lookup" else _Table(table, name == "lemma_index"))
            for name, table in tables.items()
        )
        # This lets go of the model's strings and vectors.
        rules.vocab = None

    def __call__(self, form: str, reading: Annotation, edit: int) -> str:
        pos, features, lemma = reading
        if lemma:
            return lemma
        if self._rules is None:
            return self._edits.apply(self._edit_numbers[edit], form) or form
        if self._spanish and (lemma := self._spanish.plain_lemma(form, pos, _morph(features))):
            return lemma
        self._rules.cache.clear()
        return self._rules.lemmatize(_Token(form, form, pos, pos, _morph(features)))[0]
