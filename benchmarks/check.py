"""Score `check`: calques put right, right prose flagged, and speed.

    python benchmarks/check.py STORE LANG FILE...

A .tsv has the columns text and wording. A text is put right if one of three suggestions gives it
an accepted wording; one with no wording is right as it is. Any other file is right prose: a
document, or a treebank (.conllu.gz), whose sentences' texts are checked. --show lists the faults.
"""

import argparse
import csv
import gzip
import re
import time
from pathlib import Path

import cotrans
from cotrans.formats.documents import Document, read_document, text_document


def labelled(path):
    """Return each text with its accepted wordings."""
    with path.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row["text"], [*filter(None, row["wording"].split("|"))]) for row in rows]


def is_accepted(text, wordings):
    return any(re.search(rf"\b{re.escape(wording)}\b", text.lower()) for wording in wordings)


def prose(path, lang):
    if not path.name.endswith(".conllu.gz"):
        return read_document(path, lang)
    with gzip.open(path, "rt", encoding="utf-8") as file:
        texts = [line.removeprefix("# text = ") for line in file if line.startswith("# text = ")]
    return text_document("\n\n".join(texts), lang, path.name)


def described(pair):
    return f"{pair.expression} ({pair.count}) -> {[each.text for each in pair.suggestions]}"


def score_list(model, lang, path, show):
    marks, right_texts = [], []
    for text, wordings in labelled(path):
        checked = model.check(text, lang)
        read = checked.paragraphs[0]
        places = [
            place
            for pair in checked.doubtful
            for place, each in enumerate(pair.suggestions)
            if is_accepted(read[: pair.start] + each.text + read[pair.end :], wordings)
        ]
        if wordings:
            marks.append((bool(checked.doubtful), 0 in places, bool(places)))
        else:
            right_texts.append(bool(checked.doubtful))
        if show and not places and (wordings or checked.doubtful):
            print(
                f"  {'missed' if wordings else 'flagged'}: {text}",
                *map(described, checked.doubtful),
            )
    flagged, first, among = (sum(column) / len(marks) for column in zip(*marks, strict=True))
    print(
        f"{path.name}: {len(marks)} calques; flagged {flagged:.2f}, first {first:.2f}, "
        f"among three {among:.2f}; right texts flagged {sum(right_texts)} of {len(right_texts)}"
    )


def score_prose(model, lang, path, show):
    document = prose(path, lang)
    model.check(Document("warm-up", document.paragraphs[:20]), lang)
    start = time.process_time()
    checked = model.check(document, lang)
    seconds, words = time.process_time() - start, len(" ".join(document.paragraphs).split())
    for pair in checked.doubtful if show else ():
        print(f"  flagged: {described(pair)}")
    print(
        f"{path.name}: {len(checked.doubtful)} of {len(checked.pairs)} pairs flagged "
        f"({len(checked.doubtful) / len(checked.pairs):.2%}); "
        f"{seconds / words * 10_000:.1f} CPU s for 10,000 words"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("lang")
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    model = cotrans.load(arguments.store)
    for path in arguments.files:
        score = score_list if path.suffix == ".tsv" else score_prose
        score(model, arguments.lang, path, arguments.show)


if __name__ == "__main__":
    main()
