"""The settings of the vector stages, and the defaults that follow a corpus's size."""

import math
import os
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt

# Several threads make word2vec's result vary from run to run, so they must be worth it.
THREADED_FROM_TOKENS = 5_000_000


class VectorSettings(BaseModel):
    """Tokens are content words. A setting that is None follows the corpus's size."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    max_tokens: int = Field(default=200_000_000, gt=0, le=2_000_000_000)  # more are sampled
    max_words: PositiveInt = 120_000  # a language's words that get a vector
    min_count: PositiveInt | None = None
    dimensions: int | None = Field(default=None, ge=2, le=2000)
    epochs: PositiveInt | None = None
    window: PositiveInt = 5
    negatives: PositiveInt = 5
    alpha: PositiveFloat = 0.1
    sample: float | None = Field(default=None, gt=0, lt=1)
    threads: PositiveInt | None = None  # a language
    pretrained: dict[str, Path] = {}  # language: a vector file to use in place of training
    exclude_gold: list[Path] = []  # gold files whose words leave the seed dictionary

    def share_of(self, tokens: int) -> float:
        return min(self.max_tokens / max(int(tokens), 1), 1)

    def min_count_for(self, tokens: int) -> int:
        return self.min_count or _within(math.sqrt(tokens / 250_000), 2, 10)

    def dimensions_for(self, words: int) -> int:
        return self.dimensions or _within(words / 20, 16, 300)

    def epochs_for(self, tokens: int) -> int:
        return self.epochs or _within((1.8e9 / tokens) ** (1 / 3), 2, 20)

    def sample_for(self, tokens: int) -> float:
        # In a small corpus every word is a "frequent" one, and little would be left.
        return self.sample or min(max(1e-4, 50 / tokens), 0.1)

    def threads_for(self, tokens: int) -> int:
        return self.threads or (half_the_cores() if tokens >= THREADED_FROM_TOKENS else 1)


def half_the_cores() -> int:
    """A stage's share of the machine, since two run at a time."""
    return max((os.cpu_count() or 1) // 2, 1)


def _within(value: float, least: int, most: int) -> int:
    return min(max(round(value), least), most)
