"""Gather a Wikipedia sample's articles on some subjects, to stand in for a client's documents.

    python benchmarks/subjects.py SAMPLE OUTPUT

SAMPLE has en/ and es/, with JSON Lines of `id` and `text` in bzip2. Each row of data/subjects.tsv
gets OUTPUT/SUBJECT/LANG/, with the articles that are densest in its key words.
"""

import argparse
import bz2
import csv
import json
import math
import re
from collections import Counter
from pathlib import Path

SUBJECTS = Path(__file__).parent / "data" / "subjects.tsv"
SHORTEST_ARTICLE = 200


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def articles_of(folder, key_words):
    """Yield each article, its length, and its counts of the key words."""
    for shard in sorted(folder.glob("*.jsonl.bz2")):
        for article in map(json.loads, bz2.decompress(shard.read_bytes()).splitlines()):
            if len(words := article["text"].split()) >= SHORTEST_ARTICLE:
                yield article, len(words), Counter(filter(key_words.__contains__, words))


def write_subject(articles, key_words, size, folder):
    def density(found):
        """Square roots favour an article with several of the key words."""
        return sum(math.sqrt(found[2][word] / found[1]) for word in key_words)

    folder.mkdir(parents=True, exist_ok=True)
    for article, length, _ in sorted(articles, key=density, reverse=True):
        text = re.sub(r"formula_\d+", "", article["text"])
        (folder / f"{article['id']}.txt").write_text(text.replace("\n", "\n\n"), encoding="utf-8")
        if (size := size - length) <= 0:
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    for lang in ("en", "es"):
        rows = [row for row in rows_of(SUBJECTS) if row["lang"] == lang]
        key_words = {word for row in rows for word in row["key_words"].split()}
        articles = list(articles_of(arguments.sample / lang, key_words))
        for row in rows:
            folder = arguments.output / row["subject"] / lang
            write_subject(articles, row["key_words"].split(), int(row["words"]), folder)


if __name__ == "__main__":
    main()
