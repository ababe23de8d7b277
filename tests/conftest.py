import os
from pathlib import Path

import pytest
from hypothesis import settings

from cotrans.lake.session import SessionOptions, spark_session

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    warehouse = tmp_path_factory.mktemp("warehouse")
    properties = {
        "spark.master": "local[2]",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(warehouse),
    }
    return spark_session(SessionOptions(properties, corpus_bytes=0))


@pytest.fixture(scope="session")
def demo_store(request, tmp_path_factory):
    """A whole en-es store. COTRANS_TEST_STORE names one that `cotrans demo` has built."""
    from cotrans.pipeline.demo import build_demo

    if built := os.environ.get("COTRANS_TEST_STORE"):
        return Path(built)
    request.getfixturevalue("spark")
    folder = tmp_path_factory.mktemp("demo")
    build_demo(folder)
    return folder


@pytest.fixture(scope="session")
def connect_server(tmp_path_factory):
    from tests import servers

    with servers.connect_server(tmp_path_factory.mktemp("connect")) as url:
        yield url
