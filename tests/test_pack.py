"""A pack answers as its store does, fits its size, and says no more than it knows."""

import json
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

import cotrans
from cotrans.cli.commands.pack import parse_size
from cotrans.cli.main import main
from cotrans.errors import CotransError
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import Pairs, unpack
from cotrans.model.pruned import PrunedPairs, save_pruned
from cotrans.model.quantized import QuantizedTable
from cotrans.model.texts import Texts, save_deflated_texts
from cotrans.packing import write_pack
from cotrans.packing.quantization import quantize, round_scores, round_shares
from cotrans.store import Store
from cotrans.store.pack import ALIGNMENT
from cotrans.web.app import create_app

PAIR, WHOLE, SMALL = ("en", "es"), 600_000_000, 2_000_000
EXPRESSIONS = ["heavy rain", "make a decision", "coal mine", "rain", "very heavy rain"]
quick = settings(max_examples=25, deadline=None, derandomize=True)


@pytest.fixture(scope="module")
def packs(demo_store, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs")
    for size in (WHOLE, SMALL):
        write_pack(Store(demo_store), folder / f"{size}.cotrans", PAIR, size)
    return {size: folder / f"{size}.cotrans" for size in (WHOLE, SMALL)}


def english(location):
    return MonolingualModel.exported(Store(location).model_folder(*PAIR), "en")


def test_a_model_that_fits_answers_as_its_store(packs, demo_store):
    packed, stored = cotrans.load(packs[WHOLE]), cotrans.load(demo_store)
    for ask in (
        lambda model: list(model.translate_all(EXPRESSIONS, explain=True)),
        lambda model: model.sketch("rain", "en", to="es"),
        lambda model: model.concordance("rain").count,
        lambda model: model.article(packed.concordance("rain").lines[0].article),
        lambda model: model.similar("rain", to="es", method="citius", explain=True),
        lambda model: model.contents(),
    ):
        assert ask(packed) == ask(stored)


def test_a_small_pack_answers_every_query(packs):
    assert packs[SMALL].stat().st_size <= SMALL
    model = cotrans.load(packs[SMALL])
    assert model.translate("heavy rain").candidates[0].head == "lluvia"
    assert model.translate("heavy rain", method="ct", relation="amod").candidates
    for method in ("best", "dense"):
        assert model.similar("rain", to="es", method=method, explain=True).neighbours
        near, far = (model.similarity("rain", word, method=method) for word in ("lluvia", "mina"))
        assert near.similarity > far.similarity
    assert model.sketch("rain", to="es").groups
    assert model.difference("rain", "wind").groups
    assert model.terms("Heavy rain fell. The heavy rain flooded the coal mine.")
    assert len(model.comparer(*PAIR).lexicon())
    # Only some of an article's sentences are left, so no line leads to one.
    assert {line.article for line in model.concordance("rain").lines} == {""}
    with pytest.raises(CotransError, match="leaves out citius"):
        model.similar("rain", method="citius")
    with pytest.raises(CotransError, match="a pack of en-es"):
        model.sketch("pluie", "fr")
    client = TestClient(create_app(model, ["testserver"]))
    assert "lluvia" in client.get("/api/translate", params={"expression": "heavy rain"}).text


def test_every_pair_keeps_its_count_and_only_its_own_sentences(packs, demo_store):
    packed, stored = english(packs[SMALL]), english(demo_store)
    assert 0 < len(packed.pairs.keys) < len(stored.pairs.keys)
    for row, key in enumerate(stored.pairs.keys.tolist()):
        (head, dependent, _), relation = unpack(key), stored.pairs.relation(row)
        own = packed.pairs.find(head, dependent, relation)
        pruned = packed.pairs.pruned_counts(head, dependent).get(relation, 0)
        assert packed.pairs.count(own) + pruned == stored.pairs.count(row)
        kept = list(packed.examples.of_pair(own, 100))
        assert kept == [each for each in stored.examples.of_pair(row, 100) if each in kept]
        if not pruned:
            assert packed.pairs.surfaces[own] == stored.pairs.surfaces[row]


def test_a_pruned_pair_is_not_shown_as_unseen(packs, demo_store):
    packed, stored, whole = (
        cotrans.load(packs[SMALL]),
        cotrans.load(demo_store),
        english(demo_store),
    )
    rows = np.flatnonzero(~np.isin(whole.pairs.keys, english(packs[SMALL]).pairs.keys))
    for row in rows[:20]:
        head, dependent = map(whole.vocabulary.lemma, unpack(int(whole.pairs.keys[row]))[:2])
        ours, theirs = (each.concordance(head, collocate=dependent) for each in (packed, stored))
        assert ours.count == theirs.count
    wordings = [whole.pairs.surfaces[row] for row in range(0, len(whole.pairs.keys), 4)]
    compared = 0
    for ours, theirs in zip(*(m.translate_all(wordings) for m in (packed, stored)), strict=True):
        counts = {each.text: each.count for each in theirs.candidates}
        for each in ours.candidates[:1]:
            if each.text in counts and len(each.alignment) <= 2 and not each.counted:
                assert each.count == counts[each.text], each.text
                compared += 1
    assert compared > 100


def test_a_word_is_not_counted_as_a_pair_with_itself(packs, monkeypatch):
    expected = cotrans.load(packs[SMALL]).translate("rain").candidates[0].count
    monkeypatch.setattr(Pairs, "pruned_counts", lambda _, one, other: {"nmod:de": one == other})
    assert cotrans.load(packs[SMALL]).translate("rain").candidates[0].count == expected > 1


def test_it_is_a_zip_file_of_aligned_members_that_names_its_sources(packs, demo_store, capsys):
    with zipfile.ZipFile(packs[SMALL]) as archive:
        assert archive.testzip() is None
        assert b"es_core_news_md" in archive.read("NOTICE.txt")
    assert english(packs[SMALL]).pairs.keys.ctypes.data % ALIGNMENT == 0
    inputs = Store(demo_store).manifest().stages["en/parse"].settings["inputs"]
    assert not any(uri.encode() in packs[WHOLE].read_bytes() for uri in inputs)
    main(["status", "--json", "--store", str(packs[SMALL])])
    described = json.loads(capsys.readouterr().out)
    assert described["kept"]["en"]["pairs"] == len(english(packs[SMALL]).pairs.keys)
    assert {"en corpus", "es corpus", "dictionary"} < {
        each["role"] for each in described["sources"]
    }


@pytest.mark.parametrize("damage", ["flipped", "cut", "cut in the directory"])
def test_a_damaged_pack_is_refused(packs, tmp_path, damage):
    content = bytearray(packs[SMALL].read_bytes())
    keys = english(packs[SMALL]).pairs.keys.tobytes()
    content[content.index(keys)] ^= damage == "flipped"
    length = {"cut": len(content) // 2, "cut in the directory": -100}.get(damage)
    (tmp_path / "copy").write_bytes(content[:length])
    with pytest.raises(CotransError, match="cut short or damaged"):
        cotrans.load(tmp_path / "copy")


def test_a_termbase_goes_along_on_request_and_is_edited_beside_the_pack(demo_store, tmp_path):
    store, output = tmp_path / "store", tmp_path / "en-es.cotrans"
    shutil.copytree(demo_store, store, ignore=shutil.ignore_patterns("tables", "glossaries"))
    saved = cotrans.load(store).glossary()
    saved.save([("secret plan", "plan secreto")])
    saved.remove("secret plan")
    saved.save([("heavy rain", "aguacero")])
    write_pack(Store(store), output, PAIR, WHOLE)
    assert b"aguacero" not in output.read_bytes()
    write_pack(Store(store), output, PAIR, WHOLE, with_termbase=True, overwrite=True)
    content = output.read_bytes()
    assert b"plan secreto" not in content

    model = cotrans.load(output)
    assert model.translate("heavy rain").candidates[0].text == "aguacero"
    assert not (tmp_path / "en-es.cotrans.termbase").exists()
    model.glossary().save([("coal mine", "hullera")])
    answers = cotrans.load(output).translate_all(["heavy rain", "coal mine"])
    assert [each.candidates[0].text for each in answers] == ["aguacero", "hullera"]
    assert output.read_bytes() == content


def test_refusals_leave_everything_as_it_was(packs, demo_store, tmp_path):
    (output := tmp_path / "out" / "notes.txt").parent.mkdir()
    output.write_text("mine")
    with pytest.raises(CotransError, match="exists already"):
        write_pack(Store(demo_store), output, PAIR, WHOLE)
    with pytest.raises(CotransError, match="larger --size"):
        write_pack(Store(demo_store), output, PAIR, 300_000, overwrite=True)
    with pytest.raises(CotransError, match="is a pack"):
        write_pack(Store(packs[WHOLE]), output, PAIR, SMALL, overwrite=True)
    with pytest.raises(CotransError, match="a folder or a pack"):
        Store(output)
    assert [path.read_text() for path in output.parent.iterdir()] == ["mine"]


def test_a_query_needs_no_module_that_windows_lacks(packs):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["fcntl", "pwd", "grp", "resource", "termios", "pyspark"]))
import cotrans
print(cotrans.load({str(packs[SMALL])!r}).translate("rain").candidates[0].text)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "lluvia\n"


