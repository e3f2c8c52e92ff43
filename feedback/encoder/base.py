"""Finds the pretrained XLM-R: in a folder of the user's, in the Hugging Face cache, or by download."""

import errno
import os
from pathlib import Path

from feedback.encoder.pieces import PIECES_FILE
from feedback.errors import Unavailable

DEFAULT_BASE = "FacebookAI/xlm-roberta-base"
FOLDER_VARIABLE = "GREENPEN_BASE_MODEL"
CONFIG_FILE, WEIGHTS_FILE = "config.json", "model.safetensors"
FILES = (CONFIG_FILE, PIECES_FILE, WEIGHTS_FILE)
LINEAR_LAYERS = (
    *("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"),
    *("intermediate.dense", "output.dense"),
)
LM_HEAD = {
    "lm.dense.weight": "lm_head.dense.weight",
    "lm.dense.bias": "lm_head.dense.bias",
    "lm.norm.weight": "lm_head.layer_norm.weight",
    "lm.norm.bias": "lm_head.layer_norm.bias",
}


def block_name(number: int) -> str:
    return f"roberta.encoder.layer.{number}"


def base_folder(name: str, variable: str = FOLDER_VARIABLE) -> Path:
    """A folder with the model's files. `name` is a Hugging Face model or a folder; `variable` overrides it."""
    own = os.environ.get(variable) or (name if Path(name).is_dir() else None)
    if own is None:
        return _from_hub(name, variable)
    missing = [file for file in FILES if not (Path(own) / file).is_file()]
    if missing:
        raise Unavailable(f"The folder {own} lacks {', '.join(missing)}: copy them there from {name}.")
    return Path(own)


def _from_hub(name: str, variable: str) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    cached = [try_to_load_from_cache(name, file) for file in FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    try:
        # The download itself would retry for half a minute on a machine that is simply offline.
        get_hf_file_metadata(hf_hub_url(name, CONFIG_FILE), timeout=20)
        for file in FILES:
            path = hf_hub_download(name, file)
    except Exception as error:  # The hub client raises its own, httpx's and the system's errors.
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EACCES):
            raise Unavailable(
                f"Could not save {name} ({error.strerror}): make room, or set HF_HOME to another folder."
            ) from error
        raise Unavailable(
            f"Could not download {name} from Hugging Face ({type(error).__name__}): connect to the internet "
            f"for this first run, or set {variable} to a folder that holds the model."
        ) from error
    return Path(path).parent
