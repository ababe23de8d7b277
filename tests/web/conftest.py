import pytest

import cotrans
from tests.lookup.stores import copy_of
from tests.web.serving import serving


@pytest.fixture(scope="session")
def served_store(demo_store, tmp_path_factory):
    return copy_of(demo_store, tmp_path_factory.mktemp("served"))


@pytest.fixture(scope="session")
def address(served_store):
    with serving(served_store) as found:
        yield found


@pytest.fixture
def model(served_store):
    """The served store in this process, with an empty glossary."""
    opened = cotrans.load(served_store)
    opened.store.files.remove("glossaries")
    return opened
