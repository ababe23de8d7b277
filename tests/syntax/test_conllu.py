import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.syntax.conllu import annotate_conllu
from cotrans.syntax.parser import load_parser
from cotrans.syntax.printing import format_conllu
from cotrans.syntax.schema import ENCODED_SENTENCES
from tests.syntax.samples import PARAGRAPHS, conllu, triples_of

OWLS = conllu("Owls owl NOUN 2 nsubj", "hunt hunt VERB 0 root", "mice mouse NOUN 2 obj")
OWL_TRIPLES = ["nsubj hunt owl", "vobj hunt mouse"]


def test_universal_dependencies_give_the_same_relations():
    block = conllu(
        "Plans plan NOUN 3 nsubj:pass",
        "were be AUX 3 aux:pass",
        "given give VERB 0 root",
        "up up ADP 3 compound:prt",
        "in in ADP 7 case",
        "the the DET 7 det",
        "spring spring NOUN 3 obl",
    )
    batch = annotate_conllu([block], "en")
    assert triples_of(batch) == ["vobj give up plan", "obl:in give up spring"]


def test_a_fused_word_is_spelt_as_in_the_text():
    lines = conllu(
        "casa casa NOUN 0 root", "de de ADP 4 case", "el el DET 4 det", "rey rey NOUN 1 nmod"
    ).split("\n")
    lines.insert(1, "2-3\tdel" + "\t_" * 8)
    [sentence] = annotate_conllu(["\n".join(lines)], "es").to_pylist()
    assert sentence["text"] == "casa del rey"
    assert sentence["triples"] == [
        {"relation": "nmod:de", "head": 0, "dependent": 2, "surface": "casa del rey"}
    ]


@pytest.mark.parametrize(
    "block",
    [
        "# sent_id = 1\n# text = Owls hunt mice\n" + OWLS,
        OWLS.replace("\n", "\r\n") + "\r\n",
        "\ufeff" + OWLS,
        OWLS.replace("\n3\t", "\n2.1\thunt\thunt\tVERB\t_\t_\t_\t_\t2:conj\t_\n3\t"),
    ],
    ids=["comments", "crlf", "byte order mark", "empty node"],
)
def test_what_surrounds_the_words_changes_nothing(block):
    assert triples_of(annotate_conllu([block], "en")) == OWL_TRIPLES


@pytest.mark.parametrize(
    "broken",
    [
        conllu("a a NOUN 2 nsubj", "b b VERB 1 obj"),
        conllu("a a NOUN 7 nsubj", "b b VERB 0 root"),
        conllu("a a NOUN _ _"),
        OWLS.replace("\t", " "),
        OWLS.partition("\n")[2],
    ],
    ids=["cycle", "head outside", "no tree", "spaces", "cut"],
)
def test_a_malformed_sentence_is_left_out(broken, caplog):
    batch = annotate_conllu([OWLS, f"{broken}\n\n{OWLS}"], "en")
    assert batch["paragraph"].to_pylist() == [0, 1]
    assert triples_of(batch) == 2 * OWL_TRIPLES
    assert "Left out 1 " in caplog.text


CELLS = st.sampled_from(
    ["0", "1", "2", "3", "-1", "1-2", "2-9", "1.1", "_", "", "a", "conj", "case"]
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 29), CELLS), max_size=4))
def test_damaged_cells_never_raise(changes):
    cells = [line.split("\t") for line in OWLS.split("\n")]
    for place, value in changes:
        cells[place // 10][place % 10] = value
    batch = annotate_conllu(["\n".join(map("\t".join, cells))], "en")
    batch.validate(full=True)
    assert batch.schema == ENCODED_SENTENCES


@pytest.mark.parametrize("lang", ["en", "es"])
def test_what_we_print_reads_back_to_the_same_triples(lang):
    parser = load_parser(lang)
    read = annotate_conllu([format_conllu(*parser.parse(PARAGRAPHS[lang]))], lang)
    parsed = parser.annotate(PARAGRAPHS[lang])
    assert read["text"] == parsed["text"]
    assert triples_of(read) == triples_of(parsed)
