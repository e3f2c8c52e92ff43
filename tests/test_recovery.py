"""Killed, out of disk or offline: the cause is named, and the next run recovers."""

import os
import resource
import subprocess
import sys
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from time import sleep

from feedback.classroom.work import ClassWork

GREENPEN = [sys.executable, "-m", "feedback"]


def kill_when(happened, command, **environment):
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, env=os.environ | environment) as process:
        while not happened():
            assert process.poll() is None
            sleep(0.005)
        process.kill()


def test_killed_during_the_first_download(tiny_base, tmp_path):
    stalled, released = Event(), Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            content = (tiny_base / self.path.rpartition("/")[2]).read_bytes()
            self.send_response(200)
            for name, value in {
                "etag": sha256(content).hexdigest(),
                "x-repo-commit": "0" * 40,
                "content-length": len(content),
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            return content

        def do_GET(self):
            content = self.do_HEAD()
            if "safetensors" in self.path and not stalled.is_set():
                self.wfile.write(content[: len(content) // 2])
                stalled.set()
                released.wait(60)
            else:
                self.wfile.write(content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        Thread(target=hub.serve_forever, daemon=True).start()
        environment = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        command = [
            sys.executable,
            "-c",
            "from feedback.encoder.base import *; print(base_folder('a/b') / WEIGHTS_FILE)",
        ]
        kill_when(stalled.is_set, command, **environment)
        released.set()
        weights = subprocess.check_output(command, env=os.environ | environment, text=True).strip()
        hub.shutdown()
    assert (tmp_path / weights).read_bytes() == (tiny_base / "model.safetensors").read_bytes()


def test_killed_or_out_of_disk_while_quantising(tiny_model, greenpen, tmp_path):
    command = [*GREENPEN, "download", "--lang", "en", "--model", tiny_model]
    kill_when(lambda: any(tmp_path.glob("encoder-*/")), command, GREENPEN_CACHE=str(tmp_path))
    full = subprocess.run(
        command,
        env=os.environ | {"GREENPEN_CACHE": str(tmp_path)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)),
        capture_output=True,
        text=True,
    )
    assert (full.returncode, "make room there" in full.stderr.splitlines()[-1]) == (1, True)
    done = greenpen(
        "correct", "--lang", "en", "--model", tiny_model, given="She like the dog.", GREENPEN_CACHE=tmp_path
    )
    assert done.out == "She likes the dog."


def test_killed_during_a_class_run(greenpen, class_zips, tmp_path):
    saved = tmp_path / "class.greenpen"
    kill_when(saved.exists, [*GREENPEN, "class", class_zips[0], "--out", tmp_path])
    assert 0 < len(ClassWork.parse(saved.read_bytes(), "it").marked_by_name()) < 25
    assert greenpen("class", class_zips[0], "--out", tmp_path).out.startswith("Marked 25 of 28")


OFFLINE = """
import sys
from pathlib import Path
attempts = []
sys.addaudithook(lambda event, given: event in ("socket.connect", "socket.getaddrinfo") and attempts.append(given))
from click.testing import CliRunner
from feedback.cli.main import main
from starlette.testclient import TestClient
from feedback import Reviewer
from feedback.web.app import Access, create_app
Path("Ana.txt").write_text("My brother have tea.")
for command, given in (
    ("check --json", "My brother have tea."),
    ("detect --lang en", "My"),
    ("words --lang en", '{"context": "He purchased it.", "target": "purchased"}'),
    ("class Ana.txt --out marked", ""),
    ("correct --engine llm --model HuggingFaceTB/SmolLM2-135M-Instruct", "We was late."),
    ("doctor", ""),
):
    done = CliRunner().invoke(main, command, given)
    assert done.exit_code == 0, (command, done.output)
with TestClient(create_app(Reviewer(), Access()), "http://127.0.0.1") as client:
    client.get("/").raise_for_status()
    client.post("/v2/check", data={"language": "auto", "text": "We was late."}).raise_for_status()
assert not attempts, attempts
"""


def test_after_the_download_no_feature_attempts_a_connection(greenpen, tmp_path):
    assert (
        greenpen(
            "download", "--lang", "en", "--engine", "llm", "--model", "HuggingFaceTB/SmolLM2-135M-Instruct"
        ).returncode
        == 0
    )
    done = subprocess.run([sys.executable, "-c", OFFLINE], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
