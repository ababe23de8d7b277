"""cotrans similarity"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from cotrans.cli.options import DEFAULT_STORE, JsonOption, SimilarityMethodOption, StoreOption
from cotrans.cli.printing import print_json, print_lines, printable
from cotrans.errors import CotransError

if TYPE_CHECKING:
    from cotrans.lookup.similarity import Similarity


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
    method: SimilarityMethodOption = "best",
    explain: Annotated[
        bool, typer.Option("--explain", help="List the contexts that both words have.")
    ] = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Say how alike two words or terms are, in one language or across two."""
    from cotrans.api import Cotrans, direction

    if len(words or []) != (0 if input_file else 2):
        raise CotransError(
            'Give two words or terms, as in: cotrans similarity "black hole" galaxia, or --input.'
        )
    model = Cotrans(store).comparer(*direction(source or lang, target or lang))
    pairs = [(printable(words[0]), printable(words[1]))] if words else _read_pairs(input_file or "")
    answers = model.similarities(pairs, method=method, explain=explain)
    if as_json:
        print_json(answers)
    else:
        print_lines(line for found in answers for line in _lines(found))


def _read_pairs(path: str) -> Iterator[tuple[str, str]]:
    from cotrans.formats.tabular import Column, read_table

    for row in read_table(path, [Column("word1"), Column("word2")], header_optional=True):
        yield row["word1"], row["word2"]


def _lines(found: "Similarity") -> Iterator[str]:
    note = f"\tfallback: {found.fallback}" if found.fallback else ""
    yield f"{found.similarity:.3f}\t{found.word1}\t{found.word2}{note}"
    if found.contexts is not None:
        yield from (f"  {context}" for context in found.contexts or ["no shared contexts"])
