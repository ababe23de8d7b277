"""A store's fields. Each is a folder whose description is replaced last, so a write is atomic."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

import orjson

from cotrans.errors import CotransError
from cotrans.model.lexicon import Listed
from cotrans.model.monolingual import MonolingualModel
from cotrans.store import Store
from cotrans.store.pack import FIELDS

if TYPE_CHECKING:
    import pyarrow as pa

    from cotrans.fields.corpus import FieldCorpus

FIELD_FORMAT = 1
_NAME = re.compile(r"[^\W_][\w-]{0,59}")


@dataclass
class FieldTexts:
    """One language of a field. `words` counts those of its distinct sentences."""

    file: str
    documents: int
    words: int


@dataclass
class FieldDescription:
    name: str
    languages: dict[str, FieldTexts] = field(default_factory=dict)
    entries: dict[str, list[Listed]] = field(default_factory=dict)  # by pair, such as "en-es"
    format_version: int = FIELD_FORMAT


class Field:
    """A field as it was when it was opened."""

    def __init__(self, store: Store, description: FieldDescription) -> None:
        self.name, self.description = description.name, description
        self._files = {
            lang: store.files.read(f"{FIELDS}/{self.name}/{texts.file}") or b""
            for lang, texts in description.languages.items()
        }

    def __getstate__(self) -> dict[str, object]:
        """Another process counts the texts for itself."""
        return {name: value for name, value in vars(self).items() if name != "corpora"}

    def sentences(self, lang: str) -> "pa.Table":
        import pyarrow as pa

        content, name = self._files[lang], self.description.languages[lang].file
        if name != _file_name(lang, content):
            raise CotransError(
                f"The field {self.name!r} is damaged: {name}. Remove it, and add its texts again."
            )
        return pa.ipc.open_file(content).read_all()

    @cached_property
    def corpora(self) -> dict[str, "FieldCorpus"]:
        from cotrans.fields.corpus import FieldCorpus

        return {lang: FieldCorpus(self.sentences(lang), lang) for lang in self._files}

    def corpus(self, lang: str) -> "FieldCorpus":
        if lang not in self.corpora:
            raise CotransError(
                f"The field {self.name!r} has no texts in {lang!r}. Add some with: cotrans field "
                f"add {self.name} --corpus {lang}=PATH"
            )
        return self.corpora[lang]

    def entries(self, source: str, target: str) -> list[Listed]:
        """Return the translations that were learnt from the field's texts."""
        entries = self.description.entries
        turned = (Listed(e.target, e.source, e.pos) for e in entries.get(f"{target}-{source}", []))
        return [*entries.get(f"{source}-{target}", []), *turned]


class Fields:
    def __init__(self, store: Store) -> None:
        self.store, self.files = store, store.files

    def names(self) -> list[str]:
        return list(filter(self.stamp, filter(_NAME.fullmatch, self.files.names(FIELDS))))

    def descriptions(self) -> list[FieldDescription]:
        return [found for name in self.names() if (found := self._read(name))]

    def stamp(self, name: str) -> object:
        """Return what changes whenever the field does."""
        return self.files.stamp(_description_path(_checked(name)))

    def open(self, name: str) -> Field:
        return Field(self.store, self._existing(name))

    def add(self, name: str, parsers: Mapping[str, Callable[[], "pa.Table"]]) -> FieldDescription:
        """Make a field or extend it, from each language's sentences. A known one is left out."""
        from cotrans.fields.parsing import merged

        name = _checked(name)
        self.store.model_folder(next(iter(parsers)))
        parsed = {lang: parse() for lang, parse in parsers.items()}
        with self.files.lock(f"field-{name}"):
            description = self._read(name) or FieldDescription(name)
            old = Field(self.store, description)
            for lang, new in parsed.items():
                tables = [old.sentences(lang), new] if lang in description.languages else [new]
                description.languages[lang] = self._write_texts(name, lang, merged(tables, lang))
            description.entries = self._learn(Field(self.store, description).corpora)
            self.files.write(_description_path(name), orjson.dumps(asdict(description), list))
            self._remove_old_texts(description)
        return description

    def remove(self, name: str) -> None:
        name = self._existing(name).name
        with self.files.lock(f"field-{name}"):
            self.files.remove(_description_path(name))
            self.files.remove(f"{FIELDS}/{name}")

    def _remove_old_texts(self, description: FieldDescription) -> None:
        folder = f"{FIELDS}/{description.name}"
        kept = {texts.file for texts in description.languages.values()}
        for file in self.files.names(folder):
            if file.endswith(".arrow") and file not in kept:
                self.files.remove(f"{folder}/{file}")

    def _write_texts(self, name: str, lang: str, sentences: "pa.Table") -> FieldTexts:
        import pyarrow as pa
        import pyarrow.compute as pc

        sink, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="zstd")
        with pa.ipc.new_file(sink, sentences.schema, options=options) as writer:
            writer.write_table(sentences)
        content = sink.getvalue().to_pybytes()
        self.files.write(f"{FIELDS}/{name}/{_file_name(lang, content)}", content)
        words = pc.sum(pc.count_substring(sentences["text"], " ")).as_py() + len(sentences)
        return FieldTexts(_file_name(lang, content), len(sentences["document"].unique()), words)

    def _learn(self, corpora: Mapping[str, "FieldCorpus"]) -> dict[str, list[Listed]]:
        from cotrans.fields.lexicon import induce_entries

        found = {}
        for pair in self.store.manifest().models:
            if corpora.keys() >= set(langs := pair.split("-")):
                folder = self.store.model_folder(*langs)
                models = [MonolingualModel.exported(folder, lang) for lang in langs]
                found[pair] = induce_entries([corpora[lang] for lang in langs], models)
        return found

    def _existing(self, name: str) -> FieldDescription:
        if found := self._read(_checked(name)):
            return found
        names = ", ".join(self.names()) or "none"
        raise CotransError(f"{self.store} has no field {name!r} (it has {names}).")

    def _read(self, name: str) -> FieldDescription | None:
        if (content := self.files.read(_description_path(name))) is None:
            return None
        saved = orjson.loads(content)
        if saved["format_version"] > FIELD_FORMAT:
            raise CotransError(f"A newer cotrans wrote the field {name!r}. Upgrade to open it.")
        return FieldDescription(
            name,
            {lang: FieldTexts(**texts) for lang, texts in saved["languages"].items()},
            {pair: [Listed(*row) for row in rows] for pair, rows in saved["entries"].items()},
        )


def _checked(name: str) -> str:
    """Return a name in lower case, since some file systems do not tell "Wind" from "wind"."""
    if not _NAME.fullmatch(name := name.strip().lower()):
        raise CotransError(
            f"{name[:80]!r} cannot name a field. Use up to 60 letters, digits, - and _."
        )
    return name


def _description_path(name: str) -> str:
    return f"{FIELDS}/{name}/field.json"


def _file_name(lang: str, content: bytes) -> str:
    return f"{lang}-{sha256(content).hexdigest()[:16]}.arrow"
