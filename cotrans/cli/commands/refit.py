"""cotrans refit"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from cotrans.cli.commands.evaluate import GoldSource, GoldTarget, LooseOption
from cotrans.cli.options import DEFAULT_STORE, JsonOption, OverwriteOption, StoreOption
from cotrans.formats.output import check_output
from cotrans.store import Store


def command(
    gold_files: Annotated[list[Path], typer.Argument(metavar="GOLD...", help="Gold files.")],
    output: Annotated[Path, typer.Option(help="Where to write the weights, for --weights.")],
    folds: Annotated[int, typer.Option(min=2, max=20, help="Cross-validation folds.")] = 5,
    source: GoldSource = None,
    target: GoldTarget = None,
    loose: LooseOption = False,
    overwrite: OverwriteOption = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Fit the ranker's weights, and print each file's cross-validated scores."""
    from cotrans.evaluate.gold import languages_of, read_gold
    from cotrans.evaluate.scores import score, table
    from cotrans.training.trainer import refit
    from cotrans.translate.ranker import write_weights

    check_output(output, overwrite=overwrite)
    golds = [
        read_gold(path, *languages_of(path, source, target), loose=loose) for path in gold_files
    ]
    weights, results = refit(
        Store(store).model_folder(golds[0].source, golds[0].target), golds, folds
    )
    write_weights(weights, output)
    for gold, found in zip(golds, results, strict=True):
        scores = score(gold, found, "best")
        lines = [json.dumps({"gold": str(gold.path)} | asdict(each)) for each in scores]
        print("\n".join(lines if as_json else [str(gold.path), *table(scores), ""]))
