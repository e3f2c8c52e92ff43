"""Keeps other websites away from the app, and the page away from other servers."""

from ipaddress import ip_address
from socket import gethostname

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 3_000_000
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
# Gradio needs inline and evaluated scripts. What matters here is that no other origin is allowed.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'; frame-ancestors 'none'"


class SameOriginOnly:
    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._beyond_loopback = host not in _LOOPBACK
        self._names = {*_LOOPBACK, host.lower()}
        if self._beyond_loopback:
            self._names |= {gethostname().lower(), f"{gethostname().lower()}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["content-security-policy"] = _POLICY
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope["path"], Headers(scope=scope))
        await (refusal or self._app)(scope, receive, send_with_policy)

    def _refusal(self, path: str, headers: Headers) -> PlainTextResponse | None:
        host, length = headers.get("host", "").lower(), headers.get("content-length", "0")
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # Another site can point its name at this machine, but it cannot make an address its own.
        if name not in self._names and not (self._beyond_loopback and _is_address(name)):
            return PlainTextResponse("Greenpen does not answer to this host name.", 400)
        if headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            return PlainTextResponse("Greenpen does not answer other websites.", 403)
        if path.startswith("/gradio_api/upload"):
            return PlainTextResponse("Greenpen takes no uploads.", 403)
        if "transfer-encoding" in headers or not length.isdecimal() or int(length) > LARGEST_REQUEST:
            return PlainTextResponse(f"A request must state its length, of at most {LARGEST_REQUEST:,} bytes.", 413)
        return None


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
