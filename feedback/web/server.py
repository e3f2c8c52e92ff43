"""Serves the page."""

import errno
import logging
import socket
import webbrowser
from threading import Thread

import uvicorn
from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from feedback.errors import GreenpenError
from feedback.paths import packaged
from feedback.review import Reviewer
from feedback.web.access import SameOriginOnly
from feedback.web.examples import EXAMPLES
from feedback.web.page import STATIC_ROUTE, mount_page

USUAL_PORT = 7860

_log = logging.getLogger(__name__)


def create_app(reviewer: Reviewer, host: str = "127.0.0.1") -> FastAPI:
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    app.add_middleware(SameOriginOnly, host=host)
    app.mount(STATIC_ROUTE, StaticFiles(directory=packaged("static")))
    mount_page(app, reviewer, host)
    return app


def serve(reviewer: Reviewer, host: str, port: int | None, open_browser: bool) -> None:
    listener = _listen(host, port)
    # A first run downloads the encoder here, where its progress and any failure can be seen.
    _ = reviewer.builtin
    app = create_app(reviewer, host)
    Thread(target=_warm_up, args=(reviewer,), daemon=True).start()
    name = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{listener.getsockname()[1]}"
    _log.info("Greenpen is at %s (Ctrl+C stops it)", address)
    if open_browser:
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(host, 0)
        cause = "the port is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise GreenpenError(
            f"Could not listen on {host}:{port or USUAL_PORT} ({cause}): choose another --port or --host."
        ) from error


def _warm_up(reviewer: Reviewer) -> None:
    """Loads what the first check needs while the learner is still finding their text."""
    try:
        for text in EXAMPLES.values():
            reviewer.review(text, part=range(1))
    except GreenpenError as error:
        _log.warning("%s", error)
