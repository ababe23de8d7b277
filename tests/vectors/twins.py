"""Two made-up languages that speak of the same things, so every translation is known."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
from deltalake import DeltaTable, write_deltalake

from cotrans.lookup.similarity import Similarities
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.writers.forms import count_forms, save_forms
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.runner import ensure
from cotrans.pipeline.stage import Stage
from cotrans.pipeline.vectors import vector_stages
from cotrans.store import Store
from cotrans.vectors.settings import VectorSettings

LANGUAGES = ("en", "es")
SIZE = 360
POS = ["NOUN", "NOUN", "ADJ", "VERB"] * (SIZE // 4)
HELD_OUT = range(0, SIZE, 5)
SLOTS = ("ADJ", "NOUN", "VERB", "NOUN")


def made_up(seed):
    rng = np.random.default_rng(seed)
    syllables = [c + v for c in "bdfgklmnprtvz" for v in "aeiou"]
    return ["".join(rng.choice(syllables, 4)) for _ in range(SIZE)]


WORDS = {"en": made_up(1), "es": made_up(2)}
# Every third word is a cognate.
WORDS["es"][::3] = [word + "do" for word in WORDS["en"][::3]]
MEANINGS = np.random.default_rng(0).normal(size=(SIZE, 8))
MEANINGS /= np.linalg.norm(MEANINGS, axis=1, keepdims=True)


def sentences(lang, count):
    """Return (count, 4) word numbers; each run of five sentences has one subject."""
    rng = np.random.default_rng(LANGUAGES.index(lang) + 10)
    subjects = np.repeat(MEANINGS[rng.integers(SIZE, size=count // 5)], 5, axis=0)
    fit = 9 * subjects @ MEANINGS.T
    draws = (np.where(np.array(POS) == pos, fit + rng.gumbel(size=fit.shape), -99) for pos in SLOTS)
    return np.column_stack([draw.argmax(axis=1) for draw in draws])


def tables(lang, count):
    rows = [[WORDS[lang][word] for word in row] for row in sentences(lang, count)]
    words = Counter(word for row in rows for word in zip(row, SLOTS, strict=True))
    links = (("amod", 1, 0), ("nsubj", 2, 1), ("vobj", 2, 3))
    triples = Counter(
        (relation, row[head], SLOTS[head], row[dependent], SLOTS[dependent])
        for row in rows
        for relation, head, dependent in links
    )
    names = ("relation", "head", "head_pos", "dependent", "dependent_pos", "count")
    return {
        "sentences": {
            "document_id": [str(number // 5) for number in range(count)],
            "sentence_id": list(range(count)),
            "position": [number % 5 for number in range(count)],
            "pattern": [1, 1, *range(2, count)],
            "lemmas": [[*row, "."] for row in rows],
            "pos": [[*SLOTS, "PUNCT"]] * count,
        },
        "boilerplate": {"pattern": [1], "example_id": [0]},
        "words": columns(("lemma", "pos", "count"), words),
        "triples": columns(names, triples),
    }


def columns(names, counter):
    rows = [(*key, count) for key, count in counter.items()]
    return dict(zip(names, zip(*rows, strict=True), strict=True))


@dataclass
class Twins:
    store: Store
    dictionary: Path

    @classmethod
    def extracted(cls, folder, count=8000):
        """Make a store as extraction leaves it, with a dictionary that lacks every fifth word."""
        store = Store(folder / "store")
        for lang in LANGUAGES:

            def work(job, lang=lang):
                for name, table in tables(lang, count).items():
                    table = pa.table(table)
                    table = table.append_column("lang", pa.repeat(lang, len(table)))
                    write_deltalake(
                        store.table_path(name), table, mode="append", partition_by="lang"
                    )
                    job.written[name] = DeltaTable(store.table_path(name)).version()

            ensure(store, Stage(f"{lang}/parse", {}, [], lambda job: None))
            ensure(store, Stage(f"{lang}/count", {}, [], work))
        listed = (word for word in range(SIZE) if word not in HELD_OUT)
        lines = (f"{WORDS['en'][word]}\t{WORDS['es'][word]}\t{POS[word]}\n" for word in listed)
        (folder / "dictionary.tsv").write_text("en\tes\tpos\n" + "".join(lines))
        return cls(store, folder / "dictionary.tsv")

    def build(self, *more, **settings):
        stages = vector_stages(LANGUAGES, [self.dictionary, *more], VectorSettings(**settings))
        return {stage.name: ensure(self.store, stage) for stage in stages}

    def side(self, lang):
        return MonolingualModel(Ledger(self.store).folder_of, "en-es", lang)

    def add_forms(self):
        """Give every word a plural in -s, as the export would."""
        for lang in LANGUAGES:

            def work(job, lang=lang):
                vocabulary = self.side(lang).vocabulary
                words = np.arange(len(vocabulary), dtype=np.int32)
                plurals = pa.array([vocabulary.lemma(word) + "s" for word in words])
                features = pa.repeat("Number=Plur", len(words))
                forms = count_forms(vocabulary, words, plurals, features, words < 0)
                save_forms(job.folder / "forms", forms, len(words))

            ensure(self.store, Stage(f"{lang}/examples", {}, [], work))

    def similarities(self, *, across):
        return Similarities(self.side("en"), self.side("es"), across=across)

    def id(self, lang, word):
        return self.side(lang).vocabulary.find(WORDS[lang][word], POS[word])


@cache
def built_twins(folder):
    """Build once for all the test modules."""
    twins = Twins.extracted(folder / "twins")
    twins.build()
    twins.add_forms()
    return twins
