import pytest

from cotrans.corpus.wikitext import clean_wikitext
from cotrans.formats.limits import MAX_NESTING, MAX_PAGE, MAX_PARAGRAPH, MAX_TOKEN, LimitError

TEMPLATES = [
    ("It runs for {{convert|14|km|mi}} north.", "It runs for 14 km north."),
    ("It is {{Convert| 5 |to|7|m|ft|abbr=on}} deep.", "It is 5 to 7 m deep."),
    ("He is {{cvt|6|ft|2|in|m}} tall.", "He is 6 ft 2 in tall."),
    ("It covers {{convert|3-4|km2|0}} at {{convert|-5|C|F}}.", "It covers 3-4 km² at -5 °C."),
    ("It has {{convert|2|e6acre|ha}} or {{convert|9|sqmi}}.", "It has 2 million acres or 9 sq mi."),
    ("Light does {{val|3.0|e=8|u=m/s}}.", "Light does 3.0×10⁸ m/s."),
    ("Add {{frac|1|1|2}} cups and {{frac|4}} egg.", "Add 1 1/2 cups and 1/4 egg."),
    (
        "It sold {{FORMATNUM: 850}} boxes for {{US$|2 billion}}.",
        "It sold 850 boxes for US$2 billion.",
    ),
    ("Born {{birth date|1950|03|05}}, she sang.", "Born March 5, 1950, she sang."),
    ("Born {{Birth date and age|df=yes|1950|3|5}}, she sang.", "Born 5 March 1950, she sang."),
    ("Born {{birth date|df=no|1950|3|5}}, she sang.", "Born March 5, 1950, she sang."),
    ("It opened on {{date|2006-05-04}}.", "It opened on 4 May 2006."),
    (
        "{{As of|2010|5}}, it stood; {{as of|2012|lc=y}} not.",
        "As of May 2010, it stood; as of 2012 not.",
    ),
    ("Built {{circa|1850}} by {{USS|Hornet|CV-12}}.", "Built c. 1850 by USS Hornet."),
    ("The {{nihongo|lantern|提灯|chōchin}} and {{nihongo||裏|ura}}.", "The lantern and ura."),
    ("A {{lang|fr|[[Petit four|petit four]]|italic=no}} stall.", "A petit four stall."),
    (
        "Bonn ({{lang-de|Bonn am Rhein}}; {{langx|la|Bonna}}) grew.",
        "Bonn (Bonn am Rhein; Bonna) grew.",
    ),
    ("On {{nowrap|1=a = {{small|b}}}} days.", "On a = b days."),
    ("See {{ill|Ana Ruiz|es}} and {{ill|de|Haus Rot}}.", "See Ana Ruiz and Haus Rot."),
    ("From 1990{{ndash}}95{{snd}}the ''Kite''{{'s}} time.", "From 1990–95 – the Kite's time."),
    ("It burns {{chem|CH|4}} {{sic|realy}} {{sic}} well.", "It burns CH4 realy well."),
    ("It lies at {{coord|12|19|N|70|1|W|type:city}}.", "It lies at 12°19′N 70°1′W."),
    ("It is {{#if:x|red|blue}} and {{#if:|red|blue}}.", "It is red and blue."),
    ("It is {{#ifeq:a|b|red|blue}} and {{#switch:b|a=tall|b=wide}}.", "It is blue and wide."),
    ("A {{Template:Nowrap|big dog}} barks{{{1| loudly}}}.", "A big dog barks loudly."),
    ("He said:{{quote|text=Ships need crews.|author=Ana}}", "He said:\nShips need crews."),
]
HOLES = [
    ("A '''quern''' ({{IPAc-en|k|w}}; {{respell|KWURN}}) grinds.", "A quern grinds."),
    ("Ana ({{IPA|a}}; born 1950) sings.", "Ana (born 1950) sings."),
    ("Ana (pronounced {{IPA|a}}, 1950–2000; {{audio|a.ogg}}) sang.", "Ana (1950–2000) sang."),
    ("Ana (Spanish: {{IPA|a}}) sang (<ref>a</ref>).", "Ana sang."),
    ("Ana ({{IPA|a}} ({{audio|a.ogg}}); born 1950) sings.", "Ana (born 1950) sings."),
    ("Ana ({{IPA|a}}; born in Ely (England)) sings.", "Ana (born in Ely (England)) sings."),
    ("Ana ({{IPA|a}} or {{IPA|b}}) sings [{{IPA|c}}].", "Ana sings."),
    ("Ana {{IPA|a}} or {{IPA|b}} is a name.", "Ana is a name."),
    ("Ana, pronounced {{IPA|a}}, is a name.", "Ana is a name."),
    ("Ana, {{IPA|a}}, is a name.", "Ana is a name."),
    (
        "Owls hunt.{{citation needed|date=May}} Mice hide{{odd}}, too {{cn}}.",
        "Owls hunt. Mice hide, too.",
    ),
    ("The value <math>x^{2}</math> stays positive.", "The value stays positive."),
    ("It grows. The root of <math>x</math> is real. It ends.", "It grows. It ends."),
    ("It grows. <math>x</math> is real. St. Ives has <code>y</code>.", "It grows."),
    ("An <math>n</math>-sided die rolls. It stops.", "It stops."),
    ("Call f() now (or later).", "Call f() now (or later)."),
]
UNKNOWN_TEMPLATES = [
    ("Owls hunt. Ana is {{odd|1950}} years old. Mice hide.", "Owls hunt. Mice hide."),
    ("Ana took {{odd|3}} place. Owls hunt.", "Owls hunt."),
    ("Ana won {{odd|3}}. Owls hunt.", "Owls hunt."),
    ("It cost ${{odd|5}} then. Owls hunt.", "Owls hunt."),
    ('Ana sang "{{odd}}" twice. Owls hunt.', "Owls hunt."),
    ("{{odd|a}} (born 1950) sings. Owls hunt.", "Owls hunt."),
    ("A {{convert}} wall fell. Owls hunt.", "Owls hunt."),
    ("Ana (aged {{odd|1}} then; a nurse) sings.", "Ana (a nurse) sings."),
    ("The bridge, worth {{odd}}, fell.", "The bridge fell."),
    ('{{odd}} Owls hunt. {{odd}} Mice "hide"{{odd}} too. {{odd}}', 'Owls hunt. Mice "hide" too.'),
]
TAGS = [
    (
        'Owls<ref name="a/b>c">x {{cite|y}}</ref> hunt<REF name=a /> mice <ref>z</ref>.',
        "Owls hunt mice.",
    ),
    ("Owls<ref name=a/> hunt.<ref>x\n\ny</ref > Mice hide.", "Owls hunt. Mice hide."),
    ("Owls hunt.<ref>Guide, <i>page</i> 5\n\nMice hide.<ref>x</ref>", "Owls hunt.\nMice hide."),
    ("Owls hunt.<ref name=a> Mice hide.<ref>x</ref> Cats nap.", "Owls hunt. Mice hide. Cats nap."),
    ("{{Infobox|a=<ref>x}}\nOwls hunt.", "Owls hunt."),
    ("Owls<!-- {{ <ref> --> hunt.<!--\n\n-->", "Owls hunt."),
    ("Owls hunt\n<!-- note -->\nsmall mice.", "Owls hunt small mice."),
    ("Owls hunt.<!-- never\nclosed\n\nMice hide.", "Owls hunt.\nMice hide."),
    ("Type <nowiki>[[a]] <!-- b</nowiki> or [[owl]]<nowiki/>s.", "Type [[a]] <!-- b or owls."),
    ("<gallery>\nFile:a.jpg|An owl\n</gallery>\nOwls hunt.", "Owls hunt."),
    ('Run:\n<syntaxhighlight lang="c">\nif (a<b) {{x}}\n</syntaxhighlight>\nDone.', "Run:\nDone."),
    (
        '<div style="a:b"><span class=x>Owls</span> hunt<br/>mice<BR>too.</div>Cats nap.',
        "Owls hunt mice too.\nCats nap.",
    ),
    ("It has 5 km<sup>2</sup> of H<sub>2</sub>O<sup>[1]</sup>.", "It has 5 km² of H2O."),
    ("If a < b and c > d, or x <y and z> w.", "If a < b and c > d, or x <y and z> w."),
    (
        "Salt &amp; oil cost&nbsp;3, 2 &lt; 5, caf&eacute; &#233;&#xE9;.",
        "Salt & oil cost 3, 2 < 5, café éé.",
    ),
    ("Write &lt;b&gt; and &amp;lt; at R&D&copy=1.", "Write <b> and &lt; at R&D&copy=1."),
    ("Co&shy;op\u200b shops\u2009sell cafe\u0301.", "Coop shops sell café."),
]
LINKS = [
    ("Two [[millstone]]s use [[hydropower|water power]].", "Two millstones use water power."),
    ("[[File:a.jpg|thumb|A [[b|c]] at [http://x.example d]]] Mills turn.", "Mills turn."),
    ("[[ image : a.png |thumb|One\ntwo [sic]]]\nMills turn.[[category:Mills|*]]", "Mills turn."),
    ("[[Datei:a.JPG|mini|Ein Rad]]Mills turn.\n[[de:Mühle]]\n[[zh-min-nan:Bo]]", "Mills turn."),
    (
        "See [[Alien: Resurrection]] and [[:Category:Mills|mills]].",
        "See Alien: Resurrection and mills.",
    ),
    ("A [[wikt:quern]] or [[:de:Mühle|mill]] in [[Ely, Cambs|]].", "A quern or mill in Ely."),
    ("See [https://x.example/a?b=c the ''site''] [http://x.example].", "See the site."),
    ("Mills turn. It is at http://x.example/a. Cats nap.", "Mills turn. Cats nap."),
    ("Mills use [[water and [[wind]].\n\nCats nap]].", "Mills use water and wind.\nCats nap."),
    ("[[File:a.jpg|thumb|A [[wheel]]\nMills turn.", "Mills turn."),
]
BLOCKS = [
    (
        "Wheat grows.\n{|\n| a\n|\n{|\n| b\n|}\nloose cell\n|}\nMills turn.",
        "Wheat grows.\nMills turn.",
    ),
    (':{| class="x"\n|+ Title\n! a !! b\n |}Mills turn.', "Mills turn."),
    ("{|\n|-\n| a || b\n\n== Later ==\nMills turn.\n{{start}}\n| c\n|}", "Mills turn."),
    ("<TABLE><tr><td>a<table><td>b</table>c</td></tr></table>Mills turn.", "Mills turn."),
    ("<table><tr><td>a</td><th>b</th>\n\nMills turn.", "Mills turn."),
    ("{{Infobox\n| a = {{b|\n{|\n| c\n|}\n}}\n|}}\nMills turn.", "Mills turn."),
    ("{{Infobox\n| name = ''Heron'\n}}\nThe '''''Heron''''' sails.", "The Heron sails."),
    (
        "{{Ship\n| name = Heron\n| length = 12}\n\nIt sails.\n== Later ==\nIt sank.",
        "It sails.\nIt sank.",
    ),
    ("{{Ship\n| crew = Ana,\nLuis and Eva\n| flag = {{flag|Peru}}\nIt sails.", "It sails."),
    ("{{Ship |\n name = Heron |\nlength = 12 |\n\nIt sails.", "It sails."),
    ("{Ship\n| name = Heron\n}}\nIt sails.", "It sails."),
    ("It runs {{convert|14|km} north. Cats nap.", "It runs 14 km north. Cats nap."),
    (
        "Rules:\n* Wear vests\n*# Carry badges\n; Term\n: Sense\n----\n__NOTOC__",
        "Rules:\nWear vests\nCarry badges\nTerm\nSense",
    ),
    ("; Quern : a hand mill", "Quern: a hand mill"),
    ("One line\nruns on.\n\nNext.\r\n\r\nLast.", "One line runs on.\nNext.\nLast."),
    ("Code:\n x = f(y);\n Indented prose stays.", "Code:\nIndented prose stays."),
    ("==References==\n* A book\n===Old===\n* More\n==Uses==\n* Grinding", "Grinding"),
    ("Of l'''amour'' and ''''bold''''.", "Of l'amour and 'bold'."),
    ("The ''Titanic'''s crew left.", "The Titanic's crew left."),
    ("An ''unclosed mark and '''another.", "An unclosed mark and another."),
    ("A gap of width = 5 holds if a || b.", "A gap of width = 5 holds if a || b."),
    ("Rules:{{bulleted list|Wear vests|Carry badges}}", "Rules:\nWear vests\nCarry badges"),
    ("#REDIRECT [[Mill]]", ""),
]


