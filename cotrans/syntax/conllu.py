"""Read other parsers' trees from CoNLL-U."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import pyarrow as pa

from cotrans.syntax.collect import Collector, ParsedToken
from cotrans.syntax.lemmas import lemma_repair
from cotrans.syntax.lexicon import WordTable
from cotrans.syntax.schema import ENCODED_SENTENCES, LONGEST_PARAGRAPH
from cotrans.syntax.sentences import sentence_batch

log = logging.getLogger(__name__)

_WORD_LINE = re.compile(r"^ *\d", re.M)
_BLANK_LINE = re.compile(r"\n\s*\n")
_conventions = cache(lemma_repair)

# A token of several words: its first word's position, the position after its last, and its form.
Fused = tuple[int, int, str, bool]


def annotate_conllu(blocks: list[str], lang: str) -> pa.RecordBatch:
    """Return the blocks' sentences as ENCODED_SENTENCES. A malformed one gives no row."""
    lexicon = WordTable(lang, _conventions(lang))
    trees = Collector(lexicon).trees(_sentences(blocks))
    if not len(trees.words):
        return pa.RecordBatch.from_pylist([], schema=ENCODED_SENTENCES)
    return sentence_batch(trees, lexicon)


def _sentences(blocks: list[str]) -> Iterator[tuple[int, list[ParsedToken]]]:
    faults = []
    for index, block in enumerate(blocks):
        for sentence in _BLANK_LINE.split(unicodedata.normalize("NFC", block).lstrip("\ufeff")):
            try:
                if _WORD_LINE.search(sentence):
                    yield index, read_sentence(sentence)
            except ValueError as fault:
                faults.append(fault)
    if faults:
        log.warning("Left out %d CoNLL-U sentences that are no trees: %s.", len(faults), faults[0])


def read_sentence(block: str) -> list[ParsedToken]:
    """Raise ValueError unless the lines are a tree."""
    words: list[ParsedToken] = []
    fused: list[Fused] = []
    for line in block.split("\n"):
        if not (line := line.strip()) or line[0] == "#":
            continue
        if len(cells := line.split("\t")) != 10:
            raise ValueError("a line does not have ten cells with tabs between them")
        number, form, lemma, pos, _, features, head, label, _, misc = cells
        space = "SpaceAfter=No" not in misc
        if "-" in number:
            first, last = map(int, number.split("-"))
            fused.append((first - 1, last, form, space))
        elif "." not in number:
            if int(number) != len(words) + 1 or not form:
                raise ValueError(f"word {number} is out of order or empty")
            if not head.isdecimal():
                raise ValueError(f"word {number} has no head")
            lemma, features = form if lemma == "_" else lemma, "" if features == "_" else features
            position = int(head) - 1 if head != "0" else len(words)
            words.append(ParsedToken(form, lemma, pos, features, position, label, space))
    _check_tree([word.head for word in words])
    return _as_written(words, fused) if fused else words


def _check_tree(heads: list[int]) -> None:
    if not 0 < len(heads) <= LONGEST_PARAGRAPH or min(heads) < 0 or max(heads) >= len(heads):
        raise ValueError("a head is outside the sentence")
    # Each round doubles the steps taken towards a root.
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = [ancestors[ancestor] for ancestor in ancestors]
    if any(heads[ancestor] != ancestor for ancestor in set(ancestors)):
        raise ValueError("the heads form a cycle")


def _as_written(words: list[ParsedToken], fused: list[Fused]) -> list[ParsedToken]:
    """Spell the sentence as its text does: "do" + "n't" lose a space, "de" + "el" become "del"."""
    owners = list(range(len(words)))
    done = 0
    for first, end, form, space in fused:
        if not done <= first < end <= len(words):
            raise ValueError("a range of words is outside the sentence")
        done, members = end, range(first, end)
        if "".join(words[at].form for at in members) == form:
            for at in members:
                words[at] = words[at]._replace(space=space and at == end - 1)
        else:
            top = next(
                at for at in members if words[at].head == at or words[at].head not in members
            )
            words[top] = words[top]._replace(form=form, space=space)
            owners[first:end] = [top] * len(members)
    positions = {owner: position for position, owner in enumerate(dict.fromkeys(owners))}
    return [words[at]._replace(head=positions[owners[words[at].head]]) for at in positions]
