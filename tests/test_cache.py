from cotrans.cache import cached_on_disk


def test_an_index_is_made_once_for_each_key_and_again_if_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("COTRANS_CACHE", str(tmp_path))
    numbers = iter(range(1000, 2000))

    def make():
        return next(numbers)

    assert [cached_on_disk("index", key, make) for key in "aaba"] == [1000, 1000, 1001, 1000]
    for path in (tmp_path / "indexes").iterdir():
        path.write_bytes(path.read_bytes()[:-2] + b"7.")
    assert [cached_on_disk("index", "a", make) for _ in range(2)] == [1002, 1002]


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COTRANS_CACHE", str(tmp_path / "file"))
    assert cached_on_disk("index", "a", lambda: 7) == 7
