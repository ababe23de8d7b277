"""`cotrans start`, against a loopback mirror that serves the demo's corpus as dumps."""

import bz2
import hashlib
import json
import shutil
from html import escape
from types import SimpleNamespace

import pytest

import cotrans
from cotrans.cli.commands.start import word_count
from cotrans.cli.main import main
from cotrans.corpus.download.sample import Sample
from cotrans.corpus.download.transfer import Client
from cotrans.errors import CotransError
from cotrans.pipeline import costs
from cotrans.pipeline.demo import CORPUS
from tests.sites import serving

DIX = "apertium-eng-spa.eng-spa.dix"


def publish_wiki(files, lang, articles, day="20260101", parts=4):
    listed, size = {}, -(-len(articles) // parts)
    for number, first in enumerate(range(0, len(articles), size), 1):
        pages = "".join(
            f"<page><title>{escape(article['title'])}</title><ns>0</ns><id>{at}</id><revision>"
            f"<id>1</id><text>{escape(article['text']).replace(chr(10), chr(10) * 2)}</text>"
            "</revision></page>\n"
            for at, article in enumerate(articles[first : first + size], first + 1)
        )
        content = bz2.compress(f'<mediawiki xml:lang="{lang}">\n{pages}</mediawiki>\n'.encode())
        name = f"{lang}wiki-{day}-pages-articles{number}.xml-p{first + 1}p{first + size}.bz2"
        files[f"/{lang}wiki/{day}/{name}"] = content
        listed[name] = {"sha1": hashlib.sha1(content).hexdigest()}
    jobs = {"articlesdump": {"status": "done", "files": listed}}
    files[f"/{lang}wiki/{day}/dumpstatus.json"] = json.dumps({"jobs": jobs}).encode()
    files[f"/{lang}wiki/"] = files.get(f"/{lang}wiki/", b"") + f'<a href="{day}/">'.encode()


def publish_dictionary(site, content):
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
    file = {"name": DIX, "size": len(content), "sha": blob, "download_url": f"{site.url}/dix"}
    site.files["/apertium-eng-spa/contents/"] = json.dumps([file]).encode()
    site.files |= {"/dix": content, "/freedict.json": b"[]"}


def read_articles(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.fixture
def site(monkeypatch):
    with serving({}, monkeypatch) as server:
        for lang in "en", "es":
            publish_wiki(server.files, lang, read_articles(CORPUS / f"{lang}.jsonl"))
        tags = {"NOUN": "n", "VERB": "vblex", "ADJ": "adj", "ADV": "adv"}
        lines = (CORPUS / "dictionary.tsv").read_text(encoding="utf-8").splitlines()
        entries = "".join(
            f'<e><p><l>{en}<s n="{tags[pos]}"/></l><r>{es}<s n="{tags[pos]}"/></r></p></e>'
            for en, es, pos in (line.split("\t") for line in lines[1:])
        )
        publish_dictionary(
            server, f"<dictionary><section>{entries}</section></dictionary>".encode()
        )
        yield server


def start(site, folder, *arguments):
    places = ["--mirror", site.url, "--apertium", site.url]
    places += ["--freedict-database", f"{site.url}/freedict.json"]
    places += ["--output", str(folder / "downloads"), "--store", str(folder / "store")]
    main(["start", *places, *arguments])


@pytest.mark.slow
@pytest.mark.spark
def test_from_nothing_to_a_translation(site, tmp_path, spark):
    start(site, tmp_path)
    model = cotrans.load(tmp_path / "store")
    assert model.translate("coal mine").candidates[0].text == "mina de carbón"
    stages = model.store.manifest().stages
    start(site, tmp_path)
    assert model.store.manifest().stages == stages


def test_only_the_parts_that_hold_the_words_are_fetched(site, tmp_path):
    path = Sample.find(Client(), site.url, "en", 2500, tmp_path).fetch(Client())
    counts = [len(article["text"].split()) for article in read_articles(path)]
    assert sum(counts[:-1]) < 2500 <= sum(counts)
    assert len(list(tmp_path.glob("*/*.bz2"))) == 2

    publish_wiki(site.files, "en", read_articles(path), day="20260201")
    again = Sample.find(Client(), site.url, "en", 2500, tmp_path)
    assert (again.path, again.estimate(Client())[0]) == (path, 0)


@pytest.mark.parametrize("asked", [2500, 10**9])
def test_the_costs_cover_the_words_of_a_dump_with_little_markup(site, tmp_path, asked):
    sample = Sample.find(Client(), site.url, "en", asked, tmp_path)
    _, expected = sample.estimate(Client())
    found = sum(len(each["text"].split()) for each in read_articles(sample.fetch(Client())))
    assert min(found, asked) <= expected <= min(2 * found, asked)


def test_a_dry_run_states_the_costs_and_writes_nothing(site, tmp_path, capsys):
    start(site, tmp_path, "--dry-run")
    printed = capsys.readouterr().out
    assert all(word in printed for word in ("download", "disk", "memory", "minutes", DIX))
    assert not list(tmp_path.iterdir())


def test_what_will_not_fit_is_refused_before_any_download(site, tmp_path, monkeypatch):
    monkeypatch.setattr(costs, "machine_memory", lambda: 2 * costs.GB)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    with pytest.raises(SystemExit, match=r"will not fit.* free.* of memory"):
        start(site, tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_disk_estimate_covers_a_small_store():
    """Two million words took 0.7 GB, which is over three times their share of a large store."""
    assert 0.7 < costs.Costs(words=2_000_000, download=0).store_disk / costs.GB < 1


def test_a_store_of_another_corpus_is_not_replaced(site, tmp_path, demo_store):
    (tmp_path / "store").mkdir()
    shutil.copy(demo_store / "manifest.json", tmp_path / "store")
    with pytest.raises(SystemExit, match="another corpus"):
        start(site, tmp_path, "--force")


def test_a_pair_needs_a_dictionary(site, tmp_path):
    del site.files["/apertium-eng-spa/contents/"]
    with pytest.raises(SystemExit, match="Neither"):
        start(site, tmp_path)


@pytest.mark.parametrize("typed", ["1.5M", "1500k", " 1,500,000", "1 500 000", "1.5 m", "0.0015B"])
def test_word_counts(typed):
    assert word_count(typed) == 1_500_000


@pytest.mark.parametrize("typed", ["", "50", "-5M", "1,5M", "1.500.000", "many", "inf"])
def test_what_is_no_word_count(typed):
    with pytest.raises(CotransError, match="--words takes"):
        word_count(typed)
