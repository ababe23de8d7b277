"""A dictionary entry."""

from typing import NamedTuple


class DictionaryEntry(NamedTuple):
    """Either side may be several words. `pos` is a Universal Dependencies tag, or ""."""

    source: str
    target: str
    pos: str

    def reversed(self) -> "DictionaryEntry":
        return DictionaryEntry(self.target, self.source, self.pos)
