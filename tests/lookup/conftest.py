import pytest

import cotrans
from tests.lookup.stores import without_model


@pytest.fixture(scope="module", params=["model", "tables"])
def model(request, demo_store, tmp_path_factory):
    if request.param == "model":
        yield cotrans.load(demo_store)
        return
    with pytest.MonkeyPatch.context() as patched:
        patched.setenv("COTRANS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield cotrans.load(without_model(demo_store, tmp_path_factory.mktemp("tables")))
