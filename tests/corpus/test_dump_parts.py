import pytest

from cotrans.corpus.dump_parts import check_dumps
from cotrans.corpus.sources import find_sources
from cotrans.errors import CotransError
from tests.corpus.samples import DUMP, saved

OLD, NEW = "enwiki-20260101-pages-articles", "enwiki-20260201-pages-articles"
PARTS = [f"{NEW}1.xml-p10p30302", f"{NEW}2.xml-p30304p88444", f"{NEW}2.xml-p88445p200507"]
EXPORT = [f"enwiki-2026-02-01-p{pages}.xml" for pages in ("10p9000", "9012p20000", "20001p50000")]


def check(folder, names, inputs=None):
    for name in names:
        saved(folder, name, DUMP)
    inputs = inputs or [str(folder)]
    check_dumps(find_sources(inputs), inputs)


@pytest.mark.parametrize(
    "names",
    [
        PARTS,
        PARTS[:1],
        EXPORT[:2],
        [f"{NEW}{number}.xml" for number in range(1, 12)],
        [f"{NEW}.xml", f"{NEW}-multistream.xml", *EXPORT],
        [f"{NEW}.xml", "simplewiki-20250101-pages-articles.xml", "notes-2.xml"],
    ],
)
def test_a_whole_dump_and_its_first_parts_pass(tmp_path, names):
    check(tmp_path, names)
    assert len(find_sources([str(tmp_path)])) == len(names)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([f"{OLD}.xml", f"{NEW}.xml"], "different dates"),
        ([f"{OLD}1.xml-p10p30302", *PARTS[1:]], "different dates"),
        ([f"{OLD}.xml", *EXPORT], "different dates"),
        ([f"{NEW}1.xml", f"{NEW}3.xml"], "part 2 is missing"),
        (PARTS[1:2], "part 1 is missing"),
        (PARTS[::2], "pages 30303 to 88444 is missing"),
        (EXPORT[::2], "pages 9001 to 20000 is missing"),
    ],
)
def test_mixed_dates_and_gaps_are_refused(tmp_path, names, message):
    with pytest.raises(CotransError, match=message):
        check(tmp_path, names)


def test_one_named_part_is_a_sample_but_two_must_leave_no_gap(tmp_path):
    paths = [str(tmp_path / name) for name in PARTS]
    check(tmp_path, PARTS, paths[2:])
    with pytest.raises(CotransError, match="incomplete"):
        check(tmp_path, PARTS, paths[::2])


def test_a_checksum_list_shows_that_the_last_part_is_missing(tmp_path):
    saved(tmp_path, "SHA256SUMS", "".join(f"{'a' * 64}  {name}.bz2\n" for name in EXPORT))
    with pytest.raises(CotransError, match=r"p20001p50000.* which SHA256SUMS lists"):
        check(tmp_path, EXPORT[:2])
    check(tmp_path, EXPORT)
