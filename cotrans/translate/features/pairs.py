"""Propose target pairs for each link, with the evidence for each."""

from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING, spans
from cotrans.model.examples import Morphosyntax
from cotrans.model.pairs import (
    HEAD,
    NO_RELATION,
    ROLES,
    locate,
    pair_key,
    role_key,
    slot_key,
    take,
)
from cotrans.model.space import unit
from cotrans.model.vocabulary import ADJ
from cotrans.translate.candidates.words import MOST_OPTIONS, Options
from cotrans.translate.columns import (
    Features,
    behind,
    best_first,
    dots,
    members,
    places,
)
from cotrans.translate.features.back_translated_collocates import weigh_witnesses
from cotrans.translate.features.words import WordEvidence
from cotrans.translate.phrase_batch import (
    AMOD,
    COMPOUND,
    FAMILIES,
    NMOD,
    OBL,
    VOBJ,
    PhraseBatch,
    Proposals,
)

# A pair that the corpus lacks is proposed when the product of its words' places is this or less.
UNATTESTED = 14
# Of a link's pairs, so many are weighed, and those whose product of places is LITERAL or less.
WEIGHED, LITERAL = 28, 6
PLURALS = [Morphosyntax._fields.index(name) for name in ("plural", "under_plural")]
ADJACENT = Morphosyntax._fields.index("adjacent")


class _Grid(NamedTuple):
    links: np.ndarray
    heads: np.ndarray  # options
    dependents: np.ndarray
    relations: np.ndarray
    rows: np.ndarray


def propose_pairs(forest: PhraseBatch, options: Options, words: WordEvidence) -> Proposals:
    grid = _promising(forest, options, _grid(forest, options))
    ends = grid.heads, grid.dependents
    features = {
        f"{name}.{role}": column[end]
        for name, column in words.features.items()
        for role, end in zip(ROLES, ends, strict=True)
    }
    features |= _structure(forest, grid) | _counts(forest, grid)
    features |= _preferences(forest, options, grid, words) | _usage(forest, grid, words)
    heads, dependents = (options.words[end] for end in ends)
    for role, own in enumerate((heads, dependents)):
        features |= weigh_witnesses(forest, role, grid.links, own, grid.relations)
    return Proposals(grid.links, heads, dependents, grid.relations, grid.rows, features)


def _grid(forest: PhraseBatch, options: Options) -> _Grid:
    """Cross each link's options. Two words get the relation that fits and is commonest."""
    heads, links = members(options.starts, forest.heads, MOST_OPTIONS)
    dependents, owners = members(options.starts, forest.dependents[links], MOST_OPTIONS)
    heads, links = heads[owners], links[owners]
    rows = _attested(forest, links, options.words[heads], options.words[dependents])
    first, second = options.places[heads] + 1, options.places[dependents] + 1
    # In a longer phrase, any option that one link prefers must be open to the others.
    shared = forest.degrees[options.nodes] > 1
    wanted = (first * second <= UNATTESTED) | shared[heads] & (second == 1)
    kept = (rows != MISSING) | wanted | shared[dependents] & (first == 1)
    links, heads, dependents, rows = links[kept], heads[kept], dependents[kept], rows[kept]
    relations, unseen = take(forest.target.pairs.keys, rows) & NO_RELATION, rows == MISSING
    relations[unseen] = _guessed_relations(
        forest, links[unseen], options.words[heads[unseen]], options.words[dependents[unseen]]
    )
    known = relations != NO_RELATION
    return _Grid(*(column[known] for column in (links, heads, dependents, relations, rows)))


def _promising(forest: PhraseBatch, options: Options, grid: _Grid) -> _Grid:
    """Spare the costly evidence on hopeless pairs. A longer phrase needs a wider choice."""
    alike = dots(forest.link_usage[grid.links], forest.target.usage.of_pairs(grid.rows))
    first, second = options.prior[grid.heads], options.prior[grid.dependents]
    counts = take(forest.target.pairs.counts, grid.rows)
    promise = 0.5 * (np.minimum(first, 1.2) + np.minimum(second, 1.2)) + alike
    order = best_first(promise + 0.07 * np.log1p(counts), grid.links, len(counts))
    longer = (forest.degrees[forest.heads] > 1) | (forest.degrees[forest.dependents] > 1)
    links = grid.links[order]
    literal = (options.places[grid.heads] + 1) * (options.places[grid.dependents] + 1) <= LITERAL
    kept = order[(places(links) < WEIGHED * (1 + 2 * longer[links])) | literal[order]]
    return _Grid(*(column[kept] for column in grid))


