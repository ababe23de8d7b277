"""Every node's options as one table, with the collocates that its neighbours suggest."""

from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING, group_starts
from cotrans.model.pairs import DEPENDENT, HEAD, NO_RELATION, locate, role_key, slot_key, take
from cotrans.model.vocabulary import ADJ, NOUN, PROPN
from cotrans.translate.candidates.option import KINDS, Lexical, Option, Query
from cotrans.translate.columns import best_first, dots, members, places, table_of
from cotrans.translate.grammar import POSSIBLE
from cotrans.translate.phrase import NSUBJ, OBL
from cotrans.translate.phrase_batch import PhraseBatch, TermVectors

# Collocates are those of the other word's best few translations, in its likeliest relations.
ANCHORS, SALIENT, SEARCHED_RELATIONS, COLLOCATES = 3, 50, 3, 8
# The least cosine of the two words, and of the two pairs' usage.
LEAST_COSINE, LEAST_USAGE, LEAST_NOUN_USAGE, LEAST_COUNT = 0.1, 0.48, 0.75, 2


class Options(NamedTuple):
    """A row for each node and option. A node's rows are together, the most trusted first."""

    found: list[Option]
    nodes: np.ndarray
    starts: np.ndarray
    places: np.ndarray
    terms: TermVectors
    lexical: dict[str, np.ndarray]  # by the fields of `Lexical`
    kinds: np.ndarray  # places in KINDS
    rivals: np.ndarray
    is_adjective: np.ndarray
    links: np.ndarray  # for a collocate, the link that suggested it; otherwise MISSING


class TargetPairs(NamedTuple):
    """A row for each target pair, by link. `heads` and `dependents` are rows of the options."""

    links: np.ndarray
    heads: np.ndarray
    dependents: np.ndarray
    relations: np.ndarray
    rows: np.ndarray  # among the target corpus's pairs, or MISSING
    in_field: np.ndarray  # its count in a field; MISSING if that never links its two words

    def where(self, kept: np.ndarray) -> "TargetPairs":
        return TargetPairs(*(column[kept] for column in self))

    def end(self, role: int) -> np.ndarray:
        return self.heads if role == HEAD else self.dependents


def find_options(batch: PhraseBatch) -> Options:
    words = batch.direction.words
    queries = list(map(Query.of, batch.nodes, batch.is_modifier))
    by_node = [
        [] if word.parts else [(option, MISSING) for option in words.options(query)]
        for word, query in zip(batch.nodes, queries, strict=True)
    ]
    known = [{option.term.ids for option, _ in own} for own in by_node]
    for node, word, link in _collocates(batch, by_node):
        if (word,) not in known[node]:
            known[node].add((word,))
            option = words.suggested(queries[node], word, "collocation")
            by_node[node] += [(option, link)] * words.may_mean(queries[node], option)
    fused = [node for node, word in enumerate(batch.nodes) if word.parts]
    proposed = batch.direction.many_to_one.propose(
        [batch.nodes[node] for node in fused], batch.terms.usage[fused], batch.terms.reduced[fused]
    )
    for node, own in zip(fused, proposed, strict=True):
        by_node[node] = [(option, MISSING) for option in own]
    found = [option for own in by_node for option, _ in own]
    nodes = np.repeat(np.arange(len(by_node)), [len(own) for own in by_node])
    lexical = table_of((option.lexical for option in found), len(Lexical._fields), np.float32)
    return Options(
        found,
        nodes,
        group_starts(nodes, len(by_node)),
        places(nodes),
        TermVectors(batch.target, [option.term for option in found]),
        dict(zip(Lexical._fields, lexical.T, strict=True)),
        np.array([KINDS.index(option.kind) for option in found], int),
        np.array([option.rival for option in found], np.int64),
        np.array([option.term.pos == "ADJ" for option in found], bool),
        np.array([link for own in by_node for _, link in own], np.int64),
    )


def searched_relations(batch: PhraseBatch) -> np.ndarray:
    """Return (links, few): the target relations that commonly stand for each link's."""
    best = np.argsort(-batch.fits, axis=1)[:, :SEARCHED_RELATIONS]
    return np.where(np.take_along_axis(batch.fits, best, 1) > POSSIBLE, best, NO_RELATION)


def _collocates(batch: PhraseBatch, by_node: list[list[tuple[Option, int]]]) -> list[list[int]]:
    """Return (node, word, link) for the words that go with a neighbour's translations."""
    if not len(batch.heads):
        return []
    target, searched = batch.target, searched_relations(batch)
    best = [[option.term.id for option, _ in own[:ANCHORS]] for own in by_node]
    anchors = np.array([word for own in best for word in own], np.int64)
    starts = np.cumsum([0, *map(len, best)])
    is_open = batch.of_nodes(
        lambda word: (
            not (word.pinned or word.is_name or word.converse)
            and word.lemma.count(" ") <= (word.pos == "VERB")
        )
    )
    least = np.where(batch.of_nodes(lambda word: word.pos == "NOUN"), LEAST_NOUN_USAGE, LEAST_USAGE)
    found = []
    for role, other in ((HEAD, DEPENDENT), (DEPENDENT, HEAD)):
        rows, links = members(starts, batch.end(role), ANCHORS)
        slots = slot_key(anchors[rows, None], searched[links], role)
        words, at = target.slots.all_salient(slots.ravel(), SALIENT)
        owners, relations = at // slots.shape[1], searched[links].ravel()[at]
        links, nodes = links[owners], batch.end(other)[links[owners]]
        # A verb is chosen by its object; its subject and its other complements say too little.
        kept = (
            is_open[nodes]
            & (batch.families[links] != NSUBJ)
            & (batch.families[links] != OBL)
            & _keeps_class(batch, nodes, words, other)
        )
        links, nodes, words = links[kept], nodes[kept], words[kept].astype(np.int64)
        keys = role_key(anchors[rows[owners[kept]]], words, relations[kept], role)
        cosines = dots(batch.terms.reduced[nodes], target.usage.reduced(words))
        near = cosines >= LEAST_COSINE
        pairs = locate(target.pairs.keys, keys[near])
        counts = take(target.pairs.counts, pairs)
        alike = dots(batch.link_usage[links[near]], target.usage.of_pairs(pairs))
        promise = np.where(
            (counts >= LEAST_COUNT) & (alike >= least[nodes[near]]),
            alike + cosines[near] + 0.07 * np.log1p(counts),
            0,
        )
        found.append(
            np.column_stack([nodes[near], words[near], links[near], 1e3 * promise]).astype(int)
        )
    table = np.concatenate(found)
    table = table[table[:, 3] > 0]
    return table[best_first(table[:, 3], table[:, 0], COLLOCATES), :3].tolist()


def _keeps_class(batch: PhraseBatch, nodes: np.ndarray, words: np.ndarray, role: int) -> np.ndarray:
    """A word keeps its class, but a noun's modifier may be a noun or an adjective."""
    ours = np.maximum(take(batch.source.vocabulary.tags, batch.words), PROPN)[nodes]
    theirs = batch.target.vocabulary.tags[words]
    modifies = np.array(batch.is_modifier)[nodes] & (role == DEPENDENT)
    same = (ours == np.maximum(theirs, PROPN)) | (modifies & ((theirs == NOUN) | (theirs == ADJ)))
    return same & (theirs != PROPN) & (batch.words[nodes] != MISSING)
