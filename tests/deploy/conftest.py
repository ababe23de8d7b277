import pytest

from tests.corpora import articles, tables, write_jsonl
from tests.deploy.commands import cotrans


@pytest.fixture(scope="package")
def corpus(tmp_path_factory):
    return write_jsonl(tmp_path_factory.mktemp("corpus") / "en.jsonl", articles("en"))


@pytest.fixture(scope="package")
def local_tables(tmp_path_factory, corpus):
    store = tmp_path_factory.mktemp("local")
    cotrans("extract", "--lang", "en", "--input", corpus, "--store", store)
    return tables(store, "en")
