"""The evidence that a target pair translates a link."""

import numpy as np

from cotrans.model.examples import Morphosyntax
from cotrans.model.pairs import ROLES, locate, role_key, take
from cotrans.syntax.relations import FAMILIES
from cotrans.translate.candidates.options import Options, TargetPairs
from cotrans.translate.columns import Features, behind, dots
from cotrans.translate.features.back_translated_collocates import collocate_features
from cotrans.translate.phrase import AMOD, COMPOUND, NMOD, OBL, VOBJ
from cotrans.translate.phrase_batch import PhraseBatch

ADJACENT, HEAD_PLURAL = map(Morphosyntax._fields.index, ("adjacent", "under_plural"))


def pair_features(
    batch: PhraseBatch, options: Options, pairs: TargetPairs, words: Features
) -> Features:
    """Return features by pair, beginning with each of its two words' own."""
    features = {
        f"{name}.{ROLES[role]}": column[pairs.end(role)]
        for name, column in words.items()
        for role in range(2)
    }
    # Too few examples have a context to learn a weight for each of the two words.
    features["context.behind"] = np.add(*(features.pop(f"context.behind.{role}") for role in ROLES))
    features |= (
        _structure(batch, pairs) | _counts(batch, options, pairs) | _usage(batch, options, pairs)
    )
    for role in range(2):
        own = options.terms.ids[pairs.end(role)]
        features |= collocate_features(batch, role, pairs.links, own, pairs.relations)
    return features


def _structure(batch: PhraseBatch, pairs: TargetPairs) -> Features:
    links = pairs.links
    ours, theirs = batch.families[links], batch.direction.families[pairs.relations]
    has_article = batch.of_nodes(lambda word: word.determiners)
    return {
        "structure.fit": batch.fits[links, pairs.relations],
        **{
            f"structure.{FAMILIES[kind]}": ours == kind
            for kind in (AMOD, COMPOUND, NMOD, VOBJ, OBL)
        },
        **{f"structure.to_{FAMILIES[kind]}": theirs == kind for kind in (AMOD, COMPOUND, VOBJ)},
        "structure.head_shared": (batch.degrees[batch.heads] > 1)[links],
        "structure.dependent_shared": (batch.degrees[batch.dependents] > 1)[links],
        "structure.head_article": has_article[batch.heads][links],
        "structure.dependent_article": has_article[batch.dependents][links],
    }


def _counts(batch: PhraseBatch, options: Options, pairs: TargetPairs) -> Features:
    source, target, links = batch.source, batch.target, pairs.links
    counts, ours = take(target.pairs.counts, pairs.rows), batch.counts[links]
    surplus = np.log((counts + 0.5) / (ours * target.size / source.size + 0.5))
    theirs = target.examples.all_morphosyntax(pairs.rows)
    our_plural = source.examples.all_morphosyntax(batch.rows)[links, HEAD_PLURAL]
    return {
        "count.attested": counts > 0,
        "count.log": np.log1p(counts),
        "count.behind": behind(np.log1p(counts), links),
        "count.source": np.log1p(ours),
        "count.surplus": surplus,
        "count.gap": np.abs(surplus),
        "morphosyntax.adjacent": theirs[:, ADJACENT],
        "morphosyntax.number": np.abs(theirs[:, HEAD_PLURAL] - our_plural) * (counts * ours > 0),
    }


def _usage(batch: PhraseBatch, options: Options, pairs: TargetPairs) -> Features:
    """Compare the pairs' sentences, and ask whether another source pair explains them better."""
    source, links = batch.source, pairs.links
    ours, theirs = batch.link_usage[links], batch.target.usage.of_pairs(pairs.rows)
    cosine = dots(ours, theirs)
    features = {"pair_usage.cosine": cosine, "pair_usage.behind": behind(cosine, links)}
    for role, name in enumerate(ROLES):
        own, partners = pairs.end(role), batch.words[batch.end(1 - role)][links]
        keys = role_key(options.rivals[own], partners, batch.relations[links], role)
        rows = locate(source.pairs.keys, keys)
        rival_cosine = dots(source.usage.of_pairs(rows), theirs)
        features |= {
            f"pair_usage.word.{name}": dots(ours, options.terms.usage[own]),
            f"rival_source.count.{name}": np.log1p(take(source.pairs.counts, rows)),
            f"rival_source.usage.{name}": (rival_cosine - cosine) * (rows >= 0),
        }
    return features
