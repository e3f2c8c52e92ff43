"""The `llm` engine's model, in this process."""

from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from feedback.chat.loading import QUANTIZATIONS, load, model_for
from feedback.chat.protocol import ChatFailure, Prompt, Reply
from feedback.errors import GreenpenError

if TYPE_CHECKING:
    from feedback.chat.decoding import Decoder


class LocalModel:
    """Is loaded by its first prompt. If that fails, every prompt gets the same failure at once."""

    engine = "llm"
    at_once = 1
    remote_host: str | None = None

    def __init__(self, model: str | None = None, quantize: str | None = None, adapter: Path | None = None) -> None:
        if quantize not in (None, *QUANTIZATIONS):
            raise GreenpenError(f"There is no quantisation {quantize!r}: choose {', '.join(QUANTIZATIONS)}.")
        trained_on = model_for(adapter)
        self.model = model or trained_on
        self._quantize = quantize
        self._adapter = adapter
        self._decoder: Decoder | None = None
        self._failure = ""
        self._busy = Lock()

    def reply(self, prompt: Prompt, plain: bool = False) -> Reply:
        """`plain` leaves out prompt lookup and the reuse of the opening, for the baseline."""
        with self._busy:
            if self._decoder is None and not self._failure:
                self._load()
            if self._decoder is None:
                raise ChatFailure(self._failure)
            try:
                return self._decoder.decode(prompt, plain)
            except ChatFailure:
                raise
            except Exception as error:  # A model's own code and template may raise anything.
                raise ChatFailure(self._describe(error, "failed")) from error

    def _load(self) -> None:
        try:
            from feedback.chat.decoding import Decoder

            self._decoder = Decoder(*load(self.model, self._quantize, self._adapter))
        except ChatFailure as failure:
            self._failure = str(failure)
        except Exception as error:
            self._failure = self._describe(error, "could not be loaded")

    def _describe(self, error: Exception, what: str) -> str:
        if isinstance(error, MemoryError) or any(sign in str(error) for sign in ("out of memory", "allocate memory")):
            return f"{self.model} ran out of memory: close other programs, or choose a smaller model."
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        return f"{self.model} {what} ({cause}): check that it is a chat model in Hugging Face's format."
