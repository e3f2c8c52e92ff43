"""The trainable model in torch: frozen XLM-R with a LoRA adapter, and the heads' weights."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from feedback.choices import STYLES
from feedback.correct.builtin.features import CANDIDATE_FEATURES, KEY_ROWS, LANDING_FEATURES, WORD_FEATURES
from feedback.encoder.base import CONFIG_FILE, LINEAR_LAYERS, LM_HEAD, WEIGHTS_FILE, block_name
from feedback.encoder.heads import LM_FEATURES, LONGEST_MOVE, Heads
from feedback.encoder.pieces import START
from feedback.encoder.tags import TAG_WIDTH
from feedback.languages import LANGUAGES

RANK, ADAPTED_BLOCKS = 32, 8
DETECT_WIDTH, CHOOSE_WIDTH, CANDIDATE_WIDTH, KEY_WIDTH, MOVE_WIDTH = 384, 256, 96, 48, 64
STATISTICS = ("states.mean", "states.scale")
_ATTENTION_INPUTS = LINEAR_LAYERS[:3]


def fastest_dtype(device: torch.device) -> torch.dtype:
    native = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


class Network:
    def __init__(self, base: Path, device: torch.device, dtype: torch.dtype | None = None) -> None:
        config = json.loads((base / CONFIG_FILE).read_bytes())
        self.device, self.dtype = device, dtype or fastest_dtype(device)
        self._blocks, self._attention_heads = config["num_hidden_layers"], config["num_attention_heads"]
        frozen = load_file(base / WEIGHTS_FILE, device=str(device))
        self.embeddings = frozen["roberta.embeddings.word_embeddings.weight"]
        self.lm_bias = frozen["lm_head.bias"]
        self._lm_head = {name: frozen[original] for name, original in LM_HEAD.items()}
        self._frozen = {
            name: weight.to(self.dtype) if ".layer." in name and "LayerNorm" not in name else weight
            for name, weight in frozen.items()
        }
        self.adapter = {name: weight.to(device).requires_grad_() for name, weight in self._new_adapter().items()}
        heads = _new_heads(config["hidden_size"])
        self.head_weights = {name: w.to(device).requires_grad_(name not in STATISTICS) for name, w in heads.items()}
        self.heads = Heads(self.head_weights | self._lm_head, torch)

    @property
    def weights(self) -> dict[str, Tensor]:
        return self.adapter | self.head_weights

    def encode(self, sequences: Sequence[Sequence[int]], centres: dict[str, Tensor] | None = None) -> Tensor:
        """The states of all pieces, end to end. `centres` receives an offset for each layer norm, for int8."""

        def normalise(name: str, x: Tensor) -> Tensor:
            weight, bias = self._frozen[f"{name}.LayerNorm.weight"], self._frozen[f"{name}.LayerNorm.bias"]
            x = functional.layer_norm(x, weight.shape, weight, bias)
            if centres is not None:
                centres[f"{name}.centre"] = _centre(x, ids == START)
            return x

        lengths = torch.tensor([len(sequence) for sequence in sequences], device=self.device)
        ids = torch.tensor([piece for sequence in sequences for piece in sequence], device=self.device)
        filled = torch.arange(int(lengths.max()), device=self.device) < lengths[:, None]
        slots = filled.flatten().nonzero()[:, 0]
        positions = self._frozen["roberta.embeddings.position_embeddings.weight"][slots % filled.shape[1] + 2]
        states = self.embeddings[ids] + positions + self._frozen["roberta.embeddings.token_type_embeddings.weight"][0]
        states = normalise("roberta.embeddings", states)
        padding = torch.where(filled, 0.0, -1e4).to(self.dtype)[:, None, None, :]
        for block in map(block_name, range(self._blocks)):
            x = states.to(self.dtype)
            # Only attention sees padding.
            query, key, value = (
                x.new_zeros(filled.numel(), x.shape[1])
                .index_copy_(0, slots, self._linear(f"{block}.{name}", x))
                .view(*filled.shape, self._attention_heads, -1)
                .transpose(1, 2)
                for name in _ATTENTION_INPUTS
            )
            # Written out, this is four times as fast on a CPU in bf16 as torch's fused attention.
            attended = (query @ key.mT * query.shape[-1] ** -0.5 + padding).softmax(-1) @ value
            x = attended.transpose(1, 2).reshape(filled.numel(), -1).index_select(0, slots)
            states = states + self._linear(f"{block}.attention.output.dense", x)
            states = normalise(f"{block}.attention.output", states)
            x = functional.gelu(self._linear(f"{block}.intermediate.dense", states.to(self.dtype)))
            states = normalise(f"{block}.output", states + self._linear(f"{block}.output.dense", x))
        return states

    def _linear(self, name: str, x: Tensor) -> Tensor:
        y = functional.linear(x, self._frozen[f"{name}.weight"], self._frozen[f"{name}.bias"])
        if f"{name}.down" not in self.adapter:
            return y
        down, up = (self.adapter[f"{name}.{part}"].to(self.dtype) for part in ("down", "up"))
        return y.addmm_(x @ down.T, up.T)

    def _new_adapter(self) -> dict[str, Tensor]:
        adapter = {}
        for block in map(block_name, range(max(self._blocks - ADAPTED_BLOCKS, 0), self._blocks)):
            for name in (f"{block}.{layer}" for layer in LINEAR_LAYERS):
                outputs, inputs = self._frozen[f"{name}.weight"].shape
                adapter[f"{name}.down"] = torch.randn(RANK, inputs) / inputs**0.5
                adapter[f"{name}.up"] = torch.zeros(outputs, RANK)
        return adapter


def _centre(states: Tensor, is_start: Tensor) -> Tensor:
    """The start mark's state without its spike, which halves the error of int8.

    Attention leans heavily on the start mark, whose one huge dimension leaves int8 no precision for its others.
    Less this centre, those others are zero and so exact.
    """
    usual, start = states.median(0).values, states[is_start].mean(0)
    return torch.where((start - usual).abs() < 2, start, usual)


def _new_heads(width: int) -> dict[str, Tensor]:
    features = LM_FEATURES + len(CANDIDATE_FEATURES)
    layers = {  # name: inputs, outputs, size of the first weights
        "detect.states": (3 * width, DETECT_WIDTH, 1.0),
        "detect.features": (WORD_FEATURES, DETECT_WIDTH, 1.0),
        "detect.out": (DETECT_WIDTH, 3, 0.1),
        "tag": (3 * width, TAG_WIDTH, 0.0),
        "move.word": (DETECT_WIDTH, MOVE_WIDTH, 0.5),
        "move.gap": (DETECT_WIDTH, MOVE_WIDTH, 0.5),
        "move.features": (LANDING_FEATURES, 1, 0.0),
        "choose.mask": (width, CHOOSE_WIDTH, 0.7),
        "choose.word": (3 * width, CHOOSE_WIDTH, 0.7),
        "choose.pieces": (CHOOSE_WIDTH, width, 0.0),
        "choose.query": (CHOOSE_WIDTH, KEY_WIDTH, 1.0),
        "choose.features": (features, CANDIDATE_WIDTH, 1.0),
        "choose.keyed": (KEY_WIDTH, CANDIDATE_WIDTH, 1.0),
        "choose.context": (CHOOSE_WIDTH, CANDIDATE_WIDTH, 0.3),
        "choose.out": (CANDIDATE_WIDTH, 1, 0.3),
        "choose.direct": (features, 1, 0.0),
    }
    weights = {
        "states.mean": torch.zeros(width),
        "states.scale": torch.ones(width),
        "move.distance": torch.zeros(2 * LONGEST_MOVE + 1),
        "choose.keys": torch.zeros(KEY_ROWS, KEY_WIDTH),
        "choose.trust": torch.ones(1),
    }
    for name, (inputs, outputs, size) in layers.items():
        weights[f"{name}.weight"] = torch.randn(outputs, inputs) * size / inputs**0.5
        weights[f"{name}.bias"] = torch.zeros(outputs)
    for head, hidden in (("detect", DETECT_WIDTH), ("choose", CHOOSE_WIDTH)):
        weights[f"{head}.style"] = torch.zeros(len(STYLES), hidden)
        weights[f"{head}.language"] = torch.zeros(len(LANGUAGES), 2, hidden)
    weights["detect.out.bias"] += torch.tensor([-3.5, -2.2, -2.0])
    # Choosing starts at "likely under the LM, and like the original".
    direct = weights["choose.direct.weight"][0]
    direct[0], direct[2] = 3.0, 1.0
    start = {"keep": 5.0, "other": 2.0, "delete": 2.0, "move": 1.0, "insert": 1.5, "similarity": 3.0}
    for name, value in (start | {"same_lemma": 1.0, "same_skeleton": 1.5, "table_count": 1.5}).items():
        direct[LM_FEATURES + CANDIDATE_FEATURES.index(name)] = value
    return weights
