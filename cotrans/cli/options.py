"""Options that several commands share."""

from typing import Annotated

import typer

from cotrans.errors import CotransError
from cotrans.languages import language_code
from cotrans.store import DEFAULT_STORE as DEFAULT_STORE

StoreOption = Annotated[
    str, typer.Option("--store", help="A folder, a pack, a URI, or catalog.schema@FOLDER.")
]
LangOption = Annotated[str, typer.Option("--lang", help="A language code, such as en or es.")]
WordLangOption = Annotated[
    str, typer.Option("--lang", "--from", help="The word's language, such as en or es.")
]
SourceOption = Annotated[
    str | None,
    typer.Option("--from", "--lang", help="Source language. Default: en, or es with --to en."),
]
TargetOption = Annotated[
    str | None,
    typer.Option("--to", help="Target language. Default: es from English, otherwise en."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
PosOption = Annotated[
    str | None, typer.Option(help="NOUN, PROPN, VERB, ADJ or ADV. Default: the likeliest.")
]
RelationOption = Annotated[
    str | None,
    typer.Option(help="Only this relation: amod, nmod:of... nmod means every nmod:PREP."),
]
RoleOption = Annotated[str | None, typer.Option(help="The word's own role: head or dependent.")]
SimilarityMethodOption = Annotated[
    str, typer.Option(help="best, dense (word2vec), or citius (the 2017 paper).")
]
OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", help="Allow replacing what already exists.")
]
FieldOption = Annotated[
    str | None, typer.Option(help="Use this field, made by `cotrans field add`.")
]


def by_language(flag: str, values: list[str] | None) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for value in values or []:
        lang, _, path = value.partition("=")
        if not path:
            raise CotransError(f"{flag} takes a language and a path, as in: {flag} en={value}")
        paths.setdefault(language_code(lang), []).append(path)
    return paths
