"""The log-odds that a field adds to the ranker's: its usage wins where a phrase belongs to it.

A translation should be about as common in the field's target texts as its source is in the source
texts. A phrase belongs to the field as far as it is commoner there than in the general corpus, so
that a general phrase keeps its general translation.
"""

from typing import TYPE_CHECKING

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.pairs import DEPENDENT, HEAD, take
from cotrans.translate.candidates.options import Options, TargetPairs
from cotrans.translate.columns import highest_of
from cotrans.translate.field_usage import FieldCounts, FieldUsage
from cotrans.translate.phrase_batch import PhraseBatch

if TYPE_CHECKING:
    from cotrans.translate.ranker import Parts

# For each log of the factor by which a lone word, a linked word or a pair is rarer than expected;
# and for each log of an answer's count, against "none of these".
LONE_WORD, LINKED_WORD, PAIR, ATTESTED = 1.5, 0.6, 1.2, 0.6
# For the field's own entry; against an unlisted word that the field gives to another source word.
LEARNT, TAKEN = 2.0, 4.0
# A word half belongs to the field if it is this many times commoner there.
HALF_KEYNESS = 2


def field_scores(parts: "Parts", field: FieldUsage, target: FieldCounts) -> np.ndarray:
    """Return a term to add to each part's score."""
    batch, options, pairs, nodes = parts.batch, parts.options, parts.pairs, parts.options.nodes
    size = len(batch.nodes)
    counts = np.array([target.count(option.term.text) for option in options.found])
    is_learnt, is_taken = _ownership(batch, options, field)
    counts = counts * ~is_taken
    odds = LEARNT * is_learnt - TAKEN * is_taken
    in_pairs = _pair_counts(batch, options, pairs)
    expected = highest_of(counts, nodes, size)
    expected_pairs = highest_of(in_pairs, pairs.links, len(batch.heads))
    if source := field.source:
        ratio = target.corpus.size / source.corpus.size
        ours = np.array([source.count(word.lemma) for word in batch.nodes])
        our_pairs = _source_pairs(batch, source)
        belongs = _belonging(ours, source, batch.terms.counts, batch.source.size)
        pair_belongs = _belonging(our_pairs, source, batch.counts, batch.source.size)
        expected = ours * ratio
        expected_pairs = np.maximum(our_pairs * ratio, expected_pairs)
    else:
        trusted = counts * (options.lexical["listed"] > 0)
        own = _belonging(trusted, target, options.terms.counts, batch.target.size)
        belongs = highest_of(own, nodes, size)
        own = _belonging(
            in_pairs, target, take(batch.target.pairs.counts, pairs.rows), batch.target.size
        )
        pair_belongs = highest_of(own, pairs.links, len(batch.heads))
    # A pair that the general corpus knows well is general, whatever its words are.
    by_words = np.minimum(belongs[batch.heads], belongs[batch.dependents]) / (1 + batch.counts / 20)
    link_belongs = np.maximum(pair_belongs, by_words)[pairs.links]
    met, lacking = _met(counts, expected[nodes])
    pair_met, pair_lacking = _met(in_pairs, expected_pairs[pairs.links])
    share = (
        1
        / np.bincount(batch.analysis_of[np.append(batch.lone, batch.dependents)])[batch.analysis_of]
    )
    # The field's texts show a sense of their own even for a word that is common everywhere.
    is_shown = highest_of(is_learnt, nodes, size) * (batch.degrees == 0)
    lone = np.maximum(belongs, is_shown)[nodes] * (
        ATTESTED * met * share[nodes] - LONE_WORD * lacking + odds
    )
    linked = (LINKED_WORD * lacking - odds / 2) / np.maximum(batch.degrees[nodes], 1)
    paired = link_belongs * (
        ATTESTED * pair_met * share[nodes[pairs.dependents]]
        - PAIR * pair_lacking
        - sum(linked[pairs.end(role)] for role in (HEAD, DEPENDENT))
    )
    return np.concatenate([np.zeros(len(batch.analyses)), lone[parts.lone], paired])


def _ownership(
    batch: PhraseBatch, options: Options, field: FieldUsage
) -> tuple[np.ndarray, np.ndarray]:
    """Mark the options that the field gives to their own word, and those it gives to another.

    A word of another class is no rival: "hepático" translates both "hepatic" and "liver".
    """
    words = [batch.nodes[node] for node in options.nodes.tolist()]
    owners = [field.owners.get(option.term.text, {}) for option in options.found]
    pairs = list(zip(words, owners, strict=True))
    is_learnt = np.array([word.lemma.lower() in own for word, own in pairs], bool)
    has_rival = np.array([word.pos in own.values() for word, own in pairs], bool)
    return is_learnt, has_rival & ~is_learnt & (options.lexical["listed"] == 0)


def _pair_counts(batch: PhraseBatch, options: Options, pairs: TargetPairs) -> np.ndarray:
    """Give one count to all of a link's pairs that rest on a suggested collocate.

    A field is full of sister terms. That "enfermedad renal" is commoner than "enfermedad hepática"
    does not make it "liver disease", so the general ranking decides between them.
    """
    counts, is_suggested = np.maximum(pairs.in_field, 0), options.links != MISSING
    is_shared = (is_suggested[pairs.heads] | is_suggested[pairs.dependents]) & (counts > 0)
    highest = highest_of(counts * is_shared, pairs.links, len(batch.heads))
    return np.where(is_shared, highest[pairs.links], counts)


def _source_pairs(batch: PhraseBatch, source: FieldCounts) -> np.ndarray:
    terms = (batch.direction.source_terms.read(word.lemma, word.pos) for word in batch.nodes)
    words = np.array(list(map(source.head, terms)), np.int64)
    owners, _ = source.corpus.all_pair_rows(words[batch.heads], words[batch.dependents])
    return np.bincount(owners, minlength=len(batch.heads))


def _belonging(
    counts: np.ndarray, side: FieldCounts, general: np.ndarray, size: float
) -> np.ndarray:
    by_chance = HALF_KEYNESS * general * side.corpus.size / size
    return counts / (counts + by_chance + 1)


def _met(counts: np.ndarray, expected: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the log of the expected count that is met, and of the factor that is lacking."""
    met = np.log1p(np.minimum(counts, expected))
    return met, np.log1p(expected) - met
