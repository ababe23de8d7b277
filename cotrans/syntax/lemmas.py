"""Bring a model's lemmas to our conventions, and mend those that are wrong."""

from collections.abc import Callable
from typing import NamedTuple

UNRANKED = 10**9


class Word(NamedTuple):
    form: str
    lemma: str
    pos: str
    features: str
    modifies_noun: bool


Repair = Callable[[Word], tuple[str, str]]


def keep_lemma(word: Word) -> tuple[str, str]:
    return word.lemma, word.pos


def lemma_repair(lang, words=None) -> Repair:
    return lambda w: (w.form if w.pos == "PROPN" else w.lemma.lower().split(" ")[0], w.pos)
