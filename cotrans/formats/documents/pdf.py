"""The text of a PDF's pages."""

import logging
import re
import threading

from cotrans.errors import CotransError
from cotrans.formats.limits import MAX_DOCUMENT_CHARACTERS
from cotrans.formats.lines import UserFile

log = logging.getLogger(__name__)

# A scanner may add a stamp or a page number as text.
_LEAST_LETTERS = 20
# PDFium joins a line that ends in a hyphen with the next, and puts one of these for the hyphen.
_LINE_END_HYPHEN = re.compile("[\x02\ufffe](?:\r\n)?")
# PDFium is not thread-safe.
_lock = threading.Lock()


def pages(file: UserFile) -> list[str]:
    """Return each page's text, with its line ends. Stops after the longest document's length."""
    import pypdfium2 as pdfium

    texts, size, scanned = [], 0, 0
    try:
        with _lock, pdfium.PdfDocument(file.content) as document:
            for page in document:
                text = _LINE_END_HYPHEN.sub("-\n", page.get_textpage().get_text_range())
                if sum(map(str.isalpha, text[:1_000])) < _LEAST_LETTERS:
                    scanned += any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
                page.close()
                texts.append(text)
                if (size := size + len(text)) > MAX_DOCUMENT_CHARACTERS:
                    break
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise CotransError(f"{file.name} has a password. Save a copy without it.") from error
        raise CotransError(f"{file.name} is not a whole PDF. Download or save it again.") from error
    if scanned == len(texts) or not "".join(texts).strip():
        raise CotransError(
            f"{file.name} has no text: it seems to be scanned. Run OCR on it first, "
            "with ocrmypdf for example."
        )
    if scanned:
        log.warning(
            "%s: %d of %d pages are scanned or only pictures.", file.name, scanned, len(texts)
        )
    return texts