@pytest.mark.parametrize(
    ("wikitext", "prose"), TEMPLATES + HOLES + UNKNOWN_TEMPLATES + TAGS + LINKS + BLOCKS
)
def test_english(wikitext, prose):
    assert clean_wikitext(wikitext, "en") == prose


@pytest.mark.parametrize(
    ("lang", "wikitext", "prose"),
    [
        ("es", "Vendió {{formatnum:850}} cajas de {{unidad|3|m|2}}.", "Vendió 850 cajas de 3 m²."),
        ("es", "Nació el {{fecha|05|3|1950|edad}}.", "Nació el 5 de marzo de 1950."),
        ("es", "Del {{siglo|XIX||s}} al siglo {{Siglo|20}}.", "Del siglo XIX al siglo XX."),
        ("es", "Mide 3{{esd}}km{{cita requerida}}, o {{convertir|2|mi|km}}.", "Mide 3 km, o 2 mi."),
        (
            "es",
            "[[Archivo:F.jpg|mini|El [[faro]]]]Es un [[Anexo:F|faro]].[[Categoría:F]]",
            "Es un faro.",
        ),
        ("es", "Brilla. Mide más de {{raro|3}} y gira.", "Brilla."),
        (
            "fr",
            "Au {{s-|XIX}}, le {{1er}} pont a {{unité|30|m}}.",
            "Au XIXe siècle, le 1er pont a 30 m.",
        ),
        (
            "fr",
            "Il est né le {{date|31|janvier|2007}}.[[Catégorie:A]]",
            "Il est né le 31 janvier 2007.",
        ),
        (
            "pt",
            "No {{séc|XX}} tinha {{fmtn|1000}} casas.[[Categoria:A]]",
            "No século XX tinha 1000 casas.",
        ),
        ("it", "È lungo {{M|30|u=km}}.[[Immagine:a|miniatura|b]]", "È lungo 30 km."),
    ],
)
def test_other_languages(lang, wikitext, prose):
    assert clean_wikitext(wikitext, lang) == prose


