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
    ],
)
def test_faults_are_named(tmp_path, name, content, message):
    with pytest.raises(CotransError, match=message):
        read_dictionary(saved(tmp_path, content, name), "en", "es")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from([("a.dix", DIX), ("a.csv", 'en,es,pos\n"a b",c,n\nd,e\n')]),
    st.integers(0, len(DIX)),
    st.binary(max_size=4) | st.text('\t\n\r",;<>/ \0', max_size=6).map(str.encode),
)
def test_a_damaged_file_gives_entries_or_a_message(tmp_path_factory, file, place, damage):
    path, content = tmp_path_factory.getbasetemp() / file[0], file[1].encode()
    place %= len(content)
    path.write_bytes(content[:place] + damage + content[place + 1 :])
    with suppress(CotransError):
        assert all(entry.source and entry.target for entry in read_dictionary(path, "en", "es"))
