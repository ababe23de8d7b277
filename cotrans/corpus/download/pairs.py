"""The names under which a language pair's dictionary may be published."""

import re

from cotrans.errors import CotransError
from cotrans.languages import language_code
from cotrans.languages.description import description


def pair_codes(flag: str, pair: str) -> list[str]:
    codes = [language_code(code) for code in re.split(r"[-_:,/ ]+", pair.strip())]
    if len(codes) != 2 or codes[0] == codes[1]:
        raise CotransError(f"{flag} takes two languages, as in en-es, not {pair!r}.")
    return codes


def pair_names(flag: str, pair: str) -> list[str]:
    """For "en-es", return eng-spa, spa-eng, en-es and es-en."""
    codes = pair_codes(flag, pair)
    long_codes = [(*description(code).other_names, code)[0] for code in codes]
    return ["-".join(both[::step]) for both in (long_codes, codes) for step in (1, -1)]
