"""Times a review through each interface, beside Hunspell and the same model in plain torch.

Run it on an idle machine: python benchmarks/speed.py DATA_FOLDER
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from numpy.typing import NDArray
from playwright.sync_api import Page, sync_playwright

from feedback import Reviewer
from feedback.evaluate.corpora import DataFolder
from feedback.evaluate.peers import HUNSPELL_DICTIONARIES
from feedback.evaluate.suite import CORRECTION_SETS, Suite

LANGUAGES = ("en", "de")
SIZES = (15, 250, 5000)
LARGEST_FOR_TORCH = 250
GREENPEN = Path(sys.executable).parent / "greenpen"
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def texts(data: DataFolder, code: str) -> Iterator[str]:
    """A text to warm up with, then one of each size: dev sentences in their order, less those that were tuned on."""
    tuned_on = {row.source for row in Suite(data, 800).rows(CORRECTION_SETS[code])}
    sentences = (row.source for row in data.rows(CORRECTION_SETS[code], "dev") if row.source not in tuned_on)
    for size in (100, *SIZES):
        text = ""
        while len(text.split()) < size:
            text += f"{next(sentences)} "
        yield text


def seconds(work: Callable[[], object]) -> str:
    start = perf_counter()
    work()
    return f"{perf_counter() - start:.2f}"


def run(command: Sequence[object], text: str) -> None:
    subprocess.run(list(map(str, command)), input=text.encode(), capture_output=True, check=False)


def in_plain_torch() -> Reviewer:
    """The same reviewer, with its encoder in fp32 torch."""
    import torch
    from safetensors.torch import load_file

    from feedback.encoder.base import base_folder
    from feedback.encoder.files import ADAPTER_FILE
    from feedback.train.network import Network

    reviewer = Reviewer()
    files = reviewer.builtin.files
    network = Network(base_folder(files.base), torch.device("cpu"), torch.float32)
    network.adapter = load_file(files.folder / ADAPTER_FILE)
    torch.set_num_threads(1)

    def encode(ids: Sequence[int]) -> NDArray[np.float32]:
        return network.encode([ids]).numpy()

    reviewer.builtin.encoder.encode = encode
    return reviewer


@contextmanager
def open_page() -> Iterator[Page]:
    start = perf_counter()
    with subprocess.Popen([GREENPEN, "--port", "0", "--no-browser"], stderr=subprocess.PIPE, text=True) as app:
        try:
            address = next(found[1] for line in app.stderr if (found := re.search(r"is at (\S+)", line)))
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=QUIET_BROWSER
                ).new_page()
                page.goto(address)
                page.wait_for_selector(".cm-content")
                print(f"The page was usable {perf_counter() - start:.1f} s after the command.\n")
                yield page
        finally:
            app.kill()


def paste(page: Page, text: str) -> None:
    page.locator(".cm-content").press("ControlOrMeta+A")
    page.locator(".cm-content").evaluate(
        """(editor, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )
    page.wait_for_function("() => !document.querySelector('.gp-status').textContent.startsWith('Checking')", timeout=0)


def main(data: DataFolder) -> None:
    with open_page() as page:
        reviewer, plain = Reviewer(), in_plain_torch()
        print("| Language | Words | Page | Python | Command | Python, fp32 torch | Hunspell |\n" + "| --- " * 7 + "|")
        for code in LANGUAGES:
            warm_up, *timed = texts(data, code)
            paste(page, warm_up)
            for each in (reviewer, plain):
                each.review(warm_up, code)
            for size, text in zip(SIZES, timed, strict=True):
                times = [
                    seconds(partial(paste, page, text)),
                    seconds(partial(reviewer.review, text, code)),
                    seconds(partial(run, [GREENPEN, "correct", "--lang", code], text)),
                    seconds(partial(plain.review, text, code)) if size <= LARGEST_FOR_TORCH else "–",
                    seconds(partial(run, ["hunspell", "-a", "-i", "utf-8", "-d", HUNSPELL_DICTIONARIES[code]], text)),
                ]
                print(f"| {code} | {len(text.split()):,} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main(DataFolder(Path(sys.argv[1])))
