"""Score `translate` on phrases as people type them, by kind, and print the wrong answers.

    python benchmarks/phrases.py STORE FILE

The file has the columns from, expression, translation and kind, between English and Spanish. An
answer must equal an accepted wording; letter case counts for the kinds that begin with "names".
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

import cotrans


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    model, marks = cotrans.load(arguments.store), defaultdict(list)
    with arguments.file.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        result = model.translate(row["expression"], source=row["from"])
        answer = result.candidates[0].text if result.candidates else f"({result.message})"
        compared = str if row["kind"].startswith("names") else str.casefold
        marks[row["kind"]].append(compared(answer) in compared(row["translation"]).split("|"))
        if not marks[row["kind"]][-1]:
            print(f"{row['kind']}: {row['expression']} -> {answer}")
    for kind, own in marks.items():
        print(f"{kind:<20} {sum(own) / len(own):.2f} ({sum(own)} of {len(own)})")
    others = [mark for kind, own in marks.items() if kind != "professional" for mark in own]
    print(f"{'all but professional':<20} {sum(others) / max(len(others), 1):.2f}")


if __name__ == "__main__":
    main()
