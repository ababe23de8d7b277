"""`cotrans parse`: text to CoNLL-U."""

import sys
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from cotrans.cli.options import LangOption
from cotrans.languages import language_code

BATCH_CHARACTERS = 500_000


def command(
    lang: LangOption,
    file: Annotated[str, typer.Argument(help="UTF-8 text, a paragraph a line.")] = "-",
    engine: Annotated[str, typer.Option(help="The parser: compiled or spacy.")] = "compiled",
    model: Annotated[str | None, typer.Option(help="A spaCy model's folder or name.")] = None,
    repairs: Annotated[bool, typer.Option(help="Correct the model's lemmas and tags.")] = True,
) -> None:
    """Parse a file or standard input, and print CoNLL-U with the model's heads and labels."""
    from cotrans.formats.lines import read_lines
    from cotrans.progress import progress_bar
    from cotrans.syntax.models import engine_name

    lang, engine = language_code(lang), engine_name(engine)
    with progress_bar("Parsing", total=None, unit="characters") as bar:
        for first_line, paragraphs in _batches(read_lines(file)):
            # Imported late, so that a wrong path is reported at once.
            from cotrans.syntax.parser import load_parser
            from cotrans.syntax.printing import format_conllu

            parser = load_parser(lang, model=model, engine=engine, repairs=repairs)
            if parsed := parser.parse(paragraphs):
                sys.stdout.buffer.write(format_conllu(*parsed, first_line).encode())
            bar.update(sum(map(len, paragraphs)))


def _batches(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    first, size = 1, 0
    batch: list[str] = []
    for number, line in lines:
        batch.append(line)
        size += len(line) + 1
        if size >= BATCH_CHARACTERS:
            yield first, batch
            first, size, batch = number + 1, 0, []
    if batch:
        yield first, batch
