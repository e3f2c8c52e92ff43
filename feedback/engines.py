"""Turns the user's choice of an engine into a chat model, or none for the built-in engine."""

from dataclasses import dataclass
from pathlib import Path

from feedback.chat.protocol import ChatModel
from feedback.errors import GreenpenError

ENGINES = ("auto", "builtin", "llm", "server")


@dataclass(frozen=True)
class EngineChoice:
    engine: str = "auto"
    model: str | None = None
    """The chat model."""
    server_url: str | None = None
    server_timeout: float | None = None
    quantize: str | None = None
    adapter: Path | None = None

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise GreenpenError(f"There is no engine {self.engine!r}: choose {', '.join(ENGINES)}.")
        if (self.named == "server") != bool(self.server_url):
            raise GreenpenError("--engine server and --server-url go together: give both, or neither.")
        if (self.quantize or self.adapter) and self.named != "llm":
            raise GreenpenError("--quantize and --adapter are for --engine llm: leave them out, or choose that engine.")

    @property
    def named(self) -> str:
        """An option that only one engine has is as good as its name."""
        if self.engine != "auto":
            return self.engine
        return "server" if self.server_url else "llm" if self.quantize or self.adapter else "auto"

    def chat_model(self) -> ChatModel | None:
        """Loads nothing, and asks no server."""
        from feedback.chat import hub
        from feedback.chat.local import LocalModel

        if self.server_url:
            from feedback.chat.server import USUAL_TIMEOUT, ServerModel

            return ServerModel(self.server_url, self.model, self.server_timeout or USUAL_TIMEOUT)
        if self.named == "llm" or (self.named == "auto" and hub.local_folder(hub.DEFAULT_MODEL) and hub.has_gpu()):
            return LocalModel(self.model, self.quantize, self.adapter)
        return None
