import io
import zipfile
from contextlib import suppress
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.errors import CotransError
from cotrans.formats.bilingual.tables import ColumnChoice
from cotrans.formats.dictionary import read_dictionary
from cotrans.formats.glossary import read_glossary
from cotrans.formats.lines import UserFile

PAIR = ["check valve = válvula de retención"]
ROW = {"E": "check valve", "S": "válvula de retención", "F": "clapet", "R": "ISO 4126", "N": "7"}
TBX = """<martif type="TBX"><text><body><termEntry>
<descripGrp><descrip type="definition">Lets fluid one way</descrip></descripGrp>
<langSet xml:lang="es_MX">
  <tig><term>válvula check</term>
    <termNote type="normativeAuthorization">deprecatedTerm</termNote></tig>
  <ntig><termGrp><term>válvula de <hi>retención</hi></term></termGrp><note>UNE</note></ntig>
  <tig><term>retén</term><termNote type="processStatus">unprocessed</termNote></tig></langSet>
<langSet xml:lang="de"><tig><term>Rückschlagventil</term></tig></langSet>
<langSet xml:lang="EN"><tig><term>check valve</term><termNote type="partOfSpeech">noun</termNote>
  <descrip type="context">Fit a check valve.</descrip></tig></langSet>
</termEntry></body></text></martif>"""


def read(content, name="terms.csv", **options):
    content = content.encode() if isinstance(content, str) else content
    return read_glossary(UserFile(name, content), "en", "es", **options)


