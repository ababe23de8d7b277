"""Score term extraction against marked terms, and time it, beside pyate.

    python benchmarks/terms.py STORE FOLDER...

Each folder has an English text.txt, and a terms.tsv whose first column lists its terms under a
header, as ACTER's can be saved. Letter case, hyphens and regular plurals are ignored. pyate has no
threshold, so its F1 is that of the length of list which suits it best.
"""

import argparse
import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from cotrans.formats.documents import read_documents
from cotrans.model.monolingual import MonolingualModel
from cotrans.store import Store
from cotrans.syntax.models import locate_model
from cotrans.syntax.parser import load_parser
from cotrans.terminology.terms import extract_terms


def folded(term: str) -> str:
    words = re.split("[ -]", term.lower())
    return " ".join(re.sub("(?<!s)s$", "", re.sub("ies$", "y", word)) for word in words)


def ours(corpus: MonolingualModel, text: Path) -> list[str]:
    return [term.term for term in extract_terms(read_documents(text, "en"), corpus, all=True)]


def theirs(method: Callable, text: Path) -> list[str]:
    scores = method(text.read_text(), have_single_word=True)
    return scores.sort_values(ascending=False).index.tolist()


def measure(extract: Callable, folder: Path, has_threshold: bool) -> list[float]:
    """Return the precision of the first 100 terms, F1, and CPU seconds."""
    rows = (folder / "terms.tsv").read_text().splitlines()[1:]
    gold = {folded(row.partition("\t")[0]) for row in rows}
    started = time.process_time()
    terms = extract(folder / "text.txt")
    seconds = time.process_time() - started
    right = np.cumsum([term in gold for term in dict.fromkeys(map(folded, terms))])
    f1 = 2 * right / (len(gold) + np.arange(1, len(right) + 1))
    return [right[:100][-1] / 100, f1[-1] if has_threshold else f1.max(), seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--alone", action="store_true", help="Leave pyate out.")
    args = parser.parse_args()
    corpus = MonolingualModel.exported(Store(args.store).model_folder("en"), "en")
    # Loading a parser is left out of both sides' times.
    load_parser("en").annotate(["Load the kernels."])
    systems = {"cotrans": partial(ours, corpus)}
    if not args.alone:
        import pyate
        import spacy

        pyate.TermExtraction.nlps["en"] = spacy.load(
            locate_model("en", None), disable=["parser", "ner"]
        )
        # pyate's wheel lacks its general corpus, which it loads although these methods use none.
        pyate.TermExtraction.get_general_domain = staticmethod(lambda *_, **__: None)
        for method in (pyate.combo_basic, pyate.cvalues):
            systems[f"pyate {method.__name__}"] = partial(theirs, method)
    print("system", "text", "precision at 100", "F1", "CPU seconds", sep="\t")
    for name, extract in systems.items():
        rows = {each.name: measure(extract, each, name == "cotrans") for each in args.folders}
        for text, row in (rows | {"mean": np.mean(list(rows.values()), axis=0)}).items():
            print(name, text, *(f"{value:.3f}" for value in row), sep="\t", flush=True)


if __name__ == "__main__":
    main()
