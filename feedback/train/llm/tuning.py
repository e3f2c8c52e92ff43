"""Trains a LoRA adapter on a frozen, quantised chat model. Only the answers count towards the loss."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, prepare_model_for_kbit_training
from transformers import DataCollatorForSeq2Seq, Trainer, TrainingArguments, set_seed
from transformers.trainer_utils import get_last_checkpoint

from feedback.chat.hub import DEFAULT_MODEL
from feedback.chat.loading import load, prompt_ids
from feedback.chat.protocol import ChatFailure
from feedback.errors import GreenpenError
from feedback.train.llm.lessons import Lesson

RANK = 16
MOST_HELD_OUT = 200
CHECKPOINT_STEPS = 50
_IGNORED = -100


@dataclass(frozen=True)
class Tuning:
    out: Path
    model: str | None = None
    quantize: str | None = None
    steps: int = 1000
    batch_size: int = 8
    learning_rate: float = 2e-4
    seed: int = 0

    def run(self, lessons: Sequence[Lesson]) -> tuple[float, float]:
        """The loss on held-out documents, without the adapter and with it."""
        training, held_out = self._split(lessons)
        checkpoint = get_last_checkpoint(str(self.out)) if self.out.is_dir() else None
        if not checkpoint and (self.out / "adapter_config.json").exists():
            raise GreenpenError(f"{self.out} already holds an adapter: choose a new folder.")
        model, tokenizer = self._adapted_model()
        trainer = Trainer(
            model,
            self._arguments(),
            DataCollatorForSeq2Seq(tokenizer),
            [_encode(tokenizer, lesson) for lesson in training],
            [_encode(tokenizer, lesson) for lesson in held_out],
        )
        with redirect_stdout(sys.stderr):
            before = trainer.evaluate()["eval_loss"]
            trainer.train(resume_from_checkpoint=checkpoint)
            after = trainer.evaluate()["eval_loss"]
        model.save_pretrained(self.out)
        return before, after

    def _split(self, lessons: Sequence[Lesson]) -> tuple[list[Lesson], list[Lesson]]:
        documents = list(dict.fromkeys(lesson.document for lesson in lessons))
        if len(documents) < 2:
            raise GreenpenError("Training needs at least two corrected texts, because one is held out.")
        apart = set(Random(0).sample(documents, max(len(documents) // 10, 1)))
        held_out = [lesson for lesson in lessons if lesson.document in apart]
        training = [lesson for lesson in lessons if lesson.document not in apart]
        return training, Random(0).sample(held_out, min(len(held_out), MOST_HELD_OUT))

    def _adapted_model(self) -> tuple[Any, Any]:
        name = self.model or DEFAULT_MODEL
        try:
            model, tokenizer = load(name, self.quantize)
        except (ChatFailure, OSError, ValueError) as error:
            raise GreenpenError(f"{name} could not be loaded. {error}") from error
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        if getattr(model, "is_quantized", False):
            model = prepare_model_for_kbit_training(model, use_gradient_checkpointing=torch.cuda.is_available())
        set_seed(self.seed)
        # The adapter records this, so that the engine finds its model on any machine.
        model.name_or_path = str(Path(name).resolve()) if Path(name).is_dir() else name
        settings = LoraConfig(task_type="CAUSAL_LM", r=RANK, lora_alpha=2 * RANK, target_modules="all-linear")
        adapted: Any = get_peft_model(model, settings)
        # Else each save asks the Hub whether the embeddings have grown.
        adapted.save_pretrained = partial(adapted.save_pretrained, save_embedding_layers=False)
        return adapted, tokenizer

    def _arguments(self) -> TrainingArguments:
        on_gpu = torch.cuda.is_available()
        return TrainingArguments(
            str(self.out),
            max_steps=self.steps,
            per_device_train_batch_size=min(self.batch_size, 2) if on_gpu else self.batch_size,
            gradient_accumulation_steps=(self.batch_size + 1) // 2 if on_gpu else 1,
            per_device_eval_batch_size=2,
            learning_rate=self.learning_rate,
            warmup_steps=self.steps // 20,
            bf16=on_gpu and torch.cuda.is_bf16_supported(including_emulation=False),
            use_cpu=not on_gpu,
            save_steps=CHECKPOINT_STEPS,
            save_total_limit=1,
            logging_steps=CHECKPOINT_STEPS,
            prediction_loss_only=True,
            report_to="none",
            seed=self.seed,
        )


def _encode(tokenizer: Any, lesson: Lesson) -> dict[str, list[int]]:
    messages = lesson.prompt.messages()
    question = prompt_ids(tokenizer, messages)
    # The template knows which token ends a turn; it is not always the tokenizer's end of text.
    whole = tokenizer.apply_chat_template([*messages, {"role": "assistant", "content": lesson.answer}], tokenize=False)
    ending = whole.rpartition(lesson.answer)[2].strip()
    answer = tokenizer.encode(lesson.answer + ending, add_special_tokens=False)
    return {"input_ids": question + answer, "labels": [_IGNORED] * len(question) + answer}
