"""One language's side of the files that translators are sent: XLIFF 1.2 and 2, and PO."""

import html
import re
from collections.abc import Iterator

from cotrans.errors import CotransError
from cotrans.formats.bilingual.headings import language_of
from cotrans.formats.documents.markup import Markup, blocks_of, parse_xml
from cotrans.formats.lines import UserFile

# Inline elements hold the original format's codes. One that stands alone may part two words.
_SEGMENT = Markup(blocks="", skipped="bpt ept it ph", characters={"ph": " ", "x": " "})
_LANGUAGES = {"source": ("source-language", "srcLang"), "target": ("target-language", "trgLang")}
_PLACEHOLDER = re.compile(
    r"%(?:\d+\$|\(\w+\))?[-#0]?\d*(?:\.\d+)?l{0,2}[sdifux@]\b|%\d|\$?\{+[\w.:!]*\}+|</?\w[^<>]*>"
)
# "_File", "Sa&ve": the letter after the mark is a menu's shortcut.
_ACCELERATOR = re.compile(r"^([^_&]*)(?:_|(?<![A-Z])&)(?=[^\W\d_][^_&]*$)")


def xliff_segments(file: UserFile, lang: str) -> Iterator[str]:
    """Yield the sources, or the targets if those are in `lang`."""
    root = parse_xml(file.name, file.content)
    for part in root.iter("{*}file"):
        stated = {
            side: language_of(part.get(old) or root.get(new) or "")
            for side, (old, new) in _LANGUAGES.items()
        }
        side = "target" if stated["target"] == lang != stated["source"] else "source"
        if stated[side] not in ("", lang):
            raise CotransError(
                f"{file.name} is in {' and '.join(filter(None, stated.values()))}, not {lang}. "
                f"Choose its language (--from {stated['source']})."
            )
        for unit in part.iter("{*}trans-unit", "{*}segment"):
            is_locked = "no" in (unit.get("translate"), unit.getparent().get("translate"))
            if not is_locked and (text := unit.find(f"{{*}}{side}")) is not None:
                yield from (_plain(block) for block in blocks_of(text, _SEGMENT))


def po_messages(file: UserFile, lang: str) -> Iterator[str]:
    """Yield the original messages, or the translations if those are in `lang`."""
    import polib

    try:
        # polib opens a text that is a file's name, which no text with a line end is.
        catalogue = polib.pofile(f"\n{file.text()}", encoding="utf-8")
    except (OSError, ValueError) as error:
        raise CotransError(f"{file.name} is not a whole PO file: {error}.") from error
    stated = language_of(catalogue.metadata.get("Language", ""))
    is_target = stated == lang and catalogue.translated_entries()
    for entry in catalogue:
        translation = entry.translated() and (entry.msgstr or entry.msgstr_plural.get(0))
        text = translation if is_target else entry.msgid
        if text and not entry.obsolete:
            yield _ACCELERATOR.sub(r"\1", _plain(text))


def _plain(message: str) -> str:
    return html.unescape(_PLACEHOLDER.sub(lambda code: "" if code[0][0] == "<" else "…", message))
