"""Work on a user's own documents: fields, terms and drafts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from cotrans.api.open_store import direction
from cotrans.api.translations import Translations
from cotrans.errors import CotransError
from cotrans.extras import naming_extras, require_spark
from cotrans.languages import language_code
from cotrans.terminology.termbase import Concept, Entry

if TYPE_CHECKING:
    import pyarrow as pa

    from cotrans.check.checker import Checker
    from cotrans.check.results import CheckedDraft
    from cotrans.fields.storage import FieldDescription
    from cotrans.formats.documents import Document
    from cotrans.formats.documents.reader import Source
    from cotrans.terminology.terms import Term


class Documents(Translations):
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
        parsers = {
            lang: _field_parser(in_language(read_documents(sources, lang), lang), lang)
            for lang, sources in by_code.items()
        }
        return self._fields.add(name, parsers)

    def fields(self) -> list["FieldDescription"]:
        return self._fields.descriptions()

    def remove_field(self, name: str) -> None:
        self._fields.remove(name)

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
        termbase = self.glossary(source, target, field)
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


def _field_parser(documents: Iterable["Document"], lang: str) -> Callable[[], "pa.Table"]:
    """Read the documents, and choose where to parse them."""
    from cotrans.fields import parsing

    read = parsing.within_limit(documents)
    if sum(map(parsing.characters, read)) <= parsing.LOCAL_CHARACTERS:
        return partial(parsing.parse_locally, read, lang)
    require_spark(f"Over {parsing.LOCAL_CHARACTERS:,} characters a language are parsed on Spark.")

    from cotrans.pipeline.field import parse_on_spark

    return partial(parse_on_spark, read, lang)
