import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from pyarrow import fs

from cotrans.errors import CotransError
from cotrans.store.lease import Lease


def lease(folder, expiry):
    return Lease(fs.LocalFileSystem(), str(folder), expiry)


def test_holders_never_overlap(tmp_path):
    events = []

    def hold(_):
        with lease(tmp_path, 3):
            events.append("in")
            time.sleep(0.01)
            events.append("out")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(hold, range(12)))
    assert events == ["in", "out"] * 12


def test_a_dead_run_s_claim_expires(tmp_path):
    (tmp_path / "dead").touch()
    os.utime(tmp_path / "dead", (0, 0))
    with lease(tmp_path, 60) as held:
        held.check()
        assert len(list(tmp_path.iterdir())) == 2


def test_a_holder_that_lost_the_store_stops(tmp_path):
    (tmp_path / "lock").mkdir()
    with lease(tmp_path / "lock", 0.2) as held:
        (tmp_path / "lock").rename(tmp_path / "away")
        time.sleep(0.4)
        with pytest.raises(CotransError, match="could not be reached"):
            held.check()
