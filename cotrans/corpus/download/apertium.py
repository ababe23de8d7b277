"""Find a pair's bilingual dictionary in Apertium's repositories."""

import json
import re

from cotrans.corpus.download.pairs import pair_names
from cotrans.corpus.download.transfer import Client, NotPublishedError, Remote
from cotrans.errors import CotransError


def find_apertium(client: Client, repositories: str, pair: str) -> Remote:
    """`repositories` is Apertium's place in GitHub's API, which lists each file's checksum."""
    names = pair_names("--dictionary", pair)
    wanted = re.compile(rf"apertium-[a-z-]+\.(?:{'|'.join(names)})\.(?:meta)?dix")
    for name in names:
        url = f"{repositories.rstrip('/')}/apertium-{name}/contents/"
        try:
            for file in json.loads(client.text(url) or "[]"):
                if wanted.fullmatch(file["name"]):
                    salt = f"blob {file['size']}\0".encode()
                    return Remote(file["download_url"], file["name"], "sha1", file["sha"], salt)
        except (ValueError, LookupError, TypeError) as error:
            raise CotransError(f"{url} is not a list of a repository's files.") from error
    raise NotPublishedError(
        f"Apertium has no dictionary for {pair}. Any list of words and their translations, "
        "with a tab between them, will do in its place."
    )
