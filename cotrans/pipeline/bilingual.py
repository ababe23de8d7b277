"""What the stages of a language pair have in common."""

from collections.abc import Sequence

import numpy as np

from cotrans.model.arrays import Arrays
from cotrans.model.monolingual import MonolingualModel
from cotrans.pipeline.stage import Job

Languages = tuple[str, str]
Counts = dict[str, int]


def each(languages: Sequence[str], *names: str) -> list[str]:
    """Name these stages for each language."""
    return [f"{lang}/{name}" for lang in languages for name in names]


def sides_of(job: Job, languages: Sequence[str]) -> list[MonolingualModel]:
    return [MonolingualModel(job.folder_of, job.stage.scope, lang) for lang in languages]


def seed_pairs(job: Job) -> np.ndarray:
    """Return the dictionary as (n, 2) word ids."""
    return Arrays(job.folder_of(f"{job.stage.scope}/seed")).pairs
