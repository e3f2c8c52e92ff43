import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def start_app():
    """Runs `python app.py`, and gives the links that it printed, the teacher's last."""

    @contextmanager
    def start(*options, **environment):
        command = [sys.executable, Path(__file__).parents[2] / "app.py", "--port", "0", "--no-browser", *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | environment) as app:
            try:
                links = []
                for line in app.stderr:
                    links += re.findall(r"http://\S+", line)
                    if "is at" in line:
                        break
                yield links
            finally:
                app.kill()
            # Nothing that users sent may reach the log, and no request may fail on the server's side.
            assert not re.search("Traceback|brother", app.stderr.read())

    return start


@pytest.fixture(scope="package")
def address(start_app):
    with start_app("--allow-origin", "app://obsidian.md") as links:
        yield links[-1]


@pytest.fixture(scope="package")
def browser(program):
    path = program(os.environ.get("GREENPEN_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(browser):
    """Fails the test if a page raised an error, or asked or tried to ask another server for anything."""
    contexts, strays, faults = [], [], []

    def open_page(link, **options):
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options))
        page, own = contexts[-1].new_page(), (re.match("http://[^/]+", link)[0] + "/", "data:", "blob:")
        contexts[-1].on("request", lambda request: request.url.startswith(own) or strays.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(link)
        page.locator(".gp:not(.gp-starting)").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert (strays, faults) == ([], [])


@pytest.fixture
def page(open_page, address):
    return open_page(address)


@pytest.fixture(scope="package")
def barriers():
    """What axe-core finds serious in our own markup."""

    def find(page, context=".gp"):
        found = Axe().run(page, context=context).response["violations"]
        return [(own["id"], own["nodes"][0]["html"]) for own in found if own["impact"] in ("serious", "critical")]

    return find
