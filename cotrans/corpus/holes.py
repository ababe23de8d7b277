"""Mend a paragraph from which something was taken out."""

HOLE = "\ufdd0"


def mend(line: str, lang: str) -> str:
    return line.replace(HOLE, "").replace(" ()", "")