def summaries(*file, **options):
    return [concept.summary("en", "es") for _, concept in read(*file, **options).concepts]


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("ID,English term,Spanish term", "NES"),
        ("#,es-419,EN_us", "NSE"),
        ("Source,English,Spanish", "RES"),
        ("Term,Source,Translation", "ERS"),
        ("Source,Target,Reference", "ESR"),
        ("Source (ES),Target (EN)", "SE"),
        ("Término en español,Término en inglés,Fuente", "SER"),
        ("eng,fra,spa", "EFS"),
        ("en,de,es", "EFS"),
        ("Spanish (Latin America),US English", "SE"),
        ("English definition,English,Spanish source note,Spanish", "RERS"),
        ("Spanish,Translation", "SE"),
        ("Término,English", "SE"),
        ("Source language,Target language", "ES"),
        ("English (from the client),Spanish (by Ana)", "ES"),
        ("Término de origen,Término de destino", "ES"),
        ("Valves of 2024\n\nSourceText,TargetText", "ES"),
        ("English,,Spanish,\nTerm,Note,Term,Note", "ERSR"),
        ("", "NES"),
        ("", "ESR"),
    ],
)
def test_columns_are_found_for_glossaries_and_dictionaries(tmp_path, header, cells):
    (path := tmp_path / "a.csv").write_text(f"{header}\n{','.join(map(ROW.get, cells))}\n")
    assert summaries(path.read_bytes()) == PAIR
    assert [entry[:2] for entry in read_dictionary(path, "en", "es")] == [(ROW["E"], ROW["S"])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("en,fr\nvalve,soupape\n", "no column named es"),
        ("German,Dutch\nVentil,klep\n", "no column named en .* or es"),
        ("Term,French\nvalve,soupape\n", "no column named"),
        ("Term,Definition\nvalve,it stops a flow\n", "no column named"),
        ("English,Source\nvalve,ISO 4126\n", "no column named es"),
        ("heavy rain\nstrong wind\nsalt, pepper\ncold front\n", "no (entries|word pairs)"),
        ("1\theavy rain\n2\tstrong wind\n", "no (entries|word pairs)|two columns"),
        ("heat pump\tpompe à chaleur\nfan\tventilateur\nwater\teau\n", "reads as French"),
        ("valve\tthe thing that stops it\nfan\tthe thing that blows\n", "not read as Spanish"),
        ("<?xml version='1.0'?><tmx/>", "not TBX"),
        ("\0\1\2", "not text"),
    ],
)
def test_a_file_that_would_give_garbage_is_refused(tmp_path, content, message):
    (path := tmp_path / "a.txt").write_text(content)
    for reader in (read_glossary, read_dictionary):
        with pytest.raises(CotransError, match=message):
            reader(path, "en", "es")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_excels_encodings(encoding):
    assert summaries("check valve;válvula de retención\r\n".encode(encoding)) == PAIR


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("note,nota\nsource,fuente\n", ["note = nota", "source = fuente"]),
        ("Spanish flu,gripe española\n", ["Spanish flu = gripe española"]),
        ("- fan = ventilador\n- duct: conducto\n", ["fan = ventilador", "duct = conducto"]),
        ("en\tes\nfan\tventilador; abanico\n", ["fan = ventilador; abanico (admitted)"]),
        ("fan\tventilador, abanico\n", ["fan = ventilador; abanico (admitted)"]),
        ('en,es\n"fan\nblower",ventilador\n', ["fan; blower (admitted) = ventilador"]),
        ("HSE\tsalud, seguridad y ambiente\n", ["HSE = salud, seguridad y ambiente"]),
        ("yes, sir\tsí, señor\nkm/h\tkm/h\n", ["yes, sir = sí, señor", "km/h = km/h"]),
        ("fan (n.)\tventilador (m) | fan (deprecated)\n", ["fan = ventilador; fan (forbidden)"]),
        ("en,es 1,es 2\nfan,ventilador,abanico\n", ["fan = ventilador; abanico (admitted)"]),
        ("en,Synonyms,es\nfan,blower,ventilador\n", ["fan; blower (admitted) = ventilador"]),
        ("en,es,Do not use\nfan,ventilador,fan\n", ["fan = ventilador; fan (forbidden)"]),
        ("en,es,Forbidden\nfan,fan,TRUE\nfan,aspa,FALSE\n", ["fan = aspa; fan (forbidden)"]),
        ("es,en,status\nfila,file,obsolete\narchivo,file,\n", ["file = archivo; fila (forbidden)"]),
        (
            "en,es,status\ndisk,disco,approved\ndisc,disco,deprecated\n",
            ["disk = disco", "disc (forbidden) = disco"],
        ),
        ("<b>R&amp;D</b>\tI+D\n", ["R&D = I+D"]),
        ("fan,aspa,EN,ES\nfan,pale,EN,FR\n", ["fan = aspa"]),
        ("**air duct (AD)**\tconducto, tubo de\n", ["air duct; AD (admitted) = conducto, tubo de"]),
        ("en,es,Synonyms\nfan,aspa,blowing thing\n", ["fan; blowing thing (admitted) = aspa"]),
        ("en,Term_Info,es,Term_Info\nfan,HalfPrefix,fan,NonTerm\n", ["fan = fan (forbidden)"]),
        (
            "CID,en,forbidden,es,forbidden\n1,fan,false,aspa,false\n1,van,true,,\n",
            ["fan; van (forbidden) = aspa"],
        ),
        ("id,en,es\n1,fan,aspa\n1,duct,tubo\n", ["fan = aspa", "duct = tubo"]),
        ("concept,lang,term\n1,es,aspa\n2,en,duct\n1,de,Lüfter\n1,en,fan\n", ["fan = aspa"]),
        ("source,target,source lang,target lang\naspa,fan,es,en\nfan,pale,en,fr\n", ["fan = aspa"]),
    ],
)
def test_synonyms_statuses_and_layouts(content, expected):
    assert summaries(content) == expected


