"""The stages from count vectors, through CCA, to the induced lexicon and the retrofitted space."""

from collections.abc import Sequence
from functools import partial

from cotrans.model.arrays import save_arrays
from cotrans.model.terms import linking_words
from cotrans.pipeline.stage import Counts, Job, Stage, stages_of
from cotrans.vectors import seed
from cotrans.vectors.arrays import PpmiArrays, SeedArrays, VectorArrays
from cotrans.vectors.settings import VectorSettings

VERSION = 2


def lexicon_stages(languages: Sequence[str], settings: VectorSettings) -> list[Stage]:
    pair, version = "-".join(languages), {"version": VERSION}
    own = stages_of(pair, "vocabulary", "profiles")
    dictionary, blend, lexicon = (f"{pair}/{name}" for name in ("seed", "blend", "lexicon"))
    return [
        *(ppmi_svd_stage(lang, settings) for lang in languages),
        Stage(blend, version, [*own, *stages_of(pair, "vectors"), dictionary], _cca),
        Stage(lexicon, version, [*own, dictionary, blend], _induce, exported=True),
        Stage(f"{pair}/meanings", version, [*own, blend, lexicon], _retrofit, exported=True),
    ]


def ppmi_svd_stage(lang: str, settings: VectorSettings) -> Stage:
    chosen = settings.model_dump(include={"max_tokens", "max_words"})
    chosen |= {"version": VERSION, "links": sorted(linking_words(lang))}
    needs = stages_of(lang, "count", "vocabulary", "stream")
    return Stage(f"{lang}/profiles", chosen, needs, partial(_ppmi_svd, settings))


def _ppmi_svd(settings: VectorSettings, job: Job) -> Counts:
    from cotrans.vectors.ppmi_svd import write_ppmi_svd

    (model,) = job.models()
    return write_ppmi_svd(job.folder, model, job.table("triples"), settings)


def _cca(job: Job) -> None:
    from cotrans.vectors.cca import Views, joint_space
    from cotrans.vectors.lexicon_induction import held_out

    models, pairs = job.models(), SeedArrays(job.shared("seed")).pairs
    views = [
        Views(VectorArrays(model.own("vectors")).vectors, ppmi.syntax, ppmi.window)
        for model in models
        for ppmi in [PpmiArrays(model.own("profiles"))]
    ]
    joint = joint_space(views, [model.vocabulary for model in models], pairs[~held_out(pairs)])
    for model, vectors in zip(models, joint, strict=True):
        save_arrays(job.folder / model.lang, vectors=vectors)


def _induce(job: Job) -> Counts:
    from cotrans.vectors.cca import JointVectors
    from cotrans.vectors.lexicon_induction import induce, write_lexicon

    source, target = map(JointVectors, job.models())
    pairs = SeedArrays(job.shared("seed")).pairs
    untranslated = seed.untranslated(source.model.dictionary, source.vocabulary, pairs)
    induced = induce(source, target, pairs, untranslated)
    return {
        f"{side.lang} translations": write_lexicon(job.folder / side.lang, found, side.vocabulary)
        for side, found in ((source.model, induced), (target.model, induced.reversed()))
    }


def _retrofit(job: Job) -> Counts:
    from cotrans.vectors.cca import JointVectors
    from cotrans.vectors.retrofitting import write_retrofitted

    return {"rows": write_retrofitted(job.folder, *map(JointVectors, job.models()))}
