"""cotrans field"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from cotrans.cli.options import DEFAULT_STORE, JsonOption, StoreOption, by_language
from cotrans.cli.printing import print_json, print_lines
from cotrans.errors import CotransError

if TYPE_CHECKING:
    from cotrans.fields.storage import FieldDescription


class Action(StrEnum):
    add = "add"
    list = "list"
    remove = "remove"


def command(
    action: Annotated[
        Action, typer.Argument(help="add (or extend), list or remove.")
    ] = Action.list,
    name: Annotated[str | None, typer.Argument(help="The field's name.")] = None,
    corpus: Annotated[
        list[str] | None,
        typer.Option(help="LANG=PATH: a document, a folder or a glob. It may be repeated."),
    ] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Add, list or remove a field: a client's texts, which --field then uses."""
    from cotrans.api import Cotrans

    model = Cotrans(store)
    if action == Action.list:
        found = model.fields()
    elif not name:
        raise CotransError(f"Name the field, as in: cotrans field {action} wind")
    elif action == Action.add:
        found = [model.add_field(name, by_language("--corpus", corpus))]
    else:
        model.remove_field(name)
        found = []
    if as_json:
        print_json(map(_summary, found))
    else:
        print_lines(map(_line, found))


def _summary(field: "FieldDescription") -> dict[str, object]:
    languages = {
        lang: {"documents": texts.documents, "words": texts.words}
        for lang, texts in field.languages.items()
    }
    entries = sum(map(len, field.entries.values()))
    return {"name": field.name, "languages": languages, "entries": entries}


def _line(field: "FieldDescription") -> str:
    parts = [
        f"{lang}: {texts.words:,} words in {texts.documents:,} documents"
        for lang, texts in field.languages.items()
    ]
    parts += [f"{pair}: {len(own):,} translations learnt" for pair, own in field.entries.items()]
    return f"{field.name}  {'; '.join(parts)}"
