"""Settings of the whole process, which the command may change but a library may not."""

import sys
from importlib.abc import MetaPathFinder

SWITCH_INTERVAL = 5e-4
"""At Python's usual 5 ms, a core idles while the encoder's thread waits for its turn."""


class _NoTorchForThinc(MetaPathFinder):
    """ERRANT imports spaCy, whose Thinc imports torch if it finds it. That costs over a second and 200 MB."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        asking = sys.modules.get("thinc.compat")
        if name == "torch" and asking and not hasattr(asking, "has_torch"):
            raise ModuleNotFoundError(name)


def tune_process(needs_torch: bool) -> None:
    sys.setswitchinterval(SWITCH_INTERVAL)
    if not needs_torch:
        sys.meta_path.insert(0, _NoTorchForThinc())
