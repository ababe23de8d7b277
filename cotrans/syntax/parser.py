"""Load a language's parser, and annotate paragraphs with it."""

import logging
import threading
from functools import cache
from itertools import pairwise
from pathlib import Path
from weakref import WeakSet

import numpy as np
import pyarrow as pa
from spacy.language import Language
from threadpoolctl import ThreadpoolController

from cotrans.errors import CotransError
from cotrans.languages import language_code
from cotrans.syntax.compiled.engine import CompiledEngine
from cotrans.syntax.compiled.weights import UncoveredModelError
from cotrans.syntax.lemmas import Repair, keep_lemma, lemma_repair
from cotrans.syntax.lexicon import Trees, WordTable
from cotrans.syntax.models import engine_name, locate_model
from cotrans.syntax.paragraphs import tidy_paragraphs
from cotrans.syntax.reference import SpacyEngine, load_pipeline
from cotrans.syntax.schema import ENCODED_SENTENCES, SENTENCES
from cotrans.syntax.sentences import sentence_batch
from cotrans.syntax.wordlist import WordList

log = logging.getLogger(__name__)

# A process's parsers start afresh when together they remember more words than this. A worker that
# goes on to a second language so needs little more memory than for one.
# A word takes about 750 bytes, and serverless compute gives a worker 1 GB in all.
MOST_REMEMBERED = 300_000
# Parsing takes about 80 bytes a character, and one article may be a whole book.
CHARACTERS_AT_ONCE = 1 << 19
_parsers: WeakSet["Parser"] = WeakSet()
_lock = threading.Lock()


class Parser:
    """With `repairs=False`, lemmas and parts of speech stay as the model gives them."""

    def __init__(
        self, lang: str, folder: Path, *, engine: str = "compiled", repairs: bool = True
    ) -> None:
        self.lang = lang
        self._libraries = ThreadpoolController()
        with _lock, self._libraries.limit(limits=1):
            forget_all()
            # The table of strings is most of a model's loading time, and only spaCy needs it.
            nlp = load_pipeline(folder, "strings")
            _check_model(nlp, folder)
            words = WordList.of(nlp)
            self._repair: Repair = lemma_repair(lang, words) if repairs else keep_lemma
            self.lexicon = WordTable(lang, self._repair)
            self.engine = self._start_engine(engine, nlp, folder, words)
            _parsers.add(self)

    def annotate(self, paragraphs: list[str]) -> pa.RecordBatch:
        """Return the paragraphs' sentences, in order, in the schema SENTENCES."""
        return self.annotate_encoded(paragraphs).cast(SENTENCES)

    def annotate_encoded(self, paragraphs: list[str]) -> pa.RecordBatch:
        """Return the same in the schema ENCODED_SENTENCES."""
        ends = np.cumsum([len(paragraph) for paragraph in paragraphs], dtype=np.int64)
        cuts = np.flatnonzero(np.diff(ends // CHARACTERS_AT_ONCE)) + 1
        batches = []
        for first, end in pairwise([0, *cuts.tolist(), len(paragraphs)]):
            if parsed := self.parse(paragraphs[first:end]):
                trees, lexicon = parsed
                trees = trees._replace(paragraphs=trees.paragraphs + first)
                batches.append(sentence_batch(trees, lexicon))
        return pa.concat_batches(batches or [pa.RecordBatch.from_pylist([], ENCODED_SENTENCES)])

    def parse(self, paragraphs: list[str]) -> tuple[Trees, WordTable] | None:
        """Return the trees and the lexicon that numbers their words, if there is any text."""
        texts, sources = tidy_paragraphs(paragraphs)
        if not texts:
            return None
        with _lock, self._libraries.limit(limits=1):
            if sum(parser.engine.remembered() for parser in _parsers) > MOST_REMEMBERED:
                forget_all()
            try:
                trees = self.engine.parse(texts)
            except BaseException:
                # An interrupted call leaves words numbered but not described.
                self.forget()
                raise
            paragraph_numbers = np.array(sources, np.int32)[trees.paragraphs]
            return trees._replace(paragraphs=paragraph_numbers), self.lexicon

    def forget(self) -> None:
        self.lexicon = WordTable(self.lang, self._repair)
        self.engine.forget(self.lexicon)

    def _start_engine(
        self, engine: str, nlp: Language, folder: Path, words: WordList
    ) -> CompiledEngine | SpacyEngine:
        if engine == "compiled":
            try:
                return CompiledEngine(nlp, words, self.lexicon)
            except UncoveredModelError as reason:
                log.warning("%s runs on spaCy's slower pipeline: %s.", folder.name, reason)
        return SpacyEngine(folder, self.lexicon)


def load_parser(
    lang: str, *, model: str | None = None, engine: str = "compiled", repairs: bool = True
) -> Parser:
    """Return this process's parser for a language, loading it on the first call."""
    return _load(language_code(lang), model, engine_name(engine), repairs)


@cache
def _load(lang: str, model: str | None, engine: str, repairs: bool) -> Parser:
    return Parser(lang, locate_model(lang, model), engine=engine, repairs=repairs)


def forget_all() -> None:
    for parser in _parsers:
        parser.forget()


def _check_model(nlp: Language, folder: Path) -> None:
    if not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise CotransError(f"{folder} has no dependency parser. Give a model that has one.")
