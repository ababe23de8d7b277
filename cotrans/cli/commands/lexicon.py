"""cotrans lexicon"""

import csv
import sys
from typing import Annotated

import typer

from cotrans.cli.options import DEFAULT_STORE, JsonOption, SourceOption, StoreOption, TargetOption
from cotrans.cli.printing import print_json


def command(
    source: SourceOption = None,
    target: TargetOption = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out induced pairs below this.")
    ] = 0.5,
    new_only: Annotated[
        bool, typer.Option("--new-only", help="Leave out the seed dictionary's own pairs.")
    ] = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Print the induced bilingual lexicon, as a table that --dictionary can read."""
    import pyarrow.compute as pc

    from cotrans.api import Cotrans, direction

    source, target = direction(source, target)
    table = Cotrans(store).comparer(source, target).lexicon(min_confidence)
    table = table.filter(~pc.field("listed")) if new_only else table
    columns = {
        source: table["lemma"],
        target: table["translation"],
        "pos": table["pos"],
        "confidence": pc.round(table["confidence"].cast("float64"), 3),
        "listed": table["listed"],
    }
    rows = zip(*(column.to_pylist() for column in columns.values()), strict=True)
    if as_json:
        print_json(dict(zip(columns, row, strict=True)) for row in rows)
    else:
        csv.writer(sys.stdout, delimiter="\t", lineterminator="\n").writerows([columns, *rows])
