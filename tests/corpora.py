"""Small corpora, and a store's tables in a form that can be compared."""

import bz2
import json
from pathlib import Path
from xml.sax.saxutils import escape

import cotrans
from cotrans.store import Store

DEMO = Path(cotrans.__file__).with_name("demo")
TABLES = ("documents", "sentences", "boilerplate", "words", "triples", "contexts")
HEADER = """<mediawiki xml:lang="en"><siteinfo><namespaces>
<namespace key="1" case="first-letter">Talk</namespace></namespaces></siteinfo>
"""


def articles(lang, count=None):
    lines = (DEMO / f"{lang}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines[:count]]


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return str(path)


def page(number, title, text, namespace=0):
    return (
        f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>{number}</id><revision>"
        f"<id>1</id><text>{escape(text)}</text></revision></page>\n"
    )


def write_dump(path, pages, *, ended=True):
    """Write a multistream dump with three pages in a stream."""
    streams = ["".join(pages[start : start + 3]) for start in range(0, len(pages), 3)]
    parts = [HEADER, *streams, *["</mediawiki>\n"] * ended]
    path.write_bytes(b"".join(bz2.compress(part.encode(), 1) for part in parts))
    return str(path)


def rows(store, name, lang):
    return Store(store).table(name, lang).dataset().to_table().to_pylist()


def comparable(records):
    return sorted(repr(sorted((record | {"source": None}).items())) for record in records)


def tables(store, lang):
    return {name: comparable(rows(store, name, lang)) for name in TABLES}
