"""A folder of trained files: the shipped `models/`, or the output of `greenpen train`."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from feedback.errors import GreenpenError

ADAPTER_FILE, HEADS_FILE = "adapter.safetensors", "heads.safetensors"


def tables_path(models: Path, code: str) -> Path:
    return models / "tables" / f"{code}.json.xz"


def digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()[:16]


class ModelFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            with safe_open(folder / HEADS_FILE, "numpy") as heads:
                about: dict[str, Any] = json.loads(heads.metadata()["about"])
            self.adapter_hash = digest(folder / ADAPTER_FILE)
        except (OSError, SafetensorError) as error:
            raise GreenpenError(
                f"{folder} holds no readable Greenpen model: name a folder that `greenpen train` wrote."
            ) from error
        self.base: str = about["base"]
        self.words: int = about["words"]
        """How many words the model was trained on."""
        self.require_same_adapter(HEADS_FILE, about["adapter"])

    def has_language(self, code: str) -> bool:
        return tables_path(self.folder, code).exists()

    def require_same_adapter(self, file: str, adapter_hash: str) -> None:
        if adapter_hash != self.adapter_hash:
            raise GreenpenError(
                f"{self.folder / file} was made for another adapter: refit it with `greenpen train heads`."
            )
