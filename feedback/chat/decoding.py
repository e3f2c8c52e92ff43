"""Greedy decoding: plainly, or fast for answers that mostly copy their question."""

from dataclasses import replace
from functools import lru_cache
from os.path import commonprefix
from typing import Any

import torch
from transformers import DynamicCache
from transformers.generation.candidate_generator import PromptLookupCandidateGenerator

from feedback.chat.loading import prompt_ids
from feedback.chat.protocol import ChatFailure, Prompt, Reply

GUESSED_TOKENS, MATCHED_TOKENS = 24, 3
OPENINGS_KEPT = 4
_REWINDABLE = {"full_attention", "sliding_attention"}


class Decoder:
    """For one thread at a time."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model = model
        self._tokenizer = tokenizer
        self._config = model.config.get_text_config()
        ends = model.generation_config.eos_token_id
        self._ends = [end for end in (*(ends if isinstance(ends, list) else [ends]), tokenizer.eos_token_id) if end]
        self._lookup = PromptLookupCandidateGenerator(
            torch.tensor(self._ends), GUESSED_TOKENS, MATCHED_TOKENS, max_length=1 << 30
        )
        self._opening = lru_cache(maxsize=OPENINGS_KEPT)(self._read_opening)

    @torch.inference_mode()
    def decode(self, prompt: Prompt, plain: bool = False) -> Reply:
        ids = prompt_ids(self._tokenizer, prompt.messages())
        expected = self._tokenizer.encode(prompt.expected, add_special_tokens=False)
        # An answer this long has stopped being a correction.
        longest = 2 * len(expected) + 60
        if len(ids) + longest > getattr(self._config, "max_position_embeddings", 1 << 30):
            raise ChatFailure("The text is too long for this model's context: use a model with a longer one.")
        if plain or not set(getattr(self._config, "layer_types", None) or ()) <= _REWINDABLE:
            answer = self._generate(ids, longest)
        else:
            answer = self._copy(prompt, ids, expected, longest)
        return Reply(self._tokenizer.decode(answer, skip_special_tokens=True), answer[-1] in self._ends)

    def _generate(self, ids: list[int], longest: int) -> list[int]:
        given = self._tensor(ids)
        output = self._model.generate(
            given,
            attention_mask=torch.ones_like(given),
            max_new_tokens=longest,
            do_sample=False,
            repetition_penalty=1.0,
            eos_token_id=self._ends,
            pad_token_id=self._ends[0],
        )
        return list(output[0, len(ids) :].tolist())

    def _copy(self, prompt: Prompt, ids: list[int], expected: list[int], longest: int) -> list[int]:
        """Checks a run of guessed tokens in each pass, and keeps those that the model would have chosen.

        `generate` cannot do that on top of a filled cache, and would take its guesses from the example first.
        """
        opening, cache = self._opening(replace(prompt, question="", expected=""))
        if ids[: len(opening)] != opening:
            return self._generate(ids, longest)
        unread, answer = ids[len(opening) :], list[int]()
        try:
            while len(answer) < longest and not (answer and answer[-1] in self._ends):
                seen: Any = torch.tensor([[self._ends[0], *expected, self._ends[0], *answer]])
                guess = self._lookup.get_candidates(seen)[0][0, seen.shape[1] :].tolist()
                logits = self._model(self._tensor(unread + guess), cache=cache, logits_to_keep=len(guess) + 1).logits
                chosen = logits[0].argmax(-1).tolist()
                right = len(commonprefix([guess, chosen]))
                cache.crop(right - len(guess))
                answer += chosen[: right + 1]
                unread = answer[-1:]
        except BaseException:
            self._opening.cache_clear()
            raise
        cache.crop(len(opening) - cache.get_seq_length())
        return answer

    def _read_opening(self, prompt: Prompt) -> tuple[list[int], DynamicCache]:
        """The tokens before any question, and the model's states for them."""
        both = [prompt_ids(self._tokenizer, replace(prompt, question=mark).messages()) for mark in "A1"]
        opening, cache = list(commonprefix(both)), DynamicCache()
        self._model(self._tensor(opening), cache=cache, logits_to_keep=1)
        return opening, cache

    def _tensor(self, ids: list[int]) -> torch.Tensor:
        return torch.tensor([ids], device=self._model.device)
