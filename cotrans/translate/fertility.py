"""Fertile translations: two words that become one, and one that becomes two."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.pairs import DEPENDENT, HEAD, ROLES, locate, pair_key, slot_key, take, unpack
from cotrans.model.phrasebook import Phrasebook
from cotrans.model.space import unit
from cotrans.model.spelling import containment
from cotrans.model.vocabulary import NOUN, PROPN, VERB
from cotrans.translate.columns import (
    Features,
    behind,
    best_first,
    disowned,
    distinct,
    dots,
    highest_of,
    members,
    owned,
)
from cotrans.translate.forest import NMOD, VOBJ, Forest, Proposals
from cotrans.translate.grammar import grammar_of
from cotrans.translate.options import SALIENT, Options, look_up
from cotrans.translate.word_features import BACK, log_rate

SEARCHED, FEWEST_OCCURRENCES = 24_576, 4
# The search uses the strongest axes of each kind of vector, and keeps the best of each shelf.
USAGE_AXES, VECTOR_AXES, SHELVES = 64, 32, 64
FOUND, FROM_PARTS, SPREAD = 16, 4, 20

_Shelves = tuple[np.ndarray, np.ndarray]  # words or rows of pairs, and their (dim, n) vectors


class _Match(NamedTuple):
    """A pair in one language beside a word in the other, in the order of their questions."""

    questions: np.ndarray
    pair_book: Phrasebook
    ends: tuple[np.ndarray, np.ndarray]
    rows: np.ndarray
    word_book: Phrasebook
    words: np.ndarray


def propose_fused(forest: Forest, options: Options) -> Proposals:
    """Propose single words for a noun's modifier or a verb's object that has none of its own."""
    free = (forest.pins[forest.heads] == MISSING) & (forest.pins[forest.dependents] == MISSING)
    fusible = free & (forest.degrees[forest.dependents] == 1)
    keys = []
    for tag, kind in ((NOUN, forest.families <= NMOD), (VERB, forest.families == VOBJ)):
        links = np.flatnonzero(fusible & kind)
        found = []
        if len(seen := links[forest.counts[links] > 0]):
            parts = forest.vectors[forest.heads[seen]] + forest.vectors[forest.dependents[seen]]
            queries = _search_vectors(forest.link_usage[seen], parts)
            found.append(_nearest(_word_shelves(forest.target, tag), seen, queries))
        for role in (HEAD, DEPENDENT):
            rows, owners = members(options.starts, forest.end(role)[links], FROM_PARTS)
            found.append(owned(links[owners], options.words[rows]))
        joined = distinct(np.concatenate(found))
        keys.append(joined[forest.target.vocabulary.tags[disowned(joined)[1]] == tag])
    links, words = disowned(np.sort(np.concatenate(keys)))
    ends = forest.words[forest.heads[links]], forest.words[forest.dependents[links]]
    features = _features(
        _Match(links, forest.source, ends, forest.rows[links], forest.target, words)
    )
    nothing = np.full(len(links), MISSING)
    return Proposals(links, words, nothing, nothing, nothing, features)


def propose_spread(forest: Forest, options: Options) -> Proposals:
    """Propose, for a noun on its own, its translations' pairs and the terms most like it."""
    target, nodes = forest.target, forest.lone
    nouns = forest.source.vocabulary.tags[forest.words[nodes]] <= PROPN
    asked = np.flatnonzero(nouns & forest.alone[nodes] & (forest.pins[nodes] == MISSING))
    anchors, owners = members(options.starts, nodes[asked], 2 * FROM_PARTS)
    names = ["amod", *forest.direction.grammars[1].noun_links]
    numbers = np.array([target.pairs.number(name) for name in names])
    found = []
    for role in (HEAD, DEPENDENT):
        slots = slot_key(options.words[anchors, None], numbers, role).ravel()
        others, places = target.slots.all_salient(slots, SALIENT)
        anchor, relation = np.divmod(places, len(numbers))
        head, dependent = (options.words[anchors[anchor]], others.astype(np.int64))[:: 1 - 2 * role]
        rows = locate(target.pairs.keys, pair_key(head, dependent, numbers[relation]))
        found.append(owned(asked[owners[anchor]], rows))
    keys = distinct(np.concatenate(found))
    questions, rows = disowned(keys)
    alike = dots(forest.word_usage[nodes[questions]], target.usage.of_pairs(rows))
    keys = keys[best_first(alike + 0.02 * np.log(target.pairs.counts[rows]), questions, SPREAD)]
    if len(asked):
        queries = _search_vectors(forest.word_usage[nodes[asked]], forest.vectors[nodes[asked]])
        terms = _nearest(_term_shelves(target, tuple(numbers.tolist())), asked, queries)
        keys = distinct(np.append(keys, terms))
    questions, rows = disowned(keys)
    heads, dependents, relations = target.pairs.unpacked(rows)
    words = forest.words[nodes[questions]]
    features = _features(_Match(questions, target, (heads, dependents), rows, forest.source, words))
    return Proposals(questions + len(forest.heads), heads, dependents, relations, rows, features)


