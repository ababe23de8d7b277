"""Find documents, choose each one's reader, and mend what it returns."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.extras import MissingExtraError, naming_extras
from cotrans.formats.documents import bilingual, markup, pdf
from cotrans.formats.documents.letter_case import restore_case
from cotrans.formats.documents.page_furniture import without_running_lines
from cotrans.formats.documents.spelling import mend_spelling, without_links
from cotrans.formats.documents.wrapping import unwrap
from cotrans.formats.files import FileEntry, children, compression, expand
from cotrans.formats.limits import MAX_DOCUMENT_BYTES, MAX_DOCUMENT_CHARACTERS
from cotrans.formats.lines import UserFile
from cotrans.formats.tabular.workbooks import ZIP_SIGNATURE

log = logging.getLogger(__name__)

ENDINGS = {
    "text": ("", ".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "office": (".docx", ".docm", ".dotx", ".odt", ".ott"),
    "pdf": (".pdf",),
    "xliff": (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"),
    "po": (".po", ".pot"),
}
_KINDS = {ending: kind for kind, endings in ENDINGS.items() for ending in endings}
_KNOWN = "cotrans reads text, Markdown, HTML, DOCX, ODT, PDF, XLIFF and PO."
_OLD_OFFICE = (b"\xd0\xcf\x11\xe0", b"{\\rtf")
Source = str | os.PathLike[str] | UserFile


class Document(NamedTuple):
    name: str
    paragraphs: list[str]


def read_documents(sources: Source | Iterable[Source], lang: str) -> Iterator[Document]:
    """Yield the documents of files, folders and globs, one at a time. "-" is standard input.

    A file that cannot be read is logged and skipped. It is an error if none can be.
    """
    given = [sources] if isinstance(sources, str | os.PathLike | UserFile) else sources
    files = list(dict.fromkeys(file for source in given for file in _files(source)))
    read = 0
    for file in files:
        try:
            document = read_document(file, lang)
        except CotransError as error:
            if len(files) == 1 or isinstance(error, MissingExtraError):
                raise
            log.warning("Skipped: %s", error)
        else:
            read += 1
            yield document
    if not read:
        raise CotransError(f"There is no document to read. {_KNOWN}")


def read_document(source: str | Path | UserFile, lang: str) -> Document:
    """Read one file. `lang` also chooses the side of a bilingual one."""
    try:
        file = UserFile.read(source, MAX_DOCUMENT_BYTES)
    except OSError as error:
        raise CotransError(f"{source} cannot be opened: {error.strerror}.") from error
    with naming_extras():
        return _mended(file.name, _blocks(file, lang), lang)


def text_document(text: str, lang: str, name: str = "The document") -> Document:
    """Make a document of plain text, as it was typed or pasted."""
    return _mended(name, _text_blocks(name, text), lang)


def _files(source: Source) -> Iterator[str | UserFile]:
    if isinstance(source, UserFile):
        yield source
    elif (name := os.fspath(source)) == "-" or (Path(name).exists() and not Path(name).is_dir()):
        yield os.path.normpath(name)
    elif entries := expand(name):
        for uri in sorted(_walk(entries, set())):
            yield uri if Path(name).expanduser().is_absolute() else os.path.relpath(uri)
    else:
        raise CotransError(f"{name} does not exist. Check the path.")


def _walk(entries: list[FileEntry], visited: set[Path], is_named: bool = True) -> Iterator[str]:
    for entry in entries:
        # Word keeps "~$NAME" beside an open document.
        if not is_named and entry.name.startswith((".", "~$", "__MACOSX")):
            continue
        if (real := Path(entry.uri).resolve()) in visited:
            continue
        visited.add(real)
        if entry.is_folder:
            yield from _walk(children(entry), visited, is_named=False)
        elif is_named or (_ending(entry.name) in _KINDS and real.is_file()):
            yield entry.uri
        else:
            log.warning("Skipped: %s is of another kind. %s", entry.uri, _KNOWN)


def _ending(name: str) -> str:
    return Path(Path(name).stem if compression(name) else name).suffix.lower()


def _kind(file: UserFile) -> str:
    """Go by the content where it tells, since standard input has no name and names can be wrong."""
    opening = file.content[:1_024].lstrip(b"\xef\xbb\xbf \t\r\n")
    if opening.startswith(_OLD_OFFICE):
        raise CotransError(
            f"{file.name} is in an old Office format or has a password. Save it as a plain DOCX."
        )
    if opening.startswith(b"%PDF-"):
        return "pdf"
    if opening.startswith(ZIP_SIGNATURE):
        return "office"
    if opening.startswith(b"<") and b"<xliff" in opening:
        return "xliff"
    if opening.lower().startswith((b"<!doctype html", b"<html")):
        return "html"
    return _KINDS.get(_ending(file.name), "text")


def _blocks(file: UserFile, lang: str) -> Iterable[str]:
    match _kind(file):
        case "pdf":
            return _text_blocks(file.name, "\f".join(pdf.pages(file)))
        case "office":
            return markup.office_blocks(file)
        case "html":
            return markup.html_blocks(file.name, file.text())
        case "markdown":
            return markup.markdown_blocks(file.name, _bounded(file.name, file.text()))
        case "xliff":
            return bilingual.xliff_segments(file, lang)
        case "po":
            return bilingual.po_messages(file, lang)
    return _text_blocks(file.name, file.text())


def _text_blocks(name: str, text: str) -> Iterator[str]:
    pages = [page.splitlines() for page in _bounded(name, text).split("\f")]
    return unwrap(without_running_lines(pages))


def _bounded(name: str, text: str) -> str:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise CotransError(
            f"{name} is too long: a document has at most {MAX_DOCUMENT_CHARACTERS:,} characters. "
            "Split it."
        )
    return text


def _mended(name: str, blocks: Iterable[str], lang: str) -> Document:
    text = _bounded(name, "\n".join(" ".join(block.split()) for block in blocks))
    lines = mend_spelling(without_links(text), lang).split("\n")
    paragraphs = [" ".join(line.split()) for line in lines if any(map(str.isalpha, line))]
    if not paragraphs:
        raise CotransError(f"{name} has no words. Give running text.")
    return Document(name, restore_case(paragraphs, lang))
