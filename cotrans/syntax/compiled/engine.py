"""The compiled engine: the network sees every token, and Python only each new word."""

import numpy as np
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from cotrans.syntax.arrays import Array, Growing
from cotrans.syntax.compiled import weights
from cotrans.syntax.compiled.lemmatizer import Lemmatizer
from cotrans.syntax.compiled.memo import Memo
from cotrans.syntax.compiled.network import ParserNetwork, Prediction
from cotrans.syntax.compiled.rules import Annotation, Ruler
from cotrans.syntax.compiled.spellings import Embedder, form_of
from cotrans.syntax.compiled.tokens import Chunks, Splitter
from cotrans.syntax.lemmas import TaggedWord, keep_lemma
from cotrans.syntax.lexicon import Trees, WordTable
from cotrans.syntax.positions import POSITION_BITS, find_positions, form_kind, tag_kind
from cotrans.syntax.triples import role_of
from cotrans.syntax.wordlist import WordList

# Embeddings take most of a spelling's memory, but little time to compute again.
MOST_EMBEDDINGS = 100_000


class CompiledEngine:
    name = "compiled"

    def __init__(self, nlp: Language, words: WordList, lexicon: WordTable) -> None:
        """Take what is needed from `nlp`, which is of no further use unless this raises."""
        parts = weights.components(nlp)
        weights.require(type(nlp.tokenizer) is Tokenizer, "it has a tokenizer of its own")
        self._splitter = Splitter(nlp.tokenizer)
        embedding = weights.read_embedding(parts["tok2vec"])
        self._network = ParserNetwork(parts, embedding)
        self._embedder = Embedder(nlp, embedding, words)
        self._ruler = Ruler(parts, self._network.labels.names)
        self._lemmatizer = Lemmatizer(parts, nlp.path)
        self._predicts_edits = "trainable_lemmatizer" in parts
        self._roles = np.array(list(map(role_of, self._network.labels.names)), np.int8)
        self.forget(lexicon)

    def remembered(self) -> int:
        """Count spellings. In real text each has fewer than two chunks and two tagged words."""
        return max(len(self._forms), len(self._chunks) // 2, len(self._lexicon) // 2)

    def forget(self, lexicon: WordTable) -> None:
        self._lexicon, self._first_word = lexicon, len(lexicon)
        self._words = Memo()
        self._chunks = Chunks(self._splitter)
        self._forms: list[str] = []
        self._embedder.forget()
        self._network.forget()
        self._rule_words = Growing(np.int32)
        self._form_kinds = Growing(np.int8)
        self._ruler.forget()

    def parse(self, texts: list[str]) -> Trees:
        spellings, spaces, borders = self._chunks.tokenize(texts)
        self._learn_spellings()
        if len(self._embedder.embeddings.values) > MOST_EMBEDDINGS:
            self._embedder.forget_embeddings()
            self._network.forget_embeddings()
        rows = self._embedder.rows_of(spellings, spaces)
        predicted = self._network.predict(self._embedder.embeddings.values, rows, borders)
        return Trees(
            words=self._number_words(spellings, spaces, predicted, borders),
            spaces=spaces,
            heads=predicted.heads,
            labels=predicted.labels,
            label_names=self._network.labels.names,
            starts=predicted.starts,
            paragraphs=np.searchsorted(borders, predicted.starts[:-1], side="right") - 1,
        )

    def _learn_spellings(self) -> None:
        if new := self._chunks.spellings.keys_in_order[len(self._forms) :]:
            forms = list(map(form_of, new))
            self._forms += forms
            self._embedder.add(new, forms)
            self._rule_words.extend(list(map(self._ruler.word_number, forms)))
            abbreviations = self._lexicon.abbreviations
            self._form_kinds.extend([form_kind(form, abbreviations) for form in forms])

    def _number_words(
        self, spellings: Array, spaces: Array, predicted: Prediction, borders: Array
    ) -> Array:
        """Return each token's number in the lexicon, lemmatizing the words that are new to it."""
        rule_words = self._rule_words.values.take(spellings)
        readings = self._ruler.read(rule_words, predicted.classes, predicted.labels, borders)
        edits = predicted.classes[-1] if self._predicts_edits else np.zeros_like(readings)
        tag_kinds = np.array([tag_kind(reading.pos) for reading in self._ruler.readings], np.int8)
        positions = find_positions(
            form_kinds=self._form_kinds.values.take(spellings),
            tag_kinds=tag_kinds.take(readings),
            roles=self._roles.take(predicted.labels),
            heads=predicted.heads,
            spaces=spaces,
            starts=predicted.starts,
        )
        keys = (spellings.astype(np.int64) << 16 | readings) << 16 | edits
        words, firsts = self._words.number(keys << POSITION_BITS | positions)
        self._lexicon.add(
            map(
                self._tag,
                map(self._forms.__getitem__, spellings[firsts].tolist()),
                map(self._ruler.readings.keys_in_order.__getitem__, readings[firsts].tolist()),
                edits[firsts].tolist(),
                positions[firsts].tolist(),
            )
        )
        return words + self._first_word

    def _tag(self, form: str, reading: Annotation, edit: int, position: int) -> TaggedWord:
        pos, features, _ = reading
        # Many new words are names, and every repair takes a name's form for its lemma.
        is_unused = pos == "PROPN" and self._lexicon.repair is not keep_lemma
        lemma = form if is_unused else self._lemmatizer(form, reading, edit)
        return TaggedWord(form, lemma, pos, features, position)
