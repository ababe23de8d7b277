import gzip
import lzma
import tarfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.errors import CotransError
from cotrans.formats.dictionary import read_dictionary

DIX = """<?xml version="1.0" encoding="UTF-8"?>
<dictionary><section id="main" type="standard">
<e><p><l>oil<b/>spill<s n="n"/></l><r>marea<g><b/>negra</g><s n="n"/><s n="f"/></r></p></e>
<e r="RL"><p><l>eat<s n="vblex"/></l><r>comer<s n="vblex"/></r></p></e>
<e><i>Lima<s n="np"/></i></e>
<e><p><l>with<s n="pr"/></l><r>con<s n="pr"/></r></p></e>
<e i="yes"><p><l>old<s n="adj"/></l><r>malo<s n="adj"/></r></p></e>
<e><re>[0-9]+</re><i>th<s n="adj"/></i></e>
</section></dictionary>"""
ENTRIES = [
    ("oil spill", "marea negra", "NOUN"),
    ("eat", "comer", "VERB"),
    ("Lima", "Lima", "PROPN"),
]
TEI = """<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE TEI SYSTEM "freedict-P5.dtd">
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body xml:lang="en">
<entry><form><orth>night</orth><pron>/naɪt/</pron></form><gramGrp><pos>n</pos></gramGrp>
  <sense><cit type="trans" xml:lang="es"><quote>noche</quote><quote>anochecer</quote></cit>
  <sense><def>dark hours</def></sense></sense></entry>
<entry><form><orth>ness</orth></form><gramGrp><pos>suffix</pos></gramGrp>
  <sense><cit type="trans"><quote>dad</quote></cit></sense></entry>
<entry><form><orth>sing
  along</orth><form type="infl"><orth>sang along</orth></form></form>
  <sense n="1"><gramGrp><pos>vi</pos></gramGrp><cit type="trans"><quote>corear</quote></cit>
  <cit type="example"><quote>Sing!</quote><cit type="trans"><quote>¡Canta!</quote></cit></cit>
  </sense>
  <sense n="2"><cit type="trans"><quote>canción</quote></cit></sense></entry>
</body></text></TEI>"""
TEI_ENTRIES = [
    ("night", "noche", "NOUN"),
    ("night", "anochecer", "NOUN"),
    ("sing along", "corear", "VERB"),
    ("sing along", "canción", ""),
]


