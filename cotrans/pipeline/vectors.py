"""The stages that lead from two parsed corpora and a dictionary to vectors and a lexicon."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.formats.dictionary import read_dictionary
from cotrans.model.arrays import Arrays, save_arrays
from cotrans.model.lexicon import Listed
from cotrans.pipeline.bilingual import Counts, Languages, each, seed_pairs, sides_of
from cotrans.pipeline.meanings import blend_stage, lexicon_stage, meanings_stage, profiles_stage
from cotrans.pipeline.origin import Origin, file_origin
from cotrans.pipeline.stage import Job, Stage, digest
from cotrans.vectors import seed
from cotrans.vectors.pretrained import read_vectors, vectors_for
from cotrans.vectors.settings import VectorSettings as VectorSettings

VERSION = 1
CHECKED_VECTORS = 100
TRAINING = {"dimensions", "epochs", "window", "negatives", "alpha", "sample"}


def vector_stages(
    languages: Languages, dictionaries: Sequence[str | Path], settings: VectorSettings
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
        *(profiles_stage(lang, settings) for lang in languages),
        align_stage(languages),
        blend_stage(languages),
        lexicon_stage(languages),
        meanings_stage(languages),
    ]


def vocabulary_stage(lang: str) -> Stage:
    work = partial(_write_vocabulary, lang)
    return Stage(f"{lang}/vocabulary", {"version": VERSION}, [f"{lang}/count"], work, exported=True)


def stream_stage(lang: str, settings: VectorSettings) -> Stage:
    needs = [f"{lang}/{name}" for name in ("parse", "count", "vocabulary")]
    chosen = settings.model_dump(include={"max_tokens", "max_words", "min_count"})
    work = partial(_write_stream, lang, settings)
    return Stage(f"{lang}/stream", {"version": VERSION} | chosen, needs, work)


def seed_stage(
    languages: Languages, dictionaries: Sequence[str | Path], settings: VectorSettings
) -> Stage:
    """An entry is stored once for each dictionary that lists it, since agreement is evidence."""
    files = {Path(file).expanduser().resolve(): file for file in dictionaries}.values()
    entries = [Listed(*entry) for file in files for entry in read_dictionary(file, *languages)]
    for gold in settings.exclude_gold:
        entries = seed.without_words(entries, seed.read_gold_words(gold, languages[0]))
    names, distinct = " and ".join(map(str, files)), len(set(entries))
    seed.require_enough(distinct, distinct, names, "can be used")
    chosen = {"version": VERSION, "entries": len(entries), "sha256": digest(entries)}
    work = partial(_write_seed, languages, entries, names)
    needs = each(languages, "vocabulary", "stream")
    name, origin = f"{'-'.join(languages)}/seed", file_origin(*files, *settings.exclude_gold)
    # A dictionary that does not fit the corpora stops the build before any training.
    return Stage(name, chosen, needs, work, exported=True, origin=origin, holds_back=True)


def vectors_stage(lang: str, settings: VectorSettings) -> Stage:
    chosen = settings.model_dump(include=TRAINING)
    if path := settings.pretrained.get(lang):
        if not path.is_file():
            raise CotransError(f"There is no file {path}, given as {lang}'s pretrained vectors.")
        # A file of the wrong kind is refused now, and not after hours of parsing.
        read_vectors(path, limit=CHECKED_VECTORS)
        chosen = {"file": path.resolve(), "bytes": path.stat().st_size, "at": path.stat().st_mtime}
    needs = each([lang], "vocabulary", "stream")
    work = partial(_write_vectors, lang, settings)
    origin = file_origin(path) if path else Origin()
    return Stage(f"{lang}/vectors", {"version": VERSION} | chosen, needs, work, origin=origin)


def align_stage(languages: Languages) -> Stage:
    pair = "-".join(languages)
    needs = [*each(languages, "vocabulary", "vectors"), f"{pair}/seed"]
    work = partial(_write_aligned, languages)
    return Stage(f"{pair}/align", {"version": VERSION}, needs, work, exported=True)


def _write_vocabulary(lang: str, job: Job) -> Counts:
    from cotrans.model.vocabulary import Vocabulary, save_vocabulary

    save_vocabulary(job.folder, job.table("words", lang).read(["lemma", "pos", "count"]))
    return {"words": len(Vocabulary(job.folder))}


def _write_stream(lang: str, settings: VectorSettings, job: Job) -> Counts:
    from cotrans.vectors.stream import COLUMNS, read_stream

    (side,) = sides_of(job, [lang])
    boilerplate = job.table("boilerplate", lang).read(["pattern"])["pattern"].combine_chunks()
    batches = job.table("sentences", lang).batches(COLUMNS)
    stream = read_stream(batches, side.vocabulary, boilerplate, settings)
    stream.save(job.folder)
    return {"tokens": len(stream.words), "words": stream.core}


def _write_seed(languages: Languages, entries: list[Listed], name: str, job: Job) -> Counts:
    from cotrans.model.lexicon import save_dictionary
    from cotrans.vectors.stream import Stream

    source, target = sides_of(job, languages)
    distinct = list(dict.fromkeys(entries))
    rows = seed.match(distinct, source.vocabulary, target.vocabulary)
    cores = [Stream.open(side.own("stream")).core for side in (source, target)]
    usable = len(set(rows[(rows[:, 1:] < cores).all(axis=1), 0]))
    seed.require_enough(usable, len(distinct), name, "have both words often enough in the corpora")
    save_arrays(job.folder, pairs=seed.distinct(rows[:, 1:]))
    save_dictionary(job.folder / source.lang, entries)
    save_dictionary(job.folder / target.lang, seed.turned(entries))
    return {"entries": len(entries), "usable": usable}


def _write_vectors(lang: str, settings: VectorSettings, job: Job) -> Counts:
    from cotrans.vectors.stream import Stream

    (side,) = sides_of(job, [lang])
    stream = Stream.open(side.own("stream"))
    if lang in settings.pretrained:
        vectors = vectors_for(settings.pretrained[lang], side.vocabulary, stream.core)
    else:
        from cotrans.vectors.word2vec import train_word2vec

        vectors = train_word2vec(stream, settings, label=job.stage.name)
    save_arrays(job.folder, vectors=vectors)
    return {"vectors": int(vectors.any(axis=1).sum()), "dimensions": vectors.shape[1]}


def _write_aligned(languages: Languages, job: Job) -> Counts:
    from cotrans.vectors.aligned_space import write_aligned_space

    sides = sides_of(job, languages)
    vectors = [Arrays(side.own("vectors")).vectors for side in sides]
    pairs = seed_pairs(job)
    return {"pairs": write_aligned_space(job.folder, sides, vectors, pairs)}
