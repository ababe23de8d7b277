"""Word a collocation as a dictionary would: "a decision made" is "make a decision"."""

from collections.abc import Container


def cited(surface: str, relation: str, lemma: str, pos: str, forms: Container[str]) -> str:
    """Put a verb first and in its bare form. `lemma`, `pos` and `forms` are the head's."""
    if pos != "VERB" or relation in ("nsubj", "advmod"):
        return surface
    words = surface.split(" ")
    verb = next((word for word in words if word in forms), None)
    if verb is None:
        return surface
    for word in (verb, lemma.partition(" ")[2]):
        if word in words:
            words.remove(word)
    return " ".join([lemma, *words])
