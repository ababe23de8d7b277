"""Find a pair's bilingual dictionary in Apertium's repositories."""

import json
import re

from cotrans.corpus.download.transfer import Client, Remote
from cotrans.errors import CotransError
from cotrans.languages import language_code
from cotrans.languages.description import description


def find_dictionary(client: Client, repositories: str, pair: str) -> Remote:
    """`repositories` is Apertium's place in GitHub's API, which lists each file's checksum."""
    codes = [language_code(code) for code in re.split(r"[-_:,/ ]+", pair.strip())]
    if len(codes) != 2 or codes[0] == codes[1]:
        raise CotransError(f"--dictionary takes two languages, as in en-es, not {pair!r}.")
    long_codes = [(*description(code).other_names, code)[0] for code in codes]
    # A repository is named by either kind of code, in either order.
    names = ["-".join(both[::step]) for both in (long_codes, codes) for step in (1, -1)]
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
    raise CotransError(
        f"Apertium has no dictionary for {pair}. Any list of words and their translations, "
        "with a tab between them, will do in its place."
    )
