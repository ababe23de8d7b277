"""Gold files for translation, told apart by their columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.evaluate.matching import same_term
from cotrans.formats.tabular import Column, Row, read_table
from cotrans.translate.results import Candidate

LEMMAS, WORDINGS, VERBS, COMPOSITIONALITY = "lemmas", "wordings", "verbs", "compositionality"
_EXPECTED = (
    "target_head and target_dependent; translation; LANG_verbs; or, for compositionality, "
    "literalness, type_score or noncompositional_votes_of_4"
)


@dataclass
class Item:
    expression: str
    relation: str = ""
    context: str = ""
    lemmas: tuple[str, str] | None = None  # of the source's head and dependent
    accepted: list[tuple[str, ...]] = field(default_factory=list)
    literalness: float = 0.0


@dataclass
class Gold:
    """An accepted answer is (head, dependent), (text,) or (verb,), by the kind."""

    path: Path
    kind: str
    source: str
    target: str
    items: list[Item]
    loose: bool = False  # compare wordings as `same_term` does

    def is_right(self, item: Item, candidate: Candidate) -> bool:
        if self.loose and self.kind == WORDINGS:
            return any(same_term(candidate.text, text, self.target) for (text,) in item.accepted)
        answers = {
            LEMMAS: (candidate.head, candidate.dependent),
            WORDINGS: (candidate.text.casefold(),),
            VERBS: (candidate.head,),
        }
        return answers[self.kind] in item.accepted


def languages_of(path: Path, source: str | None, target: str | None) -> tuple[str, str]:
    """Take what is not given from a name such as terms-es-en.tsv, or else go from en to es."""
    from cotrans.languages import known_languages, language_code

    codes = "|".join(known_languages())
    named = re.search(rf"(?<![a-z])({codes})-({codes})(?![a-z])", path.name.lower())
    first, second = named.groups() if named else ("en", "es")
    source = language_code(source or (second if target == first else first))
    return source, language_code(target or (first if source == second else second))


def read_gold(path: Path, source: str, target: str, *, loose: bool = False) -> Gold:
    """Rows with the same expression and context are one item."""
    optional = ["relation", "context", "head", "dependent", "target_head", "target_dependent"]
    columns = [
        Column("expression", ("compound", f"{source}_sentence", "phrase", "source", source)),
        Column("translation", ("translations", "target", target), required=False),
        Column("verbs", (f"{target}_verbs",), required=False),
        Column("literalness", ("type_score", "compositionality"), required=False),
        Column("votes", ("noncompositional_votes_of_4",), required=False),
        *(Column(name, required=False) for name in optional),
    ]
    items: dict[tuple[str, str], Item] = {}
    kind = ""
    for row in read_table(path, columns):
        kind = kind or _kind(row)
        lemmas = (row["head"], row["dependent"]) if row["head"] and row["dependent"] else None
        fresh = Item(row["expression"], row["relation"].lower(), row["context"], lemmas)
        item = items.setdefault((fresh.expression.casefold(), fresh.context), fresh)
        if kind == COMPOSITIONALITY:
            item.literalness = -row.number("votes") if row["votes"] else row.number("literalness")
        else:
            item.accepted += _accepted(row, kind)
    if not items:
        raise CotransError(f"{path} has no rows below its header.")
    return Gold(path, kind, source, target, list(items.values()), loose)


def _kind(row: Row) -> str:
    for kind, needed in [
        (LEMMAS, {"target_head", "target_dependent"}),
        (VERBS, {"verbs"}),
        (WORDINGS, {"translation"}),
        (COMPOSITIONALITY, {"literalness"}),
        (COMPOSITIONALITY, {"votes"}),
    ]:
        if needed <= row.cells.keys():
            return kind
    raise CotransError(f"{row.path} has no column of right answers. Add {_EXPECTED}.")


def _accepted(row: Row, kind: str) -> Iterator[tuple[str, ...]]:
    found: list[tuple[str, ...]] = [(row["target_head"], row["target_dependent"])]
    if kind == WORDINGS:
        found = [
            (text.strip().casefold(),) for text in row["translation"].split("|") if text.strip()
        ]
    elif kind == VERBS:
        found = [(entry.split()[0],) for entry in row["verbs"].split(",") if entry.strip()]
    if not found or not all(found[0]):
        raise row.error("no right answer. Fill it in, or delete the row.")
    yield from found
