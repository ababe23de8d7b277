"""Refuse a corpus that is in another language than the one asked for."""

import re
from collections import Counter
from itertools import islice

from cotrans.corpus.formats import Source
from cotrans.corpus.reading import read_source
from cotrans.corpus.records import Article
from cotrans.errors import CotransError
from cotrans.languages import describe, known_languages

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
    markers = {
        code: frozenset(describe(code)["corpus"]["telling_words"].split())
        for code in known_languages()
        if "corpus" in describe(code)
    }
    if lang not in markers:
        return
    words = _sample(source, lang)
    starts = range(0, len(words), _PASSAGE_WORDS)
    passages = [set(words[start : start + _PASSAGE_WORDS]) for start in starts]
    votes = Counter(_language_of(passage, markers, lang) for passage in passages)
    if votes[lang] >= _LEAST_SHARE * len(passages):
        return
    name = describe(lang)["language"]["name"]
    found = votes.most_common(1)[0][0]
    if found:
        raise CotransError(
            f"{source.uri} is in another language than {lang}: it reads as "
            f"{describe(found)['language']['name']}, not {name}. "
            f"Give it as {found} (--lang {found}), or leave it out."
        )
    share = sum(word in markers[lang] for word in words) / len(words)
    if len(set(words)) >= _VARIED_VOCABULARY and share < _TERSE_SHARE:
        raise CotransError(
            f"{source.uri} is in another language than {lang}, or is not running text: only "
            f"{votes[lang]} of its first {len(passages)} passages have the function words of "
            f"{name}. Check --lang, or leave the file out."
        )


def _language_of(passage: set[str], markers: dict[str, frozenset[str]], lang: str) -> str | None:
    counts = {code: len(passage & words) for code, words in markers.items()}
    best = max(counts, key=counts.__getitem__)
    if counts[best] < _TELLING_WORDS:
        return None
    return lang if 2 * counts[lang] >= counts[best] else best


def _sample(source: Source, lang: str) -> list[str]:
    words: list[str] = []
    for page in islice(read_source(source, lang), _SAMPLE_RECORDS):
        if isinstance(page, Article):
            text = page.text[:_ARTICLE_CHARACTERS].lower()
            words += (_CONLLU_FORM if source.format == "conllu" else _WORD).findall(text)
            if len(words) >= _SAMPLE_WORDS:
                break
    return words
