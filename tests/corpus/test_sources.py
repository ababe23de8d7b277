import bz2
import gzip
import json

import pyarrow as pa
import pytest
from deltalake import write_deltalake
from pyarrow import parquet

from cotrans.corpus.language_check import check_language
from cotrans.corpus.reading import read_source
from cotrans.corpus.records import Article, Dropped
from cotrans.corpus.sources import find_sources
from cotrans.errors import CotransError
from cotrans.formats.limits import MAX_PAGE
from tests.corpus.samples import DUMP, END, HEAD, LINES, ROWS, SPANISH, STREAMS, page, saved

CIRRUS = (
    '{"index":{"_type":"_doc","_id":"1"}}\n'
    '{"namespace":0,"title":"Owl: a bird","text":"x","source_text":"[[Owl]]s hunt mice."}\n'
    '{"index":{"_id":"2"}}\n{"namespace":0,"title":"Heron","text":"Herons catch fish."}\n'
    '{"index":{"_id":"3"}}\n{"namespace":1,"title":"Heron","text":"Talk."}\n'
    '{"index":{"_id":"zz"}}\n{"fields":"none"}\n'
)


def outcomes(*inputs):
    return [page for source in find_sources(inputs) for page in read_source(source, "en")]


def rows(*inputs):
    articles = (page for page in outcomes(*inputs) if isinstance(page, Article))
    return [{"id": page.id, "title": page.title, "text": page.text} for page in articles]


FORMATS = {
    "a.xml": DUMP,
    "no-ns.xml": DUMP.replace(b"<ns>0</ns>", b"").replace(b"0.11", b"0.4"),
    "a.xml.bz2": bz2.compress(DUMP),
    "a-multistream1.xml-p1p2.bz2": b"".join(STREAMS),
    "a.xml.gz": gzip.compress(DUMP),
    "a.xml.zst": pa.compress(DUMP, "zstd", asbytes=True),
    "cirrus.json.gz": gzip.compress(CIRRUS.encode()),
    "a.jsonl": LINES,
    "pasted.jsonl": "```json\n" + LINES.replace("}", "},").replace('"2"', "2.0") + "```",
    "old-mac.jsonl": LINES.replace("\n", "\r"),
    "windows [1].JSON": "\ufeff" + LINES.replace("\n", "\r\n\r\n").replace('"text"', '"Text"'),
}


@pytest.mark.parametrize("name", FORMATS)
def test_files(tmp_path, name):
    assert rows(saved(tmp_path, name, FORMATS[name])) == ROWS


def test_tables(tmp_path):
    table = pa.Table.from_pylist([{**row, "url": "u"} for row in ROWS])
    parquet.write_table(table, tmp_path / "train-00000.parquet")
    write_deltalake(tmp_path / "delta", table)
    assert rows(str(tmp_path / "train-00000.parquet")) == ROWS
    assert rows(str(tmp_path / "delta")) == ROWS


def test_a_folder_a_glob_and_a_uri_leave_out_what_is_no_corpus(tmp_path):
    dump = saved(tmp_path, "w-multistream.xml.bz2", b"".join(STREAMS))
    saved(tmp_path, "w-multistream-index.txt.bz2", bz2.compress(b"600:1:Owl\n600:2:Heron\n"))
    saved(tmp_path, "SHA256SUMS", f"{'a' * 64}  w.xml.bz2\n")
    saved(tmp_path, "README.md", "About this folder.")
    saved(tmp_path, "w2.xml.bz2.part", STREAMS[0])
    for inputs in [str(tmp_path), dump], [f"{tmp_path}/w*"], [tmp_path.as_uri()]:
        assert rows(*inputs) == ROWS


def test_each_bad_page_is_counted_and_costs_no_other(tmp_path):
    pages = [
        page(1, "A", "#REDIRECCIÓN [[B]]"),
        page(2, "B", "Text.", '<ns>0</ns><redirect title="A" />'),
        page(3, "Anexo:C", "Text.", "<ns>104</ns>"),
        page(4, "Talk:D", "Text.", ""),
        page(5, "E", "").replace('xml:space="preserve"></text>', 'bytes="0" />'),
        page(6, "F", "Text.").replace("</text>", ""),
        page(7, "G", "BYTE"),
        page(8, "H", "a " * (MAX_PAGE // 2 + 1)),
        page(9, "I", "Text.").replace("</page>", ""),
        page(10, "J &amp; K&#233;", "Owls<ref>a</ref> &amp; mice.[[Rubrik:Owls]]"),
    ]
    dump = "".join([HEAD, *pages, END]).encode().replace(b"BYTE", b"\xff")
    reasons = "redirect redirect namespace namespace empty malformed not_utf8 too_large malformed"
    assert outcomes(saved(tmp_path, "a.xml", dump)) == [
        *map(Dropped, reasons.split()),
        Article("10", "J & Ké", "Owls & mice.", 9010),
    ]


def test_extracted_text_loses_its_placeholders(tmp_path):
    text = 'The set formula_1 is ""open"" (). It is in codice_2. Owls hunt.\n\nA &amp; B.'
    path = saved(tmp_path, "a.jsonl", json.dumps({"text": text}))
    assert outcomes(path) == [Article(None, "", 'The set is "open". Owls hunt.\nA & B.')]


def test_a_line_longer_than_any_page_is_kept_whole(tmp_path):
    times = MAX_PAGE // 15
    (article,) = outcomes(saved(tmp_path, "a.txt", "Owls hunt mice. " * times))
    assert article.text.count("Owls hunt mice.") == times


DAMAGED = {
    "in-a-page.xml": DUMP[:-60],
    "after-a-page.xml": DUMP.removesuffix(END.encode()),
    "in-a-stream.xml.bz2": b"".join(STREAMS)[:-70],
    "between-streams.xml.bz2": b"".join(STREAMS[:-1]),
    "flipped.xml.bz2": STREAMS[0] + STREAMS[1][:50] + b"xx" + b"".join(STREAMS[1:])[52:],
    "header.jsonl.bz2": bz2.compress(LINES.encode()) + b"X" + bz2.compress(LINES.encode())[1:],
    "cut.xml.gz": gzip.compress(DUMP)[:-20],
    "cut.xml.zst": pa.compress(DUMP, "zstd", asbytes=True)[:-20],
    "empty.xml": b"",
    "cut.jsonl": LINES[:-9],
    "cirrus.json": CIRRUS.rpartition('{"fields')[0],
    "cut.parquet": b"PAR1 and no more",
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_file_is_named(tmp_path, name):
    with pytest.raises(CotransError, match=f"{name} is truncated or corrupt"):
        outcomes(saved(tmp_path, name, DAMAGED[name]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml.bz2.txt", STREAMS[0], "must end in .bz2"),
        ("a.xml", "<!DOCTYPE html><title>404</title>", "not a MediaWiki dump"),
        ("a.json", json.dumps(ROWS, indent=1), "not JSON Lines"),
        ("a.jsonl", '{"words": "a"}', 'no "text" field .*words'),
        ("a.txt", "año".encode("utf-16"), "not UTF-8"),
        ("a.txt", "\n", "the corpus is empty"),
    ],
)
def test_what_is_no_corpus_is_refused(tmp_path, name, content, message):
    with pytest.raises(CotransError, match=message):
        find_sources([saved(tmp_path, name, content)])


def test_language_check(tmp_path):
    (source,) = find_sources([saved(tmp_path, "a.txt", SPANISH * 40)])
    check_language(source, "es")
    for lang in "en", "pt", "fr", "it":
        with pytest.raises(CotransError, match=r"a\.txt .* reads as Spanish"):
            check_language(source, lang)
