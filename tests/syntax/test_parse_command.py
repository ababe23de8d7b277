import pytest

from cotrans.cli.commands import parse
from cotrans.cli.main import main


def run(tmp_path, capfd, text, *options):
    (tmp_path / "in.txt").write_text(text, encoding="utf-8")
    main(["parse", str(tmp_path / "in.txt"), *options])
    return capfd.readouterr().out


def test_it_prints_conllu_with_the_models_labels(tmp_path, capfd):
    assert run(tmp_path, capfd, "\nCooks use knives.\n", "--lang", "en").split("\n") == [
        "# newpar",
        "# sent_id = 2-1",
        "# text = Cooks use knives.",
        "1\tCooks\tcook\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_",
        "2\tuse\tuse\tVERB\t_\tTense=Pres|VerbForm=Fin\t0\tROOT\t_\t_",
        "3\tknives\tknife\tNOUN\t_\tNumber=Plur\t2\tdobj\t_\tSpaceAfter=No",
        "4\t.\t.\tPUNCT\t_\tPunctType=Peri\t2\tpunct\t_\t_",
        "",
        "",
    ]


def test_batches_and_engines_give_the_same_output(tmp_path, capfd, monkeypatch):
    text = "Owls hunt. Mice hide.\r\n\r\nHerons catch slow fish.\r\n"
    whole = run(tmp_path, capfd, text, "--lang", "en")
    monkeypatch.setattr(parse, "BATCH_CHARACTERS", 1)
    assert "# sent_id = 3-1" in whole
    assert run(tmp_path, capfd, text, "--lang", "en", "--engine", "spacy") == whole


def test_repairs_can_be_left_out(tmp_path, capfd):
    text = "Quiere darle un premio."
    assert "\tdarle\tdar\t" in run(tmp_path, capfd, text, "--lang", "es")
    assert "\tdarle\tdar él\t" in run(tmp_path, capfd, text, "--lang", "es", "--no-repairs")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--lang", "en", "missing.txt"], "missing.txt does not exist"),
        (["--lang", "xx"], "Unknown language"),
        (["--lang", "en", "--engine", "stanza"], "Unknown engine"),
    ],
)
def test_a_mistake_gets_a_short_message(arguments, message):
    with pytest.raises(SystemExit, match=message):
        main(["parse", *arguments])
