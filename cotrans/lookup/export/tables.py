"""Flatten each kind of answer into a header and rows."""

from collections.abc import Iterator
from functools import singledispatch

from cotrans.errors import CotransError
from cotrans.lookup.concordance import Concordance
from cotrans.lookup.corpus import FIGURES
from cotrans.lookup.similarity import Similar
from cotrans.lookup.sketch import Sketch
from cotrans.lookup.sketch.difference import Difference
from cotrans.translate import Translation

Answer = Sketch | Difference | Similar | Concordance | Translation
Row = list[object]


def table(answer: Answer) -> list[Row]:
    return list(_rows(answer))


@singledispatch
def _rows(answer: object) -> Iterator[Row]:
    raise CotransError(f"A {type(answer).__name__} cannot be exported. Give a lookup's answer.")


@_rows.register
def _sketch(sketch: Sketch) -> Iterator[Row]:
    columns = ["lemma", "pos", "relation", "role", "rank", "collocate", "collocate_pos", "surface"]
    columns += FIGURES
    translated = ["translation", "confidence", "translation_count", "example", "target_example"]
    yield [*columns, *(translated if sketch.to else [])]
    for row in sketch.rows():
        cells = [row[name] for name in columns]
        if best := row["translation"]:
            examples = (line and line.text for line in (best.source_example, best.example))
            yield [*cells, best.text, best.confidence, best.count, *examples]
        else:
            yield cells + [None] * (len(translated) if sketch.to else 0)


@_rows.register
def _difference(difference: Difference) -> Iterator[Row]:
    columns = ["relation", "role", "collocate", "collocate_pos"]
    figures = [f"{name} {word.lemma}" for name in ("count", "logdice") for word in difference.words]
    yield [*columns, *figures, "lean"]
    for row in difference.rows():
        yield [*(row[name] for name in columns), *row["counts"], *row["logdice"], row["lean"]]


@_rows.register
def _similar(found: Similar) -> Iterator[Row]:
    columns = ["lemma", "pos", "similarity", "count", "confidence", "listed", "opposite"]
    yield ["word", *columns, "contexts"]
    for each in found.neighbours:
        yield [found.word, *(getattr(each, name) for name in columns), " ".join(each.contexts)]


@_rows.register
def _concordance(found: Concordance) -> Iterator[Row]:
    yield ["left", "match", "right", "title"]
    for line in found.lines:
        start, end = (line.marks[0][0], line.marks[-1][1]) if line.marks else (0, 0)
        parts = line.text[:start], line.text[start:end], line.text[end:]
        yield [*map(str.strip, parts), line.title]


@_rows.register
def _translation(result: Translation) -> Iterator[Row]:
    columns = ["confidence", "count", "counted", "origin", "example", "title"]
    yield ["expression", "translation", *columns]
    for each in result.candidates:
        yield [result.expression, each.text, *(getattr(each, name) for name in columns)]
