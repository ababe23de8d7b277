"""The stages from two parsed corpora and the dictionaries to aligned word2vec vectors."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.formats.dictionary import read_dictionary
from cotrans.model.arrays import save_arrays
from cotrans.model.lexicon import Listed, save_dictionary
from cotrans.model.vocabulary import Vocabulary, save_vocabulary
from cotrans.pipeline.lexicon import lexicon_stages
from cotrans.pipeline.origin import Origin, file_origin
from cotrans.pipeline.stage import Counts, Job, Stage, digest, stages_of
from cotrans.vectors import seed
from cotrans.vectors.arrays import SeedArrays, VectorArrays
from cotrans.vectors.pretrained import read_vectors, vectors_for
from cotrans.vectors.settings import VectorSettings
from cotrans.vectors.stream import Stream, read_stream

VERSION, STREAM_VERSION = 1, 2
CHECKED_VECTORS = 100
TRAINING = {"dimensions", "epochs", "window", "negatives", "alpha", "sample"}


def vector_stages(
    languages: Sequence[str], dictionaries: Sequence[str | Path], settings: VectorSettings
) -> list[Stage]:
    """The files that the settings name are checked now, before any long work."""
    if others := sorted(settings.pretrained.keys() - set(languages)):
        raise CotransError(
            f"Pretrained vectors are given for {others[0]!r}, and the languages of this build "
            f"are {' and '.join(languages)}."
        )
    return [
        *(vocabulary_stage(lang) for lang in languages),
        *(stream_stage(lang, settings) for lang in languages),
        seed_stage(languages, dictionaries, settings),
        *(vectors_stage(lang, settings) for lang in languages),
        align_stage("-".join(languages)),
        *lexicon_stages(languages, settings),
    ]


def vocabulary_stage(lang: str) -> Stage:
    needs = stages_of(lang, "count")
    return Stage(f"{lang}/vocabulary", {"version": VERSION}, needs, _vocabulary, exported=True)


def _vocabulary(job: Job) -> Counts:
    save_vocabulary(job.folder, job.table("words").read(["lemma", "pos", "count"]))
    return {"words": len(Vocabulary(job.folder))}


def stream_stage(lang: str, settings: VectorSettings) -> Stage:
    chosen = settings.model_dump(include={"max_tokens", "max_words", "min_count"})
    chosen["version"] = STREAM_VERSION
    needs = stages_of(lang, "parse", "count", "vocabulary")
    return Stage(f"{lang}/stream", chosen, needs, partial(_stream, settings))


def _stream(settings: VectorSettings, job: Job) -> Counts:
    (model,) = job.models()
    tables = job.table("sentences"), job.table("boilerplate")
    stream = read_stream(*tables, model.vocabulary, settings)
    stream.save(job.folder)
    return {"tokens": len(stream.words), "words": stream.core}


def seed_stage(
    languages: Sequence[str], dictionaries: Sequence[str | Path], settings: VectorSettings
) -> Stage:
    """An entry is stored once for each dictionary that lists it, since agreement is evidence."""
    files = {Path(file).expanduser().resolve(): file for file in dictionaries}.values()
    # The ranker weighs an entry's place, which must not depend on the order of the flags.
    largest_first = sorted(
        (read_dictionary(file, *languages) for file in files), key=len, reverse=True
    )
    entries = [Listed(*entry) for dictionary in largest_first for entry in dictionary]
    for gold in settings.exclude_gold:
        entries = seed.without_words(entries, seed.read_gold_words(gold, languages[0]))
    names, distinct = " and ".join(map(str, files)), len(set(entries))
    seed.require_enough(distinct, distinct, names, "can be used")
    pair = "-".join(languages)
    return Stage(
        f"{pair}/seed",
        {"version": VERSION, "entries": len(entries), "sha256": digest(entries)},
        stages_of(pair, "vocabulary", "stream"),
        partial(_seed, entries, names),
        exported=True,
        origin=file_origin(*files, *settings.exclude_gold),
        # A dictionary that does not fit the corpora stops the build before any training.
        holds_back=True,
    )


def _seed(entries: list[Listed], names: str, job: Job) -> Counts:
    source, target = job.models()
    distinct = list(dict.fromkeys(entries))
    rows = seed.match(distinct, source.vocabulary, target.vocabulary)
    cores = [Stream.open(model.own("stream")).core for model in (source, target)]
    usable = len(set(rows[(rows[:, 1:] < cores).all(axis=1), 0]))
    seed.require_enough(usable, len(distinct), names, "have both words often enough in the corpora")
    save_arrays(job.folder, pairs=seed.distinct(rows[:, 1:]))
    save_dictionary(job.folder / source.lang, entries)
    save_dictionary(job.folder / target.lang, [Listed(b, a, pos) for a, b, pos in entries])
    return {"entries": len(entries), "usable": usable}


def vectors_stage(lang: str, settings: VectorSettings) -> Stage:
    chosen = settings.model_dump(include=TRAINING)
    if path := settings.pretrained.get(lang):
        if not path.is_file():
            raise CotransError(f"There is no file {path}, given as {lang}'s pretrained vectors.")
        # A file of the wrong kind is refused now, and not after hours of parsing.
        read_vectors(path, bool, limit=CHECKED_VECTORS)
        chosen = {"file": path.resolve(), "bytes": path.stat().st_size, "at": path.stat().st_mtime}
    needs, work = stages_of(lang, "vocabulary", "stream"), partial(_vectors, settings)
    origin = file_origin(path) if path else Origin()
    return Stage(f"{lang}/vectors", {"version": VERSION} | chosen, needs, work, origin=origin)


def _vectors(settings: VectorSettings, job: Job) -> Counts:
    (model,) = job.models()
    stream = Stream.open(model.own("stream"))
    if path := settings.pretrained.get(model.lang):
        vectors = vectors_for(path, model.vocabulary, stream.core)
    else:
        from cotrans.vectors.word2vec import train_word2vec

        vectors = train_word2vec(stream, settings, job.stage.name)
    save_arrays(job.folder, vectors=vectors)
    return {"vectors": int(vectors.any(axis=1).sum()), "dimensions": vectors.shape[1]}


def align_stage(pair: str) -> Stage:
    needs = [*stages_of(pair, "vocabulary", "vectors"), f"{pair}/seed"]
    return Stage(f"{pair}/align", {"version": VERSION}, needs, _align, exported=True)


def _align(job: Job) -> Counts:
    from cotrans.vectors.alignment import write_aligned_space

    models = job.models()
    vectors = [VectorArrays(model.own("vectors")).vectors for model in models]
    pairs = SeedArrays(job.shared("seed")).pairs
    return {"pairs": write_aligned_space(job.folder, models, vectors, pairs)}
