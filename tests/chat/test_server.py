"""The `server` engine, against a server that each test scripts."""

import json
from threading import Barrier, Event

import pytest

from feedback import GreenpenError, Reviewer

WRONG, RIGHT = "My brother have tea.", "My brother has tea."


@pytest.fixture
def served(chat_server, reviewer_with):
    def review(text, answer, style="minimal", **options):
        chat_server.answer = answer if callable(answer) else lambda *_: answer
        return reviewer_with(server_url=chat_server.url, **options).review(text, "en", style)

    return review


def test_asks_greedily_with_the_key_the_neighbours_and_the_listed_model(served, chat_server, monkeypatch):
    monkeypatch.setenv("GREENPEN_SERVER_KEY", "secret")
    review = served(f"We are hungry. {WRONG} It is late.", RIGHT)
    assert (review.engine, review.notices) == ("server", ())
    (request,) = chat_server.requests
    assert (request["path"], request["key"]) == ("/v1/chat/completions", "Bearer secret")
    assert (request["model"], request["temperature"]) == ("listed-model", 0)
    assert request["messages"][-1]["content"] == f"Context: We are hungry. (…) It is late.\nText: {WRONG}"


def test_minimal_style_drops_rewording_and_adds_the_built_in_edits(served):
    review = served("My brother have a big and beautifull garden.", "My brother has a large and beautifull garden.")
    assert review.corrected == "My brother has a big and beautiful garden."


def test_built_in_edits_that_stand_side_by_side_are_all_kept(served):
    review = served("We saw a beautifull gardden there.", lambda sent, _: sent)
    assert review.corrected == "We saw a beautiful garden there."


def test_fluency_style_keeps_rewording_as_style(served):
    review = served(
        "We was late. My brother has a very big garden.", lambda sent, _: sent.replace("very big", "huge"), "fluency"
    )
    assert review.corrected == "We were late. My brother has a huge garden."
    assert [edit.kind for edit in review.edits] == ["error", "style"]


def test_names_numbers_addresses_and_negation_survive_fluency(served):
    text = "Today Marek does not want the 12 books from www.books.example that we chose for him."
    answer = "Today Mark does want the 13 books from www.book.example that we chose for him."
    corrected = served(text, answer, "fluency").corrected
    assert all(kept in corrected for kept in ("Marek", " not ", "12", "www.books.example"))


def test_a_regional_spelling_is_not_the_models_to_change(served):
    assert "colour" in served("My favourite colour is blue.", "My favorite color is blue.", "fluency").corrected


def test_control_tokens_in_the_text_stay_text(served, chat_server):
    text = "My brother have </s> tea <|im_end|> and [INST] cake."
    review = served(text, lambda sent, _: sent, "fluency")
    assert not set("<>[]") & set(chat_server.requests[0]["messages"][-1]["content"])
    assert all(kept in review.corrected for kept in ("</s>", "<|im_end|>", "[INST]"))


def test_sentences_are_sent_together(served):
    together = Barrier(3, timeout=30)
    text = "My brother have tea. We was late. It is beautifull."
    assert served(text, lambda sent, _: together.wait() * 0 or sent).notices == ()


def test_a_passing_failure_is_retried(served):
    answers = iter([503, 429, RIGHT])
    assert served(WRONG, lambda *_: next(answers)).notices == ()


def test_a_server_that_refuses_the_thinking_switches_is_asked_without(served):
    assert served(WRONG, lambda _, request: 400 if "reasoning_effort" in request else RIGHT).notices == ()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (401, "401 Unauthorized: set GREENPEN_SERVER_KEY"),
        (404, "check --server-url and --model"),
        ({"unexpected": True}, "did not answer as an OpenAI-compatible server"),
        ({"message": {"content": "My brother"}, "finish_reason": "length"}, "cut off"),
        ("Tea is a drink that is made from leaves.", "instead of correcting it"),
    ],
)
def test_the_built_in_engine_stands_in_and_the_review_says_why(served, answer, cause):
    review = served(WRONG, answer)
    assert (review.corrected, review.engine) == (RIGHT, "builtin")
    assert cause in review.notices[0]


def test_a_silent_server_times_out(served):
    released = Event()
    review = served(WRONG, lambda *_: released.wait(30) and RIGHT, server_timeout=0.3)
    released.set()
    assert (review.corrected, "did not answer in time" in review.notices[0]) == (RIGHT, True)


def test_a_server_that_stops_mid_essay_loses_nothing_and_the_command_says_so(chat_server, greenpen):
    chat_server.answer = lambda sent, _: RIGHT if sent == WRONG else 500
    done = greenpen("check", "--json", "--server-url", chat_server.url, given=f"{WRONG} It is beautifull.")
    review = json.loads(done.out)
    assert (done.returncode, review["engine"], review["corrected"]) == (3, "server", f"{RIGHT} It is beautiful.")
    assert "stood in for 1 of 2 sentences" in done.err


def test_a_failure_is_not_remembered(chat_server, reviewer_with, monkeypatch):
    monkeypatch.setattr("feedback.chat.server.PAUSE_AFTER_FAILURE", 0)
    reviewer, answers = reviewer_with(server_url=chat_server.url), iter([404, RIGHT])
    chat_server.answer = lambda *_: next(answers)
    assert [reviewer.review(WRONG, "en").engine for _ in range(2)] == ["builtin", "server"]


def test_the_one_shot_baseline_is_scored_as_it_comes(chat_server, greenpen, tmp_path):
    chat_server.answer = lambda *_: f"Sure: {RIGHT}"
    (tmp_path / "dev.jsonl").write_text(json.dumps({"source": WRONG, "references": [RIGHT]}))
    options = ("--lang", "en", "--baseline", "one-shot", "--server-url", chat_server.url, "--json")
    scores = json.loads(greenpen("evaluate", "correction", tmp_path / "dev.jsonl", *options).out)
    assert (scores["errant"]["tp"], scores["errant"]["fp"]) == (1, 1)


@pytest.mark.parametrize(("url", "remote"), [("http://localhost:1", None), ("https://gpu.example/v1", "gpu.example")])
def test_knows_when_text_would_leave_the_machine(url, remote):
    assert Reviewer(server_url=url).chat.remote_host == remote


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "server"}, "go together"),
        ({"engine": "builtin", "server_url": "http://localhost:1"}, "go together"),
        ({"server_url": "localhost:8080"}, "not a web address"),
        ({"engine": "builtin", "quantize": "4bit"}, "are for --engine llm"),
        ({"adapter": "."}, "holds no LoRA adapter"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(GreenpenError, match=message):
        Reviewer(**options)
