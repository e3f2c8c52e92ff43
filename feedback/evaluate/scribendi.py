"""The Scribendi score (Islam and Magnani 2021), which needs no references."""

from collections.abc import Sequence

from rapidfuzz import fuzz, utils
from rapidfuzz.distance import Indel

from feedback.errors import GreenpenError

LEAST_SIMILARITY = 0.8


class Scribendi:
    def __init__(self, model: str) -> None:
        """`model` is any causal language model: a Hugging Face name or a folder."""
        import torch
        from transformers import AutoModelForCausalLM, AutoTokenizer

        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(model)
            dtype = "auto" if self._device == "cuda" else torch.float32
            self._model: torch.nn.Module = AutoModelForCausalLM.from_pretrained(model, dtype=dtype)
        except (OSError, ValueError) as error:
            raise GreenpenError(
                f"Could not load {model} as a causal language model: check its name or folder."
            ) from error
        self._model.to(self._device)

    def verdicts(self, sources: Sequence[str], outputs: Sequence[str]) -> list[int]:
        """0 for an unchanged text, 1 for one that became likelier and stayed similar, else -1."""
        return [self._verdict(source, output) for source, output in zip(sources, outputs, strict=True)]

    def _verdict(self, source: str, output: str) -> int:
        if source == output:
            return 0
        by_tokens = fuzz.token_sort_ratio(source, output, processor=utils.default_process) / 100
        if max(by_tokens, Indel.normalized_similarity(source, output)) < LEAST_SIMILARITY:
            return -1
        return 1 if self._log_perplexity(output) < self._log_perplexity(source) else -1

    def _log_perplexity(self, text: str) -> float:
        import torch

        start = self._tokenizer.bos_token or self._tokenizer.eos_token
        ids = self._tokenizer(start + text, add_special_tokens=False, return_tensors="pt").input_ids.to(self._device)
        with torch.inference_mode():
            return float(self._model(ids, labels=ids).loss)
