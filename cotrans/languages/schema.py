"""The schema of a language's description; docs/adding-a-language.md explains the keys.

Builds check their languages against it. Queries do not, since importing pydantic is slow.
"""

from re import Pattern
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from cotrans.errors import CotransError
from cotrans.languages import FOLDER, describe, language_code

Rewrites = list[tuple[Pattern[str], str]]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class LanguageSection(_Section):
    name: str
    agent_preposition: str = ""


class CorpusSection(_Section):
    other_names: list[str] = []
    telling_words: str = ""
    telling_endings: str = ""
    linking_words: str = ""
    conjunctions: str = ""
    file_and_category_namespaces: str = ""
    template_namespaces: str = ""
    other_namespaces: str = ""
    reference_sections: str = ""
    months: str = ""
    notes: str = ""
    templates: dict[str, str | list[str]] = {}


class DictionarySection(_Section):
    female_nouns: Pattern[str] | None = None
    feminine_nouns: Pattern[str] | None = None
    feminine_endings: Rewrites = []


class LemmaSection(_Section):
    fixed: dict[str, str] = {}
    invariable: str = ""
    never: str = ""
    trust: Literal["listed", "known", "explained"] = "listed"
    doubted: Pattern[str] | None = None
    shape: Pattern[str] | None = None
    inflected: Pattern[str] | None = None
    clitics: Pattern[str] | None = None
    typical: Pattern[str] | None = None
    unmistakable: Pattern[str] | None = None
    endings: dict[str, str] = {}
    marked: dict[Pattern[str], dict[str, str]] = {}
    witnesses: dict[str, str] = {}
    attested_by: dict[str, str] = {}
    likelier: dict[str, str] = {}
    follow_nouns: bool = False
    stems: Rewrites = []
    features: Rewrites = []
    guesses: Rewrites = []


class SyntaxSection(_Section):
    model: str
    prepositions: list[str]
    articles: list[str]
    contractions: dict[str, str] = {}
    abbreviations: str = ""
    particles: list[str] = []
    reflexives: list[str] = []
    passive_auxiliaries: list[str] = []
    object_markers: list[str] = []
    verbs_governing_marker: list[str] = []
    varying_article: list[str] = []
    vowel_sound: Pattern[str] | None = None
    lemmas: dict[Literal["NOUN", "VERB", "ADJ"], LemmaSection] = {}


class VectorsSection(_Section):
    links: list[str] = []
    accents: dict[str, str] = {}
    relations: dict[str, str] = {}
    prepositions: dict[str, str] = {}


class LanguageFile(_Section):
    language: LanguageSection
    syntax: SyntaxSection
    corpus: CorpusSection | None = None
    dictionary: DictionarySection | None = None
    vectors: VectorsSection | None = None
    translate: dict[str, Any] = {}  # No build reads it; `translate.grammar` gives it types.


def check_description(lang: str) -> None:
    """Refuse an unknown or missing key, a value of the wrong type, or a broken pattern."""
    try:
        LanguageFile.model_validate(describe(lang))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors())
        raise CotransError(
            f"{FOLDER / language_code(lang)}.toml does not fit {__file__}. {'; '.join(faults)}."
        ) from error
