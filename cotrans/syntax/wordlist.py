"""What a spaCy model knows of a language's words."""

from dataclasses import dataclass, field
from itertools import count

from spacy.language import Language
from spacy.strings import get_string_id

from cotrans.syntax.lemmas import UNRANKED


@dataclass(frozen=True)
class WordList:
    """The keys of the model's vectors, in their order, and its lemmatizer's lemmas."""

    ranks: dict[int, int] = field(repr=False)
    lemmas: dict[str, frozenset[str]] = field(repr=False)

    @classmethod
    def of(cls, nlp: Language) -> "WordList":
        lemmas = {}
        for _, component in nlp.pipeline:
            if hasattr(component, "lookups") and "lemma_index" in component.lookups:
                index = component.lookups.get_table("lemma_index")
                for pos in ("NOUN", "VERB", "ADJ", "ADV"):
                    lemmas[pos] = frozenset(index.get(pos.lower(), ()))
        return cls(dict(zip(nlp.vocab.vectors.key2row, count())), lemmas)

    def rank(self, word: str) -> int:
        """Return the word's place among the vectors' keys, or UNRANKED."""
        return self.ranks.get(get_string_id(word), UNRANKED)

    def is_lemma(self, word: str, pos: str) -> bool:
        return word in self.lemmas.get(pos, ())
