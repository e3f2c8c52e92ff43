"""Finds a language model's files: in a folder, in the Hugging Face cache, or by download."""

import json
from pathlib import Path

from feedback.chat.protocol import ChatFailure

DEFAULT_MODEL = "Qwen/Qwen3-4B-Instruct-2507"
DEFAULT_MODEL_BYTES = 8_060_000_000
"""Known in advance, so that the page can offer the download without asking anyone."""
_FILES = ["*.json", "model*.safetensors", "*.jinja", "*.model", "merges.txt"]
_OTHER_FORMATS = ["*/*"]


def has_gpu() -> bool:
    """The driver is asked first, because importing torch takes seconds."""
    import ctranslate2

    if not ctranslate2.get_cuda_device_count():
        return False
    import torch

    return torch.cuda.is_available()


def local_folder(name: str) -> Path | None:
    """The folder with all of the model, if it is on this machine. Asks no server."""
    if Path(name).is_dir():
        return Path(name)
    for folder in sorted(_cache_folder(name).glob("snapshots/*"), key=lambda path: -path.stat().st_mtime):
        index = folder / "model.safetensors.index.json"
        weights = json.loads(index.read_bytes())["weight_map"].values() if index.exists() else ["model.safetensors"]
        has_tokenizer = any((folder / file).exists() for file in ("tokenizer.json", "tokenizer.model", "vocab.json"))
        if has_tokenizer and all(
            (folder / file).exists() for file in {"config.json", "tokenizer_config.json", *weights}
        ):
            return folder
    return None


def bytes_downloaded(name: str) -> int:
    return sum(path.stat().st_size for path in _cache_folder(name).glob("blobs/*"))


def fetch(name: str) -> Path:
    """Downloads what is missing. An interrupted download goes on where it stopped."""
    from huggingface_hub import snapshot_download

    try:
        folder = local_folder(name)
        return folder or Path(snapshot_download(name, allow_patterns=_FILES, ignore_patterns=_OTHER_FORMATS))
    except Exception as error:  # The hub client raises its own, httpx's and the system's errors.
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise ChatFailure(
            f"Could not download {name} from Hugging Face ({cause}): check the name and the connection, "
            "or give a folder with --model."
        ) from error


def _cache_folder(name: str) -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE) / f"models--{name.replace('/', '--')}"
