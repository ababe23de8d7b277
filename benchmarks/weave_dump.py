"""Make a large multistream dump from plain articles and the markup of small real dumps.

    python benchmarks/weave_dump.py SAMPLE_FOLDER OUT.xml.bz2 --markup DUMP... [--shards N]

Each article of the sample (JSON Lines) appears once. Links, emphasis, references, templates,
files, tables and categories are woven in at the rate at which the real dumps have each of them
for a word of prose. Redirects and pages of other namespaces are mixed in, as in a real dump.
"""

import argparse
import bz2
import html
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from xml.sax.saxutils import escape

import mwparserfromhell
from mwparserfromhell import nodes

from cotrans.corpus.sources import find_sources
from cotrans.corpus.wikitext import clean_wikitext
from cotrans.formats.files import decompressed, open_raw, split_records

PAGES_A_STREAM = 100
REDIRECTS_AN_ARTICLE = 1.5
OTHER_PAGES_AN_ARTICLE = 0.8
HEADER = """\
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="{0}">
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>{0}wiki</dbname>
    <base>https://{0}.wikipedia.org/wiki/Main_Page</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
      <namespace key="828" case="first-letter">Module</namespace>
    </namespaces>
  </siteinfo>
"""
PAGE = """  <page>
    <title>{title}</title>
    <ns>{namespace}</ns>
    <id>{number}</id>{redirect}
    <revision>
      <id>{number}1</id>
      <timestamp>2020-01-01T00:00:00Z</timestamp>
      <contributor>
        <ip>192.0.2.1</ip>
      </contributor>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="{size}" xml:space="preserve">{text}</text>
    </revision>
  </page>
"""


class Markup:
    """The real dumps' pieces of markup by kind, and the words of prose that they came with."""

    def __init__(self, dumps: list[str], lang: str) -> None:
        self.pieces: dict[str, list[str]] = {"word": [], "aside": [], "note": [], "block": []}
        self.words = self.size = 0
        for record in records(dumps):
            found = re.search(r"<text[^>]*>([^<]+)</text>", record)
            if found and "<redirect" not in record and "<ns>0<" in record:
                self._add(html.unescape(found[1]), lang)
                self.size += len(record.encode())

    def _add(self, wikitext: str, lang: str) -> None:
        self.words += len(clean_wikitext(wikitext, lang).split())
        at_line_start = True
        for node in mwparserfromhell.parse(wikitext).nodes:
            if kind := self._kind(node, at_line_start, lang):
                self.pieces[kind].append(self._piece(node, kind))
            at_line_start = str(node).endswith("\n")

    @staticmethod
    def _kind(node: nodes.Node, at_line_start: bool, lang: str) -> str | None:
        markup = str(node)
        if isinstance(node, nodes.Text | nodes.HTMLEntity) or len(markup) < 5:
            return None
        if isinstance(node, nodes.Heading):
            return "block"
        if clean_wikitext(f"(a {markup})", lang) not in ("", "(a)") and "\n" not in markup:
            return "word" if markup.startswith(("[[", "''")) else "aside"
        is_note = markup.startswith(("<ref", "<!--")) or not (at_line_start or "\n" in markup)
        return "note" if is_note else "block"

    @staticmethod
    def _piece(node: nodes.Node, kind: str) -> str:
        """For markup around words, return a pattern to put the sample's own word in."""
        if kind != "word":
            return str(node)
        if isinstance(node, nodes.Wikilink):
            return f"[[{node.title}|\0]]"
        return "'''\0'''" if str(node).startswith("'''") else "''\0''"

    def draw(self, kind: str, words: int, chance: random.Random) -> list[str]:
        expected = words * len(self.pieces[kind]) / self.words
        return chance.choices(self.pieces[kind], k=int(expected + chance.random()))

    def weave(self, paragraph: str, chance: random.Random) -> str:
        words = paragraph.split(" ")
        ends = [place for place, word in enumerate(words) if word.endswith(".")] or [-1]
        for piece in self.draw("word", len(words), chance):
            place = chance.randrange(len(words))
            if words[place].isalpha():
                words[place] = piece.replace("\0", words[place])
        for piece in self.draw("aside", len(words), chance):
            if words[place := chance.choice(ends)].endswith("."):
                words[place] = f"{words[place][:-1]} ({piece})."
        for piece in self.draw("note", len(words), chance):
            words[chance.choice(ends)] += piece if piece.startswith("<ref") else f" {piece}"
        return "\n".join([*self.draw("block", len(words), chance), " ".join(words)])


def records(inputs: list[str], limit: int | None = None) -> Iterator[str]:
    for source in find_sources(inputs)[:limit]:
        with open_raw(source.uri) as raw, decompressed(raw, source.uri) as stream:
            yield from (record.decode() for record in split_records(stream, source.separator))


def pages(articles: Iterator[str], markup: Markup, tally: Counter[str]) -> Iterator[str]:
    chance, numbers = random.Random(0), count(1)

    def page(kind: str, title: str, text: str, namespace: int = 0, redirect: str = "") -> str:
        tally[kind] += 1
        fields = {"title": escape(title), "text": escape(text), "size": len(text.encode())}
        return PAGE.format(number=next(numbers), namespace=namespace, redirect=redirect, **fields)

    for article in map(json.loads, articles):
        title, paragraphs = article["title"], filter(None, article["text"].split("\n"))
        yield page("articles", title, "\n\n".join(markup.weave(p, chance) for p in paragraphs))
        redirect = f'\n    <redirect title="{html.escape(title)}" />'
        for number in range(int(REDIRECTS_AN_ARTICLE + chance.random())):
            yield page("redirects", f"{title} ({number})", f"#REDIRECT [[{title}]]", 0, redirect)
        if chance.random() < OTHER_PAGES_AN_ARTICLE:
            yield page("other namespaces", f"Category:{title}", f"Pages on [[{title}]].", 14)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sample")
    parser.add_argument("output", type=Path)
    parser.add_argument("--markup", nargs="+", required=True, help="real dumps in that language")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--shards", type=int, help="use only the sample's first files")
    options = parser.parse_args()

    markup, tally = Markup(options.markup, options.lang), Counter[str]()
    woven = pages(records([options.sample], options.shards), markup, tally)
    with options.output.open("wb") as output:
        output.write(bz2.compress(HEADER.format(options.lang).encode()))
        while group := list(islice(woven, PAGES_A_STREAM)):
            xml = "".join(group).encode()
            tally["bytes of XML"] += len(xml)
            output.write(bz2.compress(xml))
        output.write(bz2.compress(b"</mediawiki>\n"))
    print(json.dumps({**tally, "real bytes a word": round(markup.size / markup.words, 1)}))


if __name__ == "__main__":
    main()
