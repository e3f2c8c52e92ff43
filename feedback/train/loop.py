"""The training run: seeded, resumable, and exported as a usable model at every checkpoint."""

import gc
import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save
from torch import Tensor
from tqdm import tqdm

from feedback.correct.builtin.calibration import CALIBRATION_FILE
from feedback.encoder.base import base_folder
from feedback.encoder.files import ADAPTER_FILE, HEADS_FILE, ModelFiles, digest
from feedback.encoder.pieces import Pieces
from feedback.errors import GreenpenError
from feedback.evaluate.corpora import DataFolder
from feedback.train.course import Course, prepare_course
from feedback.train.losses import Objective
from feedback.train.network import Network
from feedback.train.sampling import BATCH_WORDS, Batch

BATCHES_PER_STEP = 2
WARM_UP_STEPS, GUIDED_STEPS, CHECKPOINT_STEPS = 40, 150, 100
CHECKPOINT_FILE = "checkpoint.pt"
_WIDE_HEADS = ("detect.states.weight", "choose.mask.weight", "choose.word.weight")
AVERAGING = 0.99
"""The exported weights are a running mean, so that an early checkpoint is about as good as a finished short run."""


@dataclass(frozen=True)
class Run:
    data: Path
    out: Path
    steps: int
    base: str
    start: Path | None = None
    """A model folder to continue from."""
    seed: int = 0
    device: str | None = None
    learning_rate: float = 7e-4


