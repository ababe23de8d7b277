"""What a pack says of itself: its sources with their licences, and what it leaves out."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from cotrans.packing.shrinking import Shrunk
from cotrans.pipeline.origin import read_origin
from cotrans.store import Store
from cotrans.store.manifest import Manifest

UNKNOWN = "not known to cotrans"
_WIKIMEDIA = (
    "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/), by the contributors to"
)
# A store records only where its inputs were, so a publisher is told by the path.
_LICENCES = {
    r"wiktionary|kaikki": f"{_WIKIMEDIA} Wiktionary",
    r"apertium": "GNU GPL, by the Apertium project (https://github.com/apertium)",
    r"freedict": "as its TEI header states, by the FreeDict project (https://freedict.org)",
    r"wikipedia|\b[a-z]{2,3}wiki\b": f"{_WIKIMEDIA} Wikipedia; each example names its article",
    r"/cotrans/demo/": "Apache-2.0, as part of cotrans",
}
_PARSER_LICENCES = {
    "en_core_web": "MIT",
    "es_core_news": "GPL-3.0",
    "fr_core_news": "LGPL-LR",
    "it_core_news": "CC BY-NC-SA 3.0",
    "pt_core_news": "CC BY-SA 4.0",
}


class Credit(NamedTuple):
    role: str
    name: str
    licence: str


def credits(store: Store, manifest: Manifest, pair: str) -> list[Credit]:
    """List the sources by name. Their folders are the maker's own affair, and are left out."""
    found: list[Credit] = []
    for lang in pair.split("-"):
        settings = manifest.stages[f"{lang}/parse"].settings
        found += _by_licence(f"{lang} corpus", list(settings["inputs"]))
        if parser := re.search(r"([a-z]{2}_[a-z]+_[a-z]+)_\w+-[\d.]+", settings["parser"]):
            licence = f"{_PARSER_LICENCES.get(parser[1], UNKNOWN)}; the parser is not in the pack"
            found.append(Credit(f"{lang} parser", parser[0], licence))
    dictionaries = read_origin(store.files, f"{pair}/seed").files
    each = [credit for uri in dictionaries for credit in _by_licence("dictionary", [uri])]
    return found + (each or [Credit("dictionary", "not recorded", UNKNOWN)])


def _by_licence(role: str, uris: Sequence[str]) -> Iterator[Credit]:
    names: dict[str, list[str]] = {}
    for uri in sorted(uris):
        known = (text for pattern, text in _LICENCES.items() if re.search(pattern, uri.lower()))
        licence = next((f"{text} (judged by its path)" for text in known), UNKNOWN)
        names.setdefault(licence, []).append(PurePosixPath(uri).name)
    for licence, (first, *others) in names.items():
        yield Credit(role, first + f" and {len(others):,} more" * bool(others), licence)


def left_out(shrunk: Shrunk | None) -> list[str]:
    found = ["The Delta tables, so it cannot be rebuilt or queried in SQL."]
    if not shrunk:
        return found
    found.append("The positional index, so a concordance shows only examples of a word or a pair.")
    for lang, kept in shrunk.kept.items():
        if kept.pairs < kept.of_pairs:
            found.append(
                f"{lang}: {kept.of_pairs - kept.pairs:,} of {kept.of_pairs:,} pairs, none with a "
                f"count above {kept.highest_count_left_out:,}. They keep their counts, but no "
                "sketch lists them and the ranker does not weigh them."
            )
        if kept.sentences < kept.of_sentences:
            found.append(
                f"{lang}: {kept.of_sentences - kept.sentences:,} of {kept.of_sentences:,} "
                f"sentences, and so the view of whole articles. {kept.pairs_with_example:,} of "
                f"the {kept.pairs:,} pairs keep an example."
            )
    found.append(
        "Precision: vectors are quantized, rarer multiword terms are composed from their words, "
        "and association scores keep about four digits. Use the store to reproduce a paper."
    )
    return found + ["The similarity method citius, and `--explain`'s shared contexts."] * (
        not shrunk.has_citius
    )


def notice(description: dict[str, Any]) -> str:
    concepts = description["termbase_concepts"]
    lines = [
        f"A cotrans pack of {description['pair']}, made by cotrans {description['version']}.",
        f"It holds a termbase of {concepts:,} concepts." if concepts else "It holds no termbase.",
        "\nIt leaves out:",
        *(f"- {part}" for part in description["left_out"]),
        "\nIt holds text and word lists from these sources, whose licences apply to it:",
        *("- {role}, {name}: {licence}".format(**each) for each in description["sources"]),
        *(f"\n{name}:\n{text.rstrip()}" for name, text in description["licences"].items()),
    ]
    return "\n".join(lines) + "\n"
