"""What the timings are compared with. Each takes a text."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from harness import run
from numpy.typing import NDArray

from feedback import Reviewer
from feedback.evaluate import peers
from feedback.evaluate.one_shot import one_shot
from feedback.languages import LANGUAGES

Way = Callable[[str], object]


class Baselines:
    def __init__(self, harper_folder: Path | None, chat_model: str | None) -> None:
        self._harper_folder = harper_folder
        self._chat = Reviewer("llm", chat_model).chat if chat_model else None

    def ways(self, code: str) -> dict[str, Way]:
        """Harper and the small chat models know only English."""
        hunspell = ("hunspell", "-a", "-i", "utf-8", "-d", peers.HUNSPELL_DICTIONARIES[code])
        ways: dict[str, Way] = {
            "fp32 torch": lambda text: self._in_plain_torch.review(text, code),
            "Hunspell": lambda text: run(*hunspell, given=text),
        }
        if code == "en" and self._harper_folder:
            ways["Harper"] = self._harper
        if code == "en" and self._chat:
            ways["One-shot"] = lambda text: one_shot(self._chat, [text], LANGUAGES[code], "minimal")
        return ways

    def _harper(self, text: str) -> None:
        if peers.harper([text], self._harper_folder) is None:
            raise SystemExit(f"Harper did not start: run `npm install harper.js` in {self._harper_folder}.")

    @cached_property
    def _in_plain_torch(self) -> Reviewer:
        """The same reviewer, with its encoder in fp32 torch: a sequence at a time, on one core for each caller."""
        import torch
        from safetensors.torch import load_file

        from feedback.encoder.base import base_folder
        from feedback.encoder.files import ADAPTER_FILE
        from feedback.train.network import Network

        reviewer = Reviewer("builtin")
        files = reviewer.builtin.files
        network = Network(base_folder(files.base), torch.device("cpu"), torch.float32)
        network.adapter = load_file(files.folder / ADAPTER_FILE)

        def encode(ids: Sequence[int]) -> NDArray[np.float32]:
            torch.set_num_threads(1)
            return network.encode([ids]).numpy()

        reviewer.builtin.encoder.encode = encode
        return reviewer
