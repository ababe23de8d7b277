"""cotrans evaluate"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from cotrans.cli.commands.translate import WeightsOption
from cotrans.cli.options import DEFAULT_STORE, FieldOption, JsonOption, StoreOption
from cotrans.store import Store

GoldSource = Annotated[
    str | None,
    typer.Option("--from", help="Source language. Default: from the file's name, or en."),
]
GoldTarget = Annotated[
    str | None, typer.Option("--to", help="Target language. Default: from the file's name, or es.")
]
LooseOption = Annotated[
    bool,
    typer.Option("--loose", help="Ignore accents, hyphens, definite articles and number."),
]


def command(
    gold_file: Annotated[
        Path, typer.Argument(metavar="GOLD", help="A gold file: see docs/evaluation.md.")
    ],
    methods: Annotated[
        list[str] | None, typer.Option("--method", help="A method to score. May be repeated.")
    ] = None,
    source: GoldSource = None,
    target: GoldTarget = None,
    give_relation: Annotated[
        bool | None,
        typer.Option(help="Tell the method each item's relation. Default: only the paper's."),
    ] = None,
    loose: LooseOption = False,
    field: FieldOption = None,
    weights: WeightsOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Score methods on a gold file, by relation, with 95% intervals."""
    from cotrans.evaluate import words
    from cotrans.evaluate.gold import languages_of, read_gold
    from cotrans.evaluate.scores import evaluate, signature, table
    from cotrans.fields.storage import Fields
    from cotrans.translate.ranker import SHIPPED

    source, target = languages_of(gold_file, source, target)
    if words.recognises(gold_file):
        for method in methods or ["best"]:
            found = words.evaluate_words(gold_file, Store(store), source, target, method)
            print(json.dumps(found.as_dict()) if as_json else "\n".join(found.lines()))
        return
    gold = read_gold(gold_file, source, target, loose=loose)
    folder = Store(store).model_folder(source, target)
    own = Fields(Store(store)).open(field) if field else None
    scores = evaluate(gold, folder, methods or [], give_relation, weights or SHIPPED, own)
    signed = signature(gold, folder, give_relation, weights or SHIPPED, own)
    if as_json:
        print("\n".join(json.dumps(asdict(each) | {"signature": signed}) for each in scores))
    else:
        print("\n".join([*table(scores), signed]))
