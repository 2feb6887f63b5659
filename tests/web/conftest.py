"""One short game of BloodWar with a fight in it, its site on loopback, and one browser."""

import shutil
import threading

import pytest
from werkzeug.serving import make_server

from pbem.web.app import create_app
from tests.web.war import play_war

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--disable-gpu",
    "--disable-software-rasterizer",
]


@pytest.fixture(scope="session")
def war(tmp_path_factory):
    """Tests share it, so none may play a turn."""
    club = play_war(tmp_path_factory.mktemp("war"))
    yield club
    club.host.close()


@pytest.fixture(scope="session")
def site_url(war):
    server = make_server("127.0.0.1", 0, create_app(war.host), threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="module")
def browser():
    """It ends with the module: Playwright keeps an event loop running, which other tests cannot have."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("the browser tests need chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="module")
def tabs():
    """A tab for each set of options, shared because opening one costs more than most tests."""
    return {}


@pytest.fixture
def visit(browser, tabs):
    """Opens a page with no draft. The test fails on a script's error, or on a request to elsewhere."""
    faults, watched = [], []

    def open_page(address, **options):
        url = address if isinstance(address, str) else address.as_uri()
        home = "file:" if url.startswith("file:") else "/".join(url.split("/")[:3])
        if repr(options) not in tabs:
            tabs[repr(options)] = browser.new_page(
                permissions=["clipboard-read", "clipboard-write"], **options
            )
        page = tabs[repr(options)]
        listeners = {
            "pageerror": lambda error: faults.append(error.stack),
            "request": lambda request: request.url.startswith(home) or faults.append(request.url),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            watched.append((page, event, listener))
        page.goto(url)
        return page

    yield open_page
    for page, event, listener in watched:
        page.remove_listener(event, listener)
    for page in {page for page, _, _ in watched}:
        page.evaluate("localStorage.clear()")
    assert faults == []
