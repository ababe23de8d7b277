"""The relations that a triple can have."""

PLAIN_RELATIONS = ("amod", "vobj", "nsubj", "compound", "advmod")
# These take a preposition after a colon, as in "nmod:of".
PREPOSITIONAL_FAMILIES = ("nmod", "obl")
FAMILIES = (*PLAIN_RELATIONS, *PREPOSITIONAL_FAMILIES)


def family(relation: str) -> str:
    """Return a relation without its preposition."""
    return relation.partition(":")[0]


def relation_names(prepositions: list[str]) -> list[str]:
    """List a language's relations in the order of the parser's numbers for them."""
    marked = (f"{kind}:{name}" for name in prepositions for kind in PREPOSITIONAL_FAMILIES)
    return [*PLAIN_RELATIONS, *marked]
