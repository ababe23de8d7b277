"""cotrans similarity"""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from cotrans.cli.options import DEFAULT_STORE, JsonOption, StoreOption
from cotrans.errors import CotransError

if TYPE_CHECKING:
    from cotrans.lookup.similarity import Similarity

MethodOption = Annotated[
    str, typer.Option(help="best, dense (word2vec), or citius (the 2017 paper).")
]


def command(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="A B", help="Quote a term of several words.")
    ] = None,
    input_file: Annotated[
        str | None,
        typer.Option("--input", help="A table with the columns word1, word2. - is standard input."),
    ] = None,
    source: Annotated[str | None, typer.Option("--from", help="A's language. Default: en.")] = None,
    target: Annotated[str | None, typer.Option("--to", help="B's language. Default: es.")] = None,
    lang: Annotated[str | None, typer.Option(help="The language of both.")] = None,
    method: MethodOption = "best",
    explain: Annotated[
        bool, typer.Option("--explain", help="List the contexts that both words have.")
    ] = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Say how alike two words or terms are, in one language or across two."""
    import orjson

    from cotrans.api import Cotrans, direction

    if len(words or []) != (0 if input_file else 2):
        raise CotransError(
            'Give two words or terms, as in: cotrans similarity "black hole" galaxia, or --input.'
        )
    model = Cotrans(store).comparer(*direction(source or lang, target or lang))
    pairs = [(printable(words[0]), printable(words[1]))] if words else _read_pairs(input_file or "")
    for found in model.similarities(pairs, method=method, explain=explain):
        if as_json:
            sys.stdout.write(orjson.dumps(found, option=orjson.OPT_APPEND_NEWLINE).decode())
        else:
            sys.stdout.write(_text(found))


def printable(argument: str) -> str:
    """Bytes that are not UTF-8 reach an argument as surrogates."""
    return " ".join(argument.encode(errors="replace").decode().split())


def _read_pairs(path: str) -> Iterator[tuple[str, str]]:
    from cotrans.corpus.tabular import Column, read_table

    for row in read_table(path, [Column("word1"), Column("word2")], header_optional=True):
        yield row["word1"], row["word2"]


def _text(found: "Similarity") -> str:
    note = f"\tfallback: {found.fallback}" if found.fallback else ""
    contexts = "".join(f"  {context}\n" for context in found.contexts or [])
    if found.contexts == []:
        contexts = "  no shared contexts\n"
    return f"{found.similarity:.3f}\t{found.word1}\t{found.word2}{note}\n{contexts}"
