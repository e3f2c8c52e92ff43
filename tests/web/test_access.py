from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest


def status(url, data=None, **headers):
    try:
        return urlopen(Request(url, data, headers), timeout=60).status
    except HTTPError as error:
        return error.code


def test_listens_on_loopback_and_answers_its_own_origin(address):
    assert address.startswith("http://127.0.0.1:")
    assert status(address, Origin=address) == 200


@pytest.mark.parametrize("path", ["/", "/config", "/greenpen/page.js"])
def test_refuses_a_foreign_host(address, path):
    assert status(address + path, Host="elsewhere.example") == 400


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_refuses_a_foreign_origin(address, origin):
    assert status(f"{address}/gradio_api/component_server", b"{}", Origin=origin) == 403


def test_takes_no_uploads_and_no_huge_requests(address):
    assert status(f"{address}/gradio_api/upload", b"file") == 403
    assert status(f"{address}/gradio_api/component_server", b"{}", **{"Content-Length": "4000000"}) == 413


def test_a_port_in_use_is_named(address, greenpen):
    assert "the port is in use" in greenpen("--port", address.rpartition(":")[2], "--no-browser").err
