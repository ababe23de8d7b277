"""cotrans similar"""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

import cotrans
from cotrans.cli.options import (
    DEFAULT_STORE,
    FieldOption,
    JsonOption,
    OverwriteOption,
    PosOption,
    SimilarityMethodOption,
    StoreOption,
    WordLangOption,
)
from cotrans.cli.printing import print_json, print_lines, printable
from cotrans.cli.saving import OutputOption, save
from cotrans.errors import CotransError

if TYPE_CHECKING:
    from cotrans.lookup.similarity import Similar


def command(
    words: Annotated[list[str], typer.Argument(help="Quote a term of several words.")],
    lang: WordLangOption = "en",
    target: Annotated[
        str | None, typer.Option("--to", help="The neighbours' language. Default: the same.")
    ] = None,
    pos: PosOption = None,
    top: Annotated[int, typer.Option(help="How many neighbours to give.")] = 10,
    method: SimilarityMethodOption = "best",
    field: FieldOption = None,
    output: OutputOption = None,
    overwrite: OverwriteOption = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """List a word's nearest words or translations, with the contexts that they share."""
    similar = partial(cotrans.load(store).similar, lang=lang, to=target, field=field)
    answers = (similar(printable(word), pos=pos, top=top, method=method) for word in words)
    if output:
        if len(words) > 1:
            raise CotransError("--output takes one word's neighbours. For several, use --json.")
        if not (found := next(answers)).neighbours:
            raise CotransError(found.fallback or f"{found.word!r} has no neighbours.")
        save(found, output, overwrite=overwrite)
    elif as_json:
        print_json(answers)
    else:
        print_lines(line for found in answers for line in _lines(found))


def _lines(found: "Similar") -> Iterator[str]:
    read_as = [f"{found.lemma}/{found.pos}"] if found.lemma else []
    read_as += [f"also {each.lemma}/{each.pos}" for each in found.other_readings]
    yield found.word + (f"  ({', '.join(read_as)})" if read_as else "")
    if found.fallback:
        yield f"  fallback: {found.fallback}"
    if not found.neighbours:
        yield "  no neighbours"
    names = [f"{each.lemma}/{each.pos}" for each in found.neighbours]
    width = max(map(len, names), default=0)
    for name, each in zip(names, found.neighbours, strict=True):
        sure = f"confidence {each.confidence:.2f}" if each.confidence is not None else ""
        kind = "in the dictionary" if each.listed else "likely opposite" if each.opposite else sure
        notes = [kind, " ".join(each.contexts)]
        yield "  ".join([f"  {name:<{width}}  {each.similarity:.3f}", *filter(None, notes)])
