import json
import subprocess
import sys

import pytest

from cotrans.cli.main import main


@pytest.fixture
def translate(demo_store, capsys):
    def run(*arguments):
        main(["translate", "--store", str(demo_store), *map(str, arguments)])
        printed = capsys.readouterr().out
        return list(map(json.loads, printed.splitlines())) if "--json" in arguments else printed

    return run


def test_json_has_a_line_for_each_input_in_order(translate):
    lines = translate("--json", "--top", 2, "hard drugs", "qzxv", "river")
    assert [line["expression"] for line in lines] == ["hard drugs", "qzxv", "river"]
    pair, unknown, word = lines
    promised = {"text", "relation", "head", "dependent", "score", "count", "example"}
    assert len(pair["candidates"]) == 2 and promised <= pair["candidates"][0].keys()
    assert unknown["candidates"] == [] and "qzxv" in unknown["message"]
    assert ("río", None) in [(found["head"], found["dependent"]) for found in word["candidates"]]


@pytest.mark.parametrize(
    "content",
    [
        "hard drugs\ncoal mines\n",
        "\ufeffhard drugs\r\n\r\n  coal mines ",
        "id;Expression;relation\n1;hard drugs;amod\n2;coal mines;\n",
    ],
)
def test_a_file_gives_what_arguments_give(translate, tmp_path, content):
    path = tmp_path / "expressions.txt"
    path.write_text(content, encoding="utf-8")
    assert translate("--json", "--input", path) == translate("--json", "hard drugs", "coal mines")


def test_plain_output_explains(translate):
    printed = translate("--from", "es", "drogas duras", "--explain")
    assert "hard drugs" in printed and "confidence" in printed
    assert "droga as head of amod" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give an expression"),
        (["rain", "--method", "neural"], "Unknown method"),
        (["rain", "--to", "fr"], "no model for en-fr"),
        (["--input", "absent.txt"], "does not exist"),
        (["rain", "--weights", __file__], "no ranker's weights"),
    ],
)
def test_a_mistake_gets_a_short_message(translate, arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        translate(*arguments)


def test_translating_loads_neither_spark_nor_spacy(demo_store):
    script = (
        "import sys; from cotrans.cli.main import main; main(sys.argv[1:]);"
        "sys.exit(len({'pyspark', 'spacy', 'pyarrow', 'scipy', 'numba'} & sys.modules.keys()))"
    )
    arguments = ["translate", "hard drugs", "--store", demo_store]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