def _shelved(ids: np.ndarray) -> np.ndarray:
    """Pad the ids to fill the shelves, and deal them out so that each has every frequency."""
    padded = np.append(ids[:SEARCHED], np.full(SHELVES - len(ids[:SEARCHED]) % SHELVES, MISSING))
    return padded.reshape(-1, SHELVES).T.ravel()


@lru_cache(8)
def _word_shelves(book: Phrasebook, tag: int) -> _Shelves:
    tags = book.vocabulary.tags[: book.vocabulary.seen_at_least(FEWEST_OCCURRENCES)]
    words = _shelved(np.flatnonzero(tags == tag))
    return words, _search_vectors(book.usage.of_words(words), book.usage.reduced(words)).T.copy()


@lru_cache(4)
def _term_shelves(book: Phrasebook, relations: tuple[int, ...]) -> _Shelves:
    """Shelve the pairs of common nouns and their modifiers that are most like terms."""
    pairs, tags = book.pairs, book.vocabulary.tags
    rows = np.flatnonzero(pairs.counts >= FEWEST_OCCURRENCES)
    heads, dependents, numbers = pairs.unpacked(rows)
    rows = rows[np.isin(numbers, relations) & (tags[heads] == NOUN) & (tags[dependents] != PROPN)]
    rows = _shelved(rows[np.argsort(-pairs.logdice[rows] - np.log2(pairs.counts[rows]))])
    parts = sum(book.usage.reduced(words) for words in unpack(take(pairs.keys, rows))[:2])
    vectors = _search_vectors(book.usage.of_pairs(rows), parts) * (rows != MISSING)[:, None]
    return rows, vectors.T.copy()


def _search_vectors(usage: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return np.hstack([unit(usage[:, :USAGE_AXES]), 0.5 * unit(vectors[:, :VECTOR_AXES])])


def _nearest(shelves: _Shelves, owners: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """Return keys of each owner with the ids that are nearest to its query."""
    ids, table = shelves
    scores = queries @ table
    best = scores.reshape(len(owners), SHELVES, -1).argmax(axis=2)
    best += np.arange(SHELVES) * (len(ids) // SHELVES)
    order = np.argsort(-np.take_along_axis(scores, best, 1), axis=1)[:, :FOUND]
    return owned(owners[:, None], ids[np.take_along_axis(best, order, 1)]).ravel()


def _features(match: _Match) -> Features:
    questions, pair_book, ends, rows, word_book, words = match
    size, counts = len(words), take(pair_book.pairs.counts, rows)
    usage, vectors = word_book.usage.of_words(words), word_book.usage.reduced(words)
    company = dots(pair_book.usage.of_pairs(rows), usage)
    rate, pair_rate = (
        log_rate(word_book, word_book.vocabulary.counts[words]),
        log_rate(pair_book, counts),
    )
    back = look_up(word_book, words, BACK)
    spelling = word_book.spellings[words]
    features = {
        "pair_usage.cosine": company,
        "pair_usage.behind": behind(company, questions),
        "count.log": np.log1p(counts),
        "association.logdice": take(pair_book.pairs.logdice, rows),
        "frequency.word": rate,
        "frequency.surplus": rate - pair_rate,
        "frequency.gap": np.abs(rate - pair_rate - 1),
        "structure.verb": word_book.vocabulary.tags[words] == VERB,
        # A language that compounds freely has two words for many a single one.
        "structure.compounding": np.full(size, grammar_of(pair_book.lang).modifiers_first),
        "word_vectors.hubness": take(word_book.space.hubness, words),
    }
    to_parts = np.zeros(len(back.ids), bool)
    for role, part in zip(ROLES, ends, strict=True):
        returns = back.ids == part[back.owners]
        to_parts |= returns
        ahead = look_up(pair_book, part, 3)
        contained = containment(word_book.spellings[ahead.ids], spelling[ahead.owners])
        features |= {
            f"word_vectors.cosine.{role}": dots(pair_book.usage.reduced(part), vectors),
            f"word_usage.cosine.{role}": dots(pair_book.usage.of_words(part), usage),
            f"word_usage.topic.{role}": dots(pair_book.usage.topics(part), usage),
            f"back_translation.trust.{role}": highest_of(back.trust * returns, back.owners, size),
            f"spelling.contains.{role}": containment(pair_book.spellings[part], spelling),
            f"spelling.derived.{role}": highest_of(contained, ahead.owners, size),
            f"frequency.share.{role}": np.log((counts + 0.5) / pair_book.vocabulary.counts[part]),
        }
    return features | {
        "back_translation.elsewhere": highest_of(back.confidence * ~to_parts, back.owners, size),
        "lexicon.listed_elsewhere": highest_of(back.listed & ~to_parts, back.owners, size),
    }
