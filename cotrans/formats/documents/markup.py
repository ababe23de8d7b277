"""The paragraphs, headings, list items and table cells of HTML, Markdown, DOCX and ODT."""

import io
import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from cotrans.errors import CotransError
from cotrans.formats.documents.wrapping import unwrap
from cotrans.formats.limits import MAX_UNPACKED_BYTES
from cotrans.formats.lines import UserFile


class Markup(NamedTuple):
    """What a format's elements do to the text, by local name."""

    blocks: str  # start and end a paragraph
    skipped: str  # hold nothing that a reader sees as prose
    characters: dict[str, str]  # stand for a character
    asides: str = ""  # stand inside a paragraph and are no part of it
    text_in: str = ""  # the only element with text, if there is one


_BREAK = "\u2028"
_HTML = Markup(
    blocks="""address article aside blockquote button caption dd details div dl dt figcaption
    figure form h1 h2 h3 h4 h5 h6 header hr label legend li main ol option p section summary table
    td th tr ul""",
    skipped="head script style noscript template nav footer pre svg math rt sup",
    characters={"br": _BREAK},
)
_DOCX = Markup(
    blocks="p",
    # Fallback repeats a text box for older readers.
    skipped="del moveFrom Fallback pPr oMath",
    characters={"tab": " ", "br": _BREAK, "cr": _BREAK, "noBreakHyphen": "-"},
    asides="txbxContent",
    text_in="t",
)
_ODT = Markup(
    blocks="p h",
    skipped="""tracked-changes annotation note-citation table-of-content automatic-styles
    binary-data title desc""",
    characters={"s": " ", "tab": " ", "line-break": _BREAK},
    asides="note-body text-box",
)
# Headers, footers and comments are in other parts.
_OFFICE_PARTS = {r"word/(document\d*|footnotes|endnotes)\.xml": _DOCX, r"content\.xml": _ODT}
_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n\w+:.*?\n---", re.S)


def html_blocks(name: str, text: str) -> Iterator[str]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(text.encode(), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log) and root is not None:
        raise CotransError(f"{name} is nested too deeply to read. Save it as text.")
    return iter(()) if root is None else blocks_of(root, _HTML)


def markdown_blocks(name: str, text: str) -> Iterator[str]:
    from markdown_it import MarkdownIt

    renderer = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    return html_blocks(name, renderer.render(_FRONT_MATTER.sub("", text)))


def office_blocks(file: UserFile) -> Iterator[str]:
    for content, markup in _office_parts(file):
        yield from blocks_of(parse_xml(file.name, content), markup)


def parse_xml(name: str, content: bytes) -> Any:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise CotransError(f"{name} is damaged: {error.msg}. Save it again.") from error


def blocks_of(root: Any, markup: Markup) -> Iterator[str]:
    """Yield the text of each block under an lxml element."""
    from lxml import etree

    blocks, skipped, asides = (
        set(names.split()) for names in (markup.blocks, markup.skipped, markup.asides)
    )
    pieces: list[str] = []
    later = []
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        name = str(element.tag).rpartition("}")[2]
        if name in blocks and pieces:
            yield from _paragraphs(pieces)
            pieces = []
        if event == "end":
            if element.tail and element is not root and not markup.text_in:
                pieces.append(element.tail)
        elif name in skipped or (name in asides and element is not root):
            walk.skip_subtree()
            later += [element] * (name in asides)
            pieces.append(markup.characters.get(name, ""))
        elif name in markup.characters:
            pieces.append(markup.characters[name])
        elif element.text and markup.text_in in ("", name):
            pieces.append(element.text)
    yield from _paragraphs(pieces)
    for aside in later:
        yield from blocks_of(aside, markup)


def _paragraphs(pieces: list[str]) -> Iterator[str]:
    """A line break inside a block may wrap a sentence, or part the items of a list."""
    lines = [" ".join(line.split()) for line in "".join(pieces).split(_BREAK)]
    return unwrap(lines) if len(lines) > 1 else iter(lines)


def _office_parts(file: UserFile) -> list[tuple[bytes, Markup]]:
    try:
        archive = ZipFile(io.BytesIO(file.content))
        parts = [
            (member, markup)
            for pattern, markup in _OFFICE_PARTS.items()
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if re.fullmatch(pattern, member.filename)
        ]
        if not parts:
            raise CotransError(
                f"{file.name} is neither DOCX nor ODT. Unpack it, or save it as one of these."
            )
        # zipfile never unpacks more than the size that an archive declares.
        if (size := sum(member.file_size for member, _ in parts)) > MAX_UNPACKED_BYTES:
            raise CotransError(
                f"{file.name} would unpack to {size / 1e6:,.0f} MB of text, and the limit is "
                f"{MAX_UNPACKED_BYTES // 10**6} MB. Split it."
            )
        return [(archive.open(member).read(size), markup) for member, markup in parts]
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise CotransError(
            f"{file.name} is not a whole DOCX or ODT file. Save it again."
        ) from error
