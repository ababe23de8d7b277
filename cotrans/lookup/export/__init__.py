"""Save a lookup's answer as a table or as a picture."""

from pathlib import Path
from typing import TYPE_CHECKING

from cotrans.errors import CotransError
from cotrans.formats.tabular import writers
from cotrans.lookup.checks import choice

if TYPE_CHECKING:
    from cotrans.lookup.export.tables import Answer

MEDIA_TYPES = writers.MEDIA_TYPES | {"svg": "image/svg+xml"}


def export(answer: "Answer", kind: str) -> bytes:
    from cotrans.lookup.export.pictures import picture
    from cotrans.lookup.export.tables import table

    if (kind := choice("format", kind, MEDIA_TYPES)) == "svg":
        return picture(answer)
    rows = table(answer)
    if kind == "xlsx":
        return writers.as_xlsx(rows, type(answer).__name__)
    return writers.as_csv(rows) if kind == "csv" else writers.as_tsv(rows)


def format_of(path: Path) -> str:
    if (kind := path.suffix[1:].lower()) not in MEDIA_TYPES:
        raise CotransError(f"End the name {path.name!r} in one of: .{', .'.join(MEDIA_TYPES)}.")
    return kind
