"""Find a pair's dictionary in FreeDict's database of releases."""

import json
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from cotrans.corpus.download.pairs import pair_names
from cotrans.corpus.download.transfer import Client, NotPublishedError, Remote
from cotrans.errors import CotransError


def find_freedict(client: Client, database: str, pair: str) -> Remote:
    """Return the TEI source archive of the direction that has more headwords."""
    names = pair_names("--freedict", pair)
    try:
        releases = [
            (int(dictionary.get("headwords", 0)), release["URL"], release["checksum"])
            for dictionary in json.loads(client.text(database) or "")
            if dictionary.get("name") in names
            for release in dictionary["releases"]
            if release["platform"] == "src" and ".tar." in release["URL"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CotransError(f"{database} is not FreeDict's list of dictionaries.") from error
    if not releases:
        raise NotPublishedError(f"FreeDict has no dictionary for {pair}.")
    _, url, checksum = max(releases)
    return Remote(url, PurePosixPath(urlsplit(url).path).name, "sha512", checksum)
