"""Times each feature through each interface, beside the baselines. Run it on an idle machine.

Each interface has a process of its own, so that none finds a sentence that another has cached.
"""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click
import httpx
from baselines import Baselines, Way
from harness import GREENPEN, Texts, run, running_app, seconds
from page import browser_page, export_class, mark_class, paste
from playwright.sync_api import Page

from feedback import Reviewer
from feedback.evaluate.corpora import DataFolder

SIZES = {15: 3, 250: 3, 10_000: 1}
"""Words, and how many texts of that size are timed."""
LARGEST_FOR_SLOW = 250
PUPILS, PUPILS_WORDS, CLICKS = 30, 200, 5
INTERFACES = ("Page", "API", "Python", "Command")
SLOW = ("fp32 torch", "One-shot")
HEADERS = {
    "Reviews": ("Words", *INTERFACES, *SLOW, "Hunspell", "Harper"),
    "A class": ("Words", *INTERFACES, "Export in the page"),
    "Substitutes": ("Page", "API", "Python", f"Command, for {CLICKS} words"),
    "Waits": ("From the command to a usable page", "One new sentence in an essay"),
}

Row = tuple[str, dict[str, float]]
"""A table's name, and its cells by their headers."""


@dataclass
class Timings:
    code: str
    texts: Texts
    page: Page
    page_routes: httpx.Client
    api: httpx.Client
    reviewer: Reviewer

    def post(self, text: str) -> None:
        self.api.post("/api/review", json={"text": text, "lang": self.code}).raise_for_status()

    def reviews(self, baselines: dict[str, Way]) -> Iterator[Row]:
        ways: dict[str, Way] = {
            "Page": lambda text: paste(self.page, text),
            "API": self.post,
            "Python": lambda text: self.reviewer.review(text, self.code),
            "Command": lambda text: run(GREENPEN, "correct", "--lang", self.code, given=text),
        } | baselines
        warm_up = self.texts.of(40)
        for way in ways.values():
            way(warm_up)
        for size, count in SIZES.items():
            texts = [self.texts.of(size) for _ in range(count)]
            cells = {
                name: median(seconds(way, text) for text in texts[: 1 if name == "One-shot" else count])
                for name, way in ways.items()
                if name not in SLOW or size <= LARGEST_FOR_SLOW
            }
            yield "Reviews", cells | {"Words": median(len(text.split()) for text in texts)}

    def recheck(self) -> float:
        paste(self.page, self.texts.of(250))
        return median(seconds(paste, self.page, self.texts.of(1), replacing=False) for _ in range(2 * CLICKS))

    def substitutes(self) -> Row:
        """For the longest word of a sentence. The page's is the request that a click makes."""
        contexts = [self.texts.of(10) for _ in range(CLICKS + 1)]
        items = [{"context": text, "target": max(filter(str.isalpha, text.split()), key=len)} for text in contexts]

        def click_on(item: dict[str, str]) -> None:
            start = item["context"].index(item["target"])
            place = {"from": start, "to": start + len(item["target"])}
            body = {"text": item["context"], "language": self.code, "place": place}
            self.page_routes.post("/greenpen/editor/word", json=body).raise_for_status()

        ways = {
            "Page": click_on,
            "API": lambda item: self.api.post("/api/words", json=item | {"lang": self.code}).raise_for_status(),
            "Python": lambda item: self.reviewer.word(**item, lang=self.code),
        }
        cells = {name: median([seconds(way, item) for item in items][1:]) for name, way in ways.items()}
        lines = "\n".join(map(json.dumps, items[1:]))
        command = seconds(run, GREENPEN, "words", "--lang", self.code, given=lines)
        return "Substitutes", cells | {HEADERS["Substitutes"][-1]: command}

    def whole_class(self) -> Row:
        texts = [self.texts.of(PUPILS_WORDS) for _ in range(PUPILS)]
        with TemporaryDirectory() as folder, ThreadPoolExecutor(PUPILS) as clients:
            essays = [Path(folder, f"{number}.txt") for number in range(PUPILS)]
            for essay, text in zip(essays, texts, strict=True):
                essay.write_text(text, encoding="utf-8")
            return "A class", {
                "Words": sum(len(text.split()) for text in texts),
                "Page": seconds(mark_class, self.page, essays),
                "Export in the page": seconds(export_class, self.page),
                "API": seconds(lambda: list(clients.map(self.post, texts))),
                "Python": seconds(lambda: list(self.reviewer.review_each(texts, self.code))),
                "Command": seconds(run, GREENPEN, "class", *essays, "--out", Path(folder, "out")),
            }


def measure(code: str, texts: Texts, page: Page, baselines: Baselines) -> Iterator[Row]:
    start = perf_counter()
    with running_app() as (address, _), httpx.Client(base_url=address, timeout=None) as page_routes:
        page.goto(address)
        page.wait_for_selector(".cm-content")
        usable = perf_counter() - start
        with running_app() as (other, _), httpx.Client(base_url=other, timeout=None) as api:
            timings = Timings(code, texts, page, page_routes, api, Reviewer("builtin"))
            yield from timings.reviews(baselines.ways(code))
            yield "Waits", dict(zip(HEADERS["Waits"], (usable, timings.recheck()), strict=True))
            yield timings.substitutes()
            yield timings.whole_class()


def cost_of_word_scores(text: str) -> float:
    """The share that they add to an English review."""
    times: dict[str | None, float] = {None: 0, "A1": 0}
    for level in (None, "A1", "A1", None):
        fresh = Reviewer("builtin")
        fresh.review("We was warming up.", "en")
        times[level] += seconds(fresh.review, text, "en", level=level)
    return times["A1"] / times[None] - 1


def _cell(header: str, value: float | None) -> str:
    return "–" if value is None else f"{value:,.0f}" if header == "Words" else f"{value:.{2 if value < 10 else 1}f}"


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--lang", multiple=True, default=("en", "de", "uk", "et"), show_default=True)
@click.option("--harper", type=click.Path(exists=True, path_type=Path), help="Where `npm install harper.js` was run.")
@click.option("--chat-model", help="For the one-shot baseline.")
def main(data: Path, lang: tuple[str, ...], harper: Path | None, chat_model: str | None) -> None:
    baselines, tables = Baselines(harper, chat_model), {name: [] for name in HEADERS}
    print(f"`--help` took {seconds(run, GREENPEN, '--help'):.2f} s.")
    print(f"Word scores added {cost_of_word_scores(Texts(DataFolder(data), 'en').of(1000)):.0%} to 1,000 words.")
    for code in lang:
        with browser_page() as page:
            for table, cells in measure(code, Texts(DataFolder(data), code), page, baselines):
                tables[table].append([code, *(_cell(header, cells.get(header)) for header in HEADERS[table])])
                click.echo(f"{table}: {' '.join(tables[table][-1])}", err=True)
    for name, rows in tables.items():
        lines = ["Language", *HEADERS[name]], ["---"] * len(rows[0]), *rows
        print(f"\n## {name}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n")


if __name__ == "__main__":
    main()
