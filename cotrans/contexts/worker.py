"""Housekeeping in a Python worker, which lives on from task to task."""

import gc
import sys
from functools import cache


def forget_words() -> None:
    """Free what this worker's parsers remember, which is a third of its memory, for other work."""
    if parser := sys.modules.get("cotrans.syntax.parser"):
        parser.forget_all()


@cache
def freeze_once(loaded: object) -> None:
    """Exempt what is loaded from the full garbage collection that PySpark runs after each task."""
    gc.freeze()
