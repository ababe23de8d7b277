"""One language's part of a pair's model."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Self

from cotrans.model.citius import Citius
from cotrans.model.lexicon import Dictionary, Lexicon
from cotrans.model.meanings import Meanings
from cotrans.model.space import Space
from cotrans.model.vocabulary import Vocabulary


class Side:
    """Opens each part when it is first used. Translations lead to the other language."""

    def __init__(self, folder_of: Callable[[str], Path], pair: str, lang: str) -> None:
        """`folder_of` gives a stage's folder, in a running build or in the export."""
        self.folder_of = folder_of
        self.pair = pair
        self.lang = lang

    @classmethod
    def exported(cls, folder: Path, lang: str) -> Self:
        """Open a language in model/BUILD/PAIR."""
        return cls(folder.joinpath, folder.name, lang)

    def own(self, stage: str) -> Path:
        """Return the folder of one of this language's stages."""
        return self.folder_of(f"{self.lang}/{stage}")

    def shared(self, stage: str) -> Path:
        """Return this language's half of one of the pair's stages."""
        return self.folder_of(f"{self.pair}/{stage}") / self.lang

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.own("vocabulary"))

    @cached_property
    def space(self) -> Space:
        return Space(self.shared("align"))

    @cached_property
    def dictionary(self) -> Dictionary:
        return Dictionary(self.shared("seed"))

    @cached_property
    def citius(self) -> Citius:
        return Citius(self.shared("citius"))

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings(self.shared("meanings"))

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.shared("lexicon"))
