"""Trace a translation's count to the word or the pair that was counted."""

import re
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

from cotrans.lookup.corpus.from_model import ModelCorpus

if TYPE_CHECKING:
    from cotrans.translate import Candidate


@dataclass
class Attestation:
    """The arguments with which `concordance` gives the lines behind a count."""

    word: str
    pos: str
    collocate: str | None = None
    collocate_pos: str | None = None
    relation: str | None = None
    role: str | None = None


def attestation(corpus: ModelCorpus, candidate: "Candidate") -> Attestation | None:
    """Return the word or pair that has the candidate's count. A longer phrase has neither."""
    if (
        candidate.field
        or not candidate.count
        or (len(candidate.alignment) > 2 and not candidate.counted)
    ):
        return None
    vocabulary, pairs = corpus.model.vocabulary, corpus.model.pairs
    tokens = re.findall(r"\w+", candidate.counted or candidate.text)
    lemmas = filter(None, (candidate.head, candidate.dependent, *tokens))
    words = [word for lemma in lemmas for word in vocabulary.lemmas.find_all(lemma)]
    words = [*dict.fromkeys(words + [form.word for each in tokens for form in corpus.forms(each)])]
    linked = [
        (row, head, dependent)
        for head, dependent in product(words if len(tokens) > 1 else [], repeat=2)
        for row in pairs.between(head, dependent)
        if pairs.count(row) == candidate.count
        and (not candidate.counted or pairs.surfaces[row] == candidate.counted)
    ]
    if linked:
        row, *ends = min(linked, key=lambda found: pairs.relation(found[0]) != candidate.relation)
        first, second = map(corpus.lexeme, ends)
        names = first.lemma, first.pos, second.lemma, second.pos
        return Attestation(*names, pairs.relation(row), "head")
    single = (word for word in map(corpus.lexeme, words) if word.count == candidate.count)
    found = None if candidate.dependent else next(single, None)
    return Attestation(found.lemma, found.pos) if found else None
