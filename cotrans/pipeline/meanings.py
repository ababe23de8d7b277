"""The stages behind `best`: count-based profiles, their blend, the lexicon and the final space."""

import math
from functools import partial

import numpy as np

from cotrans.model.arrays import Arrays, save_arrays
from cotrans.pipeline.bilingual import Counts, Languages, each, seed_pairs, sides_of
from cotrans.pipeline.stage import Job, Stage
from cotrans.vectors import seed
from cotrans.vectors.settings import VectorSettings

VERSION = 1
MOST_DIMENSIONS = 200
# Rare words get this many rows for each one of `max_words`, and so do terms.
ROWS_PER_WORD = 3
TRIPLES_AT_ONCE = 1_000_000


def profiles_stage(lang: str, settings: VectorSettings) -> Stage:
    needs = each([lang], "count", "vocabulary", "stream")
    work = partial(_write_profiles, lang, settings)
    return Stage(f"{lang}/profiles", {"version": VERSION}, needs, work)


def blend_stage(languages: Languages) -> Stage:
    pair = "-".join(languages)
    needs = [*each(languages, "vectors", "profiles"), f"{pair}/seed"]
    return Stage(f"{pair}/blend", {"version": VERSION}, needs, partial(_write_blend, languages))


def lexicon_stage(languages: Languages) -> Stage:
    pair = "-".join(languages)
    work = partial(_write_lexicon, languages)
    return Stage(f"{pair}/lexicon", {"version": VERSION}, [f"{pair}/blend"], work, exported=True)


def meanings_stage(languages: Languages) -> Stage:
    pair = "-".join(languages)
    work = partial(_write_meanings, languages)
    return Stage(f"{pair}/meanings", {"version": VERSION}, [f"{pair}/lexicon"], work, exported=True)


def _write_profiles(lang: str, settings: VectorSettings, job: Job) -> Counts:
    from cotrans.store.tables import regrouped
    from cotrans.vectors.occurrences import find_occurrences, without_links
    from cotrans.vectors.profiles import TRIPLE_COLUMNS, syntax_vectors, window_vectors
    from cotrans.vectors.stream import Stream

    (side,) = sides_of(job, [lang])
    vocabulary = side.vocabulary
    stream = without_links(Stream.open(side.own("stream")), vocabulary, lang)
    share, most = settings.share_of(vocabulary.counts.sum()), ROWS_PER_WORD * settings.max_words
    words = max(min(vocabulary.seen_at_least(math.ceil(2 / share)), most), stream.core)
    dimensions = min(max(stream.core // 20, 16), MOST_DIMENSIONS)
    occurrences, terms, counts = find_occurrences(stream, vocabulary, words, most)
    save_arrays(job.folder, terms=terms, counts=counts, extent=np.array([stream.core, words]))
    save_arrays(job.folder, window=window_vectors(stream, occurrences, dimensions))
    triples = regrouped(job.table("triples", lang).batches(TRIPLE_COLUMNS), TRIPLES_AT_ONCE)
    save_arrays(job.folder, syntax=syntax_vectors(triples, vocabulary, words, share, dimensions))
    return {"words": words, "terms": len(terms)}


def _write_blend(languages: Languages, job: Job) -> None:
    from cotrans.vectors.blend import Views, blend
    from cotrans.vectors.induce import withheld

    sides, pairs = sides_of(job, languages), seed_pairs(job)
    views = [
        Views(Arrays(side.own("vectors")).vectors, profiles.syntax, profiles.window)
        for side in sides
        for profiles in [Arrays(side.own("profiles"))]
    ]
    blended = blend(views, [side.vocabulary for side in sides], pairs[~withheld(pairs)])
    for lang, vectors in zip(languages, blended, strict=True):
        save_arrays(job.folder / lang, vectors=vectors)


def _write_lexicon(languages: Languages, job: Job) -> Counts:
    from cotrans.vectors.candidates import Words
    from cotrans.vectors.induce import induce, write_lexicon

    sides, pairs = sides_of(job, languages), seed_pairs(job)
    source, target = (
        Words(side.vocabulary, Arrays(side.shared("blend")).vectors[:words], core)
        for side in sides
        for core, words in [Arrays(side.own("profiles")).extent]
    )
    unanswered = seed.unanswered(sides[0].dictionary, source.vocabulary, pairs)
    induced = induce(source, target, pairs, unanswered)
    return {
        f"{side.lang} translations": write_lexicon(
            job.folder / side.lang, found, len(side.vocabulary)
        )
        for side, found in zip(sides, (induced, induced.turned()), strict=True)
    }


def _write_meanings(languages: Languages, job: Job) -> Counts:
    from cotrans.vectors.meanings import Blended, write_meanings

    first, second = (
        Blended(side, Arrays(side.shared("blend")).vectors, own.counts, own.terms, own.extent[0])
        for side in sides_of(job, languages)
        for own in [Arrays(side.own("profiles"))]
    )
    return {"rows": write_meanings(job.folder, first, second)}
