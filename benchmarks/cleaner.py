"""Compare `cotrans clean` with WikiExtractor: CPU time, words kept, paragraphs with markup.

    python benchmarks/cleaner.py DUMP... [--repeat 3]

Both run as commands on the same file, in turn. A dump's language is the start of its name.
"""

import argparse
import json
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from shutil import copyfileobj

from cotrans.formats.files import decompressed

MARKUP = re.compile(
    r"""\{\{|\}\}|\[\[|\]\]|\{\||\|\}|\|\||''|</?[a-zA-Z]+\b[^<>]*>|&\#?\w+;|__[A-Z]+__|^[=*\#|!]
    |\(\s*[,;]?\s*\)|\([,;]|\b(?:thumb|\d+px)\||\b\w+=["']|(?:formula|codice)_\d|https?://""",
    re.X,
)
WORD = re.compile(r"[^\W\d_]+")
# Shorter lines are mostly headings and names in lists.
SHORTEST_PROSE = 8


def commands(dump: Path, lang: str) -> dict[str, list[str]]:
    peer = ["wikiextractor.WikiExtractor", "--json", "--no-templates", "--processes", "1", "-q"]
    return {
        "cotrans": [sys.executable, "-m", "cotrans", "clean", "--lang", lang, str(dump)],
        "WikiExtractor": [sys.executable, "-m", *peer, "--html-safe", "", "-o", "-", str(dump)],
    }


def run(command: list[str]) -> tuple[float, bytes]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, capture_output=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def race(dump: Path, lang: str, repeat: int) -> dict[str, tuple[float, bytes]]:
    rounds = [
        {tool: run(command) for tool, command in commands(dump, lang).items()}
        for _ in range(repeat)
    ]
    return {tool: min(results[tool] for results in rounds) for tool in rounds[0]}


def quality(output: bytes) -> str:
    texts = (json.loads(line)["text"] for line in output.splitlines() if line.strip())
    paragraphs = [paragraph for text in texts for paragraph in text.split("\n") if paragraph]
    counts = [len(WORD.findall(paragraph)) for paragraph in paragraphs]
    marked = sum(bool(MARKUP.search(paragraph)) for paragraph in paragraphs)
    prose = sum(count for count in counts if count >= SHORTEST_PROSE)
    return f"{sum(counts):>9,} words, {prose:>9,} in prose, markup in {marked}/{len(counts)}"


def compare(dump: Path, repeat: int) -> None:
    lang = dump.name.partition("wiki")[0]
    with tempfile.TemporaryDirectory() as folder:
        xml = Path(folder, "dump.xml")
        with dump.open("rb") as raw, decompressed(raw, dump.name) as stream, xml.open("wb") as file:
            copyfileobj(stream, file)
        print(f"{dump.name}: {xml.stat().st_size / 1e6:.1f} MB of XML")
        unpacked, stored = race(xml, lang, repeat), race(dump, lang, repeat)
    for tool, (seconds, output) in unpacked.items():
        print(f"  {tool:14}{seconds:6.2f} s, as stored {stored[tool][0]:6.2f} s {quality(output)}")
    ratios = [times["WikiExtractor"][0] / times["cotrans"][0] for times in (unpacked, stored)]
    print(f"  {'speed':14}{ratios[0]:6.1f} x, as stored {ratios[1]:6.1f} x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("dumps", nargs="+", type=Path)
    parser.add_argument("--repeat", type=int, default=3, help="the best of this many runs counts")
    options = parser.parse_args()
    for dump in options.dumps:
        compare(dump, options.repeat)


if __name__ == "__main__":
    main()
