import gzip
import json
import os
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

import pytest
from hypothesis import settings

from feedback import Reviewer
from feedback.correct.protocol import Correction, NotChecked
from feedback.text.tokens import words_of

pytest_plugins = ["essays"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reviewer():
    return Reviewer()


class ScriptedCorrector:
    """Gives every sentence the same answer, or fails it."""

    name = "scripted"
    answer = None

    def correct(self, sentence, language, style):
        if self.answer is None:
            raise NotChecked("The engine is down.")
        return Correction(tuple(words_of(self.answer, language)))


@pytest.fixture(scope="session")
def scripted(reviewer_with):
    """Reviews a text as if a corrector had answered `answer`. A text can be used once, since answers are remembered."""
    corrector = ScriptedCorrector()
    reviewer = reviewer_with(corrector)

    def review(text, answer, lang="en"):
        corrector.answer = answer
        return reviewer.review(text, lang)

    return review


@pytest.fixture
def chat_server():
    """An OpenAI-compatible server whose `answer(text, request)` is a string, a status, or a whole choice."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send(200, {"data": [{"id": "listed-model"}]})

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            server.requests.append(request | {"path": self.path, "key": self.headers["authorization"]})
            answer = server.answer(request["messages"][-1]["content"].rpartition("Text: ")[2], request)
            choice = {"message": {"content": answer}, "finish_reason": "stop"} if isinstance(answer, str) else answer
            self.send(*((answer, {}) if isinstance(answer, int) else (200, {"choices": [choice]})))

        def send(self, status, body):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def reviewer_with(reviewer):
    """Makes reviewers with other engines, which share the built-in model that is loaded."""

    def make(*arguments, **options):
        other = Reviewer(*arguments, **options)
        other._builtin, other.analyst = reviewer.builtin, reviewer.analyst
        return other

    return make


@pytest.fixture(scope="session")
def program():
    """Finds a program. Without it a test is skipped, but fails in CI."""

    def find(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        return path or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {names[0]}")

    return find


@pytest.fixture(scope="session")
def greenpen():
    """Runs the real command."""

    def run(*arguments, given=b"", **environment):
        done = subprocess.run(
            [sys.executable, "-m", "feedback", *map(str, arguments)],
            input=given.encode() if isinstance(given, str) else given,
            capture_output=True,
            env=os.environ | {name: str(value) for name, value in environment.items()},
        )
        done.out, done.err = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.err
        return done

    return run


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    """An untrained XLM-R of another size than the shipped model's, with the real pieces."""
    import torch
    from transformers import XLMRobertaConfig, XLMRobertaForMaskedLM

    from feedback.encoder.base import DEFAULT_BASE, base_folder
    from feedback.encoder.pieces import PIECES_FILE

    folder = tmp_path_factory.mktemp("base")
    torch.manual_seed(0)
    config = XLMRobertaConfig(
        vocab_size=250002,
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=514,
        type_vocab_size=1,
        layer_norm_eps=1e-5,
        initializer_range=0.1,
    )
    XLMRobertaForMaskedLM(config).save_pretrained(folder)
    (folder / PIECES_FILE).write_bytes((base_folder(DEFAULT_BASE) / PIECES_FILE).read_bytes())
    return folder


@pytest.fixture(scope="session")
def tiny_data(tmp_path_factory):
    """A data folder of made-up English in which verbs lose their -s."""
    folder = tmp_path_factory.mktemp("data")
    random = Random(0)

    def sentence():
        words = [["He", "She"], ["likes", "wants", "needs", "sees"], ["the", "a"], ["dog", "book", "car", "pen"], ["."]]
        right = [random.choice(options) for options in words]
        return [right[0], right[1].removesuffix(random.choice(["s", ""])), *right[2:]], right

    def write(name, lines):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(gzip.compress("".join(line + "\n" for line in lines).encode()))

    for split, size in (("train", 300), ("dev", 40)):
        pairs = [sentence() for _ in range(size)]
        rows = (
            {"source": " ".join(wrong), "references": [" ".join(right)], "tokenized": True, "doc": str(number)}
            for number, (wrong, right) in enumerate(pairs)
        )
        write(f"correction/en-fce.{split}.jsonl.gz", map(json.dumps, rows))
        marked = ("".join(f"{a}\t{'ci'[a != b]}\n" for a, b in zip(*pair, strict=True)) for pair in pairs)
        write(f"detection/en-fce.{split}.tsv.gz", marked)
        classes = ["PRON", "VERB", "DET", "NOUN", "PUNCT"]
        tagged = (
            "".join(
                f"{n + 1}\t{word}\t{word.lower()}\t{classes[n]}\t_\t_\t_\t_\t_\t_\n" for n, word in enumerate(right)
            )
            for _, right in pairs
        )
        write(f"treebanks/en.{split}.conllu.gz", tagged)
    return folder


@pytest.fixture(scope="session")
def train_tiny(greenpen, tiny_base, tiny_data, tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")

    def train(out, *options):
        done = greenpen("train", "--data", tiny_data, "--base", tiny_base, "--out", out, *options, GREENPEN_CACHE=cache)
        assert done.returncode == 0, done.err
        return out

    train.cache = cache
    return train


@pytest.fixture(scope="session")
def tiny_model(train_tiny, tmp_path_factory):
    return train_tiny(tmp_path_factory.mktemp("model"), "--steps", 60, "--learning-rate", 3e-3)
