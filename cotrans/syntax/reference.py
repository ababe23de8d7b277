"""spaCy's own pipeline: the engine for any model, and the peer of the compiled one."""

from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Span

from cotrans.syntax.collect import Collector, ParsedToken
from cotrans.syntax.lexicon import Trees, WordTable

# Paragraphs a batch. spaCy's 256 is no faster, and takes a worker past 1 GB.
BATCH_SIZE = 64


def load_pipeline(folder: Path, *left_out: str) -> Language:
    return spacy.load(folder, exclude=["ner", "senter", *left_out])


class SpacyEngine:
    name = "spacy"

    def __init__(self, folder: Path, lexicon: WordTable) -> None:
        self._folder = folder
        self.forget(lexicon)

    def remembered(self) -> int:
        return len(self._collector.lexicon)

    def forget(self, lexicon: WordTable) -> None:
        """spaCy's vocabulary and caches only ever grow, so the pipeline is loaded anew."""
        self._nlp: Language | None = None
        self._collector = Collector(lexicon)

    def parse(self, texts: list[str]) -> Trees:
        return self._collector.trees(self._sentences(texts))

    def _sentences(self, texts: list[str]) -> Iterator[tuple[int, list[ParsedToken]]]:
        self._nlp = self._nlp or load_pipeline(self._folder)
        for index, doc in enumerate(self._nlp.pipe(texts, batch_size=BATCH_SIZE)):
            for sentence in doc.sents:
                yield index, _tokens(sentence)


def _tokens(sentence: Span) -> list[ParsedToken]:
    return [
        ParsedToken(
            token.text,
            token.lemma_,
            token.pos_,
            str(token.morph),
            token.head.i - sentence.start,
            token.dep_,
            bool(token.whitespace_),
        )
        for token in sentence
    ]
