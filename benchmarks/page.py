"""Drives the page in Chromium."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_PASTE = """(editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


@contextmanager
def browser_page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_BROWSER).new_page()


def paste(page: Page, text: str, replacing: bool = True) -> None:
    editor = page.locator(".gp-write .cm-content")
    editor.press("ControlOrMeta+A" if replacing else "ControlOrMeta+End")
    editor.evaluate(_PASTE, text)
    page.wait_for_function("() => !document.querySelector('.gp-status').textContent.startsWith('Checking')", timeout=0)


def mark_class(page: Page, essays: Sequence[Path]) -> None:
    page.get_by_role("button", name="Class", exact=True).click()
    page.get_by_text("Add your class's essays").wait_for()
    page.locator(".gp-files").set_input_files(essays)
    page.get_by_text(f"{len(essays)} of {len(essays)} marked").wait_for(timeout=0)


def export_class(page: Page) -> None:
    with page.expect_download(timeout=0):
        page.get_by_role("button", name="Export everything").click()
