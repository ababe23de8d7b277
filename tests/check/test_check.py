import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cotrans
from cotrans.check.sentences import Token
from cotrans.cli.main import main
from cotrans.errors import CotransError
from tests.lookup.stores import copy_of


@pytest.fixture(scope="module")
def store(demo_store, tmp_path_factory):
    return copy_of(demo_store, tmp_path_factory.mktemp("check"))


@pytest.fixture
def model(store):
    opened = cotrans.load(store)
    opened.store.files.remove("glossaries")
    return opened


@pytest.fixture(scope="module")
def with_termbase(demo_store, tmp_path_factory):
    opened = cotrans.load(copy_of(demo_store, tmp_path_factory.mktemp("termbase")))
    opened.glossary("es", "en").save([("archivo", "archive")])
    opened.glossary("es", "en").save([("archivo", "file")], status="forbidden")
    return opened


def corrected(model, text, lang):
    """Return a text with each first suggestion in its place."""
    checked = model.check(text, lang)
    (text,) = checked.paragraphs
    for pair in reversed(checked.doubtful):
        text = text[: pair.start] + pair.suggestions[0].text + text[pair.end :]
    return text


@pytest.mark.parametrize(
    ("lang", "written", "usual"),
    [
        ("en", "do a mistake", "make a mistake"),
        ("en", "She did a mistake.", "She made a mistake."),
        ("en", "They have done many mistakes.", "They have made many mistakes."),
        ("en", "Doing mistakes is human.", "Making mistakes is human."),
        ("es", "hacer una decisión", "tomar una decisión"),
        ("es", "Ayer hicieron un error grave.", "Ayer cometieron un error grave."),
        ("es", "Las decisiones fueron hechas ayer.", "Las decisiones fueron tomadas ayer."),
        ("es", "Nadie paga atención.", "Nadie presta atención."),
    ],
)
def test_the_usual_wording_fits_the_sentence(model, lang, written, usual):
    assert corrected(model, written, lang) == usual


def test_a_suggestion_has_the_corpus_s_count_and_sentence(model):
    (pair,) = model.check("hacer una decisión", "es").pairs
    first = pair.suggestions[0]
    lines = model.concordance(first.head, "es", collocate=first.dependent, relation=first.relation)
    assert first.count > pair.count
    assert first.example in [line.text for line in lines.lines]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("heavy rain", "usual"), ("cold rain", "unknown"), ("They sold the zorblats.", "unknown")],
)
def test_rare_is_not_wrong(model, text, verdict):
    assert [(p.verdict, p.suggestions) for p in model.check(text).pairs] == [(verdict, [])]


@pytest.mark.parametrize(
    ("written", "lemma", "features", "new", "form"),
    [
        ("hice", "hacer", "", "tomar", "tomé"),
        ("Haremos", "hacer", "", "cometer", "Cometeremos"),
        ("hacerlo", "hacer", "VerbForm=Inf", "tomar", "tomarlo"),
        ("haciéndola", "hacer", "VerbForm=Ger", "tomar", "tomándola"),
        ("hagáis", "hacer", "Mood=Sub|Number=Plur|Person=2|VerbForm=Fin", "tomar", None),
    ],
)
def test_a_verb_is_inflected_or_marked_as_not(model, written, lemma, features, new, form):
    edit = model.checker("es").rewriter.verb(Token(written, 0, lemma, "VERB", features), new)
    assert (edit.text, edit.is_inflected) == (form or new, bool(form))


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ("Abrió las filas nuevas.", "Abrió los archivos nuevos."),
        ("El nombre de la fila es largo.", "El nombre del archivo es largo."),
        ("Filas y carpetas del equipo.", "Archivos y carpetas del equipo."),
        ("Está en la fila de espera.", "Está en la fila de espera."),
    ],
)
def test_a_forbidden_term_gives_way_to_the_preferred_one(model, written, usual):
    termbase = model.glossary()
    termbase.save([("file", "archivo"), ("queue", "fila de espera")])
    termbase.save([("file", "fila")], status="forbidden")
    assert corrected(model, written, "es") == usual


def test_an_approved_term_is_never_flagged(model):
    termbase = model.glossary()
    termbase.save([("file", "fila")], status="forbidden")
    assert [pair.reason for pair in model.check("Abrió la fila.", "es").doubtful] == ["forbidden"]
    termbase.save([("row", "fila"), ("make a decision", "hacer una decisión")])
    assert not model.check("Abrió la fila. Hicieron una decisión.", "es").doubtful


WORDS = [
    *("do", "did", "an", "mistakes", "heavy", "rain", "won't", "file", "files"),
    *"aİ😀,.-'\né",
]


@settings(max_examples=60)
@given(words=st.lists(st.sampled_from(WORDS), max_size=14))
def test_every_place_holds_its_expression(with_termbase, words):
    checked = with_termbase.check(" ".join(["They", *words]))
    for pair in checked.pairs:
        assert checked.paragraphs[pair.paragraph - 1][pair.start : pair.end] == pair.expression
        assert all(pair.start <= start < end <= pair.end for start, end in pair.marks)
        assert all(each.text != pair.expression for each in pair.suggestions)


def test_a_draft_in_another_language_is_refused(model):
    text = "El río y los pueblos de la zona fueron muy ricos, pero hay más cuando llueve."
    with pytest.raises(CotransError, match="reads as Spanish"):
        model.check(text, "en")


def test_the_command_reads_files_phrases_and_standard_input(
    model, store, tmp_path, capsys, monkeypatch
):
    def run(*arguments):
        main(["check", *arguments, "--lang", "es", "--store", str(store)])
        return capsys.readouterr().out

    text = "Cayó una lluvia intensa.\n\nAyer hizo una decisión."
    (path := tmp_path / "my draft.md").write_text(text.replace("hizo", "**hizo**"))
    rows = [json.loads(line) for line in run(str(path), "--json").splitlines()]
    (row,) = (row for row in rows if row["verdict"] == "doubtful")
    assert (row["expression"], row["paragraph"], row["start"]) == ("hizo una decisión", 2, 5)
    assert row["suggestions"][0]["text"] == "tomó una decisión"
    assert "usual" in [row["verdict"] for row in rows]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert "tomó una decisión" in run()
    assert "tomar una decisión" in run("hacer una decisión")
