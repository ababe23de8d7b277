import hashlib
import json
import random

import pytest

from cotrans.cli.main import main
from cotrans.corpus.download.transfer import Client, Remote
from cotrans.corpus.sources import find_sources
from cotrans.errors import CotransError
from tests.sites import serving

CONTENT = random.Random(0).randbytes(300_000)
PARTS = [f"eswiki-20260101-pages-articles-multistream{n}.xml-p{n}p{n}.bz2" for n in (10, 2, 1)]


@pytest.fixture
def site(monkeypatch):
    with serving({"/a": CONTENT}, monkeypatch) as server:
        yield server


def fetch(site, folder, **options):
    remote = Remote(f"{site.url}/a", "a.bz2", "sha1", hashlib.sha1(CONTENT).hexdigest())
    return Client("ana@example.org", first_pause=0).fetch(remote, folder, **options)


def test_dropped_connections_are_resumed(site, tmp_path):
    site.faults = ["drop", 503, "drop", 429]
    assert fetch(site, tmp_path).read_bytes() == CONTENT
    ranges = [headers["Range"] for headers in site.requests]
    assert ranges == [None, "bytes=65536-", "bytes=65536-", "bytes=131072-", "bytes=131072-"]
    agent = site.requests[0]["User-Agent"]
    assert agent.startswith("cotrans/")
    assert "ana@example.org" in agent


def test_a_server_without_ranges(site, tmp_path):
    site.faults = ["drop", "no ranges"]
    assert fetch(site, tmp_path).read_bytes() == CONTENT


def test_a_later_run_resumes_and_a_third_fetches_nothing(site, tmp_path):
    site.faults = ["drop", *[503] * 5]
    with pytest.raises(CotransError, match=r"503.*again to resume"):
        fetch(site, tmp_path)
    assert not (tmp_path / "a.bz2").exists()
    site.requests.clear()
    assert fetch(site, tmp_path).read_bytes() == fetch(site, tmp_path).read_bytes() == CONTENT
    assert [headers["Range"] for headers in site.requests] == ["bytes=65536-"]


@pytest.mark.parametrize("name", ["a.bz2.part", "a.bz2"])
@pytest.mark.parametrize("size", [10, len(CONTENT) + 1])
def test_wrong_bytes_on_disk_are_replaced(site, tmp_path, name, size):
    (tmp_path / name).write_bytes(b"x" * size)
    assert fetch(site, tmp_path).read_bytes() == CONTENT


def test_a_file_that_the_user_changed_can_be_kept(site, tmp_path):
    site.files["/a"] = CONTENT
    (path := fetch(site, tmp_path)).write_bytes(b"corrected")
    with pytest.raises(CotransError, match="--overwrite"):
        fetch(site, tmp_path, overwrite=False)
    assert path.read_bytes() == b"corrected"


def test_a_wrong_checksum_keeps_nothing(site, tmp_path):
    site.files["/a"] = CONTENT[::-1]
    with pytest.raises(CotransError, match="checksum"):
        fetch(site, tmp_path)
    assert not list(tmp_path.glob("a*"))


def publish_dumps(site):
    names = [*PARTS, "eswiki-20260101-pages-articles-multistream-index1.txt-p1p1.bz2"]
    files = {name: {"sha1": hashlib.sha1(name.encode()).hexdigest()} for name in names}
    site.files["/eswiki/"] = b'<a href="20260101/">a</a><a href="20260120/">b</a><a href="latest/">'
    for day, status in ("20260101", "done"), ("20260120", "in-progress"):
        jobs = {"articlesmultistreamdump": {"status": status, "files": files}}
        site.files[f"/eswiki/{day}/dumpstatus.json"] = json.dumps({"jobs": jobs}).encode()
    site.files |= {f"/eswiki/20260101/{name}": name.encode() for name in names}


def download(site, folder, *arguments):
    places = ["--mirror", site.url, "--apertium", site.url, "--output", str(folder)]
    main(["download", *places, *arguments])


def test_the_first_parts_of_the_newest_finished_dump(site, tmp_path, capsys):
    publish_dumps(site)
    download(site, tmp_path, "--lang", "es", "--parts", "2")
    folder = tmp_path / "eswiki-20260101"
    assert capsys.readouterr().out == f"{folder}\n"
    assert {path.name for path in folder.glob("e*")} == set(PARTS[1:])
    assert not (folder / ".unfinished").exists()


def test_a_folder_that_lacks_parts_is_no_corpus(site, tmp_path):
    publish_dumps(site)
    del site.files[f"/eswiki/20260101/{PARTS[0]}"]
    with pytest.raises(SystemExit, match="404"):
        download(site, tmp_path, "--lang", "es")
    with pytest.raises(CotransError, match="unfinished download"):
        find_sources([str(tmp_path / "eswiki-20260101")])


def publish_export(site, day="2026-02-01"):
    base, name = "/other/mediawiki_content_current/eswiki/", f"eswiki-{day}-p1p9.xml.bz2"
    site.files[base] = f'<a href="{day}/">a</a> <a href="2026-03-01/">b</a>'.encode()
    sums = f"{hashlib.sha256(CONTENT).hexdigest()}  {name}\n"
    site.files[f"{base}{day}/xml/bzip2/SHA256SUMS"] = sums.encode()
    site.files[f"{base}{day}/xml/bzip2/{name}"] = CONTENT
    return name


