"""Each word's relatives in other parts of speech: "salario" and "salarial", "Rome" and "roman"."""

import unicodedata
from collections import defaultdict

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import unit
from cotrans.model.vocabulary import ADJ, NOUN, PROPN, VERB

RELATIVES = 3
SHARED_LETTERS = 3
FEWEST_OCCURRENCES = 3
MOST_WORDS = 200_000
# The sum of two cosines: of spelling, and of usage vectors.
LEAST_SIMILARITY = 0.9


def find_derivations(model: MonolingualModel, usage: np.ndarray) -> np.ndarray:
    """Return (words, RELATIVES) ids, closest first. A phrasal verb's relative is its plain verb."""
    vocabulary = model.vocabulary
    relatives = np.full((len(vocabulary), RELATIVES), MISSING, np.int32)
    families = defaultdict(list)
    size = min(vocabulary.seen_at_least(FEWEST_OCCURRENCES), MOST_WORDS)
    lemmas, tags = vocabulary.lemma_column.to_pylist(), vocabulary.tags.tolist()
    for word, (lemma, tag) in enumerate(zip(lemmas, tags, strict=True)):
        if tag == VERB and " " in lemma:
            relatives[word, 0] = vocabulary.find(lemma.split()[0], "VERB")
        elif tag in (NOUN, PROPN, ADJ) and word < size:
            start = unicodedata.normalize("NFD", lemma[:SHARED_LETTERS].lower())
            families["".join(filter(str.isalpha, start))].append(word)
    for family in families.values():
        if len(family) > 1:
            found = _closest(np.array(family), model, usage)
            relatives[family, : found.shape[1]] = found
    return relatives


def _closest(family: np.ndarray, model: MonolingualModel, usage: np.ndarray) -> np.ndarray:
    letters = np.unpackbits(model.spellings[family].view(np.uint8), axis=1)
    vectors = np.hstack([unit(part.astype(np.float32)) for part in (letters, usage[family])])
    tags = model.vocabulary.tags[family]
    similarity = vectors @ vectors.T * (tags[:, None] != tags)
    found = []
    for _ in range(min(RELATIVES, len(family))):
        best = np.arange(len(family)), similarity.argmax(axis=1)
        found.append(np.where(similarity[best] >= LEAST_SIMILARITY, family[best[1]], MISSING))
        similarity[best] = 0
    return np.column_stack(found)
