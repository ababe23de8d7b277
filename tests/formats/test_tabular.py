import csv
import gzip
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.errors import CotransError
from cotrans.formats.limits import MAX_TABLE_LINE
from cotrans.formats.tabular import Column, read_table

PAIRS = [Column("word1", ("first word",)), Column("word2"), Column("score", required=False)]
LIST = [Column("expression"), Column("relation", required=False)]


@pytest.fixture
def read(tmp_path):
    def read(content, columns=PAIRS, **options):
        path = tmp_path / "table.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_table(path, columns, **options))

    return read


@pytest.mark.parametrize(
    "content",
    [
        "word1\tword2\tscore\nsun set\thalcón\t3.5\n",
        "\ufeffWord1 ;WORD 2;Score\r\nsun\xa0set ; halco\u0301n;3,5\r\n;;\r\n",
        'My pairs\n\nscore,note,word2,First_Word,\r35e-1,"a, b",halcón,"sun\nset",',
        '```\n"word1"\t"word2"\t"score"\n\n"sun set"\t"halcón"\t"3.5"\n```\n',
        "| word1 | word2 | score |\n|---|---|---|\n| sun set | halcón | 3.5 |\n",
        "word1;word2;score\r\nsun set;halcón;3,5\r\n".encode("cp1252"),
        "word1\tword2\tscore\r\nsun set\thalcón\t3,5\r\n".encode("utf-16"),
        "sep=;\nword1;word2;score\n# checked\nsun set;halcón;3.5\nword1;word2;score\n",
    ],
)
def test_ways_to_save_one_table(read, content):
    rows = [(row["word1"], row["word2"], row.number("score")) for row in read(content)]
    assert rows == [("sun set", "halcón", 3.5)]


def test_a_stray_quote_swallows_no_row(read):
    rows = read('word1\tword2\n"a\tb\nc\t"d\ne\tf"\n')
    assert [(row.line, row["word1"]) for row in rows] == [(2, '"a'), (3, "c"), (4, "e")]


def test_a_list_keeps_commas_and_words_that_name_a_column(read):
    rows = read("yes, sir\nexpression\n\nred wine\tamod\n", LIST, header_optional=True)
    assert [(row["expression"], row["relation"]) for row in rows] == [
        ("yes, sir", ""),
        ("expression", ""),
        ("red wine", "amod"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word1\tother\na\tb\n", "no column named word2 .*word1, other"),
        ("", "it is empty"),
        ("word1,word2\na,b\nc,\n", "line 3: no value for word2"),
        ("word1,word2\na,b,c\n", "line 2: 3 cells"),
        ("word1,word2,Word2\na,b,c\n", "two columns named word2"),
        (b"word1,word2\n\0\0", "not text"),
        pytest.param("word1,word2\n" + "a" * (MAX_TABLE_LINE + 1), "line 2: longer", id="long"),
    ],
)
def test_faults_are_named(read, content, message):
    with pytest.raises(CotransError, match=message):
        read(content)


@pytest.mark.parametrize("number", ["1,234", "nan", "inf", "n/a", ""])
def test_doubtful_numbers_are_refused(read, number):
    (row,) = read(f"word1\tword2\tscore\na\tb\t{number}\n")
    with pytest.raises(CotransError, match="line 2: score"):
        row.number("score")


def test_compressed_files_and_standard_input(tmp_path, monkeypatch):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"word1,word2\na,b\n"))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"word1,word2\nc,d\n")))
    assert [row["word2"] for row in read_table(tmp_path / "a.csv.gz", PAIRS)] == ["b"]
    assert [row["word2"] for row in read_table("-", PAIRS)] == ["d"]


def test_a_workbook_is_read_as_its_first_sheet(tmp_path):
    book = openpyxl.Workbook()
    for row in (["My pairs"], [], [None, "word1", "word2", "score"], [None, '"a",\nb', "ñ", 3.5]):
        book.active.append(row)
    book.create_sheet().append(["word1", "word2"])
    book.save(tmp_path / "pairs.XLSX")
    (row,) = read_table(tmp_path / "pairs.XLSX", PAIRS)
    assert (row.line, row["word1"], row["word2"], row.number("score")) == (4, '"a", b', "ñ", 3.5)


def test_a_termbase_is_read_with_its_languages_as_columns(tmp_path):
    (tmp_path / "terms.tbx").write_text(
        """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry id="1">
        <langSec xml:lang="es-ES"><termSec><term>bomba</term></termSec></langSec>
        <langSec xml:lang="EN"><termSec><term>pump</term></termSec>
        <termSec><term>pumper</term></termSec></langSec></conceptEntry></body></text></tbx>"""
    )
    (row,) = read_table(tmp_path / "terms.tbx", [Column("en"), Column("es")])
    assert row.cells == {"en": "pump", "es": "bomba"}
    with pytest.raises(CotransError, match="no column named fr"):
        list(read_table(tmp_path / "terms.tbx", [Column("en"), Column("fr")], header_optional=True))


@pytest.mark.parametrize("name", ["cut.xlsx", "cut.tbx"])
def test_a_damaged_workbook_or_termbase_is_named(tmp_path, name):
    (tmp_path / name).write_text("<martif><text>")
    with pytest.raises(CotransError, match=f"{name} is not a whole"):
        list(read_table(tmp_path / name, PAIRS))


cell = st.text("ab\"',;|é ", max_size=6).map(lambda text: " ".join(f"x{text}".split()))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(cell, cell)), st.sampled_from("\t,;"), st.sampled_from([0, 1]))
def test_what_csv_writes_is_read_back(tmp_path_factory, rows, separator, quoting):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(
            [("word1", "word2"), *rows]
        )
    assert [(row["word1"], row["word2"]) for row in read_table(path, PAIRS)] == rows
