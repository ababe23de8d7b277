import shutil

import numpy as np
import pytest

import cotrans
from cotrans import CotransError
from cotrans.cli.main import main
from cotrans.model.monolingual import MonolingualModel
from cotrans.packing.sentences import SentenceChooser
from cotrans.store import Store
from cotrans.store.files import Files
from tests.lookup.stores import copy_of


@pytest.fixture
def older(demo_store, tmp_path):
    """A store as a release before the index left it, and without its `work` folder."""
    store = copy_of(demo_store, tmp_path)
    for sizes in store.glob("model/*/*/sizes.json"):
        sizes.unlink()
    for lang in ("en", "es"):
        built, old = (
            MonolingualModel.exported(Store(each).model_folder(lang), lang)
            for each in (demo_store, store)
        )
        chooser = SentenceChooser(built, np.arange(len(built.pairs.keys)))
        chooser.write(old, np.arange(len(chooser.sizes)))
        shutil.rmtree(old.own("examples") / "index")
    return store


def english(store):
    return MonolingualModel.exported(Store(store).model_folder("en"), "en")


def test_words_and_pairs_need_no_index(older, demo_store):
    old, new = cotrans.load(older), cotrans.load(demo_store)
    for typed, collocate in (("rain", None), ("heavy", "rain"), ("heavy rain", None)):
        found = old.concordance(typed, collocate=collocate)
        assert "cotrans upgrade" in found.note
        assert old.article(found.lines[0].article).title == found.lines[0].title
    assert found.count == new.concordance("heavy", collocate="rain").count
    for typed, options in (("by the river", {}), ("[] []", {}), ("rain", {"sort": "left"})):
        with pytest.raises(CotransError, match="cotrans upgrade"):
            old.concordance(typed, **options)
    assert english(older).phrase_counts(["of the"]) is None
    assert english(demo_store).phrase_counts(["Of the"])[0] == new.concordance("of the").count


@pytest.mark.parametrize("step", ["send", "write"])
def test_an_upgrade_that_is_broken_off_loses_nothing(older, demo_store, monkeypatch, capsys, step):
    def die(*_):
        raise KeyboardInterrupt

    manifest, before = Store(older).manifest(), cotrans.load(older).concordance("rain")
    with monkeypatch.context() as patched, pytest.raises((KeyboardInterrupt, SystemExit)):
        patched.setattr(Files, step, die)
        main(["upgrade", "--store", str(older)])
    assert Store(older).manifest() == manifest
    assert cotrans.load(older).concordance("rain") == before

    for message in ("Indexed en-es.", "is up to date."):
        main(["upgrade", "--store", str(older)])
        assert message in capsys.readouterr().out
    upgraded, built = cotrans.load(older), cotrans.load(demo_store)
    assert upgraded.concordance("of the") == built.concordance("of the")
    assert upgraded.translate("heavy rain") == built.translate("heavy rain")
    # A link from before the upgrade still opens.
    assert upgraded.article(before.lines[0].article).title == before.lines[0].title
