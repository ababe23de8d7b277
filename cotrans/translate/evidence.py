"""What the target corpus shows of an answer: how often it occurs, and a sentence that holds it."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, starmap
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.model.index import sentences_with
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.sentences import Example, example_in
from cotrans.translate.decoder import Choice
from cotrans.translate.field_usage import FieldUsage
from cotrans.translate.grammar import Grammar
from cotrans.translate.phrase import ARTICLES, ROOT, LexicalUnit, is_counted

# Sentences to read for an example, and to count a longer answer in.
FOR_EXAMPLE, FOR_COUNT = 25, 100
SHORTEST, LONGEST = 25, 320
# What a dropped template, formula or list leaves behind.
_HOLE = re.compile(r" [,.;:)]|[(,;] ?[,.;)]|\( |formula_|[|{}<>=\[\]]|  |\"\"")


class Evidence(NamedTuple):
    """`counted` names the words that `occurrences` is for, if they are not the whole answer."""

    occurrences: int = 0
    counted: str | None = None
    example: Example | None = None


class _Unsearched(NamedTuple):
    """An answer that only the index can count, with the evidence to give if that lacks it."""

    otherwise: Evidence


def evidence_for(
    answers: Sequence[tuple[Choice, str]], model: MonolingualModel, grammar: Grammar
) -> list[Evidence]:
    """Return the evidence for each answer and its text. The index is searched once for them all."""
    sought = [grammar.without_article(text) for _, text in answers]
    found = [
        _of_parts(choice, text, model) for (choice, _), text in zip(answers, sought, strict=True)
    ]
    longer = [at for at, each in enumerate(found) if isinstance(each, _Unsearched)]
    evidence = [each.otherwise if isinstance(each, _Unsearched) else each for each in found]
    if longer and model.index:
        for at, own in zip(
            longer, model.index.occurrences([sought[at] for at in longer]), strict=True
        ):
            if count := sum(len(positions) for _, positions in own):
                sentences = starmap(example_in, islice(sentences_with(own), FOR_EXAMPLE))
                evidence[at] = Evidence(count, None, _holding(sentences, sought[at]))
    return evidence


def _of_parts(choice: Choice, sought: str, model: MonolingualModel) -> Evidence | _Unsearched:
    """Return what is known of an answer's words and pairs."""
    terms = [option.term for option in choice.options if option]
    rows = [row for row in choice.rows if row != MISSING]
    rows += [term.row for term in terms if term.row != MISSING]
    size = sum(len(term.ids) or 1 for term in terms)
    has_more = len(terms) < len(choice.phrase) or any(
        word.before or not ARTICLES.issuperset(word.determiners) for word in choice.phrase
    )
    if not rows and (pruned := _of_pruned_pair(choice, size == 2 and not has_more, model)):
        return pruned
    if not rows:
        if len(terms) == 1 and terms[0].id != MISSING and _is_one_word(terms[0], model):
            return _of_word(terms[0], sought, has_more, model)
        # Two linked words are counted as a pair, so that a pack, which has no index, agrees.
        is_pair = (
            len(terms) == size == 2 and not has_more and any(map(is_counted, choice.relations))
        )
        return _Unsearched(Evidence()) if " " in sought and not is_pair else Evidence()
    row = min(rows, key=model.pairs.count)
    count, surface = model.pairs.count(row), model.pairs.surfaces[row]
    if size == 2 and not has_more and all(term.text.count(" ") < 3 for term in terms):
        wordings = dict.fromkeys([sought, surface])
        found = (_holding(model.examples.of_pair(row, FOR_EXAMPLE), each) for each in wordings)
        return Evidence(count, None, next(filter(None, found), None))
    has_all = len(model.examples.rows_of_pair(row)[:FOR_COUNT]) >= count
    if model.index:
        return _Unsearched(Evidence() if has_all else Evidence(count, surface))
    holding = [each for each in model.examples.of_pair(row, FOR_COUNT) if _holds(each.text, sought)]
    example = next(filter(_is_clean, holding), None)
    return Evidence(len(holding), None, example) if has_all else Evidence(count, surface, example)


def field_evidence(text: str, field: FieldUsage, grammar: Grammar) -> Evidence | None:
    """Return what a field's texts show of the whole answer, if they have it."""
    sought = grammar.without_article(text)
    count, sentences = field.target.attestation(sought) if field.target else (0, [])
    return Evidence(count, None, _holding(sentences, sought)) if count else None


def _of_pruned_pair(choice: Choice, is_whole: bool, model: MonolingualModel) -> Evidence | None:
    """Count the rarest of an answer's pairs of which a pack keeps only the count."""
    counts, found = model.pairs.pruned_counts, []
    for word, option, relation in zip(choice.phrase, choice.options, choice.relations, strict=True):
        if not option:
            continue
        own = option.term
        if word.head != ROOT and (head := choice.options[word.head]):
            found.append((counts(head.term.id, own.id).get(relation, 0), head.term.id, own.id))
        for other in set(own.ids) - {own.id}:
            found.append((max(counts(own.id, other).values(), default=0), own.id, other))
    if not (seen := [pair for pair in found if pair[0]]):
        return None
    count, *words = min(seen)
    return Evidence(count, None if is_whole else " + ".join(map(model.vocabulary.lemma, words)))


def _is_one_word(term: LexicalUnit, model: MonolingualModel) -> bool:
    return " " not in term.text or model.vocabulary.lemma(term.id) == term.text


def _of_word(term: LexicalUnit, sought: str, has_more: bool, model: MonolingualModel) -> Evidence:
    example = _holding(model.sentences_of(term.id, FOR_EXAMPLE), sought)
    return Evidence(int(model.vocabulary.counts[term.id]), term.text if has_more else None, example)


def _holding(sentences: Iterable[Example], text: str) -> Example | None:
    return next((each for each in sentences if _holds(each.text, text) and _is_clean(each)), None)


def _holds(sentence: str, text: str) -> bool:
    lower, wanted = sentence.lower(), text.lower()
    at = lower.find(wanted)
    while at >= 0:
        if not (
            lower[at - 1 : at].isalnum() or lower[at + len(wanted) : at + len(wanted) + 1].isalnum()
        ):
            return True
        at = lower.find(wanted, at + 1)
    return False


def _is_clean(example: Example) -> bool:
    """A whole sentence of a readable length, with paired brackets and no hole."""
    text = example.text
    is_whole = text[0].isupper() and text[-1] == "." and SHORTEST <= len(text) <= LONGEST
    is_paired = text.count("(") == text.count(")") and text.count('"') % 2 == 0
    return is_whole and is_paired and not _HOLE.search(text)
