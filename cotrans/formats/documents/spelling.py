"""Mend words that extraction damages, and take out links and the marks of emphasis."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from cotrans.formats.text import tidy_line
from cotrans.languages import word_lists
from cotrans.languages.description import description

WORD = re.compile(r"[^\W\d_]+")
_LIGATURES = re.compile("[\ufb00-\ufb06]")
_SOFT_HYPHEN = re.compile("\xad ?")
_COMPOUND = re.compile(r"\b[^\W\d_]+(?:-[^\W\d_]+)+")
_DIVIDED = re.compile(r"\b([^\W\d_]+)- (?=([^\W\d_]+))")
_IMAGE = re.compile(r"!\[[^\[\]\n]*\]\([^()\s]*\)")
_LINK = re.compile(r"\[([^\[\]\n]+)\]\([^()\s]*(?: \"[^\"\n]*\")?\)")
_ADDRESS = re.compile(
    r" ?[(<]?\b(?:(?:https?://|www\.)[^\s<>]*[\w/]|(?<![.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)[)>]?"
)
_EMPHASIS = re.compile(r"(?<![\w*`])(\*{1,3}|_{1,3}|`)(?=\w)([^*_`\n]{1,200})(?<! )\1(?![\w*`])")
_LEADER = re.compile(r"(?: ?[._·]){5,}")


@lru_cache(50_000)
def is_word(word: str, lang: str) -> bool:
    """Tell whether simplemma's list for the language has a form."""
    return word_lists.is_known(word, lang)


@lru_cache(50_000)
def has_capital(word: str, lang: str) -> bool:
    """Tell whether simplemma's list writes a word, given in lower case, with a capital."""
    return word_lists.lemmatize(word, lang).istitle()


def without_links(text: str) -> str:
    """Keep a link's words and drop its address. Markdown is often pasted or saved as plain text."""
    if "](" in text:
        text = _LINK.sub(r"\1", _IMAGE.sub("", text))
    lines = (
        _ADDRESS.sub("", line) if "@" in line or "://" in line or "www." in line else line
        for line in text.split("\n")
    )
    return _LEADER.sub("\n", _EMPHASIS.sub(r"\2", "\n".join(lines)))


def mend_spelling(text: str, lang: str) -> str:
    """Spell out ligatures, and join the words that a hyphen and a space divide."""
    text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _SOFT_HYPHEN.sub("", text).replace("\u2010", "-").replace("\u2011", "-")
    text = "\n".join(map(tidy_line, text.split("\n")))
    if not _DIVIDED.search(text):
        return text
    lower = text.lower()
    words = Counter(WORD.findall(re.sub(r"\b\w+- \w+", "", lower)))
    compounds = Counter(_COMPOUND.findall(lower))

    def joined(found: re.Match[str]) -> str:
        return found[1] + _joint(found[1], found[2], words, compounds, lang)

    return _DIVIDED.sub(joined, text)


def _joint(first: str, second: str, words: Counter[str], compounds: Counter[str], lang: str) -> str:
    """Return what belongs between two halves, by the document's own spelling or the language's."""
    is_name = second[0].isupper() and not (first + second).isupper()
    first, second = first.lower(), second.lower()
    solid, hyphenated = words[first + second], compounds[f"{first}-{second}"]
    if solid or hyphenated:
        return "" if solid >= hyphenated else "-"
    if is_name:
        return "-"
    if is_word(first + second, lang):
        return ""
    # "low- and high-speed"
    if second in description(lang).conjunctions or second in description(lang).linking_words:
        return "- "
    are_words = all(
        words[half] or (len(half) > 3 and is_word(half, lang)) for half in (first, second)
    )
    return "-" if are_words else ""
