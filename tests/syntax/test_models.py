import asyncio
import hashlib
import os
import subprocess
import sys
import tarfile

import pytest
import spacy

from cotrans.errors import CotransError
from cotrans.syntax.models import _download, locate_model, parser_signature
from cotrans.syntax.parser import load_parser
from tests.sites import serving
from tests.syntax.samples import triples_of

ON_AN_EXECUTOR = """
import sys
from cotrans.syntax import jit
from cotrans.syntax.compiled.memo import Memo
from cotrans.syntax.models import locate_model
import numpy
print(locate_model("en", sys.argv[1]), jit._code_folder(), Memo().number(numpy.array([7, 9, 7]))[0])
"""


def linked_copy(folder, changed, change):
    for entry in locate_model("en").iterdir():
        if entry.name != changed:
            (folder / entry.name).symlink_to(entry)
    text = (locate_model("en") / changed).read_text(encoding="utf-8")
    (folder / changed).write_text(change(text), encoding="utf-8")
    return str(folder)


def test_a_model_folder_and_the_kernels_need_no_home(tmp_path):
    (tmp_path / "file").touch()
    homeless = {"COTRANS_CACHE": str(tmp_path / "file" / "cache"), "TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", ON_AN_EXECUTOR, str(locate_model("en"))]
    output = subprocess.check_output(command, env=os.environ | homeless, text=True)
    assert output.startswith(f"{locate_model('en')} {tmp_path}/cotrans-kernels-")
    assert output.endswith("[0 1 0]\n")
    assert list(tmp_path.rglob("*.nbc"))


def test_an_uncovered_model_runs_on_spacy(tmp_path, caplog):
    def overwriting(config):
        before, lemmatizer, after = config.partition("[components.lemmatizer]")
        return before + lemmatizer + after.replace("overwrite = false", "overwrite = true", 1)

    parser = load_parser("en", model=linked_copy(tmp_path, "config.cfg", overwriting))
    assert parser.engine.name == "spacy"
    assert "slower pipeline" in caplog.text
    assert "vobj use knife" in triples_of(parser.annotate(["Cooks use sharp knives."]))


def test_the_signature_follows_the_model_and_the_engine(tmp_path):
    retrained = linked_copy(tmp_path, "meta.json", lambda meta: meta.replace("0.9", "0.8"))
    others = {parser_signature("en", retrained), parser_signature("en", engine="spacy")}
    assert parser_signature("en") == parser_signature("en", str(locate_model("en")))
    assert len(others | {parser_signature("en")}) == 3


def test_a_wrong_model_is_refused(tmp_path):
    with pytest.raises(CotransError, match="holds no spaCy model"):
        load_parser("en", model=str(tmp_path))
    with pytest.raises(CotransError, match="neither a folder nor the name"):
        load_parser("en", model=str(tmp_path / "missing"))
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(CotransError, match="no dependency parser"):
        load_parser("en", model=str(tmp_path))
    with pytest.raises(CotransError, match="a model for 'en', not for 'es'"):
        parser_signature("es", str(tmp_path))


def test_a_fetched_model_must_have_its_published_checksum(tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "package", "w:bz2") as archive:
        archive.add(__file__, "meta.json")
    content = (tmp_path / "package").read_bytes()
    with serving({"/model-1-0.tar.bz2": content}, monkeypatch) as site:
        url = f"{site.url}/model-1-0.tar.bz2"
        asyncio.run(_download(url, hashlib.sha256(content).digest(), tmp_path / "good"))
        assert (tmp_path / "good" / "meta.json").exists()
        with pytest.raises(ValueError, match="published SHA-256"):
            asyncio.run(_download(url, hashlib.sha256(b"other").digest(), tmp_path / "bad"))
