"""Run the walkthroughs' commands and Python blocks, as they stand there, on the demo store.

A comment before a block changes that: `<!-- file: NAME -->` saves the block as a file, and
`<!-- not run: REASON -->` skips it.
"""

import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest

import cotrans
from cotrans.cli.main import main
from cotrans.pipeline.demo import CORPUS
from cotrans.store import Store

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^(?:<!-- (file|not run): ([^\n]*) -->\n)?```(\w+)\n(.*?)^```", re.M | re.S)
CLIENT = {
    "english": [
        "The wind turbine has a rotor blade made of wood.",
        "A wind farm needs strong wind.",
        "Each blade of the wind turbine is long.",
        "The yaw of the wind turbine follows the wind.",
        "The wind farm sells energy to the city.",
        "The yaw angle depends on the yaw of the rotor.",
    ],
    "spanish": [
        "El aerogenerador tiene una pala del rotor de madera.",
        "Un parque eólico necesita viento fuerte.",
        "Cada pala del aerogenerador es larga.",
        "El parque eólico vende energía a la ciudad.",
    ],
}
CORRECTIONS = {"wind farm": "parque eólico", "yaw": "guiñada"}


@pytest.fixture
def follow(demo_store, tmp_path, monkeypatch, capsys):
    """Give a function that follows a page in a new folder, and returns all that it printed."""
    shutil.copytree(demo_store, tmp_path / "cotrans-store")
    monkeypatch.chdir(tmp_path)

    def follow_page(name, before_command=lambda arguments: None):
        page, names = (ROOT / "docs" / name).read_text(encoding="utf-8"), {}
        for mark, value, language, text in BLOCK.findall(page):
            if mark == "file":
                Path(value).write_text(text, encoding="utf-8")
            elif not mark and language == "python":
                exec(text, names)
            elif not mark and language == "sh":
                for program, *arguments in map(shlex.split, text.splitlines()):
                    assert program == "cotrans"
                    assert arguments[0] not in ("start", "download"), "Mark it as not run."
                    before_command(arguments)
                    main(arguments)
        return capsys.readouterr().out

    return follow_page


def review_the_spreadsheet(arguments):
    if "--import" in arguments:
        workbook = openpyxl.load_workbook(path := arguments[arguments.index("--import") + 1])
        for term, translation, *_ in workbook.active.iter_rows():
            translation.value = CORRECTIONS.get(term.value, translation.value)
        workbook.save(path)


def test_the_translator_gets_a_tbx_file_of_approved_terms(follow):
    for language, sentences in CLIENT.items():
        (folder := Path("client", language)).mkdir(parents=True)
        (folder / "manual.txt").write_text("\n\n".join(sentences), encoding="utf-8")

    printed = follow("translator.md", review_the_spreadsheet)

    assert "La granja eólica  (forbidden in the termbase)" in printed
    terms = re.findall(r"<term>(.*?)</term>", Path("wind.tbx").read_text(encoding="utf-8"))
    assert sorted(terms) == sorted([*CORRECTIONS, *CORRECTIONS.values(), "granja eólica"])


def test_the_lexicographer_gets_collocates_examples_and_files(follow):
    printed = follow("lexicographer.md")

    for shown in ["adjectives that modify rain", "[heavy] [rain", "[heavy rain", "lluvia"]:
        assert shown in printed
    assert re.search(r"^wind \[.*'strong'", printed, re.M)
    assert any("heavy" in row for row in openpyxl.load_workbook("rain.xlsx").active.values)
    assert "<svg" in Path("strong-heavy.svg").read_text(encoding="utf-8")
    assert "heavy" in Path("examples.csv").read_text(encoding="utf-8")


def test_the_linguist_scores_the_methods_and_refits(follow):
    shutil.copytree(ROOT / "notebooks" / "gold", "notebooks/gold")
    _, *entries = (CORPUS / "dictionary.tsv").read_text(encoding="utf-8").splitlines()
    rows = ["\t".join(entry.split("\t")[:2]) for entry in entries[:120]]
    gold = "\n".join(["expression\ttranslation", *rows])
    Path("my-gold-en-es.tsv").write_text(gold, encoding="utf-8")

    printed = follow("linguist.md")

    assert printed.startswith("nsubj use cook\namod knife sharp\nvobj use knife\n")
    assert "drogas duras" in printed
    shipped, refitted = re.findall(r"\|weights:(\w+)", printed)
    assert shipped != refitted


def name_the_stores_own_inputs(arguments):
    """Spare CI a second demo build: with these paths, every stage is found up to date."""
    if "--conf" in arguments:
        (corpus,) = Store("cotrans-store").manifest().stages["en/parse"].settings["inputs"]
        recipe = Path(arguments[arguments.index("--conf") + 1])
        recipe.write_text(recipe.read_text().replace('"data/', f'"{Path(corpus).parent}/'))


@pytest.mark.spark
def test_the_data_engineer_builds_queries_and_packs(follow, spark):
    printed = follow("data-engineer.md", name_the_stores_own_inputs)

    assert "models: en-es" in printed
    assert "STALE" not in printed
    assert "[('heavy', " in printed
    assert "coal mine = mina de carbón" in printed
    assert cotrans.load("en-es.cotrans").contents().pairs == ["en-es"]
