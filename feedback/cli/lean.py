"""Spares the command an import of torch, which costs over a second and 200 MB."""

import sys
from importlib.abc import MetaPathFinder


class _NoTorchForThinc(MetaPathFinder):
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        asking = sys.modules.get("thinc.compat")
        if name == "torch" and asking and not hasattr(asking, "has_torch"):
            raise ModuleNotFoundError(name)


def hide_torch_from_spacy() -> None:
    """ERRANT imports spaCy, whose Thinc imports torch if it finds it. Not for others' programs, which may need that."""
    sys.meta_path.insert(0, _NoTorchForThinc())
