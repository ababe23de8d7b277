"""Sketches, concordances and similarity."""

from functools import partial
from typing import TYPE_CHECKING, Any

from cotrans.api.open_store import direction
from cotrans.api.translations import Translations
from cotrans.errors import CotransError
from cotrans.languages import language_code

if TYPE_CHECKING:
    from cotrans.lookup.concordance import Concordance
    from cotrans.lookup.corpus import Article
    from cotrans.lookup.export.tables import Answer
    from cotrans.lookup.similarity import Similar, Similarities, Similarity
    from cotrans.lookup.sketch import Sketch
    from cotrans.lookup.sketch.difference import Difference


class Lookups(Translations):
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

    def export_answer(self, kind: str, answer: "Answer") -> bytes:
        """Write a lookup's answer as csv, xlsx or tsv; a sketch or a difference also as svg."""
        from cotrans.lookup.export import export

        return export(answer, kind)
