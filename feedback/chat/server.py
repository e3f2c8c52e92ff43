"""The `server` engine's model, behind any OpenAI-compatible endpoint."""

import os
from ipaddress import ip_address
from threading import Semaphore
from time import monotonic
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_random_exponential

from feedback.chat.protocol import ChatFailure, Prompt, Reply
from feedback.errors import GreenpenError

KEY_VARIABLE = "GREENPEN_SERVER_KEY"
AT_ONCE, ATTEMPTS = 8, 3
USUAL_TIMEOUT, CONNECT_TIMEOUT = 60.0, 5.0
PAUSE_AFTER_FAILURE = 5.0
"""Seconds in which a server that failed is not asked again, so that an essay does not wait for it in each sentence."""
_PASSING = (408, 429, 500, 502, 503, 504)
_NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}, "reasoning_effort": "none"}
"""For llama.cpp and vLLM, and for Ollama."""


class ServerModel:
    engine = "server"
    at_once = AT_ONCE

    def __init__(self, url: str, model: str | None = None, timeout: float = USUAL_TIMEOUT) -> None:
        """Without `model`, the first that the server lists is used."""
        address = _parse(url)
        self.model = model or ""
        self.remote_host = None if _is_loopback(address.host) else address.host
        self._name = f"The model server at {address.netloc.decode()}"
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise GreenpenError(f"{KEY_VARIABLE} holds a character that no key has: copy the key again.")
        self._client = httpx.Client(
            base_url=address,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(timeout, connect=min(timeout, CONNECT_TIMEOUT)),
            # A proxy from the environment would take a local server's text off this machine.
            trust_env=self.remote_host is not None,
        )
        self._slots = Semaphore(AT_ONCE)
        self._switches = _NO_THINKING
        self._failure, self._failed_until = "", 0.0

    def reply(self, prompt: Prompt) -> Reply:
        with self._slots:
            if monotonic() < self._failed_until:
                raise ChatFailure(self._failure)
            try:
                pause = wait_random_exponential(0.5, max=4)
                again = retry_if_exception(_may_pass)
                return Retrying(stop=stop_after_attempt(ATTEMPTS), wait=pause, retry=again, reraise=True)(
                    self._ask, prompt
                )
            except (httpx.HTTPError, ValueError, LookupError, TypeError) as error:
                self._failure, self._failed_until = self._describe(error), monotonic() + PAUSE_AFTER_FAILURE
                raise ChatFailure(self._failure) from error

    def _ask(self, prompt: Prompt) -> Reply:
        self.model = self.model or self._client.get("models").raise_for_status().json()["data"][0]["id"]
        # No tokenizer needs more than a token for each byte.
        longest = len(prompt.expected.encode()) + 100
        request = {"model": self.model, "messages": prompt.messages(), "temperature": 0, "max_tokens": longest}
        switches = self._switches
        response = self._client.post("chat/completions", json=request | switches)
        if switches and response.status_code in (400, 422):
            response = self._client.post("chat/completions", json=request)
            self._switches = {} if response.is_success else self._switches
        choice: dict[str, Any] = response.raise_for_status().json()["choices"][0]
        text = choice["message"]["content"] or ""
        if not isinstance(text, str):
            raise TypeError("the answer is not text")
        return Reply(text, choice.get("finish_reason") not in ("length", "content_filter"))

    def _describe(self, error: Exception) -> str:
        if isinstance(error, httpx.HTTPStatusError):
            status = error.response.status_code
            advice = {401: f"set {KEY_VARIABLE} to its key", 404: "check --server-url and --model"}
            step = advice.get(401 if status == 403 else status, "see its log")
            return f"{self._name} answered {status} {httpx.codes.get_reason_phrase(status)}: {step}."
        if isinstance(error, httpx.ReadTimeout):
            return f"{self._name} did not answer in time: try a smaller model, or a longer --server-timeout."
        if isinstance(error, httpx.HTTPError):
            return f"{self._name} could not be reached: check that it is running."
        return f"{self._name} did not answer as an OpenAI-compatible server does: check --server-url."


def _parse(url: str) -> httpx.URL:
    try:
        address = httpx.URL(url.strip())
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise GreenpenError("--server-url is not a web address: give one such as http://localhost:11434/v1.")
    return address.copy_with(path=address.path.rstrip("/").removesuffix("/chat/completions") or "/v1")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _may_pass(error: BaseException) -> bool:
    """A request that timed out is not repeated: it would only add to a busy server's queue."""
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code in _PASSING
    return isinstance(error, httpx.TransportError) and not isinstance(error, httpx.ReadTimeout)
