"""Starts the app, or opens the one that is running."""

import errno
import logging
import os
import re
import socket
import sys
import webbrowser
from collections.abc import Callable
from threading import Thread

from feedback.errors import GreenpenError
from feedback.review import Reviewer
from feedback.web.access import LOOPBACK, Access
from feedback.web.examples import EXAMPLES
from feedback.web.instance import AlreadyRunning, only_instance

USUAL_PORT = 7860
TOKEN_VARIABLE = "GREENPEN_TOKEN"
_EVERY_ADDRESS = ("0.0.0.0", "::")

_log = logging.getLogger(__name__)


def serve(reviewer: Reviewer, host: str, port: int | None, origins: tuple[str, ...], open_browser: bool) -> None:
    token = os.environ.get(TOKEN_VARIABLE, "")
    if token and not re.fullmatch(r"[\w-]{12,}", token, re.ASCII):
        raise GreenpenError(f"{TOKEN_VARIABLE} needs at least 12 letters, digits or hyphens: choose another.")
    show = webbrowser.open if open_browser else str
    try:
        options = repr((host, origins, bool(token), reviewer.choice, reviewer.tagger, reviewer.models))
        with only_instance(port, options) as announce:
            access = Access.for_host(host, tuple(origin.rstrip("/") for origin in origins), token)
            _run(reviewer, _listen(host, port), host, access, [announce, show])
    except AlreadyRunning as running:
        _log.info("Greenpen is already running at %s", running)
        show(str(running))


def _run(
    reviewer: Reviewer, listener: socket.socket, host: str, access: Access, on_ready: list[Callable[[str], object]]
) -> None:
    # A first run downloads the encoder here, where its progress and any failure can be seen.
    _ = reviewer.builtin
    import segno
    import uvicorn

    from feedback.web.app import create_app

    port = listener.getsockname()[1]
    address = _address({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
    links = [f"{_address(name, port)}/?token={access.pupil_token}" for name in _network_names(host)]
    app = create_app(reviewer, access, links[0] if access.pupil_token else "")
    if access.pupil_token:
        address += f"/?token={access.teacher_token}"
        _log.info("Pupils open %s", "\n         or ".join(links))
        segno.make(links[0]).terminal(sys.stderr, compact=True)
        _log.info("The next link also opens the Class tab. Keep it to yourself.")
    _log.info("Greenpen is at %s (Ctrl+C stops it)", address)
    for tell in on_ready:
        Thread(target=tell, args=(address,), daemon=True).start()
    Thread(target=_warm_up, args=(reviewer,), daemon=True).start()
    config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listener])


def _address(name: str, port: int) -> str:
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def _network_names(host: str) -> list[str]:
    """This machine's addresses, a home or school network's first. No packet is sent to find them."""
    if host not in _EVERY_ADDRESS:
        return [host]
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        own.address
        for name, addresses in psutil.net_if_addrs().items()
        for own in addresses
        if name in up and own.family == socket.AF_INET and not own.address.startswith(("127.", "169.254."))
    ]
    return sorted(found, key=lambda name: (not name.startswith(("192.168.", "10.")), name)) or [LOOPBACK[0]]


def _listen(host: str, port: int | None) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
        # Else each answer waits 40 ms for the acknowledgement of its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(host, 0)
        cause = "the port is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise GreenpenError(
            f"Could not listen on {host}:{port or USUAL_PORT} ({cause}): choose another --port or --host."
        ) from error


def _warm_up(reviewer: Reviewer) -> None:
    """Loads what the first check needs while the learner is still finding their text. No chat model is asked."""
    try:
        for text in EXAMPLES.values():
            language = reviewer.language_of(text, None)
            for sentence in reviewer.sentences(text, language)[1:2]:
                corrected = reviewer.builtin.correct(sentence, language, "minimal").words
                reviewer.builtin.model(language).spans(sentence.words, corrected)
        if reviewer.analyst.is_fitted:
            _ = reviewer.analyst.meaning
    except GreenpenError as error:
        _log.warning("%s", error)
