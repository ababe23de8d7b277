"""The whole phrase's count chooses among an answer's wordings, and among nothing else."""

import numpy as np
import pytest

from cotrans.translate import Translator
from cotrans.translate.decoder import Choice
from cotrans.translate.generation.realizer import Realization
from cotrans.translate.network import Network
from cotrans.translate.wordings import Worded, reorder

BY_COUNT = Network(["phrase.count"], np.array([5, 0], "f4"), np.zeros((0, 2)), np.zeros(0))


def reordered(direction, *texts):
    chances = [0.4, 0.3, 0.2][: len(texts)]
    worded = [
        Worded(chance, None, Choice([], [], [], []), Realization(text, []))
        for chance, text in zip(chances, texts, strict=True)
    ]
    reorder([worded], direction, BY_COUNT)
    assert [each.chance for each in worded] == chances
    return [each.realization.text for each in worded]


@pytest.fixture(scope="module")
def attested(backward):
    """Three content words that the corpus has in a row."""
    model, functions = backward.direction.target, backward.direction.grammars[1].functions
    sentences = (each.text.split() for word in range(200) for each in model.sentences_of(word, 5))
    runs = (words[at : at + 3] for words in sentences for at in range(len(words) - 2))
    return next(
        words
        for words in runs
        if all(word.isalpha() and word.islower() and word not in functions for word in words)
    )


def test_the_attested_order_takes_the_first_place(backward, attested):
    right, wrong = " ".join(attested), " of ".join(attested[::-1])
    texts = wrong, "quite other things", right
    assert reordered(backward.direction, *texts) == [right, "quite other things", wrong]


def test_a_commoner_phrase_with_another_word_is_not_promoted(backward, attested):
    texts = [" ".join([*attested[:2], "zebra"]), " ".join(attested)]
    assert reordered(backward.direction, *texts) == texts


def test_a_model_without_an_index_keeps_the_order(model_folder, attested):
    direction = Translator(model_folder, "es", "en").direction
    direction.target.index = None
    texts = [" of ".join(attested[::-1]), " ".join(attested)]
    assert reordered(direction, *texts) == texts
