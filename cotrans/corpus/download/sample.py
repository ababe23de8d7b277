"""A Wikipedia's first articles, up to a number of words, as one file of JSON Lines."""

import logging
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import orjson

from cotrans.corpus.download.transfer import Client, NotPublishedError
from cotrans.corpus.download.wikimedia import Dump, find_dump
from cotrans.corpus.reading import read_source
from cotrans.corpus.records import Article
from cotrans.corpus.sources import find_sources
from cotrans.errors import CotransError
from cotrans.formats.output import replacing
from cotrans.progress import progress_bar

logger = logging.getLogger(__name__)

# Three small real dumps take 3.4 to 4.7 bytes of bz2 for a word of prose.
DUMP_BYTES_A_WORD = 4.5
# Prose with no markup takes about 1.8, so no dump holds more words than this allows.
LEAST_BYTES_A_WORD = 1.5
SAMPLE_ENDING = "-words.jsonl"


@dataclass(frozen=True)
class Sample:
    lang: str
    words: int
    dump: Dump
    folder: Path

    @classmethod
    def find(cls, client: Client, mirror: str, lang: str, words: int, folder: Path) -> "Sample":
        """Keep to a dump that is in `folder`. Prefer pages-articles, whose parts are smaller."""
        try:
            dump = find_dump(client, mirror, lang, folder, kind="articles", reuse=True)
        except NotPublishedError:
            dump = find_dump(client, mirror, lang, folder, reuse=True)
        return cls(lang, words, dump, folder)

    @property
    def path(self) -> Path:
        return self.folder / f"{self.dump.name}-{self.words}{SAMPLE_ENDING}"

    def estimate(self, client: Client) -> tuple[int, int]:
        """Return the bytes left to download, and the most words that there can be."""
        wanted = round(self.words * DUMP_BYTES_A_WORD)
        total = left = 0
        for remote in self.dump.files:
            size = client.size(remote) or wanted
            total += size
            left += 0 if (self.folder / self.dump.name / remote.name).exists() else size
            if total >= wanted:
                break
        most_words = min(self.words, round(total / LEAST_BYTES_A_WORD))
        return 0 if self.path.exists() else left, most_words

    def fetch(self, client: Client) -> Path:
        """Download and clean one part after another, until there are enough words."""
        if self.path.exists():
            return self.path
        words = 0
        self.folder.mkdir(parents=True, exist_ok=True)
        with (
            replacing(self.path) as draft,
            draft.open("wb") as file,
            closing(self._articles(client)) as articles,
            progress_bar(f"Cleaning {self.dump.name}", total=self.words, unit="words") as bar,
        ):
            for article in articles:
                file.write(orjson.dumps(article, option=orjson.OPT_APPEND_NEWLINE))
                count = len(article.text.split())
                bar.update(count)
                if (words := words + count) >= self.words:
                    break
            if not words:
                raise CotransError(f"{self.dump.name} has no articles. Try another mirror.")
        whole = "" if words >= self.words else ", which is all that it has"
        logger.info("%s: %s words%s.", self.dump.name, f"{words:,}", whole)
        return self.path

    def _articles(self, client: Client) -> Generator[Article, None, None]:
        for remote in self.dump.files:
            part = client.fetch(remote, self.folder / self.dump.name)
            for source in find_sources([str(part)]):
                pages = read_source(source, self.lang)
                yield from (page for page in pages if isinstance(page, Article))
