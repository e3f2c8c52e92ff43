"""Merges the adapter into XLM-R and writes it in int8 for CTranslate2."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfile
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save

from feedback.encoder.base import CONFIG_FILE, LINEAR_LAYERS, LM_HEAD, WEIGHTS_FILE, base_folder, block_name
from feedback.encoder.files import ADAPTER_FILE, ModelFiles
from feedback.encoder.pieces import PIECES_FILE
from feedback.errors import Unavailable

EMBEDDINGS_FILE, LM_FILE = "embeddings.npy", "lm.safetensors"


def quantize(files: ModelFiles, folder: Path) -> None:
    base = base_folder(files.base)
    with _opened(base, files.base) as (frozen, config):
        _write(frozen, config, load_file(files.folder / ADAPTER_FILE), folder)
        words = frozen.get_tensor("roberta.embeddings.word_embeddings.weight")
        np.save(folder / EMBEDDINGS_FILE, words.astype(np.float16))
        lm = {name: frozen.get_tensor(original) for name, original in (LM_HEAD | {"lm.bias": "lm_head.bias"}).items()}
        (folder / LM_FILE).write_bytes(save(lm))
    copyfile(base / PIECES_FILE, folder / PIECES_FILE)


def quantize_plain(name: str, variable: str, folder: Path) -> None:
    """A BERT encoder as it is published."""
    with _opened(base_folder(name, variable), name) as (frozen, config):
        _write(frozen, config, {}, folder)


@contextmanager
def _opened(base: Path, name: str) -> Iterator[tuple[Any, dict[str, Any]]]:
    try:
        with safe_open(base / WEIGHTS_FILE, "numpy") as frozen:
            yield frozen, json.loads((base / CONFIG_FILE).read_bytes())
    except (SafetensorError, ValueError, KeyError) as error:
        raise Unavailable(
            f"The files in {base} are damaged or are not {name}: delete or replace them, then try again."
        ) from error


def _write(frozen: Any, config: dict[str, Any], adapter: dict[str, NDArray[Any]], folder: Path) -> None:
    from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec

    is_bert = config["model_type"] == "bert"

    def tensor(name: str) -> NDArray[np.float32]:
        return np.asarray(frozen.get_tensor(name.removeprefix("roberta.") if is_bert else name))

    def merged(name: str) -> NDArray[np.float32]:
        weight = tensor(f"{name}.weight")
        if f"{name}.up" not in adapter:
            return weight
        return weight + adapter[f"{name}.up"].astype(np.float32) @ adapter[f"{name}.down"].astype(np.float32)

    def fill_linear(linear: Any, *names: str) -> None:
        linear.weight = np.concatenate([merged(name) for name in names])
        linear.bias = np.concatenate([tensor(f"{name}.bias") for name in names])

    def fill_norm(norm: Any, name: str) -> None:
        norm.gamma, norm.beta = (tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))

    def centre(norm: Any, name: str, reader: Any, residual: Any) -> None:
        """Takes the adapter's centre off the norm's output, for int8's sake. Its two readers add it back."""
        offset = adapter.get(f"{name}.centre", 0 * norm.beta).astype(np.float32)
        norm.beta = norm.beta - offset
        reader.bias = reader.bias + reader.weight @ offset
        residual.bias = residual.bias + offset

    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
    )
    words, positions, types = (
        tensor(f"roberta.embeddings.{kind}_embeddings.weight") for kind in ("word", "position", "token_type")
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = words
    encoder.position_encodings.encodings = positions[0 if is_bert else 2 :] + types[0]
    previous = encoder.layernorm_embedding, "roberta.embeddings"
    fill_norm(*previous)
    for number, layer in enumerate(encoder.layer):
        block = block_name(number)
        query, key, value, attended, widened, narrowed = (f"{block}.{name}" for name in LINEAR_LAYERS)
        fill_linear(layer.self_attention.linear[0], query, key, value)
        fill_linear(layer.self_attention.linear[1], attended)
        fill_norm(layer.self_attention.layer_norm, f"{block}.attention.output")
        fill_linear(layer.ffn.linear_0, widened)
        fill_linear(layer.ffn.linear_1, narrowed)
        centre(*previous, *layer.self_attention.linear)
        centre(layer.self_attention.layer_norm, f"{block}.attention.output", layer.ffn.linear_0, layer.ffn.linear_1)
        previous = layer.ffn.layer_norm, f"{block}.output"
        fill_norm(*previous)
    model = TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The encoder is given ids, but the format wants a name for each.
    model.register_vocabulary(["<s>", "<pad>", "</s>", "<unk>", *map(str, range(4, len(words)))])
    model.validate()
    model.optimize("int8")
    model.save(str(folder))
