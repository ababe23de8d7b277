"""cotrans clean"""

import logging
import sys
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from cotrans.cli.options import LangOption

if TYPE_CHECKING:
    from cotrans.corpus.records import Article, Dropped

logger = logging.getLogger(__name__)


def command(
    lang: LangOption,
    dumps: Annotated[
        list[str] | None,
        typer.Argument(help="Files, folders, globs or URIs. Without any, standard input is read."),
    ] = None,
) -> None:
    """Print a dump's articles as JSON Lines, or a page of wikitext as plain text."""
    from cotrans.corpus import cleaning
    from cotrans.corpus.sources import find_sources
    from cotrans.progress import progress_bar

    if not dumps or dumps == ["-"]:
        if sys.stdin.isatty():
            logger.info("Reading wikitext from the keyboard. End it with Ctrl-D.")
        cleaned = cleaning.clean_standard_input(sys.stdin.buffer, lang)
        return print_text(cleaned) if isinstance(cleaned, str) else print_articles(cleaned)
    sources = find_sources(dumps)
    if [source.format for source in sources] == ["text"]:
        return print_text(cleaning.clean_page_file(sources[0], lang))
    code = cleaning.wiki_language(lang, sources)
    with progress_bar("Cleaning", total=sum(source.size for source in sources), unit="B") as bar:
        return print_articles(cleaning.clean_sources(sources, code, bar.update))


def print_text(text: str) -> None:
    sys.stdout.buffer.write(f"{text}\n".encode() if text else b"")


def print_articles(pages: "Iterable[Article | Dropped]") -> None:
    import orjson

    from cotrans.corpus.records import Dropped

    kept, dropped = 0, Counter[str]()
    for page in pages:
        if isinstance(page, Dropped):
            dropped[page.reason] += 1
            continue
        kept += 1
        fields = {"id": page.id, "title": page.title, "text": page.text}
        sys.stdout.buffer.write(orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE))
    reasons = ", ".join(f"{reason} {count:,}" for reason, count in dropped.most_common())
    logger.info("Articles: %s. Pages left out: %s.", f"{kept:,}", reasons or "none")
