"""The evidence that one term translates another, whatever stands beside it."""

import numpy as np

from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import take
from cotrans.translate.candidates.option import KINDS
from cotrans.translate.candidates.options import Options
from cotrans.translate.columns import Features, behind, dots, highest_of
from cotrans.translate.phrase_batch import PhraseBatch


def log_rate(model: MonolingualModel, counts: np.ndarray) -> np.ndarray:
    """Return frequencies in a form that means the same for a corpus of any size."""
    return np.log((counts + 0.5) / model.size)


def word_features(batch: PhraseBatch, options: Options, contexts: np.ndarray) -> Features:
    """Return features by option. `contexts` is (analyses, dim): a usage vector, or zeros."""
    return (
        _lexicon(batch, options)
        | _vectors(batch, options, contexts)
        | _frequency(batch, options)
        | _shape(batch, options)
    )


def _lexicon(batch: PhraseBatch, options: Options) -> Features:
    lexical, nodes, size = options.lexical, options.nodes, len(batch.nodes)
    return {
        "dictionary.listed": lexical["listed"] > 0,
        "dictionary.agreed": lexical["listed"] > 1,
        "dictionary.same_class": lexical["same_class"],
        "dictionary.place": lexical["place"],
        "dictionary.entries": np.log1p(np.bincount(nodes, lexical["listed"] > 0, size))[nodes],
        "dictionary.back_entries": lexical["back_entries"],
        "dictionary.back_place": lexical["back_place"],
        "dictionary.pivot": lexical["pivot"],
        "dictionary.as_typed": np.array([option.as_typed for option in options.found], bool),
        "lexicon.confidence": lexical["confidence"],
        "lexicon.log_confidence": np.log(lexical["confidence"] + 0.003),
        "lexicon.best_rival": highest_of(lexical["confidence"], nodes, size)[nodes],
        "lexicon.elsewhere": lexical["back_elsewhere"],
        "spelling.similarity": lexical["spelling"],
        "spelling.behind": behind(lexical["spelling"], nodes),
        "spelling.same": lexical["spelling"] == 1,
    } | {f"kind.{name}": options.kinds == KINDS.index(name) for name in KINDS[2:-2]}


def _vectors(batch: PhraseBatch, options: Options, contexts: np.ndarray) -> Features:
    ours, theirs, nodes = batch.terms, options.terms, options.nodes
    cosine = dots(ours.word2vec[nodes], theirs.word2vec)
    retrofitted = dots(ours.reduced[nodes], theirs.reduced)
    usage = dots(ours.usage[nodes], theirs.usage)
    suits = dots(contexts[batch.analysis_of[nodes]], theirs.usage)
    return {
        "word_vectors.cosine": cosine,
        "word_vectors.behind": behind(cosine, nodes),
        "word_vectors.retrofitted": retrofitted,
        "word_vectors.retrofitted_behind": behind(retrofitted, nodes),
        "word_vectors.hubness": take(batch.target.space.hubness, theirs.ids),
        "word_usage.cosine": usage,
        "word_usage.behind": behind(usage, nodes),
        "context.behind": behind(suits, nodes),
    }


def _frequency(batch: PhraseBatch, options: Options) -> Features:
    ours = log_rate(batch.source, batch.terms.counts)[options.nodes]
    theirs = log_rate(batch.target, options.terms.counts)
    return {
        "frequency.source": ours,
        "frequency.target": theirs,
        "frequency.gap": np.abs(ours - theirs),
        "frequency.behind": behind(theirs, options.nodes),
        "frequency.unseen": options.terms.counts == 0,
    }


def _shape(batch: PhraseBatch, options: Options) -> Features:
    nodes, is_adjective = options.nodes, batch.is_adjective
    return {
        "shape.source_phrase": batch.of_nodes(lambda word: " " in word.lemma)[nodes],
        "shape.target_phrase": options.terms.lengths > 1,
        "shape.target_length": np.log(options.terms.lengths),
        "shape.verb": batch.of_nodes(lambda word: word.pos == "VERB")[nodes],
        "shape.adjective": is_adjective[nodes],
        "shape.changes_class": is_adjective[nodes] != options.is_adjective,
        "shape.name": batch.of_nodes(lambda word: word.is_name)[nodes],
        "shape.plural": batch.of_nodes(lambda word: word.plural)[nodes],
        "shape.target_plural": np.array([option.term.plural for option in options.found], bool),
        "shape.reflexive": np.array([option.term.reflexive for option in options.found], bool),
        # Languages differ in how many words they spend, and their dictionaries in their order.
        "shape.into_compounding": np.full(len(nodes), batch.direction.grammars[1].modifiers_first),
    }
