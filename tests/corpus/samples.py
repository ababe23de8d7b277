"""A tiny corpus, as a dump and as JSON Lines."""

import bz2
import json
from xml.sax.saxutils import escape

HEAD = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en"><siteinfo>
<namespace key="1" case="first-letter">Talk</namespace><namespace key="14">Rubrik</namespace>
</siteinfo>"""
END = "\n</mediawiki>\n"
ROWS = [
    {"id": "1", "title": "Owl: a bird", "text": "Owls hunt mice."},
    {"id": "2", "title": "Heron", "text": "Herons catch fish."},
]
LINES = "".join(f"{json.dumps(row)}\n" for row in ROWS)
SPANISH = "El molino fue construido con piedra y tiene sus ruedas, pero ya no hay agua. "


def page(id, title, text, header="<ns>0</ns>"):
    return (
        f"\n<page><title>{title}</title>{header}<id>{id}</id><revision><id>90{id}</id>"
        f'<text xml:space="preserve">{escape(text)}</text></revision></page>'
    )


PARTS = [HEAD, *(page(**row) for row in ROWS), END]
DUMP = "".join(PARTS).encode()
STREAMS = [bz2.compress(part.encode()) for part in PARTS]


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(folder / name)
