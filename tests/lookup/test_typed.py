import pytest

from cotrans.lookup.corpus.typed import content_words, readings
from cotrans.resolve.lexemes import Lexeme


class WordList:
    """The part of a corpus that reads typed words: spellings, each with its words' counts."""

    def __init__(self, lang, *rows):
        self.lang, self.rows = lang, rows

    def spelt(self, text):
        return {Lexeme(*word): word[2] for form, *word in self.rows if form == text.lower()}


ENGLISH = WordList(
    "en",
    ("give", "give", "VERB", 900),
    ("gave", "give", "VERB", 900),
    ("gave", "give up", "VERB", 80),
    ("give up", "give up", "VERB", 80),
    ("hope", "hope", "NOUN", 200),
    ("u.s.", "U.S.", "PROPN", 300),
)
SPANISH = WordList(
    "es",
    ("decision", "decision", "NOUN", 1),
    ("decisión", "decisión", "NOUN", 7000),
    ("papa", "papa", "NOUN", 3000),
    ("papá", "papá", "NOUN", 4000),
    ("canción", "canción", "NOUN", 900),
)
FRENCH = WordList("fr", ("eau", "eau", "NOUN", 900))


@pytest.mark.parametrize(
    ("corpus", "typed", "lemma"),
    [
        (SPANISH, "decision", "decisión"),
        (SPANISH, "la cancion", "canción"),
        (SPANISH, "papa", "papa"),
        (FRENCH, "L’eau", "eau"),
        (ENGLISH, "Gave up", "give up"),
        (ENGLISH, "to give", "give"),
        (ENGLISH, "to give up", "give up"),
        (ENGLISH, "hope.", "hope"),
        (ENGLISH, "U.S.", "U.S."),
    ],
)
def test_the_likeliest_word(corpus, typed, lemma):
    assert readings(corpus, typed)[0].lemma == lemma


def test_a_lemma_with_its_part_of_speech_is_taken_as_it_is():
    assert readings(SPANISH, "decision", "NOUN")[0].count == 1


@pytest.mark.parametrize("text", ["give up the hope", "to give up hope"])
def test_a_phrasal_verb_is_one_word_of_a_phrase(text):
    assert content_words(ENGLISH, text) == ["give up", "hope"]
