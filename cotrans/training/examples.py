"""Turn gold items into labelled proposals, in both directions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

import numpy as np

from cotrans.evaluate.gold import LEMMAS, VERBS, WORDINGS, Gold, Item
from cotrans.model.arrays import MISSING
from cotrans.training.optimizer import Batch, Block
from cotrans.translate import Translator
from cotrans.translate.analysis.glossary_index import read_term
from cotrans.translate.candidates.words import look_up
from cotrans.translate.columns import pack_owner
from cotrans.translate.network import matrix
from cotrans.translate.phrase import Phrase, UnreadableError, Word, root_of, top_dependent
from cotrans.translate.phrase_batch import PhraseBatch
from cotrans.translate.ranker import KINDS, Evidence

# Turned round, an item lists only one of its right answers, so it counts for less.
TURNED_WEIGHT = 0.3
# So does one that names only its verb.
VERB_WEIGHT = 0.5
# A file's items weigh its size to this power, so that a large file does not drown the others.
SIZE_POWER = -0.25
ONE_WORD, ANY_WORD = "", "*"
ARGUMENT_TRANSLATIONS = 3


class Example(NamedTuple):
    phrase: Phrase
    accepted: frozenset[tuple[str, str]]  # lemmas of a head and its dependent
    weight: float
    context: str = ""


def read_phrase(translator: Translator, text: str, relation: str | None = None) -> Phrase:
    """Return the phrase that `best` would rank, or none if it would refuse."""
    with suppress(UnreadableError):
        return translator.best.settle(translator.reader.read(text, relation).phrase)
    return []


def fold_of(translator: Translator, gold: Gold, item: Item, folds: int) -> int:
    """Items with the same words share a fold, whatever their file, form or direction."""
    reader, text = translator.reader, item.expression
    if gold.kind == WORDINGS and gold.source > gold.target:
        reader, text = translator.target_reader, item.accepted[0][0]
    if words := read_term(reader, text):
        # A sentence is there for its verb, which its neighbours in the file repeat.
        dependent = None if gold.kind == VERBS else top_dependent(words)
        head = words[root_of(words)].lemma
        text = f"{head} {dependent.lemma}" if dependent else head
    return crc32(text.lower().encode()) % folds


def exercises_for(
    gold: Gold, item: Item, forward: Translator, backward: Translator
) -> Iterator[tuple[Translator, Example]]:
    weight = (len(gold.items) / 1000) ** SIZE_POWER * (VERB_WEIGHT if gold.kind == VERBS else 1)
    phrase = read_phrase(forward, item.expression)
    if gold.kind == WORDINGS:
        readings = [read_term(forward.target_reader, text) for (text,) in item.accepted]
        accepted = {pair for words in readings for pair in _lemma_pairs(words)}
    else:
        accepted = {(answer[0], (*answer, ANY_WORD)[1]) for answer in item.accepted}
    if not phrase:
        return
    yield forward, Example(phrase, frozenset(accepted), weight, item.context)
    if gold.kind == VERBS or item.context:
        return
    text = item.accepted[0][0]
    if gold.kind == LEMMAS:
        text = _cited(backward, item.accepted[0])
    if turned := read_phrase(backward, text):
        yield backward, Example(turned, frozenset(_lemma_pairs(phrase)), weight * TURNED_WEIGHT)


def _lemma_pairs(words: Sequence[Word]) -> list[tuple[str, str]]:
    pairs = [(words[word.head].lemma, word.lemma) for word in words if word.relation]
    return pairs or [(word.lemma, ONE_WORD) for word in words]


def _cited(translator: Translator, lemmas: tuple[str, ...]) -> str:
    """Word two lemmas as the corpus most often does; "" if it never joins them."""
    model = translator.direction.source
    heads, dependents = map(model.vocabulary.readings, lemmas)
    rows = [
        row for head in heads for other in dependents for row in model.pairs.between(head, other)
    ]
    return model.pairs.surfaces[max(rows, key=model.pairs.count)] if rows else ""


def label(
    forest: PhraseBatch, evidence: Evidence, exercises: Sequence[Example]
) -> tuple[np.ndarray, ...]:
    """Return whether each proposal is right, and each question's weight."""
    owners = forest.phrase_of[forest.question_nodes]
    vocabulary = forest.target.vocabulary
    questions, heads, dependents = map(evidence.column, ("questions", "heads", "dependents"))
    lemmas = {
        word: vocabulary.lemma(word) for word in np.union1d(heads, dependents).tolist() if word >= 0
    }
    lemmas[MISSING] = ONE_WORD
    kept = _keeps_dependent(forest, questions, dependents)
    columns = (column.tolist() for column in (owners[questions], heads, dependents, kept))
    right = [
        (lemmas[head], lemmas[other]) in exercises[owner].accepted
        or (keeps and (lemmas[head], ANY_WORD) in exercises[owner].accepted)
        for owner, head, other, keeps in zip(*columns, strict=True)
    ]
    weights = np.zeros(forest.questions)
    for question, (owner, node) in enumerate(zip(owners, forest.question_nodes, strict=True)):
        phrase, accepted, weight, _ = exercises[owner]
        on_root = node - forest.offsets[owner] == root_of(phrase)
        if on_root or all(other != ANY_WORD for _, other in accepted):
            weights[question] = weight / max(len(phrase) - 1, 1)
    return np.array(right, bool), weights


def _keeps_dependent(
    forest: PhraseBatch, questions: np.ndarray, dependents: np.ndarray
) -> np.ndarray:
    """Where a file names only the verb, its argument must still be translated."""
    found = look_up(forest.source, forest.words[forest.dependents], ARGUMENT_TRANSLATIONS)
    known = np.isin(pack_owner(questions, dependents), pack_owner(found.owners, found.ids))
    optional = np.append(forest.particles, np.ones(len(forest.lone), bool))
    return known | (optional[questions] & (dependents == MISSING))


def lesson_for(forest: PhraseBatch, evidence: Evidence, exercises: Sequence[Example]) -> Batch:
    right, weights = label(forest, evidence, exercises)
    blocks = {}
    for kind in KINDS:
        found = evidence.proposals[kind]
        own, right = np.split(right, [len(found.questions)])
        block = Block(matrix(found.features, list(found.features)), found.questions, own)
        blocks[kind] = block.where(weights[found.questions] > 0)
    return Batch(blocks, weights)
