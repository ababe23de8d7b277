"""What a spaCy model knows of a language's words."""

from dataclasses import dataclass, field

from preshed.maps import PreshMap
from spacy.language import Language
from spacy.strings import get_string_id

# The rank given to a word that the list lacks.
UNRANKED = 2_000_000


@dataclass(frozen=True)
class WordList:
    """The keys of the model's vectors, in their order, and its lemmatizer's lemmas."""

    # From a word's hash to its place, counted from 1. A dict would take three times the memory.
    ranks: PreshMap = field(default_factory=PreshMap, repr=False)
    lemmas: dict[str, frozenset[str]] = field(default_factory=dict, repr=False)
    by_frequency: bool = False

    @classmethod
    def of(cls, nlp: Language) -> "WordList":
        lemmas = {}
        for _, component in nlp.pipeline:
            if hasattr(component, "lookups") and "lemma_index" in component.lookups:
                index = component.lookups.get_table("lemma_index")
                for pos in ("NOUN", "VERB", "ADJ", "ADV"):
                    lemmas[pos] = frozenset(index.get(pos.lower(), ()))
        ranks = PreshMap()
        for rank, key in enumerate(nlp.vocab.vectors.key2row, start=1):
            ranks[key] = rank
        # Any language's commonest tokens include the comma.
        return cls(ranks, lemmas, by_frequency=(ranks[get_string_id(",")] or UNRANKED) <= 100)

    def __contains__(self, word: str) -> bool:
        return self.ranks[get_string_id(word)] is not None

    def frequency(self, word: str) -> float:
        """Estimate it by Zipf's law. In a list with no order, all words are equally common."""
        rank = self.ranks[get_string_id(word)] or UNRANKED
        return 1 / rank if self.by_frequency or rank == UNRANKED else 1.0
