"""Refuse a corpus that is in another language than the one asked for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from cotrans.corpus.formats import Source
from cotrans.corpus.reading import read_source
from cotrans.corpus.records import Article, Dropped
from cotrans.errors import CotransError
from cotrans.languages import known_languages
from cotrans.languages.description import description

_WORD = re.compile(r"[^\W\d_]+")
_CONLLU_FORM = re.compile(r"^\d+\t([^\t]*)", re.M)
_SAMPLE_WORDS = 20_000
_SAMPLE_RECORDS = 5_000
# One long article must not speak for the whole file.
_ARTICLE_CHARACTERS = 12_000
_PASSAGE_WORDS = 200
_TELLING_WORDS = 5
_LEAST_SHARE = 0.1
# A text with fewer different words may be a list or a pattern, in any language.
_VARIED_VOCABULARY = 400
# Captions and short examples use few function words, but use them all the time.
_TERSE_SHARE = 0.08


def check_language(source: Source, lang: str) -> None:
    """Raise if hardly any passage from the start of a source has the language's function words."""
    language = description(lang)
    _, words = opening(read_source(source, lang), source)
    found = language_of(words, lang)
    if found == lang or not language.telling_words:
        return
    if found:
        raise CotransError(
            f"{source.uri} is in another language than {lang}: it reads as "
            f"{description(found).name}, not {language.name}. "
            f"Give it as {found} (--lang {found}), or leave it out."
        )
    share = sum(word in language.telling_words for word in words) / len(words)
    if len(set(words)) >= _VARIED_VOCABULARY and share < _TERSE_SHARE:
        raise CotransError(
            f"{source.uri} is in another language than {lang}, or is not running text: its first "
            f"{len(words):,} words hold hardly any function words of {language.name}. "
            "Check --lang, or leave the file out."
        )


def opening(
    pages: Iterator[Article | Dropped], source: Source
) -> tuple[list[Article | Dropped], list[str]]:
    """Take enough pages to tell their language. Return them, and a sample of their words."""
    taken: list[Article | Dropped] = []
    words: list[str] = []
    for page in islice(pages, _SAMPLE_RECORDS):
        taken.append(page)
        if isinstance(page, Article):
            text = page.text[:_ARTICLE_CHARACTERS].lower()
            words += (_CONLLU_FORM if source.format == "conllu" else _WORD).findall(text)
            if len(words) >= _SAMPLE_WORDS:
                break
    return taken, words


def language_of(words: Sequence[str], expected: str) -> str | None:
    """Return the expected language if enough passages are in it, or else the commonest one."""
    starts = range(0, len(words), _PASSAGE_WORDS)
    votes = Counter[str | None]()
    for start in starts:
        votes[_vote({*words[start : start + _PASSAGE_WORDS]}, expected)] += 1
        if votes[expected] >= _LEAST_SHARE * len(starts):
            return expected
    return votes.most_common(1)[0][0] if votes else expected


def _vote(passage: set[str], expected: str) -> str | None:
    counts = Counter(
        {code: len(passage & description(code).telling_words) for code in known_languages()}
    )
    best, most = counts.most_common(1)[0]
    if most < _TELLING_WORDS:
        return None
    return expected if 2 * counts[expected] >= most else best
