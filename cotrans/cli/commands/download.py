"""cotrans download"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from cotrans.cli.options import OverwriteOption
from cotrans.errors import CotransError

logger = logging.getLogger(__name__)

WIKIMEDIA = "https://dumps.wikimedia.org"
APERTIUM = "https://api.github.com/repos/apertium"
FREEDICT = "https://freedict.org/freedict-database.json"


def command(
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
    output: Annotated[Path, typer.Option(help="The folder to fetch into.")] = Path("downloads"),
    mirror: Annotated[
        str, typer.Option(envvar="COTRANS_MIRROR", help="Wikimedia's dump site, or a mirror.")
    ] = WIKIMEDIA,
    apertium: Annotated[
        str, typer.Option(envvar="COTRANS_APERTIUM", help="Apertium's place in GitHub's API.")
    ] = APERTIUM,
    freedict_database: Annotated[
        str, typer.Option(envvar="COTRANS_FREEDICT", help="FreeDict's list of releases.")
    ] = FREEDICT,
    contact: Annotated[
        str, typer.Option(envvar="COTRANS_CONTACT", help="Your address, for the User-Agent.")
    ] = "",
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
    client, folder = Client(contact), output.expanduser()
    # Everything is looked up first, so that a mistake shows before hours of fetching.
    dumps = [find_dump(client, mirror, code.strip().lower(), date) for code in lang or ()]
    dictionaries = [find_apertium(client, apertium, dictionary)] if dictionary else []
    dictionaries += [find_freedict(client, freedict_database, freedict)] if freedict else []
    for remote in dictionaries:
        # A dump that differs is damaged, but a dictionary may have been corrected by its user.
        print(client.fetch(remote, folder, overwrite=overwrite), flush=True)
    for dump in dumps:
        files = dump.files[:parts]
        logger.info("%s: fetching %d of %d files.", dump.name, len(files), len(dump.files))
        client.fetch_all(files, folder / dump.name)
        print(folder / dump.name, flush=True)
