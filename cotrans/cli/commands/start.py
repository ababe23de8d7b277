"""cotrans start"""

import re
from typing import Annotated

import typer

from cotrans.cli.sites import Sites, with_site_options
from cotrans.errors import CotransError
from cotrans.extras import require_build
from cotrans.store import DEFAULT_STORE, Store

LEAST_WORDS = 5_000
MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
NEXT_STEPS = """
The store is ready. Try:

  cotrans translate WORDS --from {0} --to {1} --store {store}
  cotrans serve --store {store}"""


@with_site_options
def command(
    sites: Sites,
    words: Annotated[str, typer.Option(help="Words of each Wikipedia, as in 10M or 1.5B.")] = "50M",
    pair: Annotated[str, typer.Option(help="The two languages.")] = "en-es",
    store: Annotated[str, typer.Option(help="The folder to build in.")] = DEFAULT_STORE,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the estimates and stop.")
    ] = False,
    force: Annotated[
        bool,
        typer.Option("--force", help="Go on even if it may not fit, or would halve the corpus."),
    ] = False,
) -> None:
    """Download two Wikipedias and their dictionaries, and build a store. Run it again to resume."""
    require_build()
    from cotrans.corpus.download.pairs import pair_codes
    from cotrans.corpus.download.sample import Sample
    from cotrans.corpus.download.transfer import Client
    from cotrans.pipeline.start import Start, check_store, find_dictionaries

    count, languages = word_count(words), pair_codes("--pair", pair)
    client, folder, target = Client(sites.contact), sites.output.expanduser(), Store(store)
    check_store(target, languages)
    samples = [Sample.find(client, sites.mirror, lang, count, folder) for lang in languages]
    dictionaries = find_dictionaries(
        client, sites.apertium, sites.freedict_database, "-".join(languages)
    )
    start = Start(client, samples, dictionaries, folder, target)
    print(start.describe(), flush=True)
    if not force:
        start.check_fit()
    if not dry_run:
        start.run(force=force)
        print(NEXT_STEPS.format(*languages, store=target))


def word_count(typed: str) -> int:
    # A comma only groups thousands: 1,5M must not be read as 15M.
    plain = re.sub(r"[,_ ](?=\d{3}(?!\d))", "", typed.strip().lower())
    found = re.fullmatch(r"(\d{1,12}(?:\.\d{1,9})?) ?([kmbg]?)", plain)
    count = round(float(found[1]) * MULTIPLES[found[2]]) if found else 0
    if count < LEAST_WORDS:
        raise CotransError(
            f"--words takes a number of {LEAST_WORDS:,} or more, as in 50M, 1.5B or 200000, "
            f"not {typed!r}."
        )
    return count
