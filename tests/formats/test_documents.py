import gzip
import io
import sys
import textwrap
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans import CotransError
from cotrans.formats.documents import markup, read_document, read_documents, text_document
from cotrans.formats.lines import UserFile

PROSE = [
    "The gear pump moves oil to the main bearing. A worn gear pump starves the main bearing.",
    "Check the relief valve every month. The relief valve opens when the oil filter is blocked.",
]
WORDML = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(name, content, lang="en"):
    content = content.encode() if isinstance(content, str) else content
    return read_document(UserFile(name, content), lang).paragraphs


def archive(part, xml):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as file:
        file.writestr(part, xml)
    return content.getvalue()


def docx(body):
    return archive("word/document.xml", f"<w:document {WORDML}>{body}</w:document>")


def pdf(pages):
    """A page is a list of lines, or None for a picture."""
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    content = io.BytesIO()
    with PdfPages(content) as file:
        for lines in pages:
            figure = Figure()
            for number, line in enumerate(lines or []):
                figure.text(0.05, 0.9 - number / 20, line)
            if lines is None:
                figure.figimage([[0, 1], [1, 0]])
            file.savefig(figure)
    return content.getvalue()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(18, 90), st.sampled_from(["\n", "\r\n", "\r", " \n", "\n\n"]))
def test_wrapping_changes_no_word(width, end):
    wrapped = (end * 2).join(end.join(textwrap.wrap(each, width)) for each in PROSE)
    paragraphs = text_document(wrapped, "en").paragraphs
    assert " ".join(paragraphs) == " ".join(PROSE)
    if end != "\n\n":
        assert all(paragraph.endswith(".") for paragraph in paragraphs)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("aAßİé 1-.\n\f\xad*_[]()ﬁ"))
def test_any_text_gives_tidy_paragraphs(text):
    paragraphs = text_document(f"Oil.\n{text}", "en").paragraphs
    assert all(each and each == " ".join(each.split()) for each in paragraphs)


@pytest.mark.parametrize(
    ("damaged", "mended"),
    [
        ("The bear-\ning is worn.", "The bearing is worn."),
        ("The bear- ing is worn.", "The bearing is worn."),
        ("The bear\xad\ning is wo\xadrn.", "The bearing is worn."),
        ("A high-\nspeed shaft turns.", "A high-speed shaft turns."),
        ("An off-\nshore or off-shore rig.", "An off-shore or off-shore rig."),
        ("Low- and high-speed shafts.", "Low- and high-speed shafts."),
        ("The oil ﬁlter overﬂows.", "The oil filter overflows."),
        ("See the [oil pan](https://a.example/b) (www.a.example).", "See the oil pan."),
        ("The **oil pan** and _max_flow_ value.", "The oil pan and _max_flow_ value."),
        ("CHECK THE PLC. IT IS HOT.", "Check the PLC. It is hot."),
        ("An oil pan is an Oil Pan in New York.", "An oil pan is an oil pan in New York."),
    ],
)
def test_mending(damaged, mended):
    assert text_document(damaged, "en").paragraphs == [mended]


@pytest.mark.parametrize("bullet", ["", "- ", "• "])
@pytest.mark.parametrize("opening", [[], ["Parts"], ["We keep all of these parts in stock:"]])
def test_a_list_is_not_joined(opening, bullet):
    items = ["gear pump", "main bearing", "relief valve", "oil filter"]
    text = "\n".join([*opening, *(bullet + item for item in items), PROSE[0]])
    assert text_document(text, "en").paragraphs == [*opening, *items, PROSE[0]]


def test_a_pdf_loses_its_headers_and_joins_its_pages():
    bodies = [
        ["The gear pump moves oil to the main bear-", "ing. A worn gear"],
        ["pump starves the main bearing.", "Check the relief valve every month. The relief"],
        ["valve opens when the oil", "filter is blocked."],
    ]
    pages = [["Acme Service Manual", *body, str(at)] for at, body in enumerate(bodies, 1)]
    assert read("a.pdf", pdf(pages)) == PROSE


def test_headers_are_found_without_page_breaks():
    pages = (f"Acme Service Manual, page {at}\n{PROSE[0]} {PROSE[1]}\n" for at in range(3))
    assert "Acme" not in "".join(text_document("".join(pages), "en").paragraphs)


