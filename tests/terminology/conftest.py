import pytest

import cotrans


@pytest.fixture
def termbase(tmp_path):
    """An empty English-Spanish termbase, in a store with no model."""
    return cotrans.load(tmp_path / "store").glossary()
