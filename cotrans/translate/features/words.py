"""The evidence that one word translates another, whatever stands beside it."""

from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import take
from cotrans.model.spelling import likeness
from cotrans.model.vocabulary import PROPN, VERB
from cotrans.translate.candidates.words import Lookup, Options, look_up
from cotrans.translate.columns import Features, behind, best_first, dots, highest_of
from cotrans.translate.phrase_batch import PhraseBatch

BACK = 10


class WordEvidence(NamedTuple):
    """By option."""

    features: Features
    vectors: np.ndarray
    usage: np.ndarray
    rivals: np.ndarray  # the source word other than ours that the option translates best


def log_rate(model: MonolingualModel, counts: np.ndarray) -> np.ndarray:
    """Frequency in a form that means the same for a corpus of any size."""
    return np.log((counts + 0.5) / model.size)


def trust_of(features: Features, role: str) -> np.ndarray:
    """Return how far either lexicon holds a proposal's word for a translation."""
    listed, back = features[f"lexicon.listed{role}"], features[f"back_translation.trust{role}"]
    return np.maximum.reduce([listed, back, features[f"lexicon.confidence{role}"]])


def rivals_among(found: Lookup, size: int) -> np.ndarray:
    """Return each word's most trusted translation, or MISSING."""
    rivals, best = np.full(size, MISSING), best_first(found.trust, found.owners, 1)
    rivals[found.owners[best]] = found.ids[best]
    return rivals


def weigh_words(forest: PhraseBatch, options: Options) -> WordEvidence:
    source, target = forest.source, forest.target
    nodes, theirs = options.nodes, options.words
    ours, size = forest.words[nodes], len(forest.words)
    leaders = options.starts[nodes]
    vectors, usage = target.usage.reduced(theirs), target.usage.of_words(theirs)
    back = look_up(target, theirs, BACK)
    returns = back.ids == ours[back.owners]
    rivals = rivals_among(Lookup(*(column[~returns] for column in back)), len(theirs))
    cosine = dots(source.usage.word2vec(forest.words)[nodes], target.usage.word2vec(theirs))
    company = dots(forest.word_usage[nodes], usage)
    our_rate = log_rate(source, source.vocabulary.counts[ours])
    their_rate = log_rate(target, target.vocabulary.counts[theirs])
    our_tags, their_tags = source.vocabulary.tags[ours], target.vocabulary.tags[theirs]
    spelt = likeness(source.spellings[ours], target.spellings[theirs])
    features = {
        "lexicon.listed": options.listed,
        "lexicon.confidence": options.confidence,
        "lexicon.log_confidence": np.log(options.confidence + 0.003),
        "lexicon.best_rival": highest_of(options.trust, nodes, size)[nodes],
        "lexicon.place": np.log1p(options.places),
        "back_translation.trust": highest_of(back.trust * returns, back.owners, len(theirs)),
        "back_translation.elsewhere": highest_of(back.trust * ~returns, back.owners, len(theirs)),
        "back_translation.cosine": np.where(
            rivals == MISSING, 1, dots(source.usage.reduced(rivals), forest.vectors[nodes])
        ),
        "relatives.trust": options.kin_trust,
        "relatives.same_class": our_tags == their_tags,
        "relatives.verb": our_tags == VERB,
        "relatives.phrasal": (our_tags == VERB) & (source.derivations[ours, 0] != MISSING),
        "relatives.name": their_tags == PROPN,
        "word_vectors.density": target.density(theirs),
        "word_vectors.cosine": cosine,
        "word_vectors.behind": behind(cosine, nodes),
        "word_vectors.hubness": take(target.space.hubness, theirs),
        "word_vectors.synonymy": dots(vectors, vectors[leaders]),
        "word_usage.cosine": company,
        "word_usage.behind": behind(company, nodes),
        "spelling.likeness": spelt,
        "spelling.copy": spelt == 1,
        "spelling.to_leader": likeness(target.spellings[theirs], target.spellings[theirs[leaders]]),
        "frequency.source": our_rate,
        "frequency.target": their_rate,
        "frequency.gap": np.abs(our_rate - their_rate),
    }
    return WordEvidence(features, vectors, usage, rivals)
