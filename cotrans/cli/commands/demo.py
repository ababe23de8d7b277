"""cotrans demo"""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from cotrans.extras import require_build

if TYPE_CHECKING:
    from cotrans.translate import Translation

DEMO_STORE = "./cotrans-demo"
EXPRESSIONS = ("heavy rain", "heavy industry", "hard drugs", "coal mine", "pay attention")
NEXT_STEPS = """
The demo's corpus was written to contain these answers. They show that the pipeline runs, not how
well it translates. It has about 8,000 words a language, so it knows few others. Try next:

  cotrans translate "fresh water" "fresh fish" --explain --store {store}
  cotrans sketch water --lang en --store {store}
  cotrans serve --store {store}

Then build a real store, from Wikipedia or from your own corpora:

  cotrans start
  cotrans build --corpus en=PATH --corpus es=PATH --dictionary FILE"""


def command(
    store: Annotated[str, typer.Option(help="A new or empty folder.")] = DEMO_STORE,
) -> None:
    """Run the whole pipeline on a small corpus in the package, then translate a few phrases."""
    require_build()
    import cotrans
    from cotrans.pipeline.demo import build_demo

    build_demo(store)
    model = cotrans.load(store)
    for expression in EXPRESSIONS:
        print(_summary(model.translate(expression, top=1)))
    print(NEXT_STEPS.format(store=shlex.quote(store)))


def _summary(result: "Translation") -> str:
    if not result.candidates:
        return f"{result.expression}: {result.message}"
    best = result.candidates[0]
    evidence = f"\n    {best.example}" if best.example else ""
    return f"{result.expression} -> {best.text}  (count {best.count}){evidence}"
