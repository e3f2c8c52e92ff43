"""Thirty learners write at once, on loopback; then the app's memory with every language in use.

python benchmarks/classroom_load.py DATA_FOLDER [SECONDS]
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter, sleep

import httpx
import psutil
from harness import Texts, running_app

from feedback.evaluate.corpora import DataFolder
from feedback.languages import ALL_LANGUAGES

LEARNERS, PAUSE = 30, 5.0
"""Each adds a sentence about every five seconds, which is several times faster than pupils type."""


def write(address: str, number: int, sentences: list[str], until: float) -> list[float]:
    """The latency of each check. Raises if one fails, or speaks of a text other than this learner's."""
    random, text, latencies = Random(number), "", []
    with httpx.Client(base_url=address, timeout=120) as client:
        for sentence in sentences:
            sleep(random.uniform(0, 2 * PAUSE))
            if perf_counter() > until:
                break
            text, start = text + sentence, perf_counter()
            if number % 2:
                last = client.post("/greenpen/editor/check", json={"text": text, "language": "en"}).text.splitlines()[
                    -1
                ]
                assert json.loads(last) == {"done": True}
            else:
                review = client.post("/api/review", json={"text": text, "lang": "en"}).raise_for_status().json()
                assert review["text"] == text
                assert all(text[edit["start"] : edit["end"]] == edit["original"] for edit in review["edits"])
            latencies.append(perf_counter() - start)
    return latencies


def main(data: DataFolder, duration: float) -> None:
    sentences = [f"{row.source} " for row in data.rows("en-wi", "dev")]
    with running_app() as (address, process), ThreadPoolExecutor(LEARNERS) as threads:

        def megabytes() -> int:
            return psutil.Process(process).memory_info().rss // 10**6

        def post(path: str, **body: str) -> None:
            httpx.post(address + path, json=body, timeout=300).raise_for_status()

        post("/api/review", text=Texts(data, "en").of(250), lang="en")
        until, memory = perf_counter() + duration, [megabytes()]
        learners = [threads.submit(write, address, n, sentences[n * 100 :][:100], until) for n in range(LEARNERS)]
        for _ in range(5):
            sleep(duration / 5)
            memory.append(megabytes())
        latencies = [latency for learner in learners for latency in learner.result()]
        cuts = quantiles(latencies, n=100)
        print(f"{len(latencies)} checks: median {cuts[49]:.2f} s, 95% {cuts[94]:.2f} s, most {max(latencies):.2f} s")
        print(f"Memory in MB, at the start and after each fifth: {memory}")
        for code in ALL_LANGUAGES:
            plain = [own.text for own in data.treebank(code, "dev")] or data.contexts(code)
            post("/api/review", text=" ".join(plain[:15]), lang=code)
        print(f"After a text in each of {len(ALL_LANGUAGES)} languages: {megabytes()} MB")
        for code in ("de", "es", "en"):
            post("/api/words", context="", target="hotel", lang=code)
        print(f"After substitutes in three: {megabytes()} MB")


if __name__ == "__main__":
    main(DataFolder(Path(sys.argv[1])), float(sys.argv[2]) if sys.argv[2:] else 300)
