"""Merges the adapter into XLM-R and writes it in int8 for CTranslate2."""

import json
from pathlib import Path
from shutil import copyfile
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save_file

from feedback.encoder.base import CONFIG_FILE, LINEAR_LAYERS, LM_HEAD, WEIGHTS_FILE, base_folder, block_name
from feedback.encoder.files import ADAPTER_FILE, ModelFiles
from feedback.encoder.pieces import PIECES_FILE
from feedback.errors import GreenpenError

EMBEDDINGS_FILE, LM_FILE = "embeddings.npy", "lm.safetensors"


def quantize(files: ModelFiles, folder: Path) -> None:
    base = base_folder(files.base)
    try:
        with safe_open(base / WEIGHTS_FILE, "numpy") as frozen:
            _write(
                frozen, json.loads((base / CONFIG_FILE).read_bytes()), load_file(files.folder / ADAPTER_FILE), folder
            )
    except (SafetensorError, ValueError, KeyError) as error:
        raise GreenpenError(
            f"The files in {base} are damaged or are not {files.base}: delete or replace them, then try again."
        ) from error
    copyfile(base / PIECES_FILE, folder / PIECES_FILE)


def _write(frozen: Any, config: dict[str, Any], adapter: dict[str, NDArray[Any]], folder: Path) -> None:
    from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec

    def merged(name: str) -> NDArray[np.float32]:
        weight: NDArray[np.float32] = frozen.get_tensor(f"{name}.weight")
        if f"{name}.up" not in adapter:
            return weight
        return weight + adapter[f"{name}.up"].astype(np.float32) @ adapter[f"{name}.down"].astype(np.float32)

    def fill_linear(linear: Any, *names: str) -> None:
        linear.weight = np.concatenate([merged(name) for name in names])
        linear.bias = np.concatenate([frozen.get_tensor(f"{name}.bias") for name in names])

    def fill_norm(norm: Any, name: str) -> None:
        norm.gamma, norm.beta = (frozen.get_tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))

    def centre(norm: Any, name: str, reader: Any, residual: Any) -> None:
        """Takes the adapter's centre off the norm's output, for int8's sake. Its two readers add it back."""
        offset = adapter[f"{name}.centre"].astype(np.float32)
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
        frozen.get_tensor(f"roberta.embeddings.{kind}_embeddings.weight") for kind in ("word", "position", "token_type")
    )
    np.save(folder / EMBEDDINGS_FILE, words.astype(np.float16))
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = words
    encoder.position_encodings.encodings = positions[2:] + types[0]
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
    lm = {name: frozen.get_tensor(original) for name, original in (LM_HEAD | {"lm.bias": "lm_head.bias"}).items()}
    save_file(lm, folder / LM_FILE)
