"""What the page shows of the other engines. The app runs in this process, so that a GPU can be pretended."""

import socket
from contextlib import contextmanager
from threading import Event, Thread

import uvicorn
from playwright.sync_api import expect
from steps import paste, press, underlined

from feedback.chat import hub
from feedback.web.access import Access
from feedback.web.app import create_app


@contextmanager
def running(reviewer):
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(create_app(reviewer, Access()), log_level="error"))
    Thread(target=server.run, args=([listener],), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        server.should_exit = True


def test_results_stream_in_and_the_page_says_where_text_goes_and_who_stood_in(chat_server, reviewer_with, open_page):
    released, reviewer = Event(), reviewer_with(server_url=chat_server.url)
    reviewer.chat.remote_host = "gpu.school.example"
    chat_server.answer = lambda sent, _: sent if "brother" in sent else released.wait(30) and 404
    with running(reviewer) as address:
        page = open_page(address)
        expect(page.locator(".gp-privacy")).to_contain_text("sent to another machine, gpu.school.example")
        paste(page, "My brother have tea. It is beautifull.")
        underlined(page).to_have_text(["have"])
        expect(page.locator(".gp-status")).to_contain_text("Checking")
        released.set()
        underlined(page).to_have_text(["have", "beautifull"])
        expect(page.locator(".gp-notices")).to_contain_text("The built-in engine stood in. The model server at")


def test_with_a_gpu_the_download_is_offered_with_its_size_and_progress(reviewer_with, open_page, monkeypatch, tmp_path):
    finished, reviewer = Event(), reviewer_with()
    monkeypatch.setattr(hub, "has_gpu", lambda: True)
    monkeypatch.setattr(hub, "fetch", lambda _: finished.wait(30))
    monkeypatch.setattr(hub, "bytes_downloaded", lambda _: 2_000_000_000)
    monkeypatch.setattr(hub, "local_folder", lambda _: tmp_path if finished.is_set() else None)
    with running(reviewer) as address:
        page = open_page(address)
        expect(page.locator(".gp-offer")).to_contain_text("The download is 8.1 GB")
        press(page, "Download")
        expect(page.locator(".gp-offer")).to_contain_text("2.0 of 8.1 GB")
        finished.set()
        expect(page.locator(".gp-offer")).to_be_hidden()
        assert reviewer.engine_name == "llm"
