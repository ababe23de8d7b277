"""Training examples: gold items in both directions, and the dictionaries' own phrases."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from zlib import crc32

from cotrans.evaluate.gold import COMPOSITIONALITY, LEMMAS, VERBS, WORDINGS, Gold, Item
from cotrans.translate.analysis.analyser import Hints
from cotrans.translate.best import Question
from cotrans.translate.direction import Direction
from cotrans.translate.phrase import UnreadableError, root_of

# Turned round, an item lists only one of its right answers, so it counts for less. So does one
# that names only its verb, and a dictionary's phrase.
TURNED_WEIGHT, VERB_WEIGHT, ENTRY_WEIGHT = 0.3, 0.5, 0.25
# A file's items weigh its size to this power, so that a large file does not drown the others.
SIZE_POWER = -0.25
MOST_ENTRIES, LONGEST_ENTRY = 7000, 5


@dataclass
class TrainingExample:
    """`accepted` has the right answers by the kind of gold file that gave them."""

    source: str
    text: str
    context: str
    fold: int
    weight: float = 0.0
    is_entry: bool = False  # a dictionary's phrase, which is hidden from its own evidence
    accepted: dict[str, set[tuple[str, ...]]] = field(default_factory=lambda: defaultdict(set))

    def question(self, direction: Direction) -> Question | None:
        try:
            analyses = direction.analyser.analyse(self.text, Hints(hide_entry=self.is_entry))
        except UnreadableError:
            return None
        return Question(analyses, self.context)


class Folds:
    """Items with the same words share a fold, whatever their file, inflection or direction."""

    def __init__(self, directions: Mapping[str, Direction], count: int) -> None:
        self.lang, self.count = min(directions), count
        self.direction = directions[self.lang]

    def of_item(self, gold: Gold, item: Item) -> int:
        is_turned = gold.kind == WORDINGS and gold.source != self.lang
        if gold.kind != VERBS:
            return self.of_text(item.accepted[0][0] if is_turned else item.expression)
        # A sentence is there for its verb, which its neighbours in the file repeat.
        question = TrainingExample(self.lang, item.expression, "", 0).question(self.direction)
        phrase = question.analyses.ranked[0].phrase if question else []
        return self.of_text(phrase[root_of(phrase)].lemma.split()[0] if phrase else item.expression)

    def of_text(self, text: str) -> int:
        morphology = self.direction.source_terms.morphology
        words = [
            w
            for w in text.lower().replace("-", " ").split()
            if w not in morphology.grammar.functions
        ]
        stems = [
            min([each.lemma.lower() for each in morphology.readings(w)] or [w], key=len)
            for w in words
        ]
        return crc32(" ".join(sorted(stems)).encode()) % self.count


def gold_examples(
    golds: Sequence[Gold], directions: Mapping[str, Direction], folds: Folds
) -> list[TrainingExample]:
    """Where several files have an expression, an answer that any of them accepts is right."""
    merged: dict[tuple[str, str, str], TrainingExample] = {}
    for gold in (gold for gold in golds if gold.kind != COMPOSITIONALITY):
        weight = (len(gold.items) / 1000) ** SIZE_POWER * (VERB_WEIGHT if gold.kind == VERBS else 1)
        for item in gold.items:
            fold = folds.of_item(gold, item)
            for lang, text, kind, accepted, share in _both_ways(gold, item, directions):
                example = merged.setdefault(
                    (lang, text.lower(), item.context),
                    TrainingExample(lang, text, item.context, fold),
                )
                example.accepted[kind].update(accepted)
                example.weight = max(example.weight, weight * share)
    return list(merged.values())


def _both_ways(
    gold: Gold, item: Item, directions: Mapping[str, Direction]
) -> Iterator[tuple[str, str, str, list[tuple[str, ...]], float]]:
    yield (
        gold.source,
        item.expression,
        gold.kind,
        item.accepted,
        1,
    )
    if gold.kind == VERBS or item.context:
        return
    text = (
        _cited(directions[gold.target], item.accepted[0])
        if gold.kind == LEMMAS
        else item.accepted[0][0]
    )
    if text and not gold.loose:
        yield gold.target, text, WORDINGS, [(item.expression.casefold(),)], TURNED_WEIGHT


def _cited(direction: Direction, lemmas: tuple[str, ...]) -> str:
    """Word two lemmas as the corpus most often does; "" if it never joins them."""
    model = direction.source
    heads, dependents = map(model.vocabulary.readings, lemmas)
    rows = [
        row for head in heads for other in dependents for row in model.pairs.between(head, other)
    ]
    return model.pairs.surfaces[max(rows, key=model.pairs.count)] if rows else ""


def entry_examples(
    directions: Mapping[str, Direction], folds: Folds, known: Sequence[TrainingExample]
) -> list[TrainingExample]:
    """Return a fixed sample of each direction's phrases that no gold file has."""
    taken, found = {(example.source, example.text.lower()) for example in known}, []
    for lang, direction in directions.items():
        by_text = defaultdict(list)
        for entry in direction.source.dictionary:
            is_phrase = 0 < entry.source.count(" ") < LONGEST_ENTRY and entry.pos != "ADV"
            if is_phrase and (lang, entry.source.lower()) not in taken:
                by_text[entry.source].append(entry.target)
        for text in sorted(by_text, key=lambda text: crc32(text.encode()))[:MOST_ENTRIES]:
            fold = folds.of_text(text if lang == folds.lang else by_text[text][0])
            example = TrainingExample(lang, text, "", fold, ENTRY_WEIGHT, is_entry=True)
            example.accepted[WORDINGS].update((target.casefold(),) for target in by_text[text])
            found.append(example)
    return found
