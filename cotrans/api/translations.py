"""Translate, with the termbases and a field laid over the model."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cotrans.api.open_store import OpenStore, direction

if TYPE_CHECKING:
    from cotrans.lookup.attestation import Attestation
    from cotrans.lookup.concordance import Line
    from cotrans.translate import Candidate, Glossary, Request, Translation, Translator


class Translations(OpenStore):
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
        processes: int | None = None,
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

    def examples(self, candidate: "Candidate", lang: str, *, top: int = 3) -> list["Line"]:
        """Return sentences in `lang` that have a translation's words, with those marked."""
        from cotrans.lookup.sketch.bilingual import examples

        return examples(self._model(lang), candidate, top)

    def attestation(self, candidate: "Candidate", lang: str) -> "Attestation | None":
        """Return the arguments with which `concordance` gives the lines of a candidate's count."""
        from cotrans.lookup.attestation import attestation

        return attestation(self._model(lang), candidate)


@lru_cache(8)
def _with_saved(given: "Glossary", saved: "Glossary") -> "Glossary":
    """Remembered, since a translator indexes each new glossary object."""
    return given.over(saved)