class Trainer:
    def __init__(self, run: Run) -> None:
        torch.manual_seed(run.seed)
        self._run = run
        if run.device == "cuda" and not torch.cuda.is_available():
            raise GreenpenError("torch finds no CUDA GPU: install a CUDA build of torch, or use --device cpu.")
        if (run.out / ADAPTER_FILE).exists() and not (run.out / CHECKPOINT_FILE).exists():
            raise GreenpenError(
                f"{run.out} already holds a model: choose a new folder, and continue this one with --from."
            )
        self._base = ModelFiles(run.start).base if run.start else run.base
        base = base_folder(self._base)
        self._pieces = Pieces(base)
        self._course: Course = prepare_course(DataFolder(run.data), run.out, run.start, self._pieces, run.seed)
        self._network = Network(base, torch.device(run.device or ("cuda" if torch.cuda.is_available() else "cpu")))
        self._objective = Objective(self._network, self._pieces, self._course.tables, self._course.lexicons)
        self._trained = {name: weight for name, weight in self._network.weights.items() if weight.requires_grad}
        groups = {name: {"params": [weight], "factor": _rate_factor(name)} for name, weight in self._trained.items()}
        wide = [groups.pop(name) for name in list(groups) if name in self._network.adapter or name in _WIDE_HEADS]
        # Muon learns a little faster than AdamW on the matrices that read the encoder's lopsided states.
        self._optimisers: tuple[torch.optim.Optimizer, ...] = (
            torch.optim.Muon(wide, momentum=0.9, weight_decay=0.01, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(groups.values(), betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        )
        self._step = self._earlier_words = 0
        lessons = (lesson for number in range(40) for lesson in self._course.sampler.batch(number).lessons[:1])
        self._sample = [self._pieces.lay_out(lesson.words).ids for lesson in lessons]
        self._restore()

    def train(self) -> None:
        run = self._run
        # On a CPU each batch gets its own thread and share of the cores: one's Python overlaps the other's arithmetic.
        threads = max(torch.get_num_threads() // BATCHES_PER_STEP, 1)
        torch.set_num_threads(threads)
        sys.setswitchinterval(1e-4)
        gc.freeze()
        gc.set_threshold(50_000)
        recent: Counter[str] = Counter()
        with (
            ThreadPoolExecutor(BATCHES_PER_STEP, initializer=partial(torch.set_num_threads, threads)) as pool,
            tqdm(initial=self._step, total=run.steps, desc="Training", unit="step", smoothing=0.02) as bar,
        ):
            while self._step < run.steps:
                numbers = range(self._step * BATCHES_PER_STEP, (self._step + 1) * BATCHES_PER_STEP)
                batches = [self._course.sampler.batch(number) for number in numbers]
                gradients, losses = zip(*pool.map(self._gradients, numbers, batches), strict=True)
                self._update(gradients)
                for each in losses:
                    recent.update(each)
                bar.update()
                if self._step % CHECKPOINT_STEPS == 0 or self._step == run.steps:
                    count = recent.pop("batches")
                    means = (f"{name} {loss / count:.4f}" for name, loss in sorted(recent.items()))
                    bar.write(f"step {self._step}: " + ", ".join(means), file=sys.stderr)
                    recent.clear()
                    self._save()

    def _gradients(self, number: int, batch: Batch) -> tuple[tuple[Tensor | None, ...], dict[str, float]]:
        guidance = 1 if self._step < GUIDED_STEPS and not self._run.start else 0.4
        losses = self._objective.losses(batch, Random(f"sites {self._run.seed} {number}"), guidance)
        total = torch.stack(list(losses.values())).sum()
        weights = list(self._trained.values())
        gradients = (
            torch.autograd.grad(total, weights, allow_unused=True) if total.requires_grad else [None] * len(weights)
        )
        return tuple(gradients), {"batches": 1} | {name: loss.item() for name, loss in losses.items()}

    @torch.no_grad()
    def _update(self, gradients: tuple[tuple[Tensor | None, ...], ...]) -> None:
        for weight, parts in zip(self._trained.values(), zip(*gradients, strict=True), strict=True):
            present = [part for part in parts if part is not None]
            weight.grad = sum(present[1:], present[0]).contiguous() if present else None
        torch.nn.utils.clip_grad_norm_(self._trained.values(), 2.0)
        run = self._run
        schedule = min((self._step + 1) / WARM_UP_STEPS, 1, 1.5 * (run.steps - self._step) / run.steps)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = run.learning_rate * group["factor"] * schedule
            optimiser.step()
        self._step += 1
        for name, weight in self._trained.items():
            self._averaged[name].lerp_(weight, max(1 - AVERAGING, 8 / (self._step + 7)))

    @torch.no_grad()
    def _restore(self) -> None:
        run, weights = self._run, self._network.weights
        saved: dict[str, Tensor] = {}
        averaged = None
        if (run.out / CHECKPOINT_FILE).exists():
            state = torch.load(run.out / CHECKPOINT_FILE, map_location=self._network.device, weights_only=True)
            saved, averaged, self._step = state["weights"], state["averaged"], state["step"]
            self._earlier_words = state["earlier_words"]
            for optimiser, own in zip(self._optimisers, state["optimisers"], strict=True):
                optimiser.load_state_dict(own)
        elif run.start:
            saved = load_file(run.start / ADAPTER_FILE) | load_file(run.start / HEADS_FILE)
            self._earlier_words = ModelFiles(run.start).words
        else:
            states = self._network.encode(self._sample)
            saved = {"states.mean": states.mean(0), "states.scale": states.std(0) * 2}
        for name in saved.keys() & weights.keys():
            weights[name].copy_(saved[name])
        self._averaged: dict[str, Tensor] = averaged or {name: weight.clone() for name, weight in weights.items()}

    @torch.no_grad()
    def _save(self) -> None:
        out = self._run.out
        state = {
            "step": self._step,
            "earlier_words": self._earlier_words,
            "weights": self._network.weights,
            "averaged": self._averaged,
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
        }
        (out / CALIBRATION_FILE).unlink(missing_ok=True)
        unfinished = out / "unfinished"
        torch.save(state, unfinished)
        unfinished.replace(out / CHECKPOINT_FILE)
        about = {
            "base": self._base,
            "words": self._earlier_words + self._step * BATCHES_PER_STEP * BATCH_WORDS,
        }
        adapter = {name: self._averaged[name] for name in self._network.adapter}
        self._network.encode(self._sample, centres=adapter)
        heads = {name: self._averaged[name] for name in self._network.head_weights}
        for file, weights in ((ADAPTER_FILE, adapter), (HEADS_FILE, heads)):
            halves = {name: weight.half().cpu() for name, weight in weights.items()}
            unfinished.write_bytes(save(halves, metadata={"about": json.dumps(about)}))
            unfinished.replace(out / file)
            about["adapter"] = digest(out / ADAPTER_FILE)


def _rate_factor(name: str) -> float:
    """Embeddings and the layers that read a few plain features learn faster; those that read whole states slower."""
    if name.startswith(("choose.keys", "choose.direct", "choose.trust", "move.distance", "move.features")):
        return 8
    if name.startswith(("detect.features", "choose.features")) or name.endswith((".language", ".style")):
        return 5
    return 0.6 if name.startswith(("detect.states", "choose.word", "choose.mask", "choose.pieces")) else 1
