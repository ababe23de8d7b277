"""From nothing to a store: state the costs, download, and build."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cotrans.cache import cache_folder
from cotrans.corpus.download.apertium import find_apertium
from cotrans.corpus.download.freedict import find_freedict
from cotrans.corpus.download.sample import SAMPLE_ENDING, Sample
from cotrans.corpus.download.transfer import Client, NotPublishedError, Remote
from cotrans.errors import CotransError
from cotrans.pipeline import costs
from cotrans.pipeline.build import build
from cotrans.pipeline.costs import Costs, gigabytes
from cotrans.pipeline.extract import ExtractSettings
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.recipe import Recipe
from cotrans.store import Store


def check_store(store: Store, languages: Sequence[str]) -> None:
    """Refuse a store in which a corpus of the user's own would be replaced."""
    store.refuse_pack()
    if store.is_remote:
        raise CotransError(f"start builds in a folder on this machine. For {store}, use build.")
    for lang in languages:
        stage = f"{lang}/parse"
        for parse in filter(
            None, [store.manifest().stages.get(stage), Ledger(store).recorded(stage)]
        ):
            if not all(uri.endswith(SAMPLE_ENDING) for uri in parse.settings["inputs"]):
                raise CotransError(
                    f"{store} holds another corpus for {lang}, which start would replace. "
                    "Give --store a new folder."
                )


def find_dictionaries(client: Client, apertium: str, freedict: str, pair: str) -> list[Remote]:
    found = []
    for find, site in (find_freedict, freedict), (find_apertium, apertium):
        with suppress(NotPublishedError):
            found.append(find(client, site, pair))
    if not found:
        raise CotransError(
            f"Neither Apertium nor FreeDict has a dictionary for {pair}. Use cotrans download, "
            "and give a word list of your own to cotrans build --dictionary."
        )
    return found


class Start:
    def __init__(
        self,
        client: Client,
        samples: Sequence[Sample],
        dictionaries: Sequence[Remote],
        folder: Path,
        store: Store,
    ) -> None:
        self.client, self.samples, self.dictionaries = client, samples, dictionaries
        self.folder, self.store = folder, store
        downloads, words = zip(*(sample.estimate(client) for sample in samples), strict=True)
        self.costs = Costs(sum(words), sum(downloads))

    def describe(self) -> str:
        cost = self.costs
        dumps = " and ".join(sample.dump.name for sample in self.samples)
        return (
            f"Up to {self.samples[0].words:,} words each of {dumps},\n"
            f"with {' and '.join(remote.name for remote in self.dictionaries)}. Estimates:\n"
            f"  download  {gigabytes(cost.download)} of dumps, and the dictionaries; the first "
            f"time, up to {gigabytes(costs.TOOLS)} of tools\n"
            f"  disk      {gigabytes(cost.store_disk)} in {self.store}, and "
            f"{gigabytes(cost.downloads_disk)} in {self.folder}\n"
            f"  memory    {gigabytes(cost.memory)}\n"
            f"  time      {cost.minutes:,.0f} minutes on two cores, and the download"
        )

    def check_fit(self) -> None:
        # A run that carries on has written a part already. One of another size starts afresh.
        resumes = all(sample.path.exists() for sample in self.samples)
        written = costs.folder_bytes(self.store.root) if resumes else 0
        needs = Counter[Path]()
        needs[self.store.root] += max(round(self.costs.store_disk) - written, 0)
        needs[self.folder] += 0 if resumes else round(self.costs.downloads_disk)
        needs[cache_folder("")] += 0 if resumes else costs.TOOLS
        shortages = list(costs.disk_shortages(needs))
        if self.costs.memory > (memory := costs.machine_memory()):
            shortages.append(
                f"it needs {gigabytes(self.costs.memory)} of memory, and this machine has "
                f"{gigabytes(memory)}"
            )
        if shortages:
            raise CotransError(
                f"This will not fit: {'; '.join(shortages)}. Nothing was downloaded. Give fewer "
                "--words, or --force to try all the same."
            )

    def run(self, *, force: bool) -> None:
        # A dictionary that is there stays, since its user may have corrected it.
        for remote in self.dictionaries:
            if not (self.folder / remote.name).exists():
                self.client.fetch(remote, self.folder)
        cores = costs.cores_that_fit(costs.machine_memory())
        build(
            Recipe(
                store=self.store.location,
                corpus={sample.lang: [str(sample.fetch(self.client))] for sample in self.samples},
                dictionary=[str(self.folder / remote.name) for remote in self.dictionaries],
                extract=ExtractSettings(force=force),
                spark={"spark.master": f"local[{cores}]"} if cores != os.cpu_count() else {},
            )
        )
