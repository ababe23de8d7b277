"""A run of tokens that is read as one: a word, a number, a name or a listed term."""

from typing import NamedTuple

from cotrans.translate.analysis.morphology import Reading
from cotrans.translate.phrase import Literal, Pin


class Segment(NamedTuple):
    start: int
    stop: int
    text: str
    readings: tuple[Reading, ...] = ()
    function: str = ""  # the function word that it may be, in lower case
    literal: Literal | None = None
    is_name: bool = False
    pinned: tuple[Pin, ...] = ()
    particle: int | None = None  # the place of a phrasal verb's particle that stands apart
    in_context: bool = False  # its neighbours make a function word of it

    def overlaps(self, other: "Segment") -> bool:
        return self.start < other.stop and other.start < self.stop

    def holds(self, other: "Segment") -> bool:
        return self.start <= other.start and other.stop <= self.stop
