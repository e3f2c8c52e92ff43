import ast
import re
from pathlib import Path

import pytest

from feedback.choices import EXPLANATION_LANGUAGES
from feedback.explain.catalogue import catalogue

ROOT = Path(__file__).parents[2]


def messages_in_use():
    for path in (ROOT / "feedback").rglob("*.py"):
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        yield from (call.args[0].value for call in calls if getattr(call.func, "id", "") == "N_")
    for path in [*(ROOT / "static").rglob("*.js"), *(ROOT / "feedback").rglob("*.html")]:
        if path.name != "codemirror.js":
            yield from re.findall(r'\b[t_]\(\s*"([^"]+)"', path.read_text(encoding="utf-8"))
    yield from re.findall(r"data-t>([^<]+)<", (ROOT / "static" / "page.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("code", sorted(EXPLANATION_LANGUAGES.keys() - {"en"}))
def test_a_catalogue_has_exactly_the_messages_in_use_with_their_placeholders(code):
    assert set(catalogue(code)) == set(messages_in_use())
    for message, translation in catalogue(code).items():
        assert translation
        assert sorted(re.findall(r"{.*?}", translation)) == sorted(re.findall(r"{.*?}", message)), message
