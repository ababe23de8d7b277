"""Tell from their names whether files make one whole dump. Wikimedia's XML states no date."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cotrans.corpus.formats import Source
from cotrans.errors import CotransError
from cotrans.formats.files import absolute, children, expand, open_raw

_DATED = re.compile(r"([a-z_]+wik[a-z]+)-(\d{8}|\d{4}-\d\d-\d\d|latest)\b")
# enwiki-DATE-pages-articles2.xml-p41243p151573.bz2, or an export's enwiki-DATE-p10p1134.xml.bz2.
_PART = re.compile(
    rf"(?P<dump>{_DATED.pattern}(?:-pages-[a-z-]+)?)(?:(?P<number>\d+)\.xml)?"
    r"(?:-p(?P<first>\d+)p(?P<last>\d+))?(?:\.xml)?(?:\.(?:bz2|gz|zst))?"
)
_LISTING = re.compile(r"(md5|sha1|sha256)sums(\.txt)?$|^dumpstatus\.json$", re.I)
_LONGEST_LISTING = 16 << 20
# Parts skip the ids of deleted pages. A gap of this share of a part's ids is a part itself.
_GAP_SHARE = 0.1
_LEAST_GAP = 10


class Part(NamedTuple):
    number: int  # 0 in an export, whose parts have none
    first: int  # page ids; 0 where the name has none
    last: int
    dump: str
    name: str


def check_dumps(sources: Sequence[Source], inputs: Sequence[str]) -> None:
    """Refuse dumps of one wiki with different dates, and a dump that lacks a part."""
    names = [source.uri.rpartition("/")[2] for source in sources]
    _check_dates(names)
    dumps = defaultdict(list)
    for part in sorted(filter(None, map(_part, names))):
        dumps[part.dump].append(part)
    named = {absolute(location).rpartition("/")[2] for location in inputs}
    for dump, parts in dumps.items():
        # One part that is named on its own is a sample.
        is_sample = len(parts) == 1 and parts[0].name in named
        if not is_sample and (missing := _gap(parts) or _not_fetched(parts, inputs)):
            raise CotransError(
                f"The dump {dump} is incomplete: {missing} is missing. Fetch it, or give --force "
                "to use the parts that are there."
            )


def _check_dates(names: Sequence[str]) -> None:
    first_seen: dict[str, tuple[str, str]] = {}
    for name in names:
        if found := _DATED.match(name):
            date = found[2].replace("-", "")
            other_date, other = first_seen.setdefault(found[1], (date, name))
            if other_date != date:
                raise CotransError(
                    f"{other} and {name} are dumps of {found[1]} with different dates. Together "
                    "they would keep pages that were deleted or renamed in between. Give only "
                    "the newer one, or --force to use both."
                )


def _part(name: str) -> Part | None:
    found = _PART.fullmatch(name)
    if not found or not (found["number"] or found["first"]):
        return None
    number, first, last = (int(found[key] or 0) for key in ("number", "first", "last"))
    return Part(number, first, last, found["dump"], name)


def _gap(parts: Sequence[Part]) -> str | None:
    """Name the first part that is missing before or between these sorted ones."""
    number = last = 0
    for part in parts:
        if part.number > number + 1:
            return f"part {number + 1}"
        if part.first - last > max(_LEAST_GAP, _GAP_SHARE * (part.last - part.first)):
            return f"the part with pages {last + 1} to {part.first - 1}"
        number, last = part.number, part.last
    return None


def _not_fetched(parts: Sequence[Part], inputs: Sequence[str]) -> str | None:
    """Only a list of the dump's files in its folder can show that its last parts are missing."""
    folders = [entry for location in inputs for entry in expand(location) if entry.is_folder]
    present = {part[:3] for part in parts}
    for entry in (entry for folder in folders for entry in children(folder)):
        if _LISTING.search(entry.name) and not entry.is_folder:
            with open_raw(entry.uri) as file:
                words = re.findall(r"[\w.-]+", file.read(_LONGEST_LISTING).decode(errors="replace"))
            for part in sorted(filter(None, map(_part, words))):
                if part.dump == parts[0].dump and part[:3] not in present:
                    return f"{part.name}, which {entry.name} lists,"
    return None