def test_namespaces_and_title_come_from_the_dump():
    wikitext = "[[Fails:a|b]]{{PAGENAME}} irā [[Kategoreja:Upis]]upe."
    namespaces = ((6, "Fails"), (14, "Kategoreja"))
    assert clean_wikitext(wikitext, "ltg", namespaces, "Daugova") == "Daugova irā upe."


@pytest.mark.parametrize(
    "opener", ["{{small|round ", "[[a|", "<ref>", "{|\n", "<!--", "{{{", "<div>"]
)
def test_unclosed_markup_costs_no_other_paragraph(opener):
    lines = clean_wikitext(f"Owls hunt.\n\n{opener * 5000}\n\n== B ==\nMice hide.", "en").split(
        "\n"
    )
    assert lines == ["Owls hunt.", "Mice hide."]


@pytest.mark.parametrize(
    ("depth", "word"), [(MAX_NESTING, " small"), (MAX_NESTING + 1, ""), (50_000, "")]
)
def test_nesting_limit(depth, word):
    wikitext = f"Owls hunt {'{{nowrap|' * depth}small{'}}' * depth} mice."
    assert clean_wikitext(wikitext, "en") == f"Owls hunt{word} mice."


def test_a_long_paragraph_is_cut_between_sentences():
    paragraphs = clean_wikitext("Owls hunt mice. " * 10_000, "en").split("\n")
    assert max(map(len, paragraphs)) <= MAX_PARAGRAPH
    assert all(paragraph.endswith(".") for paragraph in paragraphs)
    assert " ".join(paragraphs) == ("Owls hunt mice. " * 10_000).strip()


def test_token_limit():
    longest = "a" * MAX_TOKEN
    assert clean_wikitext(f"One {longest} two {longest}b three", "en") == f"One {longest} two three"


def test_page_limit():
    with pytest.raises(LimitError, match="8,000,000"):
        clean_wikitext("a " * (MAX_PAGE // 2 + 1), "en")
