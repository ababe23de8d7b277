"""cotrans similar"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import cotrans
from cotrans.cli.options import (
    DEFAULT_STORE,
    JsonOption,
    PosOption,
    SimilarityMethodOption,
    StoreOption,
    WordLangOption,
)
from cotrans.cli.printing import print_json, print_lines, printable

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
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """List a word's nearest words or translations, with the contexts that they share."""
    model = cotrans.load(store).comparer(lang, target or lang)
    answers = (model.similar(printable(word), pos=pos, top=top, method=method) for word in words)
    if as_json:
        print_json(answers)
    else:
        print_lines(line for found in answers for line in _lines(found))


def _lines(found: "Similar") -> Iterator[str]:
    yield found.word + (f"  ({found.lemma}/{found.pos})" if found.lemma else "")
    if found.fallback:
        yield f"  fallback: {found.fallback}"
    if not found.neighbours:
        yield "  no neighbours"
    names = [f"{each.lemma}/{each.pos}" for each in found.neighbours]
    width = max(map(len, names), default=0)
    for name, each in zip(names, found.neighbours, strict=True):
        sure = f"confidence {each.confidence:.2f}" if each.confidence is not None else ""
        notes = ["in the dictionary" if each.listed else sure, " ".join(each.contexts)]
        yield "  ".join([f"  {name:<{width}}  {each.similarity:.3f}", *filter(None, notes)])
