"""The HTTP API and LanguageTool's, with real clients that are pointed at the test's own server."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import language_tool_python
import pytest
from pylanguagetool import api as pylanguagetool

WRONG = "🎉 My brother have tea."


@pytest.fixture(scope="module")
def client(address):
    return httpx.Client(base_url=address, timeout=120)


def checked(client, **form):
    return client.post("/v2/check", data={"language": "en-US"} | form).raise_for_status().json()


def applied(text, matches):
    """As a Java or JavaScript client would."""
    units = text.encode("utf-16-le")
    for match in reversed([match for match in matches if match["replacements"]]):
        start, end = 2 * match["offset"], 2 * (match["offset"] + match["length"])
        units = units[:start] + match["replacements"][0]["value"].encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


def test_a_review_is_the_librarys(client, reviewer):
    assert (
        client.post("/api/review", json={"text": WRONG, "lang": "en"}).json() == reviewer.review(WRONG, "en").to_dict()
    )


def test_words(client):
    answer = client.post("/api/words", json={"context": "He purchased two cars.", "target": "purchased"}).json()
    assert (answer["substitutes"][0], 0 < answer["complexity"] < 1) == ("bought", True)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "JSON decode error"),
        ("{}", 400, "text: Field required"),
        ('{"text": "a", "styl": "fluency"}', 400, "styl"),
        ('{"text": "a", "lang": "xx"}', 400, "choose one of"),
        ('{"text": "\\ud800"}', 400, "binary|unicode"),
        (json.dumps({"text": "a " * 100_001}), 413, "200,000 characters"),
    ],
    ids=range(6),
)
def test_a_bad_request_is_refused_with_its_cause(client, body, status, cause):
    answer = client.post("/api/review", content=body, headers={"content-type": "application/json"})
    assert answer.status_code == status
    assert any(own in answer.json()["detail"] for own in cause.split("|"))


def test_schemathesis_finds_no_server_error(address, tmp_path):
    checks = "not_a_server_error,response_schema_conformance,status_code_conformance"
    options = ["--checks", checks, "--max-examples", "25", "--seed", "0", "--request-timeout", "120"]
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{address}/openapi.json", *options]
    done = subprocess.run([*command, "--suppress-health-check", "all"], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_language_tool_python_corrects_after_an_emoji(address):
    with language_tool_python.LanguageTool("en-US", remote_server=address) as tool:
        assert (
            tool.correct(f"{WRONG} 🎉 It is best day of my life.")
            == "🎉 My brother has tea. 🎉 It is the best day of my life."
        )


def test_pylanguagetool_gets_offsets_in_utf16(address):
    answer = pylanguagetool.check(WRONG, f"{address}/v2/", "auto")
    assert (answer["language"]["detectedLanguage"]["code"], answer["matches"][0]["offset"]) == ("en", 14)


def test_offsets_count_markup_and_no_replacement_takes_any_away(client):
    parts = ["<h1>", "🎉 Hello", "</h1>", "My ", "<b>", "brother", "</b>", " have tea. It is ", "<i>", "best", "</i>"]
    parts += [" day of my life. It is beauti", "<u>", "full."]
    annotation = [
        {"markup": part, "interpretAs": "\n\n" * ("/h1" in part)} if "<" in part else {"text": part} for part in parts
    ]
    matches = checked(client, data=json.dumps({"annotation": annotation}))["matches"]
    assert applied("".join(parts), matches) == "".join(parts).replace("have", "has").replace("best", "the best")
    assert (matches[-1]["rule"]["category"]["id"], matches[-1]["length"]) == ("TYPOS", len("beauti<u>full"))


def test_filters_modes_and_the_mother_tongue(client):
    assert checked(client, text=WRONG, disabledCategories="GRAMMAR")["matches"] == []
    assert checked(client, text=WRONG, mode="textLevelOnly")["matches"] == []
    assert checked(client, text=WRONG, motherTongue="de-DE")["matches"][0]["shortMessage"] == "Subjekt und Verb"
    assert client.get("/v2/check", params={"language": "en", "text": ""}).json()["matches"] == []


def test_what_was_not_checked_is_never_an_empty_list(client):
    answer = checked(client, text="Je voudrais acheter une nouvelle voiture pour mes parents.")
    assert (answer["warnings"]["incompleteResults"], answer["matches"][0]["shortMessage"]) == (True, "Not checked")


@pytest.mark.parametrize(
    "form",
    [
        {"language": "en"},
        {"text": "a"},
        {"language": "fr", "text": "a"},
        {"language": "en", "text": "a", "data": '{"text": "a"}'},
        *(
            {"language": "en", "data": data}
            for data in (
                "{",
                "[]",
                '{"text": 1}',
                '{"text": "\\ud800"}',
                '{"text": "a", "annotation": []}',
                '{"annotation": [{}]}',
                '{"annotation": [{"markup": "\\ud800"}, {"text": "a", "interpretAs": "b"}]}',
            )
        ),
    ],
)
def test_a_malformed_check_is_a_400(client, form):
    answer = client.post("/v2/check", data=form)
    assert (answer.status_code, answer.text.startswith("Error: ")) == (400, True)


def test_a_long_text_does_not_hold_up_a_short_one(client):
    text = " ".join(f"My brother have {number} dogs." for number in range(600))
    with client.stream("POST", "/greenpen/editor/check", json={"text": text, "language": "en"}) as long_check:
        lines = long_check.iter_lines()
        next(line for line in lines if "upTo" in line)
        with ThreadPoolExecutor() as threads:
            rest = threads.submit(list, lines)
            assert checked(client, text="It is really beautifull.")["matches"]
            assert not rest.done()