def _attested(
    forest: PhraseBatch, links: np.ndarray, heads: np.ndarray, dependents: np.ndarray
) -> np.ndarray:
    pairs = forest.target.pairs
    keys = pair_key(heads, dependents, 0)
    order = np.argsort(keys)
    starts = np.searchsorted(pairs.keys, keys[order])
    seen = take(pairs.keys, starts) | NO_RELATION == keys[order] | NO_RELATION
    cells, starts = order[seen], starts[seen]
    stops = np.searchsorted(pairs.keys, keys[cells] | NO_RELATION)
    rows, cells = spans(starts, stops), np.repeat(cells, stops - starts)
    weights = pairs.counts[rows] * forest.fits[links[cells], pairs.keys[rows] & NO_RELATION]
    best = best_first(weights, cells, 1)
    best = best[weights[best] > 0]
    found = np.full(len(keys), MISSING)
    found[cells[best]] = rows[best]
    return found


def _guessed_relations(
    forest: PhraseBatch, links: np.ndarray, heads: np.ndarray, dependents: np.ndarray
) -> np.ndarray:
    """Choose among the usual relations by how often the head has a dependent in each."""
    target, searched = forest.target, forest.searched[links]
    slots = locate(target.slots.keys, slot_key(heads[:, None], searched, HEAD).ravel())
    totals = take(target.slots.totals, slots).reshape(searched.shape) + 1
    adjective = target.vocabulary.tags[dependents] == ADJ
    possible = (forest.direction.families[searched] == AMOD) == adjective[:, None]
    weights = totals * forest.fits[links[:, None], searched] ** 2 * possible
    chosen = searched[np.arange(len(links)), weights.argmax(axis=1)]
    return np.where(weights.any(axis=1), chosen, NO_RELATION)


def _structure(forest: PhraseBatch, grid: _Grid) -> Features:
    ours, theirs = forest.families[grid.links], forest.direction.families[grid.relations]
    return {
        "structure.fit": forest.fits[grid.links, grid.relations],
        **{f"structure.{FAMILIES[kind]}": ours == kind for kind in (AMOD, COMPOUND, VOBJ, OBL)},
        "structure.nominal": ours <= NMOD,
        "structure.to_amod": theirs == AMOD,
        "structure.to_compound": theirs == COMPOUND,
        "structure.longer": forest.degrees[forest.heads][grid.links] > 1,
    }


def _counts(forest: PhraseBatch, grid: _Grid) -> Features:
    source, target, links = forest.source, forest.target, grid.links
    counts, ours = take(target.pairs.counts, grid.rows), forest.counts[links]
    surplus = np.log((counts + 0.5) / (ours * target.size / source.size + 0.5))
    habits = target.examples.all_morphosyntax(grid.rows)
    our_habits = source.examples.all_morphosyntax(forest.rows)[links]
    gaps = np.abs(habits - our_habits)[:, PLURALS] * ((counts > 0) & (ours > 0))[:, None]
    return {
        "count.attested": counts > 0,
        "count.log": np.log1p(counts),
        "count.behind": behind(np.log1p(counts), links),
        "count.source": np.log1p(ours),
        "count.surplus": surplus,
        "count.gap": np.abs(surplus),
        "habits.adjacent": habits[:, ADJACENT],
        "habits.head_number": gaps[:, 1],
        "habits.dependent_number": gaps[:, 0] * (forest.families[links] >= VOBJ),
    }


def _preferences(
    forest: PhraseBatch, options: Options, grid: _Grid, words: WordEvidence
) -> Features:
    """The paper's contextualised senses, and how well each word suits the other."""
    target, ends = forest.target, (grid.heads, grid.dependents)
    slots = [slot_key(options.words[end], grid.relations, role) for role, end in enumerate(ends)]
    expected = [target.usage.preferences(locate(target.slots.keys, keys)) for keys in slots]
    features: Features = {}
    for role, end in enumerate(ends):
        vectors, name = words.vectors[end], ROLES[role]
        sense = unit(vectors + 0.6 * expected[1 - role])
        features |= {
            f"contexts.sense.{name}": dots(sense, forest.senses[forest.end(role)[grid.links]]),
            f"contexts.alike.{name}": dots(expected[role], forest.preferences[role][grid.links]),
            f"contexts.expected.{name}": dots(vectors, expected[1 - role]),
        }
    return features


def _usage(forest: PhraseBatch, grid: _Grid, words: WordEvidence) -> Features:
    """Compare the pairs' sentences, and ask whether another source pair explains them better."""
    source, links = forest.source, grid.links
    ours, theirs = forest.link_usage[links], forest.target.usage.of_pairs(grid.rows)
    cosine = dots(ours, theirs)
    features = {"pair_usage.cosine": cosine, "pair_usage.behind": behind(cosine, links)}
    for role, end in enumerate((grid.heads, grid.dependents)):
        partners, name = forest.words[forest.end(1 - role)][links], ROLES[role]
        keys = role_key(words.rivals[end], partners, forest.relations[links], role)
        rows = locate(source.pairs.keys, keys)
        rival_cosine = dots(source.usage.of_pairs(rows), theirs)
        features |= {
            f"pair_usage.word.{name}": dots(ours, words.usage[end]),
            f"rival_source.count.{name}": np.log1p(take(source.pairs.counts, rows)),
            f"rival_source.usage.{name}": (rival_cosine - cosine) * (rows >= 0),
        }
    return features
