"""cotrans download"""

import logging
from typing import Annotated

import typer

from cotrans.cli.options import OverwriteOption
from cotrans.cli.sites import Sites, with_site_options
from cotrans.errors import CotransError

logger = logging.getLogger(__name__)


@with_site_options
def command(
    sites: Sites,
    lang: Annotated[
        list[str] | None, typer.Option(help="Fetch this language's Wikipedia. May be repeated.")
    ] = None,
    dictionary: Annotated[
        str | None, typer.Option(help="Fetch Apertium's dictionary for a pair, such as en-es.")
    ] = None,
    freedict: Annotated[
        str | None, typer.Option(help="Fetch FreeDict's dictionary for a pair, such as en-es.")
    ] = None,
    parts: Annotated[int | None, typer.Option(min=1, help="Only a dump's first N files.")] = None,
    date: Annotated[
        str | None, typer.Option(help="The dump's date, YYYYMMDD. Default: the newest finished.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(help="articles or content. Default: articles with --parts, else the newer."),
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Fetch Wikipedia dumps and dictionaries, and print their paths. Run it again to resume."""
    from cotrans.corpus.download.apertium import find_apertium
    from cotrans.corpus.download.freedict import find_freedict
    from cotrans.corpus.download.transfer import Client
    from cotrans.corpus.download.wikimedia import find_dump

    if not (lang or dictionary or freedict):
        raise CotransError(
            "Say what to fetch, as in: cotrans download --lang es --dictionary en-es"
        )
    client, folder = Client(sites.contact), sites.output.expanduser()
    # The parts of the two kinds differ in size many times over.
    kind = kind.strip().lower() if kind else "articles" if parts else None
    # Everything is looked up first, so that a mistake shows before hours of fetching.
    dumps = [
        find_dump(client, sites.mirror, code.strip().lower(), folder, date=date, kind=kind)
        for code in lang or ()
    ]
    dictionaries = [find_apertium(client, sites.apertium, dictionary)] if dictionary else []
    dictionaries += [find_freedict(client, sites.freedict_database, freedict)] if freedict else []
    for remote in dictionaries:
        # A dump that differs is damaged, but a dictionary may have been corrected by its user.
        print(client.fetch(remote, folder, overwrite=overwrite), flush=True)
    for dump in dumps:
        files = dump.files[:parts]
        logger.info("%s: fetching %d of %d files.", dump.name, len(files), len(dump.files))
        client.fetch_all(files, folder / dump.name)
        print(folder / dump.name, flush=True)