def test_docx():
    body = """<w:p><w:r><w:t>The gear pu</w:t></w:r> <w:del><w:r><w:t>old</w:t></w:r></w:del>
    <w:txbxContent><w:p><w:r><w:t>A box.</w:t></w:r></w:p></w:txbxContent>
    <w:r><w:instrText>REF x</w:instrText><w:t>mp</w:t><w:tab/><w:t>runs.</w:t></w:r></w:p>
    <w:tc><w:p><w:r><w:t>oil pan</w:t></w:r></w:p></w:tc>"""
    assert read("-", docx(body)) == ["The gear pump runs.", "oil pan", "A box."]


def test_odt():
    xml = """<d xmlns:t="urn:t"><t:h>Oil</t:h><t:p>The gear<t:note><t:note-citation>1
    </t:note-citation><t:note-body><t:p>A note.</t:p></t:note-body></t:note><t:s/>pu<t:span
    >mp</t:span> runs.</t:p></d>"""
    assert read("a.odt", archive("content.xml", xml)) == ["Oil", "The gear pump runs.", "A note."]


def test_html_and_markdown():
    html = """<style>p {}</style><nav>Home</nav><p>The <b>gear</b>&nbsp;pump<!-- x -->
    runs.<ul><li>oil pan<li>oil can</ul><script>let a</script>"""
    text = "---\ntitle: a\n---\nThe *gear* pump\nruns.\n\n* oil pan\n* oil can\n\n```\nlet a\n```"
    expected = ["The gear pump runs.", "oil pan", "oil can"]
    assert read("a.htm", html) == read("a.md", text) == expected


@pytest.mark.parametrize(
    "content",
    [
        """<xliff><file source-language="en-US" target-language="es-ES"><trans-unit>
        <source>The <bpt>&lt;b></bpt>pump<ept>&lt;/b></ept></source><target>La bomba</target>
        <alt-trans><source>Old</source></alt-trans></trans-unit></file></xliff>""",
        """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="es"><file>
        <unit><segment><source>The <pc>pump</pc></source><target>La bomba</target></segment></unit>
        </file></xliff>""",
        'msgid ""\nmsgstr "Language: es\\n"\n\n# A note\nmsgid "The _pump"\nmsgstr "La bomba"\n',
    ],
    ids=["xliff-1", "xliff-2", "po"],
)
def test_a_bilingual_file_gives_the_language_asked_for(content):
    assert (read("a.po", content), read("a.po", content, "es")) == (["The pump"], ["La bomba"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = "La válvula de presión está dañada."
    assert read("a.txt", text.encode(encoding), "es") == [text]


def test_folders_and_globs_skip_and_name_what_cannot_be_read(tmp_path, caplog):
    (tmp_path / "more").mkdir()
    (tmp_path / "a.txt").write_text(PROSE[0])
    (tmp_path / "more/b.md.gz").write_bytes(gzip.compress(PROSE[1].encode()))
    for name in ("cut.pdf", "logo.png", ".hidden.txt", "~$lock.docx"):
        (tmp_path / name).write_bytes(b"%PDF-1.4")
    found = read_documents([tmp_path, f"{tmp_path}/*.txt"], "en")
    assert [document.paragraphs for document in found] == [PROSE[:1], PROSE[1:]]
    assert len(caplog.messages) == 2
    assert "logo.png" in caplog.text and "cut.pdf is not a whole PDF" in caplog.text
    with pytest.raises(CotransError, match="does not exist"):
        next(read_documents([tmp_path, tmp_path / "typo"], "en"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scan.pdf", lambda: pdf([None]), "scanned"),
        ("cut.docx", lambda: docx("")[:60], "not a whole DOCX"),
        ("big.docx", lambda: docx(" " * 2_000), "would unpack"),
        ("a.zip", lambda: archive("a.txt", "Oil."), "Unpack it"),
        ("old.doc", lambda: b"\xd0\xcf\x11\xe0", "old Office format"),
        ("a.xlf", lambda: '<xliff><file source-language="fr"/></xliff>', "--from fr"),
        ("a.po", lambda: "Oil.", "not a whole PO"),
        ("long.txt", lambda: "a" * 10_000_001, "at most 10,000,000"),
        ("empty.html", lambda: "", "no words"),
    ],
)
def test_refusals(name, content, message, monkeypatch):
    monkeypatch.setattr(markup, "MAX_UNPACKED_BYTES", 1_000)
    with pytest.raises(CotransError, match=f"{name}.*{message}"):
        read(name, content())


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(CotransError, match=r"\[documents\]"):
        list(read_documents([UserFile("a.txt", b"Oil."), UserFile("a.pdf", b"%PDF-")], "en"))
