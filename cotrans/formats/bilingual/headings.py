"""What a column's heading says: "es-ES", "Término en inglés", "SourceTerm", "Term_Example"."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from cotrans.formats.bilingual.labels import status_of
from cotrans.formats.concepts import ADMITTED, STATUSES
from cotrans.formats.text import without_accents
from cotrans.languages import known_languages, language_names

SOURCE, TARGET = "source", "target"
_LONGEST = 60
_PHRASES = {
    r"parts? of speech|word class|cat gram\w*|(categoria|clase) (gramatical|de palabra)": "pos",
    r"do not use|not recommended|no usar": "forbidden",
    r"\bl code\b": "language",
    r"^(term|word|language|lang|col|column|columna|idioma|l) (1|a)$": "source term",
    r"^(term|word|language|lang|col|column|columna|idioma|l) (2|b)$": "target term",
}
_WORDS = {
    SOURCE: "source src original origen fuente from sl",
    TARGET: "target tgt trg translation translated equivalent traduccion traduction traducao "
    "traduzione equivalente destino meta to tl",
    "term": "term word headword expression phrase lemma text termino palabra expresion texto terme "
    "termo termine",
    "synonym": "variant variante abbreviation acronym abreviatura sigla alias",
    "status": "status estado estatus statut evaluation",
    "pos": "pos upos",
    "pos?": "tag category",
    "note": "note comment remark info nota comentario observacion observaciones remarque",
    "example": "example context sentence ejemplo contexto exemple",
    "definition": "definition def description meaning definicion descripcion",
    "id": "id cid concept entry concepto",
    "language": "language lang locale idioma lengua langue",
    # These say nothing, or say that the column is of no use to us.
    "filler": "in en the of de del al el la t e code usage administrative uso",
    "other": "domain subject field reference ref date author gender type client project url "
    "reliability confidence count by dominio referencia fecha genero",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_REGIONAL = "american british european mexican brazilian modern international traditional sort"


class Heading(NamedTuple):
    """`role` is "term", a term's detail such as "note", or "" if the heading is not understood."""

    role: str = ""
    lang: str = ""
    side: str = ""
    status: str = ""
    """The status of the terms in the column, as in "Spanish (deprecated)"."""
    names_term: bool = False
    is_exact: bool = True
    """False if it has other words too, as have "Spanish (by Ana)" and "Spanish flu"."""


@lru_cache(1_000)
def read_heading(cell: str) -> Heading:
    if len(cell) > _LONGEST:
        return Heading()
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", cell)
    text = " ".join(re.findall(r"[^\W_]+", without_accents(spaced)))
    if text == "proposed":
        return Heading("proposed")
    for phrase, word in _PHRASES.items():
        text = re.sub(phrase, word, text)
    languages, words = _take_languages([word for word in text.split() if not word.isdigit()])
    if len(languages) > 1:
        return Heading()
    meanings = [_meaning(word) for word in words]
    lang = next(iter(languages), "")
    side = next((side for side in (SOURCE, TARGET) if side in meanings), "")
    status = next((status for status in STATUSES if status in meanings), "")
    details = ("status", "pos", "example", "definition", "note", "other", "language", "pos?")
    role = next((role for role in details if role in meanings), "")
    if lang and role == "other" and "(" in cell:
        # "Spanish (by the client)" holds terms, if no plainer column does.
        return read_heading(cell.partition("(")[0])._replace(is_exact=False)
    if lang and role == "language":
        role = "term"
    elif not role and "id" in meanings:
        role = "id"
    elif not role and (lang or side or status or "term" in meanings):
        role = "term"
    return Heading(role, lang, side, status, "term" in meanings, "" not in meanings)


def language_of(tag: str) -> str:
    """Return the code for a tag or a name such as "en_US", "spa" or "German", or ""."""
    heading = read_heading(tag)
    return heading.lang if heading.is_exact else ""


def _meaning(word: str) -> str:
    for form in (word, word.removesuffix("s") if len(word) > 3 else word):
        if meaning := _MEANINGS.get(form) or (len(form) > 5 and status_of(form)):
            return ADMITTED if meaning == "synonym" else meaning
    return ""


def _take_languages(words: list[str]) -> tuple[set[str], list[str]]:
    """Return the languages that some words name, and the words that name no language or region."""
    # Inside a heading, "en" and "de" are prepositions.
    codes_at_ends = {"en", "de"} & {*words[:1], *words[-1:]}
    rest = [word for word in words if not _meaning(word) or word in codes_at_ends]
    if not rest:
        return set(), words
    if len(rest) == 1 and rest[0] in _own_names():
        return {_own_names()[rest[0]]}, [word for word in words if word not in rest]
    codes, names, regions = _all_languages()
    named = [word for word in rest if word in names]
    # "Latin" is a language, but not in "Spanish (Latin America)".
    found = {names[word] for word in [w for w in named if w not in regions] or named}
    if not found and rest[0] in codes:
        found, named = {codes[rest[0]]}, rest[:1]
    if not found:
        return set(), words
    regional = {word for word in rest if len(word) == 2 or word in regions}
    return found, [word for word in words if word not in named and word not in regional]


@cache
def _own_names() -> dict[str, str]:
    return {without_accents(name): c for c in known_languages() for name in language_names(c)}


@cache
def _all_languages() -> tuple[dict[str, str], dict[str, str], set[str]]:
    """Return ISO 639-1 codes by code and by name, and the words of regions' names, from CLDR."""
    from babel import Locale
    from babel.core import get_global

    locales = [Locale(code) for code in known_languages()]
    names = {
        without_accents(name): code
        for locale in locales
        for code, name in locale.languages.items()
        if len(code) == 2
    }
    names |= {"deutsch": "de", "nederlands": "nl", "catala": "ca", "galego": "gl", "euskara": "eu"}
    names |= {name: code for name, code in _own_names().items() if len(name) > 3}
    aliases = get_global("language_aliases").items()
    codes = {alias: code for alias, code in aliases if len(alias) == 3 and len(code) == 2}
    # In a heading these are "number" and "identifier", not Norwegian and Indonesian.
    codes |= {code: code for code in names.values() if code not in ("no", "nr", "id")}
    places = " ".join(name for locale in locales for name in locale.territories.values())
    regions = {*re.findall(r"\w+", without_accents(f"{places} {_REGIONAL} usa latam"))}
    return codes, names, regions
