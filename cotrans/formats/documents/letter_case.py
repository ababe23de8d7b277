"""Truecasing: write what is in capitals or Title Case as running text would have it."""

import re
from collections import Counter
from itertools import pairwise

from cotrans.formats.documents.spelling import WORD, has_capital, is_word
from cotrans.formats.documents.wrapping import is_heading
from cotrans.languages import describe
from cotrans.languages.description import description

_UPPER = "A-ZÀ-ÖØ-Þ"
_CAPITALS = re.compile(rf"\b[{_UPPER}]{{2,}}(?:[-,:;.'’]? ?\b[{_UPPER}\d]+)+\b")
_TITLE = f"[{_UPPER}][a-zß-ÿ]+"
# With short words between its capitals, and without.
_TITLE_CASE = [
    re.compile(rf"\b{_TITLE}(?:[ -]{link}{_TITLE})+\b") for link in ("(?:[a-z]{2,3} )?", "")
]
_INSIDE_SENTENCE = re.compile(r"(?<=[a-zß-ÿ,] )[^\W\d_]+")
_SENTENCE_START = re.compile(r"(?:^|[.!?] )[\W\d]*$")
_LONGEST_ACRONYM, _LOOK_BACK = 5, 12


def restore_case(paragraphs: list[str], lang: str) -> list[str]:
    """Names and acronyms keep their capitals, and so does a sentence's first letter."""
    caser = _Truecaser(paragraphs, lang)
    return [caser.restore(paragraph) for paragraph in paragraphs]


class _Truecaser:
    def __init__(self, paragraphs: list[str], lang: str) -> None:
        self.lang = lang
        prose = "\n".join(paragraph for paragraph in paragraphs if not is_heading(paragraph))
        self.written = Counter(_INSIDE_SENTENCE.findall(_CAPITALS.sub("", prose)))
        self.written.update(re.findall(rf"(?<=\()[{_UPPER}]{{2,{_LONGEST_ACRONYM}}}(?=\))", prose))
        self.neighbours = set(pairwise(WORD.findall(prose)))
        articles = frozenset(describe(lang)["syntax"].get("articles", ()))
        self.function_words = (
            articles | description(lang).linking_words | description(lang).telling_words
        )

    def restore(self, paragraph: str) -> str:
        words = WORD.findall(paragraph) if len(paragraph) < 200 else []
        is_title = is_heading(paragraph) and all(w[0].isupper() for w in words if len(w) > 4)
        if paragraph.isupper() or (words and is_title):
            return self._recased(paragraph, 0, len(paragraph), 2 if paragraph.isupper() else 3)
        paragraph = _CAPITALS.sub(self._run, paragraph)
        for pattern in _TITLE_CASE:
            paragraph = pattern.sub(self._unless_name, paragraph)
        return paragraph

    def _unless_name(self, run: re.Match[str]) -> str:
        """A run in Title Case is no name if the document also has it in lower case."""
        is_common = self.neighbours.issuperset(pairwise(WORD.findall(run[0].lower())))
        return self._run(run) if is_common else run[0]

    def _run(self, run: re.Match[str]) -> str:
        return self._recased(run.string, *run.span())

    def _recased(self, paragraph: str, start: int, end: int, shortest: int = 3) -> str:
        def recased(word: re.Match[str]) -> str:
            text, at = self._usual(word[0], shortest), start + word.start()
            before = "x" * (at > _LOOK_BACK) + paragraph[max(at - _LOOK_BACK, 0) : at]
            return text[0].upper() + text[1:] if _SENTENCE_START.search(before) else text

        return WORD.sub(recased, paragraph[start:end])

    def _usual(self, word: str, shortest: int) -> str:
        """A word under `shortest` letters is more likely an acronym, even if the list has it."""
        lower = word.lower()
        if not (word.isupper() or word.istitle()):
            return word
        if word.isupper() and len(word) > 1 and self.written[word] > self.written[lower]:
            return word
        if self.written[lower] or lower in self.function_words:
            return lower
        if self.written[word.title()]:
            return word.title()
        if len(word) >= shortest and is_word(lower, self.lang):
            return word.title() if has_capital(lower, self.lang) else lower
        return lower if word.isupper() and len(word) > _LONGEST_ACRONYM else word
