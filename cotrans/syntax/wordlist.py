"""What a spaCy model knows of a language's words."""

from dataclasses import dataclass, field
from itertools import count

from spacy.language import Language
from spacy.strings import get_string_id

UNRANKED = 10**9


@dataclass(frozen=True)
class WordList:
    """The keys of the model's vectors, in their order, and its lemmatizer's lemmas."""

    ranks: dict[int, int] = field(default_factory=dict, repr=False)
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
        ranks = dict(zip(nlp.vocab.vectors.key2row, count()))
        # Any language's commonest tokens include the comma.
        return cls(ranks, lemmas, by_frequency=ranks.get(get_string_id(","), UNRANKED) < 100)

    def rank(self, word: str) -> int:
        """Return the word's place by frequency (1 for all if that is unknown), or UNRANKED."""
        rank = self.ranks.get(get_string_id(word))
        if rank is None:
            return UNRANKED
        return rank + 1 if self.by_frequency else 1
