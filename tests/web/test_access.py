import re
import socket
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import httpx
import pytest
from playwright.sync_api import expect
from steps import paste, underlined

from feedback import Reviewer
from feedback.web.access import Access
from feedback.web.app import create_app


def status(url, data=None, **headers):
    try:
        return urlopen(Request(url, data, headers), timeout=60).status
    except HTTPError as error:
        return error.code


def test_listens_on_loopback_and_answers_its_own_origin(address):
    assert address.startswith("http://127.0.0.1:")
    assert status(address, Origin=address) == 200


@pytest.mark.parametrize("path", ["/", "/config", "/greenpen/static/page.js"])
def test_refuses_a_foreign_host(address, path):
    assert status(address + path, Host="elsewhere.example") == 400


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_refuses_a_foreign_origin(address, origin):
    assert status(f"{address}/api/review", b"{}", Origin=origin) == 403


def test_takes_no_uploads_and_no_huge_requests(address):
    assert status(f"{address}/gradio_api/upload", b"file") == 403
    assert status(f"{address}/api/review", b"{}", **{"Content-Length": "4000000"}) == 413


def test_a_port_in_use_is_named(address, greenpen):
    assert "the port is in use" in greenpen("--port", address.rpartition(":")[2], "--no-browser").err


def test_an_allowed_origin_gets_the_apis_and_nothing_else(address):
    headers = {"Origin": "app://obsidian.md"}
    for method in ("OPTIONS", "GET"):
        answer = httpx.request(method, f"{address}/v2/languages", headers=headers)
        assert (answer.is_success, answer.headers["access-control-allow-origin"]) == (True, "app://obsidian.md")
    assert status(f"{address}/greenpen/teacher/class", **headers) == 403


def test_beyond_loopback_there_are_always_two_different_tokens():
    access = Access.for_host("0.0.0.0")
    assert len({"", access.pupil_token, access.teacher_token}) == 3


@pytest.fixture(scope="module")
def classroom(start_app):
    with start_app(GREENPEN_TOKEN="the-class-token") as (pupils, teacher):
        yield pupils.partition("/?")[0], pupils, teacher


def every_path():
    """Ours and Gradio's."""

    def paths(routes):
        for route in routes:
            inner = getattr(route, "routes", None) or getattr(getattr(route, "original_router", None), "routes", None)
            yield from paths(inner) if inner else [re.sub("{.*?}", "x", route.path)]

    own = set(paths(create_app(Reviewer(), Access()).routes))
    return sorted({*own, *(f"/gradio_api{path}" for path in own), "/greenpen/static/page.js", "/t/wrong/v2/check"})


def test_without_the_token_every_route_refuses(classroom):
    paths = every_path()
    assert {"/gradio_api/upload", "/gradio_api/file=x", "/v2/check", "/greenpen/teacher/class/export"} < set(paths)
    with httpx.Client(base_url=classroom[0], params={"token": "wrong"}) as client:
        assert {client.request(method, path).status_code for path in paths for method in ("GET", "POST")} == {401}


def test_a_pupil_can_write_but_reaches_nothing_of_the_teachers(classroom, open_page):
    page = open_page(f"{classroom[1]}&depth=name")
    paste(page, "My brother have tea.")
    underlined(page).to_have_text(["have"])
    expect(page.locator(".gp-depth")).to_have_value("name")
    expect(page.get_by_role("button", name="Class", exact=True)).to_have_count(0)
    theirs = [path for path in every_path() if path.startswith("/greenpen/teacher/")]
    answers = (page.request.fetch(classroom[0] + path, method=method) for path in theirs for method in ("GET", "POST"))
    assert {answer.status for answer in answers} == {403}


def test_the_teacher_gets_the_pupils_link_with_a_qr_code_and_her_token_is_not_shown(classroom, open_page):
    page = open_page(classroom[2])
    expect(page.locator(".gp-link")).to_have_value(re.compile(re.escape(classroom[1])))
    expect(page.locator(".gp-qr")).to_be_visible()
    assert "token" not in page.url


def test_a_client_can_give_the_token_in_the_path_or_a_header(classroom):
    assert status(f"{classroom[0]}/t/the-class-token/v2/languages") == 200
    assert status(f"{classroom[0]}/v2/languages", Authorization="Bearer the-class-token") == 200


def test_a_second_start_finds_the_running_app(start_app, greenpen):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    with start_app("--port", port) as (address,):
        second = greenpen("--port", port, "--no-browser")
        assert (second.returncode, second.err.strip()) == (0, f"Greenpen is already running at {address}")
        assert "with other options" in greenpen("--port", port, "--no-browser", "--engine", "builtin").err
