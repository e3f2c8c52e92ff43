"""What the timings share: texts that nothing was trained on, a running app, and a clock."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from feedback.cli.common import INCOMPLETE
from feedback.evaluate.corpora import DataFolder
from feedback.evaluate.suite import CORRECTION_SETS

GREENPEN = Path(sys.executable).parent / "greenpen"


class Texts:
    """Learners' dev sentences in their order, each handed out once. Treebank text follows when they run out."""

    def __init__(self, data: DataFolder, code: str) -> None:
        learners = [row.source for row in data.rows(CORRECTION_SETS[code], "dev")]
        self._sentences = iter(dict.fromkeys([*learners, *(own.text for own in data.treebank(code, "dev"))]))

    def of(self, words: int) -> str:
        text = ""
        while len(text.split()) < words:
            text += f"{next(self._sentences)} "
        return text


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    start = perf_counter()
    work(*arguments, **options)
    return perf_counter() - start


def run(*command: object, given: str = "") -> None:
    done = subprocess.run(list(map(str, command)), input=given.encode(), capture_output=True, check=False)
    if done.returncode not in (0, INCOMPLETE):
        raise SystemExit(done.stderr.decode())


@contextmanager
def running_app() -> Iterator[tuple[str, int]]:
    """Its address and process id."""
    with subprocess.Popen([GREENPEN, "--port", "0", "--no-browser"], stderr=subprocess.PIPE, text=True) as app:
        try:
            yield next(found[1] for line in app.stderr if (found := re.search(r"is at (\S+)", line))), app.pid
        finally:
            app.kill()
