import pytest

from cotrans.store import Store
from cotrans.translate import Translator


@pytest.fixture(scope="session")
def model_folder(demo_store):
    return Store(demo_store).model_folder("en", "es")


@pytest.fixture(scope="session")
def forward(model_folder):
    return Translator(model_folder, "en", "es")


@pytest.fixture(scope="session")
def backward(model_folder):
    return Translator(model_folder, "es", "en")
