"""The teacher's other routes: the pupils' link, and the offer of the language model."""

from threading import Thread
from typing import Any

import segno
from fastapi import APIRouter

from feedback.chat import hub
from feedback.chat.protocol import ChatFailure
from feedback.errors import GreenpenError
from feedback.review import Reviewer
from feedback.web.access import TEACHER_PATH


class _Download:
    def __init__(self, reviewer: Reviewer) -> None:
        self._reviewer = reviewer
        self._thread: Thread | None = None
        self._failure = ""

    def state(self) -> dict[str, Any]:
        reviewer, running = self._reviewer, bool(self._thread and self._thread.is_alive())
        return {
            "engine": reviewer.engine_name,
            "offered": reviewer.choice.named == "auto" and reviewer.chat is None and hub.has_gpu(),
            "model": hub.DEFAULT_MODEL,
            "size": hub.DEFAULT_MODEL_BYTES,
            "downloaded": hub.bytes_downloaded(hub.DEFAULT_MODEL) if running else None,
            "failure": self._failure,
        }

    def start(self) -> None:
        state = self.state()
        if not state["offered"]:
            raise GreenpenError("The language model is offered only with a CUDA GPU and the engine `auto`.")
        if state["downloaded"] is None:
            self._failure, self._thread = "", Thread(target=self._fetch, daemon=True)
            self._thread.start()

    def _fetch(self) -> None:
        try:
            hub.fetch(hub.DEFAULT_MODEL)
            self._reviewer.choose_again()
        except ChatFailure as failure:
            self._failure = str(failure)


def teacher_routes(reviewer: Reviewer, pupil_link: str) -> APIRouter:
    router, download = APIRouter(prefix=TEACHER_PATH.rstrip("/"), include_in_schema=False), _Download(reviewer)

    @router.get("/link")
    def link(presets: str = "") -> dict[str, str | None]:
        """Without a classroom link there is nothing to scan."""
        if not pupil_link:
            return {"link": None, "qr": None}
        whole = f"{pupil_link}&{presets[:600]}".rstrip("&")
        return {"link": whole, "qr": segno.make(whole).svg_data_uri(scale=6, light="white")}

    @router.get("/engine")
    def engine() -> dict[str, Any]:
        return download.state()

    @router.post("/engine/download")
    def start_download() -> dict[str, Any]:
        download.start()
        return download.state()

    return router
