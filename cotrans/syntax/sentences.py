"""Turn trees into the Arrow batch of sentences, with their triples, wordings and patterns."""

import numpy as np
import pyarrow as pa

from cotrans.syntax import lexicon as lex
from cotrans.syntax.arrays import Array, names_of, offsets_of
from cotrans.syntax.hashing import HASH_START, hash_byte
from cotrans.syntax.jit import compiled, helper
from cotrans.syntax.lexicon import Trees, WordTable
from cotrans.syntax.relations import relation_names
from cotrans.syntax.schema import SENTENCES, TRIPLE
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


def sentence_batch(trees: Trees, lexicon: WordTable) -> pa.RecordBatch:
    pos, features, traits, prepositions = lexicon.columns.values.take(trees.words, axis=0).T.copy()
    roles = np.array([role_of(label) for label in trees.label_names], np.int8).take(trees.labels)
    triples, attached = find_triples(Tokens(trees.heads, roles, traits, prepositions, trees.spaces))
    strings, pool = trees.words * lex.STRINGS, lexicon.strings
    first_token = np.repeat(trees.starts[:-1], np.diff(trees.starts))
    is_root = trees.heads == np.arange(len(strings))
    token_columns = [
        pool.take(strings + lex.FORM),
        _lemmas(lexicon, strings, attached.particle),
        names_of(lexicon.pos_names.keys_in_order, pos),
        names_of(lexicon.feature_names.keys_in_order, features),
        names_of(trees.label_names, trees.labels),
        pa.array(np.where(is_root, -1, trees.heads - first_token).astype(np.int16)),
    ]
    relations, heads, dependents = triples.T
    triple_fields = [
        names_of(relation_names(lexicon.prepositions), relations),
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
            pa.StructArray.from_arrays(triple_fields, fields=list(TRIPLE)),
        ),
        _patterns(pool.bytes.values, pool.offsets.values, strings, traits, trees.starts),
    ]
    return pa.RecordBatch.from_arrays(columns, schema=SENTENCES)


def _lemmas(lexicon: WordTable, strings: Array, particles: Array) -> pa.StringArray:
    """A phrasal verb's lemma is followed by its particle."""
    verbs = np.flatnonzero(particles != NONE)
    pieces = np.insert(strings + lex.LEMMA, verbs + 1, strings[particles[verbs]] + lex.WORDING)
    rows = offsets_of(1 + (particles != NONE))
    return lexicon.strings.join(pieces, np.ones(len(pieces), np.bool_), rows)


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