def test_a_bad_row_is_skipped_with_its_reason():
    rows = ["fan,aspa,", "duct,,", "a,b,,c", "pump,#N/A,", "coil,rollo,draft", "cap,tapa,hmm"]
    rows += ["12,doce,", f"{'a' * 251},b,", "valve,vÃ¡lvula,"]
    file = read("\n".join(["en,es,status", *rows]))
    assert [place for place, _ in file.concepts] == ["row 2"]
    reasons = ["no Spanish", "too many", "#N/A", "proposed", "'hmm'", "'12'", "Too long", "damaged"]
    assert [place for place, _ in file.skipped] == [f"row {n}" for n in range(3, 11)]
    assert all(part in reason for part, (_, reason) in zip(reasons, file.skipped, strict=True))


def test_a_list_that_goes_the_other_way_is_turned():
    file = read("válvula de retención\tcheck valve\ncojinete\tbearing\ntornillo\tscrew\n")
    assert file.concepts[1][1].summary("en", "es") == "bearing = cojinete"
    assert "swapped" in file.table.notices[0]


@pytest.mark.parametrize("choice", [("Begriff", "übersetzung"), ("3", "1", True), ("C", "A", True)])
def test_columns_can_be_chosen(choice):
    content = "Übersetzung;Quelle;Begriff\nválvula de retención;DIN;check valve\n"
    assert summaries(content, choice=ColumnChoice(*choice)) == PAIR


def test_a_corpus_tells_an_unknown_header_from_a_name():
    def counts(lang, word):
        return 9 * ((lang, word.lower()) == ("en", "spain"))

    for first, size in ("Begriff,Wort", 2), ("Spain,España", 3):
        assert len(summaries(f"{first}\nfan,aspa\nduct,tubo\n", counts=counts)) == size


def test_every_sheet_is_read():
    content = workbook(
        About=[["Made by", "Ana"]],
        Air=[["en", "es"], ["fan", "ventilador\nabanico"], ["fall", date(2024, 3, 1)]],
        Water=[["Water"], [], [None, "Spanish", "English"], [None, "bomba", "pump"]],
    )
    assert summaries(content, "a.xlsx") == ["fan = ventilador; abanico (admitted)", "pump = bomba"]
    assert [place for place, _ in read(content, "a.xlsx").skipped] == ["Air, row 3", "sheet About"]


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    content = io.BytesIO(workbook(Air=[["fan", "aspa"]]))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(20_000_000))
    with pytest.raises(CotransError, match="would unpack to 20 MB"):
        read(content.getvalue(), "a.xlsx")


@pytest.mark.parametrize(("name", "encoding"), [("a.tbx", "utf-8"), ("a.xml", "utf-16")])
def test_a_termbase_keeps_its_details(tmp_path, name, encoding):
    (path := tmp_path / name).write_text(TBX, encoding)
    file = read_glossary(path, "en", "es")
    ((_, concept),) = file.concepts
    assert concept.terms == (
        ("es", "válvula check", "forbidden", "", "", ""),
        ("es", ROW["S"], "preferred", "", "UNE", ""),
        ("en", ROW["E"], "preferred", "NOUN", "", "Fit a check valve."),
    )
    assert (concept.definition, len(file.skipped)) == ("Lets fluid one way", 1)
    assert read_dictionary(path, "en", "es") == [(ROW["E"], ROW["S"], "NOUN")]
    with pytest.raises(CotransError, match="no terms in French"):
        read_glossary(path, "en", "fr")


WORDS = [
    "en",
    "es",
    "fr",
    "term",
    "source",
    "target",
    "status",
    "id",
    "language",
    "synonym",
    "note",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*WORDS, *',,,\t\n\n";| #', "1", "yes", "x y"])).map("".join))
def test_any_table_gives_entries_or_a_message(content):
    with suppress(CotransError):
        assert all(c.terms_in("en") and c.terms_in("es") for _, c in read(content).concepts)


@given(st.sampled_from([TBX.encode(), workbook(A=[["fan", "aspa"]])]), st.integers(0), st.binary())
def test_a_damaged_file_gives_entries_or_a_message(content, place, damage):
    place %= len(content)
    with suppress(CotransError):
        assert read(content[:place] + damage + content[place + len(damage) :]).concepts
