"""simplemma's lists of a language's forms and their lemmas."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from cotrans.cache import cached_on_disk

if TYPE_CHECKING:
    from simplemma import Lemmatizer


def is_known(form: str, lang: str) -> bool:
    from simplemma.strategies import DictionaryLookupStrategy

    lookup = DictionaryLookupStrategy(_Lists())
    return lookup.get_lemma(unicodedata.normalize("NFC", form), lang) is not None


def lemmatize(form: str, lang: str) -> str:
    return _lemmatizer().lemmatize(form, lang)


@cache
def _lemmatizer() -> "Lemmatizer":
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy

    return Lemmatizer(lemmatization_strategy=DefaultStrategy(dictionary_factory=_Lists()))


class _Lists:
    """A simplemma `DictionaryFactory`. Indexing a list anew would take half a second a process."""

    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        return _indexed(lang)


@cache
def _indexed(lang: str) -> Mapping[str, str]:
    import simplemma
    from simplemma.strategies import StreamDictionaryFactory

    key = f"{lang} {simplemma.__version__}"
    return cached_on_disk("word-list", key, lambda: StreamDictionaryFactory().get_dictionary(lang))
