"""Find the word that a lookup is for, or say what is wrong with the query."""

import re
from itertools import dropwhile, islice, product

from cotrans.errors import CotransError
from cotrans.languages import language_name
from cotrans.lookup.checks import choice
from cotrans.lookup.corpus import Corpus, NotFoundError
from cotrans.model.terms import linking_words
from cotrans.model.vocabulary import TAGS
from cotrans.resolve.lexemes import Lexeme, Spellings, resolve
from cotrans.resolve.spelling import corrections, tidy_query

LONGEST_QUERY = 250
LEAST_SHARE = 0.002
MOST_SUGGESTIONS = 3


def readings(corpus: Corpus, typed: str, pos: str | None = None) -> list[Lexeme]:
    """Return the words that a typed one may be, likeliest first."""
    text, pos = query_text(typed), choice("part of speech", pos, TAGS) if pos else None
    if not (odds := _odds(corpus, text) or _odds(corpus, _bare(corpus, text))):
        raise _not_found(corpus, text)
    words = sorted(odds, key=lambda word: (-odds[word], word.lemma, word.pos))
    if pos is None:
        return [word for word in words if odds[word] >= LEAST_SHARE * odds[words[0]]]
    if not (found := [word for word in words if word.pos == pos]):
        others = ", ".join(dict.fromkeys(word.pos for word in words))
        raise NotFoundError(
            f"The {language_name(corpus.lang)} corpus has {text!r} as {others}, and never as {pos}."
        )
    # With its part of speech, a lemma names one word.
    return sorted(found, key=lambda word: word.lemma != text)


def content_words(corpus: Corpus, text: str) -> list[str]:
    """Split "gave up the hope" into "gave up" and "hope"."""
    if _odds(corpus, text):
        return [text]
    links = linking_words(corpus.lang)
    # An elided word ends at its apostrophe, as in "l'eau".
    spaced = re.sub(r"\b\w+'", lambda found: found[0] + " " * (found[0].lower() in links), text)
    tokens = list(dropwhile(lambda token: token.lower() in links, spaced.split()))
    if tokens and _odds(corpus, verb := " ".join(tokens[:2])):
        tokens[:2] = [verb]
    return [token for token in tokens if token.lower() not in links] or [text]


def query_text(typed: str) -> str:
    if len(typed) > LONGEST_QUERY:
        raise CotransError(f"Too long: a word has at most {LONGEST_QUERY} characters.")
    if not (text := tidy_query(typed).strip('"“”«»,;:!?¿¡ ')):
        raise CotransError("Give a word to look up.")
    return text


def corrected_phrases(corpus: Spellings, text: str) -> list[str]:
    """Return the text with its unknown words corrected, in the likeliest ways, or else none."""
    known = linking_words(corpus.lang)

    def spellings(part: str) -> list[str]:
        if len(part) < 3 or not part.isalpha() or part.lower() in known or resolve(corpus, part):
            return [part]
        return corrections(part.lower(), corpus.common_spellings) or [part]

    phrases = map("".join, product(*map(spellings, re.split(r"(\w+)", text))))
    return [phrase for phrase in islice(phrases, MOST_SUGGESTIONS) if phrase != text]


def _bare(corpus: Corpus, text: str) -> str:
    """Take "to make" as "make", and "rain." as "rain"."""
    return " ".join(content_words(corpus, text.strip(".'‘") or text))


def _odds(corpus: Corpus, text: str) -> dict[Lexeme, float]:
    return {match.lexeme: match.odds for match in resolve(corpus, text)}


def _not_found(corpus: Corpus, text: str) -> NotFoundError:
    parts = content_words(corpus, text.replace("-", " "))
    if len(parts) > 1 and all(_odds(corpus, part) for part in parts):
        return NotFoundError(
            f"{text!r} is several words, and here only one can be looked up: "
            f"{', '.join(parts)}. A sketch of several needs a model with its positional index.",
            parts,
        )
    near = corrected_phrases(corpus, text)
    advice = f"Did you mean {', '.join(near)}?" if near else "Give a noun, verb or adjective."
    return NotFoundError(
        f"Not in the {language_name(corpus.lang)} corpus: {text!r}. {advice}", near
    )