def saved(folder, content, name="words.txt"):
    (folder / name).write_text(content, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize(
    "content",
    [
        "en\tes\tpos\nhouse\tcasa\tNOUN\nice cream\thelado\t\n",
        "Español;Part of speech;English\ncasa;n.;house\nhelado;;ice cream\nhelado;;ice cream",
        "source,target,POS\nhouse,casa,noun\nice cream,helado,\n",
        "house\tcasa\tn\n\nice cream\thelado\n",
        "house casa noun\nice cream = helado\n",
    ],
)
def test_ways_to_save_one_dictionary(tmp_path, content):
    entries = read_dictionary(saved(tmp_path, content), "en", "es")
    assert entries == [("house", "casa", "NOUN"), ("ice cream", "helado", "")]


def test_mixed_separators_and_several_translations(tmp_path, caplog):
    content = "house casa\ndog\tperro, can\nlonely\nyes, sir\tsí, señor\nice cream helado\n"
    entries = read_dictionary(saved(tmp_path, content), "en", "es")
    assert [entry[:2] for entry in entries] == [
        ("house", "casa"),
        ("dog", "perro"),
        ("dog", "can"),
        ("yes, sir", "sí, señor"),
    ]
    assert "left out 2 lines" in caplog.text
    assert "line 3" in caplog.text


def test_a_list_with_no_header_may_go_either_way(tmp_path):
    pairs = [("night", "noche"), ("city", "ciudad"), ("king", "rey"), ("song", "canción")]
    path = saved(tmp_path, "".join(f"{es}\t{en}\n" for en, es in pairs))
    assert [entry[:2] for entry in read_dictionary(path, "en", "es")] == pairs
    assert [entry[1::-1] for entry in read_dictionary(path, "es", "en")] == pairs


@pytest.mark.parametrize("name", ["apertium-eng-spa.eng-spa.dix", "en-es.dix", "mine.DIX"])
def test_apertium_in_both_directions(tmp_path, name):
    path = saved(tmp_path, DIX, name)
    assert read_dictionary(path, "en", "es") == ENTRIES
    assert read_dictionary(path, "es", "en") == [(b, a, pos) for a, b, pos in ENTRIES]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "en\tfr\nhouse\tmaison\n", "no column named es"),
        ("a.tsv", "en\tes\n", "no word pairs"),
        ("a.dix", DIX[:300], "not a whole Apertium dictionary"),
        ("apertium-eng-cat.eng-cat.dix", DIX, "for eng and cat"),
        ("eng-fra.tei", TEI, "for eng and fra"),
        ("a.tei", TEI[:300], "not a whole XML dictionary"),
        ("a.src.tar.xz", TEI, "truncated or corrupt"),
    ],
)
def test_faults_are_named(tmp_path, name, content, message):
    with pytest.raises(CotransError, match=message):
        read_dictionary(saved(tmp_path, content, name), "en", "es")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from([("a.dix", DIX), ("a.tei", TEI), ("a.csv", 'en,es,pos\n"a b",c,n\nd,e\n')]),
    st.integers(0, len(DIX)),
    st.binary(max_size=4) | st.text('\t\n\r",;<>/ \0', max_size=6).map(str.encode),
)
def test_a_damaged_file_gives_entries_or_a_message(tmp_path_factory, file, place, damage):
    path, content = tmp_path_factory.getbasetemp() / file[0], file[1].encode()
    place %= len(content)
    path.write_bytes(content[:place] + damage + content[place + 1 :])
    with suppress(CotransError):
        assert all(entry.source and entry.target for entry in read_dictionary(path, "en", "es"))


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (["sister<n>=hermano<n><f>", "brother<n>=hermano<n><m>"], ["hermana", "hermano"]),
        (
            ["queen<n>=rey<n><f>", "hand<n>=mano<n><f>", "law<n>=ley<n><f>"],
            ["reina", "mano", "ley"],
        ),
        (["physics<n>=físico<n><f>", "physical<adj>=físico<adj>"], ["física", "físico"]),
        (["writer<n>=escritor<n><f>", "writer<n>=escritor<n><m>"], ["escritor"]),
        (["paperwoman<n>=vendedor[ de prensa]<n><f>"], ["vendedora de prensa"]),
        (
            ["half sister<n>=medio hermano<n><f>", "mast<n>=palo<n><f>", "I<n>=yo<n>"],
            ["yo"],
        ),
        (["abroad<adv>=extranjero<n><m>", "winning<adj>=ganar<vblex><pp>"], ["extranjero"]),
    ],
)
def test_apertium_tags_decide_the_spelling(tmp_path, entries, expected):
    def xml(side):
        side = side.replace(" ", "{b/}").replace("<", '{s n="').replace(">", '"/}')
        return side.translate(str.maketrans({"{": "<", "}": ">", "[": "<g>", "]": "</g>"}))

    rows = ["<e><p><l>{}</l><r>{}</r></p></e>".format(*map(xml, e.split("="))) for e in entries]
    path = saved(
        tmp_path, f"<dictionary><section>{''.join(rows)}</section></dictionary>", "en-es.dix"
    )
    assert [entry.target for entry in read_dictionary(path, "en", "es")] == expected
    assert [entry.source for entry in read_dictionary(path, "es", "en")] == expected


def test_tei_plain_compressed_and_archived(tmp_path):
    plain = saved(tmp_path, TEI, "eng-spa.tei")
    (tmp_path / "words.xml.gz").write_bytes(gzip.compress(TEI.encode()))
    (tmp_path / "eng-spa.tei.xz").write_bytes(lzma.compress(TEI.encode()))
    with tarfile.open(tmp_path / "freedict-eng-spa-2024.10.10.src.tar (1).xz", "w:xz") as archive:
        archive.add(__file__, "eng-spa/README")
        archive.add(plain, "eng-spa/eng-spa.tei")
    for path in tmp_path.iterdir():
        assert read_dictionary(path, "en", "es") == TEI_ENTRIES
        assert read_dictionary(path, "es", "en") == [(b, a, pos) for a, b, pos in TEI_ENTRIES]
