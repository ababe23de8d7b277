"""Fertile translations: two words that become one, and one that becomes two."""

from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.pairs import DEPENDENT, HEAD, ROLES, locate, pair_key, slot_key, take
from cotrans.model.phrasebook import Phrasebook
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
from cotrans.translate.shelves import noun_relations, term_shelves, word_shelves
from cotrans.translate.word_features import BACK, log_rate

FOUND, FROM_PARTS, SPREAD = 16, 4, 20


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
            words = word_shelves(forest.target, tag).nearest(forest.link_usage[seen], parts, FOUND)
            found.append(owned(seen[:, None], words).ravel())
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
    numbers = noun_relations(target)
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
        own = nodes[asked]
        terms = term_shelves(target).nearest(forest.word_usage[own], forest.vectors[own], FOUND)
        keys = distinct(np.append(keys, owned(asked[:, None], terms)))
    questions, rows = disowned(keys)
    heads, dependents, relations = target.pairs.unpacked(rows)
    words = forest.words[nodes[questions]]
    features = _features(_Match(questions, target, (heads, dependents), rows, forest.source, words))
    return Proposals(questions + len(forest.heads), heads, dependents, relations, rows, features)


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