def fetched(folder):
    return [path.name for path in sorted(folder.iterdir())]


def test_parts_are_of_one_kind_unless_another_is_named(site, tmp_path):
    publish_export(site)
    with pytest.raises(SystemExit, match="--kind"):
        download(site, tmp_path, "--lang", "es", "--parts", "1")
    publish_dumps(site)
    download(site, tmp_path, "--lang", "es", "--parts", "1")
    assert fetched(tmp_path) == ["eswiki-20260101"]
    download(site, tmp_path, "--lang", "es", "--parts", "1", "--kind", "content")
    assert fetched(tmp_path) == ["eswiki-20260101", "eswiki-20260201-content"]


def test_a_date_keeps_the_kind_that_it_began_with(site, tmp_path):
    publish_export(site, "2026-01-01")
    download(site, tmp_path, "--lang", "es", "--date", "20260101")
    publish_dumps(site)
    download(site, tmp_path, "--lang", "es", "--date", "20260101")
    assert fetched(tmp_path) == ["eswiki-20260101-content"]


def test_an_unfinished_download_comes_before_a_newer_dump(site, tmp_path):
    publish_dumps(site)
    del site.files[f"/eswiki/20260101/{PARTS[0]}"]
    with pytest.raises(SystemExit, match="404"):
        download(site, tmp_path, "--lang", "es")
    publish_dumps(site)
    publish_export(site)
    download(site, tmp_path, "--lang", "es")
    assert fetched(tmp_path) == ["eswiki-20260101"]
    download(site, tmp_path, "--lang", "es")
    assert fetched(tmp_path) == ["eswiki-20260101", "eswiki-20260201-content"]


def test_a_folder_of_single_stream_files_gets_no_multistream_ones(site, tmp_path):
    publish_dumps(site)
    name, status = (
        "eswiki-20260101-pages-articles1.xml-p1p1.bz2",
        "/eswiki/20260101/dumpstatus.json",
    )
    single = {"status": "done", "files": {name: {"sha1": hashlib.sha1(CONTENT).hexdigest()}}}
    site.files[f"/eswiki/20260101/{name}"] = CONTENT
    for others in {}, json.loads(site.files[status])["jobs"]:
        site.files[status] = json.dumps({"jobs": {"articlesdump": single, **others}}).encode()
        download(site, tmp_path, "--lang", "es")
    assert [path.name for path in tmp_path.glob("*/e*")] == [name]


def test_a_newer_content_export(site, tmp_path):
    publish_dumps(site)
    name = publish_export(site)
    download(site, tmp_path, "--lang", "es")
    assert (tmp_path / "eswiki-20260201-content" / name).read_bytes() == CONTENT


def test_a_dictionary_is_found_in_either_order(site, tmp_path):
    name = "apertium-eng-spa.eng-spa.dix"
    blob = hashlib.sha1(b"blob 300000\0" + CONTENT).hexdigest()
    file = {"name": name, "size": len(CONTENT), "sha": blob, "download_url": f"{site.url}/a"}
    listing = [{"name": "apertium-eng-spa.eng-spa-poly.dix"}, file]
    site.files["/apertium-eng-spa/contents/"] = json.dumps(listing).encode()
    download(site, tmp_path, "--dictionary", "es-en")
    assert (tmp_path / name).read_bytes() == CONTENT


def test_freedicts_larger_direction_is_fetched(site, tmp_path):
    def listed(name, headwords):
        releases = [
            {"platform": kind, "URL": f"{site.url}/{name}.{kind}.tar.xz", "checksum": checksum}
            for kind in ("dictd", "src")
        ]
        return {"name": name, "headwords": headwords, "releases": releases}

    checksum = hashlib.sha512(CONTENT).hexdigest()
    database = [listed("spa-eng", "4500"), listed("eng-spa", "35000"), {"software": {}}]
    site.files |= {"/db.json": json.dumps(database).encode(), "/eng-spa.src.tar.xz": CONTENT}
    where = ["--freedict-database", f"{site.url}/db.json"]
    download(site, tmp_path, "--freedict", "es-en", *where)
    assert (tmp_path / "eng-spa.src.tar.xz").read_bytes() == CONTENT
    with pytest.raises(SystemExit, match="no dictionary for en-fr"):
        download(site, tmp_path, "--freedict", "en-fr", *where)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Say what to fetch"),
        (["--lang", "xx"], "no finished dump of xxwiki"),
        (["--lang", "es", "--date", "20260120"], "dates listed: 20260120, 20260101"),
        (["--dictionary", "en"], "two languages"),
        (["--dictionary", "en-es"], "no dictionary for en-es"),
    ],
)
def test_mistakes(site, tmp_path, arguments, message):
    publish_dumps(site)
    with pytest.raises(SystemExit, match=message):
        download(site, tmp_path, *arguments)
