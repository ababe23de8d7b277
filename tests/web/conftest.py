import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import cotrans
from tests.lookup.stores import copy_of
from tests.web.serving import serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=60_000)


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


@pytest.fixture(scope="module")
def browser():
    path = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install Chromium to test the page.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, address, model):
    """Every test also checks that no script fails, and that nothing else is asked for a file."""
    with browser.new_context(base_url=address) as context:
        page, faults, asked = context.new_page(), [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda request: asked.append(request.url))
        yield page
    assert not faults
    assert all(url.startswith("http://127.0.0.1:") for url in asked)
