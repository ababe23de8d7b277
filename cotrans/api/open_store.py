"""What a store holds, and its parts, each opened once."""

from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from cotrans.languages import language_code, language_name
from cotrans.store import DEFAULT_STORE, Store
from cotrans.store.cache import ModelCache
from cotrans.terminology.termbase import Termbase
from cotrans.terminology.termbase.storage import TermbaseStorage

if TYPE_CHECKING:
    from cotrans.fields.storage import Field, Fields
    from cotrans.formats.bilingual.direction import WordCounts
    from cotrans.lookup.corpus import Corpus
    from cotrans.lookup.corpus.from_field import FieldSketches
    from cotrans.lookup.corpus.from_model import ModelCorpus
    from cotrans.model.index import PositionalIndex


@dataclass
class Contents:
    languages: dict[str, str]  # code: name
    pairs: list[str]
    fields: list[str]


def direction(source: str | None, target: str | None) -> tuple[str, str]:
    """Go from English to Spanish unless told otherwise, and into English from any other."""
    target = target and language_code(target)
    source = language_code(source or ("es" if target == "en" else "en"))
    return source, target or ("es" if source == "en" else "en")


class OpenStore:
    def __init__(self, store: str | Path = DEFAULT_STORE) -> None:
        self.store = Store(store)
        self._cache = ModelCache(self.store)
        self._terms = cache(partial(TermbaseStorage, self.store))
        self._termbase = cache(self._open_termbase)

    def __repr__(self) -> str:
        return f"cotrans.load({self.store.location!r})"

    def contents(self) -> Contents:
        """List the languages that can be sketched, and the pairs that can be translated."""
        manifest = self._cache.manifest()
        codes = [name.split("/")[0] for name in manifest.stages if name.endswith("/rank")]
        names = {code: language_name(code) for code in sorted(codes)}
        return Contents(names, sorted(manifest.models), self._fields.names())

    def revision(self) -> int:
        """Return a number that changes when a build publishes."""
        return self._cache.revision()

    def field_stamp(self, name: str) -> object:
        """Return what changes whenever a field does."""
        return self._fields.stamp(name)

    def reads_tables(self, lang: str) -> bool:
        """Tell whether a language's sketches need a scan: it has no model, or newer tables."""
        manifest, lang = self._cache.manifest(), language_code(lang)
        if not any(lang in pair.split("-") for pair in manifest.models):
            return True
        # A catalog's tables can be read only through Spark, and a folder's with the extra `tables`.
        is_newer = manifest.is_stale(f"{lang}/examples")
        return is_newer and not self.store.schema and bool(find_spec("deltalake"))

    def glossary(
        self, source: str | None = None, target: str | None = None, field: str | None = None
    ) -> Termbase:
        """Return the store's termbase or a field's own, seen in one direction."""
        return self._termbase(
            *direction(source, target), self._field(field).name if field else None
        )

    @cached_property
    def _fields(self) -> "Fields":
        from cotrans.fields.storage import Fields

        return Fields(self.store)

    def _field(self, name: str) -> "Field":
        return self._cache.get(
            ("field", name, self._fields.stamp(name)), partial(self._fields.open, name)
        )

    def _open_termbase(self, source: str, target: str, field: str | None) -> Termbase:
        return Termbase(
            self._terms(field), source, target, partial(self._word_counts, source, target)
        )

    def _word_counts(self, source: str, target: str) -> "WordCounts | None":
        if not {f"{source}-{target}", f"{target}-{source}"} & {*self._cache.manifest().models}:
            return None
        models = {
            source: self._model(source, target).model,
            target: self._model(target, source).model,
        }

        @cache
        def per_million(lang: str, word: str) -> float:
            forms = models[lang].forms.readings(word)
            return sum(form.occurrences for form in forms) / models[lang].size

        return per_million

    def _corpus(self, lang: str, field: str | None = None) -> "Corpus":
        if field:
            return self._field_sketches(lang, field)
        if not self.reads_tables(lang := language_code(lang)):
            return self._model(lang)

        from cotrans.lookup.corpus.from_tables import TableCorpus

        return self._cache.get(("tables", lang), partial(TableCorpus, self.store, lang))

    def _field_sketches(self, lang: str, field: str) -> "FieldSketches":
        from cotrans.lookup.corpus.from_field import FieldSketches

        corpus = self._field(field).corpus(language_code(lang))
        return self._cache.get(("sketches", corpus), partial(FieldSketches, corpus))

    def _index(self, lang: str, field: str | None = None) -> "PositionalIndex | None":
        if field:
            return self._field_sketches(lang, field).index
        if not self.reads_tables(lang := language_code(lang)):
            return self._model(lang).model.index

        from cotrans.lookup.concordance.cached_index import cached_index

        return self._cache.get(("index", lang), partial(cached_index, self.store, lang))

    def _model(self, lang: str, other: str | None = None) -> "ModelCorpus":
        from cotrans.lookup.corpus.from_model import ModelCorpus
        from cotrans.model.monolingual import MonolingualModel

        def opened() -> ModelCorpus:
            return ModelCorpus(
                MonolingualModel.exported(self.store.model_folder(lang, other), lang)
            )

        return self._cache.get(("model", lang := language_code(lang), other), opened)
