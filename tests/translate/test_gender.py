from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest

from cotrans.model.arrays import save_arrays
from cotrans.model.lexicon import Lexicon, Translations, save_lexicon
from cotrans.model.space import Space, unit
from cotrans.model.usage import Usage
from cotrans.model.vocabulary import Vocabulary, save_vocabulary
from cotrans.translate.candidates.gender import feminine_twins

MAN, WOMAN = [1, 0.4, 0], [1, 0, 0.4]


class Book(SimpleNamespace):
    __hash__ = object.__hash__


def book(folder, lang, lemmas, entries):
    """A masculine word and a feminine one. An entry is (word, translation, whether listed)."""
    save_vocabulary(folder, pa.table({"lemma": lemmas, "pos": ["NOUN"] * 2, "count": [9, 8]}))
    words, ids, listed = map(np.array, zip(*entries, strict=True))
    save_lexicon(folder, words, Translations(ids, np.full(len(ids), 0.5), listed), 2)
    save_arrays(folder, vectors=unit(np.array([MAN, WOMAN])))
    parts = {"vocabulary": Vocabulary, "lexicon": Lexicon, "usage": lambda at: Usage(at, Space(at))}
    return Book(lang=lang, **{name: part(folder) for name, part in parts.items()})


@pytest.mark.parametrize(("word", "twins"), [(0, {}), (1, {0: 1})])
def test_only_the_feminine_of_two_words_with_one_entry_is_mended(tmp_path, word, twins):
    ahead = [(0, 0, True), (0, 1, False), (1, 0, True), (1, 1, False)]
    back = [(0, 0, True), (0, 1, True), (1, 0, False), (1, 1, False)]
    source = book(tmp_path / "en", "en", ["brother", "sister"], ahead)
    target = book(tmp_path / "es", "es", ["hermano", "hermana"], back)
    assert feminine_twins(source, target, word) == twins
