"""Times each feature through each interface, beside Hunspell and the same model in plain torch.

Run it on an idle machine: python benchmarks/speed.py DATA_FOLDER
Each interface has a process of its own, so that none finds a sentence that another has cached.
"""

import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
import numpy as np
from harness import GREENPEN, Texts, run, running_app, seconds
from numpy.typing import NDArray
from playwright.sync_api import Page, sync_playwright

from feedback import Reviewer
from feedback.evaluate.corpora import DataFolder
from feedback.evaluate.peers import HUNSPELL_DICTIONARIES

SIZES = {"en": (15, 250, 1000, 10_000), "de": (15, 250, 2500), "uk": (15, 250, 2500), "et": (15, 250, 2500)}
LARGEST_FOR_ALL, LARGEST_FOR_TORCH = 2500, 250
PUPILS, PUPILS_WORDS, CLICKS = 30, 200, 10
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_PASTE = """(editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def in_plain_torch() -> Reviewer:
    """The same reviewer, with its encoder in fp32 torch."""
    import torch
    from safetensors.torch import load_file

    from feedback.encoder.base import base_folder
    from feedback.encoder.files import ADAPTER_FILE
    from feedback.train.network import Network

    reviewer = Reviewer("builtin")
    files = reviewer.builtin.files
    network = Network(base_folder(files.base), torch.device("cpu"), torch.float32)
    network.adapter = load_file(files.folder / ADAPTER_FILE)
    torch.set_num_threads(1)

    def encode(ids: Sequence[int]) -> NDArray[np.float32]:
        return network.encode([ids]).numpy()

    reviewer.builtin.encoder.encode = encode
    return reviewer


def paste(page: Page, text: str, replacing: bool = True) -> None:
    editor = page.locator(".gp-write .cm-content")
    editor.press("ControlOrMeta+A" if replacing else "ControlOrMeta+End")
    editor.evaluate(_PASTE, text)
    page.wait_for_function("() => !document.querySelector('.gp-status').textContent.startsWith('Checking')", timeout=0)


def reviews(page: Page, api: httpx.Client, reviewer: Reviewer, texts: dict[str, Texts]) -> None:
    plain = in_plain_torch()
    print("| Language | Words | Page | API | Python | Command | Python, fp32 torch | Hunspell |\n" + "| --- " * 8 + "|")
    for code, sizes in SIZES.items():
        ways = {
            "page": lambda text: paste(page, text),
            "api": lambda text, code=code: api.post(
                "/api/review", json={"text": text, "lang": code}
            ).raise_for_status(),
            "python": lambda text, code=code: reviewer.review(text, code),
            "command": lambda text, code=code: run(GREENPEN, "correct", "--lang", code, given=text),
            "torch": lambda text, code=code: plain.review(text, code),
            "hunspell": lambda text, code=code: run(
                "hunspell", "-a", "-i", "utf-8", "-d", HUNSPELL_DICTIONARIES[code], given=text
            ),
        }
        warm_up = texts[code].of(100)
        for name in ("page", "api", "python", "torch"):
            ways[name](warm_up)
        for size in sizes:
            text, skipped = texts[code].of(size), ["torch"] * (size > LARGEST_FOR_TORCH)
            skipped += ["api", "command"] * (size > LARGEST_FOR_ALL or (size > LARGEST_FOR_TORCH and code != "en"))
            times = ["–" if name in skipped else f"{seconds(way, text):.2f}" for name, way in ways.items()]
            print(f"| {code} | {len(text.split()):,} | {' | '.join(times)} |", flush=True)


def rechecks(page: Page, texts: Texts) -> None:
    paste(page, texts.of(250))
    times = [seconds(paste, page, texts.of(1), replacing=False) for _ in range(CLICKS)]
    print(f"\nOne new sentence in an essay, in the page: median {median(times):.2f} s")


def words(api: httpx.Client, reviewer: Reviewer, data: DataFolder, texts: Texts) -> None:
    first, *items = (
        {"context": own.context, "target": own.target} for own in data.lexical("dev")["en-complex"][:: 400 // CLICKS]
    )
    for name, ask in {
        "the API": lambda item: api.post("/api/words", json=item | {"lang": "en"}).raise_for_status(),
        "Python": lambda item: reviewer.word(**item, lang="en"),
    }.items():
        loading, times = seconds(ask, first), [seconds(ask, item) for item in items]
        print(
            f"Substitutes through {name}: median {median(times):.2f} s, most {max(times):.2f} s, first {loading:.1f} s"
        )
    lines = "\n".join(map(json.dumps, items))
    print(
        f"`greenpen words` on {len(items)} words: {seconds(run, GREENPEN, 'words', '--lang', 'en', given=lines):.1f} s"
    )
    text, times = texts.of(1500), {None: [], "A1": []}
    for level in (None, "A1", "A1", None):
        fresh = Reviewer("builtin")
        fresh.review("We was warming up.", "en")
        times[level].append(seconds(fresh.review, text, "en", level=level))
    print(f"Word scores add {100 * (sum(times['A1']) / sum(times[None]) - 1):.0f}% to a review of 1,500 words")


def whole_class(page: Page, texts: Texts) -> None:
    with TemporaryDirectory() as folder:
        essays = [Path(folder, f"{number}.txt") for number in range(PUPILS)]
        for essay in essays:
            essay.write_text(texts.of(PUPILS_WORDS))
        command = seconds(run, GREENPEN, "class", *essays, "--out", Path(folder, "out"))
        page.get_by_role("button", name="Class", exact=True).click()
        page.get_by_text("Add your class's essays").wait_for()
        start = perf_counter()
        page.locator(".gp-files").set_input_files(essays)
        page.get_by_text(f"{PUPILS} of {PUPILS} marked").wait_for(timeout=0)
        marked = perf_counter() - start
        with page.expect_download(timeout=0):
            page.get_by_role("button", name="Export everything").click()
        exported = perf_counter() - start - marked
        print(f"A class of {PUPILS}: command {command:.1f} s; page {marked:.1f} s to mark, {exported:.1f} s to export")


def main(data: DataFolder) -> None:
    texts = {code: Texts(data, code) for code in SIZES}
    print(f"`--help` took {seconds(run, GREENPEN, '--help'):.2f} s.")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_BROWSER).new_page()
        start = perf_counter()
        with running_app() as (address, _):
            page.goto(address)
            page.wait_for_selector(".cm-content")
            print(f"The page was usable {perf_counter() - start:.1f} s after the command.\n")
            with running_app() as (other, _), httpx.Client(base_url=other, timeout=None) as api:
                reviewer = Reviewer("builtin")
                reviews(page, api, reviewer, texts)
                rechecks(page, texts["en"])
                words(api, reviewer, data, texts["en"])
                whole_class(page, texts["de"])


if __name__ == "__main__":
    main(DataFolder(Path(sys.argv[1])))
