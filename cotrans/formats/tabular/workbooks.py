"""The tables that are not text: a spreadsheet's first sheet, and a TBX termbase."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree
from zipfile import BadZipFile

from cotrans.errors import CotransError

Rows = Iterator[Sequence[object]]

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def sheet_rows(path: Path) -> Rows:
    """A formula counts as the value that it had when the file was saved."""
    from openpyxl import load_workbook

    try:
        with path.open("rb") as file:
            sheet = load_workbook(file, read_only=True, data_only=True).worksheets[0]
            # Some programs save a wrong size for the sheet, which would hide its rows.
            sheet.reset_dimensions()
            yield from sheet.values
    except (BadZipFile, LookupError, ValueError, ElementTree.ParseError) as error:
        raise CotransError(f"{path} is not a whole XLSX workbook. Save it again.") from error


def termbase_rows(path: Path) -> Rows:
    """Yield a header of language codes, and then each entry's first term in each language."""
    try:
        root = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise CotransError(f"{path} is not a whole TBX file: {error}. Export it again.") from error
    # TBX 2008 has a termEntry of langSets, and TBX 3 a conceptEntry of langSecs.
    concepts = [*root.iterfind(".//{*}termEntry"), *root.iterfind(".//{*}conceptEntry")]
    entries = [_terms(concept) for concept in concepts]
    languages = sorted({lang for entry in entries for lang in entry})
    yield languages
    yield from ([entry.get(lang) for lang in languages] for entry in entries)


def _terms(concept: ElementTree.Element) -> dict[str, str]:
    terms: dict[str, str] = {}
    for section in concept:
        if (lang := section.get(_LANG)) and (term := section.find(".//{*}term")) is not None:
            terms.setdefault(lang.lower().partition("-")[0], "".join(term.itertext()))
    return terms


READERS: dict[str, Callable[[Path], Rows]] = {".xlsx": sheet_rows, ".tbx": termbase_rows}
