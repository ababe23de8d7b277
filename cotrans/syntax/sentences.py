"""Turn trees into the Arrow batch of sentences, with their triples, wordings and patterns."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa

from cotrans.syntax import lexicon as lex
from cotrans.syntax.arrays import Array, names_of, offsets_of
from cotrans.syntax.hashing import HASH_START, hash_byte
from cotrans.syntax.jit import compiled, helper
from cotrans.syntax.lexicon import Trees, WordTable
from cotrans.syntax.relations import relation_names
from cotrans.syntax.schema import ENCODED_SENTENCES
from cotrans.syntax.triples import (
    FIRST_PREPOSITIONAL,
    NONE,
    NSUBJ,
    VOBJ,
    Attached,
    Tokens,
    find_triples,
    role_of,
)

SHORTEST_PATTERN = 5
_TRIPLE_FIELDS = list(ENCODED_SENTENCES.field("triples").type.value_type)


def sentence_batch(trees: Trees, lexicon: WordTable) -> pa.RecordBatch:
    """Return the trees' sentences in the schema ENCODED_SENTENCES."""
    pos, features, traits, prepositions = lexicon.columns.values.take(trees.words, axis=0).T.copy()
    roles = np.array([role_of(label) for label in trees.label_names], np.int8).take(trees.labels)
    triples, attached = find_triples(Tokens(trees.heads, roles, traits, prepositions, trees.spaces))
    strings, pool = trees.words * lex.STRINGS, lexicon.strings
    first_token = np.repeat(trees.starts[:-1], np.diff(trees.starts))
    is_root = trees.heads == np.arange(len(strings))
    token_columns = [
        _encoded(pool.take, strings + lex.FORM),
        _lemmas(lexicon, strings, attached.particle),
        _encoded(partial(names_of, lexicon.pos_names.keys_in_order), pos),
        _encoded(partial(names_of, lexicon.feature_names.keys_in_order), features),
        _encoded(partial(names_of, trees.label_names), trees.labels),
        pa.array(np.where(is_root, -1, trees.heads - first_token).astype(np.int16)),
    ]
    relations, heads, dependents = triples.T
    triple_fields = [
        _encoded(partial(names_of, relation_names(lexicon.prepositions)), relations),
        pa.array((heads - first_token[heads]).astype(np.int16)),
        pa.array((dependents - first_token[dependents]).astype(np.int16)),
        pool.join(*_wordings(triples, attached, strings, traits)),
    ]
    columns = [
        trees.paragraphs,
        pool.join(strings + lex.FORM, trees.spaces, trees.starts),
        *(pa.ListArray.from_arrays(trees.starts, column) for column in token_columns),
        pa.ListArray.from_arrays(
            np.searchsorted(dependents, trees.starts).astype(np.int32),
            pa.StructArray.from_arrays(triple_fields, fields=_TRIPLE_FIELDS),
        ),
        _patterns(pool.bytes.values, pool.offsets.values, strings, traits, trees.starts),
    ]
    return pa.RecordBatch.from_arrays(columns, schema=ENCODED_SENTENCES)


def _encoded(spell: Callable[[Array], pa.StringArray], numbers: Array) -> pa.DictionaryArray:
    """Spell each distinct number once. Several may have the same string."""
    distinct, places = _distinct(numbers)
    return spell(distinct).dictionary_encode().take(places)


@compiled
def _distinct(numbers: Array) -> tuple[Array, Array]:
    """Return the distinct numbers as they first come, and each number's place among them."""
    place_of = np.full(numbers.max() + 1 if len(numbers) else 0, NONE, np.int32)
    distinct, places = np.empty_like(numbers), np.empty(len(numbers), np.int32)
    size = 0
    for at, number in enumerate(numbers):
        if place_of[number] == NONE:
            place_of[number], distinct[size] = size, number
            size += 1
        places[at] = place_of[number]
    return distinct[:size], places


def _lemmas(lexicon: WordTable, strings: Array, particles: Array) -> pa.DictionaryArray:
    """A phrasal verb's lemma is followed by its particle."""
    is_phrasal = particles != NONE
    verbs, places = np.flatnonzero(is_phrasal), np.empty(len(strings), np.int32)
    plain, places[~is_phrasal] = _distinct(strings[~is_phrasal] + lex.LEMMA)
    places[verbs] = len(plain) + np.arange(len(verbs))
    phrasal = np.column_stack([strings[verbs] + lex.LEMMA, strings[particles[verbs]] + lex.WORDING])
    pieces = np.append(plain, phrasal)
    rows = offsets_of(np.repeat([1, 2], [len(plain), len(verbs)]))
    lemmas = lexicon.strings.join(pieces, np.ones(len(pieces), np.bool_), rows)
    return lemmas.dictionary_encode().take(places)


@compiled
def _wordings(
    triples: Array, attached: Attached, strings: Array, traits: Array
) -> tuple[Array, Array, Array]:
    """List each pair's words and function words in sentence order, for `StringPool.join`."""
    members = np.empty(5, np.int32)
    pieces = np.empty(len(members) * len(triples), np.int32)
    spaces = np.empty(len(pieces), np.bool_)
    rows = np.empty(len(triples) + 1, np.int32)
    rows[0] = end = 0
    for row in range(len(triples)):
        relation, head, dependent = triples[row, 0], triples[row, 1], triples[row, 2]
        is_phrase = VOBJ <= relation <= NSUBJ or relation >= FIRST_PREPOSITIONAL
        article = attached.article[dependent] if is_phrase else np.int32(NONE)
        size = 0
        for token in (head, dependent, attached.particle[head], attached.case[dependent], article):
            if token >= 0:
                size = _insert_in_order(members, size, token)
        for at in range(size):
            token = members[at]
            pieces[end] = strings[token] + lex.WORDING
            # Without its adjective, "made an important decision" is "made a decision".
            if token == article and traits[token] & lex.VARYING_ARTICLE and token + 1 < dependent:
                pieces[end] = lex.STRINGS * (traits[dependent] & lex.VOWEL_SOUND != 0) + lex.WORDING
            spaces[end] = not traits[token] & lex.ELIDED
            end += 1
        rows[row + 1] = end
    return pieces[:end], spaces[:end], rows


@helper
def _insert_in_order(members: Array, size: int, token: int) -> int:
    at = size
    while at and members[at - 1] > token:
        members[at] = members[at - 1]
        at -= 1
    members[at] = token
    return size + 1


@compiled
def _patterns(pool: Array, borders: Array, strings: Array, traits: Array, starts: Array) -> Array:
    """Hash each sentence's lemmas, less its names, numbers, symbols and punctuation."""
    patterns = np.empty(len(starts) - 1, np.int64)
    for sentence in range(len(patterns)):
        state, count = HASH_START, 0
        for token in range(starts[sentence], starts[sentence + 1]):
            if traits[token] & lex.IN_PATTERN:
                lemma = strings[token] + lex.LEMMA
                for byte in range(borders[lemma], borders[lemma + 1]):
                    state = hash_byte(state, pool[np.uint64(byte)])
                state = hash_byte(state, 0)
                count += 1
        patterns[sentence] = np.int64(state) if count >= SHORTEST_PATTERN else 0
    return patterns
