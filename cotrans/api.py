"""The one object behind Python users, the command line and the web page.

Each method imports what it needs, so that a command waits only for its own part.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cotrans.errors import CotransError
from cotrans.extras import naming_extras
from cotrans.languages import language_code, language_name
from cotrans.store import DEFAULT_STORE, Store
from cotrans.store.cache import ModelCache
from cotrans.terminology.termbase import Concept, Entry, Termbase
from cotrans.terminology.termbase.storage import TermbaseStorage

if TYPE_CHECKING:
    from cotrans.check.checker import Checker
    from cotrans.check.results import CheckedDraft
    from cotrans.fields.storage import Field, FieldDescription, Fields
    from cotrans.formats.bilingual.direction import WordCounts
    from cotrans.formats.documents import Document
    from cotrans.formats.documents.reader import Source
    from cotrans.lookup.attestation import Attestation
    from cotrans.lookup.concordance import Concordance, Line
    from cotrans.lookup.corpus import Article, Corpus
    from cotrans.lookup.corpus.from_model import ModelCorpus
    from cotrans.lookup.export.tables import Answer
    from cotrans.lookup.similarity import Similar, Similarities, Similarity
    from cotrans.lookup.sketch import Sketch
    from cotrans.lookup.sketch.difference import Difference
    from cotrans.model.index import PositionalIndex
    from cotrans.terminology.terms import Term
    from cotrans.translate import Candidate, Glossary, Request, Translation, Translator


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


class Cotrans:
    """A store, open for queries. Threads may share one, and it follows the store's rebuilds."""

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
        # A catalog's tables can be read only through Spark.
        return not self.store.schema and manifest.is_stale(f"{lang}/examples")

    def translate(
        self,
        expression: str,
        *,
        relation: str | None = None,
        context: str | None = None,
        pos: str | None = None,
        **options: Any,
    ) -> "Translation":
        """Rank an expression's translations. The options are those of `translate_all`."""
        from cotrans.translate import Request

        return next(self.translate_all([Request(expression, relation, context, pos)], **options))

    def translate_all(
        self,
        requests: Iterable["str | Request"],
        *,
        source: str | None = None,
        target: str | None = None,
        method: str = "best",
        top: int = 5,
        glossary: "str | Path | Glossary | None" = None,
        explain: bool = False,
        weights: str | Path | None = None,
        field: str | None = None,
        processes: int = 1,
    ) -> Iterator["Translation"]:
        """Yield a result for each request.

        `glossary` wins, then the field's termbase, then the store's, then the ranking.
        """
        from cotrans.translate import Glossary

        source, target = direction(source, target)
        translator = self.translator(source, target, weights, field)
        if isinstance(glossary, str | Path):
            glossary = Glossary.read(glossary, source, target, self._word_counts(source, target))
        # The paper's methods must give the paper's answers, whatever users have saved.
        for owner in dict.fromkeys([field, None]) if method.strip().lower() == "best" else ():
            if saved := self.glossary(source, target, owner).glossary():
                glossary = _with_saved(glossary, saved) if glossary else saved
        return translator.translate_all(
            [requests] if isinstance(requests, str) else requests,
            method=method,
            top=top,
            glossary=glossary,
            explain=explain,
            processes=processes,
        )

    def translator(
        self, source: str, target: str, weights: str | Path | None = None, field: str | None = None
    ) -> "Translator":
        """Return the bare translator, which knows nothing of the store's glossary."""
        from cotrans.translate import Translator
        from cotrans.translate.ranker import read_weights

        def opened() -> Translator:
            fitted = read_weights(Path(weights)) if weights else None
            return Translator(self.store.model_folder(source, target), source, target, fitted, own)

        own = self._field(field) if field else None
        return self._cache.get(("translator", source, target, weights, own), opened)

    @naming_extras()
    def add_field(
        self, name: str, corpora: Mapping[str, "Source | Iterable[Source]"]
    ) -> "FieldDescription":
        """Make or extend a field, from each language's documents, folders or globs."""
        from cotrans.formats.documents import read_documents
        from cotrans.terminology.extraction import in_language

        if not corpora:
            raise CotransError("A field needs texts, as in: --corpus en=FOLDER")
        by_code = {language_code(lang): sources for lang, sources in corpora.items()}
        documents = {
            lang: in_language(read_documents(sources, lang), lang)
            for lang, sources in by_code.items()
        }
        return self._fields.add(name, documents)

    def fields(self) -> list["FieldDescription"]:
        return self._fields.descriptions()

    def remove_field(self, name: str) -> None:
        self._fields.remove(name)

    def examples(self, candidate: "Candidate", lang: str, *, top: int = 3) -> list["Line"]:
        """Return sentences in `lang` that have a translation's words, with those marked."""
        from cotrans.lookup.sketch.bilingual import examples

        return examples(self._model(lang), candidate, top)

    def attestation(self, candidate: "Candidate", lang: str) -> "Attestation | None":
        """Return the arguments with which `concordance` gives the lines of a candidate's count."""
        from cotrans.lookup.attestation import attestation

        return attestation(self._model(lang), candidate)

    def sketch(
        self,
        word: str,
        lang: str | None = None,
        *,
        to: str | None = None,
        field: str | None = None,
        **options: Any,
    ) -> "Sketch":
        """List a word's collocates by relation; with `to`, each beside its translation.

        Options: pos, relation, role, sort, top, offset, groups, min_count.
        """
        from cotrans.lookup.sketch import word_sketch

        if not to:
            return word_sketch(self._corpus(lang or "en", field), word, **options)

        from cotrans.lookup.sketch.bilingual import add_translations

        lang, to = direction(lang, to)
        sides = self._model(lang, to), self._model(to, lang)
        sketch = word_sketch(self._corpus(lang, field) if field else sides[0], word, **options)
        translate = partial(self.translate_all, source=lang, target=to, top=1, field=field)
        add_translations(sketch, *sides, translate)
        return sketch

    def difference(
        self, first: str, second: str, lang: str = "en", *, field: str | None = None, **options: Any
    ) -> "Difference":
        """Compare two words' collocates. Options: pos, relation, role, top, groups, min_count."""
        from cotrans.lookup.sketch.difference import sketch_difference

        return sketch_difference(self._corpus(lang, field), first, second, **options)

    def concordance(
        self,
        word: str,
        lang: str = "en",
        *,
        collocate: str | None = None,
        field: str | None = None,
        **options: Any,
    ) -> "Concordance":
        """Find a word, a linked pair, a phrase or a CQL query in sentences.

        Options: pos, collocate_pos, relation, role, containing, without, sample, sort, seed, top,
        offset.
        """
        from cotrans.lookup.concordance import Request, concordance

        request = Request(word, collocate, **options)
        return concordance(self._corpus(lang, field), self._index(lang, field), request)

    def article(self, name: str, lang: str = "en", field: str | None = None) -> "Article":
        """Return the article that a concordance line names."""
        from cotrans.lookup.corpus import Article, NotFoundError

        if (index := self._index(lang, field)) and (indexed := index.article(name)):
            return Article(*indexed)
        # A translation's examples name their articles in the model's own way.
        if not self.reads_tables(lang) and (found := self._model(lang).article(name)):
            return found
        raise NotFoundError("No such article. If the store was rebuilt, look the word up again.")

    def similar(
        self,
        word: str,
        lang: str = "en",
        *,
        to: str | None = None,
        field: str | None = None,
        **options: Any,
    ) -> "Similar":
        """List the nearest words, in `lang` or in `to`. Options: pos, top, method, explain."""
        if not field:
            return self.comparer(lang, to or lang).similar(word, **options)

        from cotrans.lookup.similarity.in_field import FieldNeighbours

        if options.pop("method", "best") != "best":
            raise CotransError("A field has only the method best.")
        options.pop("explain", None)
        own, codes = self._field(field), (language_code(lang), language_code(to or lang))
        opened = partial(FieldNeighbours, own, self.store.model_folder(*codes), *codes)
        return self._cache.get(("neighbours", own, codes), opened).similar(word, **options)

    def similarity(
        self,
        first: str,
        second: str,
        *,
        source: str | None = None,
        target: str | None = None,
        **options: Any,
    ) -> "Similarity":
        """Score a text in `source` against one in `target`. Options: method, explain."""
        return self.comparer(*direction(source, target)).similarity(first, second, **options)

    def comparer(self, source: str, target: str) -> "Similarities":
        """Return the object behind `similarity`; its `similarities` scores many pairs at once."""
        from cotrans.lookup.similarity import Similarities

        codes = language_code(source), language_code(target)
        return self._cache.get(
            ("comparer", *codes), lambda: Similarities.open(self.store.model_folder(*codes), *codes)
        )

    @naming_extras()
    def terms(
        self,
        document: "str | Iterable[Document] | None" = None,
        *,
        field: str | None = None,
        source: str | None = None,
        target: str | None = None,
        **options: Any,
    ) -> list["Term"]:
        """Rank and translate the terms of a text, or of what `read_documents` yields.

        With a field and no document, they are the terms of the field's own texts.

        Options: top, all, words.
        """
        from cotrans.formats.documents import text_document
        from cotrans.terminology.terms import add_translations, extract_terms

        source, target = direction(source, target)
        if document is None:
            if not field:
                raise CotransError("Give a document, or a field.")
            document = self._field(field).corpus(source).documents()
        documents = [text_document(document, source)] if isinstance(document, str) else document
        termbase = self.glossary(source, target)
        # Read first, so that whatever is saved meanwhile counts as unseen.
        revision, entries = termbase.revision(), termbase.entries()
        terms = extract_terms(documents, self._model(source, target).model, **options)
        add_translations(
            terms, partial(self.translate_all, source=source, target=target, top=4, field=field)
        )
        approved = {(term.casefold(), translation) for term, translation in entries}
        for term in terms:
            term.accepted = (term.term.casefold(), term.translation) in approved
            term.revision = revision if term.accepted else 0
        return terms

    @naming_extras()
    def check(
        self,
        draft: "str | Document",
        lang: str = "en",
        *,
        other: str | None = None,
        field: str | None = None,
    ) -> "CheckedDraft":
        """Judge a text's word pairs and terms. `other` is the language that calques come from."""
        from cotrans.check.field import accept_field_usage
        from cotrans.formats.documents import text_document

        checker = self.checker(lang, other)
        if isinstance(draft, str):
            draft = text_document(draft, checker.lang, "The draft")
        termbases = (
            self.glossary(checker.lang, checker.other, own) for own in dict.fromkeys([field, None])
        )
        checked = checker.check(draft, [each for own in termbases for each in own.concepts()])
        if field and (corpus := self._field(field).corpora.get(checker.lang)):
            accept_field_usage(checked, corpus)
        return checked

    def checker(self, lang: str, other: str | None = None) -> "Checker":
        """Return the object behind `check`, which knows nothing of the store's termbase."""
        from cotrans.check.checker import Checker

        codes = direction(lang, other)
        return self._cache.get(
            ("checker", *codes),
            lambda: Checker(self.translator(*codes), self.translator(*codes[::-1])),
        )

    def glossary(
        self, source: str | None = None, target: str | None = None, field: str | None = None
    ) -> Termbase:
        """Return the store's termbase or a field's own, seen in one direction."""
        return self._termbase(
            *direction(source, target), self._field(field).name if field else None
        )

    def export(
        self,
        kind: str,
        entries: Sequence["Concept | Entry | Term"] | None = None,
        *,
        source: str | None = None,
        target: str | None = None,
    ) -> bytes:
        """Write terms, or by default the store's termbase, as tsv, csv, xlsx or tbx."""
        from cotrans.terminology.exports import export

        entries = self.glossary(source, target).concepts() if entries is None else entries
        return export(entries, kind, *direction(source, target))

    def export_answer(self, kind: str, answer: "Answer") -> bytes:
        """Write a lookup's answer as csv, xlsx or tsv; a sketch or a difference also as svg."""
        from cotrans.lookup.export import export

        return export(answer, kind)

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
            from cotrans.lookup.corpus.from_field import FieldSketches

            corpus = self._field(field).corpus(language_code(lang))
            return self._cache.get(("sketches", corpus), partial(FieldSketches, corpus))
        if not self.reads_tables(lang := language_code(lang)):
            return self._model(lang)

        from cotrans.lookup.corpus.from_tables import TableCorpus

        return self._cache.get(("tables", lang), partial(TableCorpus, self.store, lang))

    def _index(self, lang: str, field: str | None = None) -> "PositionalIndex | None":
        if field:
            from cotrans.lookup.concordance.field_index import field_index

            corpus = self._field(field).corpus(language_code(lang))
            return self._cache.get(("index", corpus), partial(field_index, corpus))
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


@lru_cache(8)
def _with_saved(given: "Glossary", saved: "Glossary") -> "Glossary":
    """Remembered, since a translator indexes each new glossary object."""
    return given.over(saved)
