"""The tables: every column with its type and its comment."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Table:
    name: str
    comment: str
    columns: dict[str, tuple[str, str]]  # name: (SQL type, comment)
    partitions: tuple[str, ...] = ("lang",)  # a pair's table has "pair" first
    lookups: tuple[str, ...] = ()  # columns whose range Delta notes for each file
    scattered: tuple[str, ...] = ()  # columns with too many values for a Parquet dictionary
    repetitive: tuple[str, ...] = ()  # Parquet paths of strings that are best read as dictionaries

    @property
    def ddl(self) -> str:
        return ", ".join(f"`{name}` {kind}" for name, (kind, _) in self.columns.items())

    @property
    def stored(self) -> "Table":
        """The columns that the files hold: a partition's value is in their folder's name."""
        own = {name: one for name, one in self.columns.items() if name not in self.partitions}
        return replace(self, columns=own)


LANG = {"lang": ("string", "Language code")}
WORD = {
    "lemma": ("string", "Lemma: lower case, except for proper nouns"),
    "pos": ("string", "Universal part of speech: NOUN, PROPN, VERB, ADJ or ADV"),
}
RELATION = {"relation": ("string", "amod, vobj, nsubj, compound, advmod, nmod:PREP or obl:PREP")}
SCORES = {
    "count": ("bigint", "Occurrences of the pair in this relation"),
    "loglik": ("double", "Log-likelihood ratio within the relation; negative below chance"),
    "ppmi": ("double", "Positive pointwise mutual information within the relation, in bits"),
    "logdice": ("double", "logDice within the relation; 14 at most"),
}

DOCUMENTS = Table(
    "documents",
    "One row an article",
    LANG
    | {
        "document_id": ("string", "The article's own id, or a hash of its text if it has none"),
        "title": ("string", "Title; empty if the input has none"),
        "content_hash": ("string", "MD5 of the cleaned text"),
        "source": ("string", "The file that it was read from"),
        "revision": ("bigint", "Revision id; 0 if unknown"),
    },
)

SENTENCES = Table(
    "sentences",
    "One row a parsed sentence",
    LANG
    | {
        "document_id": ("string", "The article, in documents"),
        "sentence_id": ("bigint", "Hash of document_id and position; the same on every run"),
        "position": ("int", "Order in the article, from 0"),
        "text": ("string", "The sentence as written"),
        "forms": ("array<string>", "Tokens as written"),
        "lemmas": ("array<string>", "Each token's lemma"),
        "pos": ("array<string>", "Each token's universal part of speech"),
        "features": ("array<string>", "Each token's morphology, as in CoNLL-U"),
        "labels": ("array<string>", "Each token's dependency label, in the parser's scheme"),
        "heads": ("array<smallint>", "Each token's head, counted from 0; -1 for the root"),
        "triples": (
            "array<struct<relation:string,head:smallint,dependent:smallint,surface:string>>",
            "The dependencies that are counted; head and dependent are token positions",
        ),
        "pattern": ("bigint", "Hash of the lemmas without names and numbers; 0 if too short"),
    },
    repetitive=(
        *(f"{name}.list.element" for name in ("forms", "lemmas", "pos", "features", "labels")),
        "triples.list.element.relation",
    ),
)

BOILERPLATE = Table(
    "boilerplate",
    "One row a sentence pattern that so many articles repeat that it is counted once",
    LANG
    | {
        "pattern": ("bigint", "The pattern, in sentences"),
        "documents": ("bigint", "Articles that have it"),
        "sentences": ("bigint", "Sentences that have it"),
        "example_id": ("bigint", "sentence_id of the one sentence that is counted"),
    },
)

WORDS = Table(
    "words", "One row a content lemma", LANG | WORD | {"count": ("bigint", "Occurrences")}
)

TRIPLES = Table(
    "triples",
    "One row a counted dependency",
    LANG
    | RELATION
    | {
        "head": ("string", "The head's lemma"),
        "head_pos": ("string", "The head's part of speech"),
        "dependent": ("string", "The dependent's lemma"),
        "dependent_pos": ("string", "The dependent's part of speech"),
    }
    | SCORES
    | {
        "surface": ("string", "The commonest wording; of equals, the first in byte order"),
        "example_id": ("bigint", "sentence_id of a sentence that has this wording"),
    },
    scattered=("loglik", "ppmi", "logdice", "surface", "example_id"),
    repetitive=("relation", "head_pos", "dependent_pos"),
)

CONTEXTS = Table(
    "contexts",
    "One row for each of a word's strongest collocates in a relation and role",
    LANG
    | WORD
    | RELATION
    | {
        "role": ("string", "The lemma's own role: head or dependent"),
        "rank": ("int", "1 for the highest log-likelihood; ties go by collocate"),
        "collocate": ("string", "The other word's lemma"),
        "collocate_pos": ("string", "The other word's part of speech"),
    }
    | SCORES,
    lookups=("lemma",),
    repetitive=("relation", "role", "pos", "collocate_pos"),
)

PAIR = {"pair": ("string", "The two languages, such as en-es")}
CONTEXT = {"context": ("string", "(head, relation, dependent), with * for the word described")}

BILINGUAL_CONTEXTS = Table(
    "bilingual_contexts",
    "One row a lexico-syntactic context that both corpora have",
    PAIR
    | CONTEXT
    | {
        "relation": ("string", "The relation that both languages' relations transfer to"),
        "role": ("string", "The role of the word described: head or dependent"),
        "source": ("string", "The context's lemma in the pair's first language"),
        "source_pos": ("string", "Its part of speech"),
        "target": ("string", "The context's lemma in the pair's second language"),
        "target_pos": ("string", "Its part of speech"),
        "source_count": ("bigint", "Occurrences of the context in the first language"),
        "target_count": ("bigint", "Occurrences of the context in the second language"),
    },
    ("pair",),
)

BILINGUAL_SPACE = Table(
    "bilingual_space",
    "One row for each of a word's most relevant bilingual contexts",
    PAIR
    | LANG
    | WORD
    | CONTEXT
    | {
        "rank": ("int", "1 for the highest log-likelihood"),
        "count": ("bigint", "Occurrences of the word in the context"),
        "loglik": ("double", "Log-likelihood ratio of the word and the context"),
    },
    ("pair", "lang"),
)

LEXICON = Table(
    "lexicon",
    "One row a word's translation, induced or from the seed dictionary",
    PAIR
    | LANG
    | WORD
    | {
        "rank": ("int", "From 1: the seed's translations, then the induced ones by confidence"),
        "translation": ("string", "A lemma of the pair's other language"),
        "translation_pos": ("string", "Its part of speech"),
        "confidence": ("float", "Estimated chance that a dictionary would list the pair"),
        "listed": ("boolean", "Whether the seed dictionary lists it"),
    },
    ("pair",),
)

RUNS = Table(
    "runs",
    "One row a finished run of a stage",
    {
        "lang": ("string", "Language code, or a pair such as en-es"),
        "stage": ("string", "The stage's name"),
        "run_id": ("string", "The run, as the manifest names it"),
        "fingerprint": ("string", "Hash of the settings, the inputs and the runs that it read"),
        "settings": ("string", "The settings and the input files, as JSON"),
        "versions": ("map<string,string>", "Versions of cotrans and its main libraries"),
        "started": ("timestamp", "When it started"),
        "finished": ("timestamp", "When it ended"),
        "pages_read": ("bigint", "Pages in the input, kept or dropped; parse stage only"),
        "pages_dropped": ("map<string,bigint>", "Pages left out, by reason; parse stage only"),
        "counts": ("map<string,bigint>", "Other figures that the stage reports"),
    },
)