def test_sizes():
    typed = ["600MB", "600", "600 mb", "600000000", "0.6G", "1MiB", "10b"]
    assert list(map(parse_size, typed)) == [600_000_000] * 5 + [1 << 20, 10]
    for wrong in ("", "big", "-1MB", "1,5GB"):
        with pytest.raises(CotransError, match="not a size"):
            parse_size(wrong)


def test_quantized_rows_point_the_same_way_and_zeros_stay():
    table = np.random.default_rng(0).normal(size=(2000, 16)).astype(np.float32)
    table[::7] = 0
    decoded = QuantizedTable(*quantize(table, 2))[:]
    assert not decoded[::7].any()
    lengths = np.linalg.norm(decoded), np.linalg.norm(table)
    assert lengths[0] == pytest.approx(lengths[1], rel=0.01)
    assert np.vdot(decoded, table) / np.prod(lengths) > 0.97


def test_rounded_shares_and_scores():
    shares = np.arange(256, dtype=np.uint8).reshape(-1, 8)
    rounded = QuantizedTable(*round_shares(shares))[:].ravel().astype(int)
    assert np.abs(rounded - shares.ravel()).max() <= 11
    assert ((rounded >= 128) == (shares.ravel() >= 128))[[0, 100, 128, 255]].all()
    scores = np.array([[-3e3, 0, -2.5], [0, 1.25, 0], [9e5, 20, 14]], np.float32)
    assert QuantizedTable(*round_scores(scores))[:] == pytest.approx(scores, rel=5e-4, abs=1e-6)


@quick
@given(st.lists(st.text(), max_size=80))
def test_deflated_texts_come_back(tmp_path_factory, texts):
    save_deflated_texts(folder := tmp_path_factory.mktemp("texts"), map(str.encode, texts))
    assert list(map(Texts(folder).__getitem__, range(len(texts)))) == texts


@quick
@given(st.integers(1, 2000), st.integers(0, 2**40), st.integers(0, 2**40))
def test_pruned_pairs_come_back(tmp_path_factory, size, start, length):
    random = np.random.default_rng(size)
    keys = np.unique(random.integers(2**40, size=size))
    counts = random.integers(1, 2**31, len(keys))
    save_pruned(folder := tmp_path_factory.mktemp("pruned"), keys, counts)
    pairs = zip(keys.tolist(), counts.tolist(), strict=True)
    expected = {key: count for key, count in pairs if start <= key < start + length}
    assert PrunedPairs(folder).between(start, start + length) == expected
