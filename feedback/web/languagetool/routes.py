"""`/v2/check`, `/v2/languages` and `/v2/maxtextlength`."""

import math
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse

from feedback.choices import EXPLANATION_LANGUAGES
from feedback.errors import GreenpenError
from feedback.explain.catalogue import translator
from feedback.languages import LANGUAGES, Language, find_language
from feedback.review import LONGEST_TEXT, Reviewer, check_input
from feedback.text.identify import identify, likeliest_languages, require_supported
from feedback.text.utf16 import Utf16
from feedback.web.languagetool.markup import MarkedUp
from feedback.web.languagetool.matches import matches

_REGIONS = {
    "cs": "CZ",
    "de": "DE AT CH",
    "el": "GR",
    "en": "US GB AU CA NZ ZA",
    "es": "ES",
    "et": "EE",
    "is": "IS",
    "it": "IT",
    "lv": "LV",
    "ru": "RU",
    "sl": "SI",
    "sv": "SE",
    "uk": "UA",
}
_SOFTWARE = {"name": "Greenpen", "buildDate": "", "apiVersion": 1, "premium": False, "status": ""}


def languagetool_routes(reviewer: Reviewer) -> APIRouter:
    router = APIRouter(prefix="/v2", include_in_schema=False)

    @router.get("/languages")
    def languages() -> list[dict[str, str]]:
        tags = [tag for code in LANGUAGES for tag in (code, *(f"{code}-{region}" for region in _REGIONS[code].split()))]
        return [_named(find_language(tag)) | {"code": tag[:2], "longCode": tag} for tag in tags]

    @router.get("/maxtextlength", response_class=PlainTextResponse)
    def longest_text() -> str:
        return str(LONGEST_TEXT)

    @router.api_route("/check", methods=["GET", "POST"])
    async def check(request: Request) -> dict[str, Any]:
        """The body is read as a form whatever its content type says, as LanguageTool reads it."""
        try:
            form = parse_qsl((await request.body()).decode(), True, errors="strict", max_num_fields=100)
        except ValueError as error:
            raise GreenpenError("The request is not a form in UTF-8.") from error
        return await run_in_threadpool(_check, reviewer, {**request.query_params, **dict(form)})

    return router


def _check(reviewer: Reviewer, form: Mapping[str, str]) -> dict[str, Any]:
    source = MarkedUp.of(form.get("text"), form.get("data"))
    check_input(source.plain)
    language = _language(form, source.plain)
    mother_tongue = form.get("motherTongue", "")[:2]
    explain_in = mother_tongue if mother_tongue in EXPLANATION_LANGUAGES else "en"
    found, spans, warnings = [], [], dict[str, Any](incompleteResults=False)
    if form.get("mode") != "textLevelOnly":
        style = "fluency" if form.get("level") == "picky" else "minimal"
        review = reviewer.review(source.plain, language.tag, style, level=None, explain_in=explain_in)
        spans = [sentence.span for sentence in reviewer.sentences(source.plain, language)]
        found = [match for match in matches(review, source, spans, translator(explain_in)) if _is_wanted(match, form)]
        if reasons := [*review.notices, *(part.reason for part in review.unchecked)]:
            warnings = {"incompleteResults": True, "incompleteResultsReason": " ".join(dict.fromkeys(reasons))}
    units, detected = Utf16(source.whole), identify(source.plain)
    guess = _named(language if detected.code == language.code else detected)
    return {
        "software": _SOFTWARE | {"version": version("greenpen")},
        "warnings": warnings,
        "language": _named(language)
        | {"detectedLanguage": guess | {"confidence": _likelihood(source.plain, detected)}},
        "matches": sorted(found, key=lambda match: match["offset"]),
        "sentenceRanges": [list(map(units.units, source.span(*span))) for span in spans],
    }


def _language(form: Mapping[str, str], text: str) -> Language:
    tag = form.get("language")
    if not tag:
        raise GreenpenError("Missing 'language': give a code such as en-US, or auto.")
    if tag == "auto":
        require_supported(text)
        tag = identify(text).code
        tag = next((own for own in _listed(form, "preferredVariants") if own.startswith(f"{tag}-")), tag)
    return find_language("-".join(tag.split("-")[:2]))


def _is_wanted(match: Mapping[str, Any], form: Mapping[str, str]) -> bool:
    rule, category = match["rule"]["id"], match["rule"]["category"]["id"]
    if rule in _listed(form, "disabledRules"):
        return False
    if rule in _listed(form, "enabledRules") or rule == "GREENPEN_NOT_CHECKED":
        return True
    if form.get("enabledOnly", "").lower() in ("true", "yes"):
        return category in _listed(form, "enabledCategories")
    return category not in _listed(form, "disabledCategories")


def _listed(form: Mapping[str, str], name: str) -> list[str]:
    return form.get(name, "").replace(",", " ").split()


def _named(language: Language) -> dict[str, Any]:
    return {"name": f"{language.name} ({language.region})" if language.region else language.name, "code": language.tag}


def _likelihood(text: str, language: Language) -> float:
    scores = likeliest_languages(text)
    best = max(scores.values())
    return round(math.exp(scores[language.code] - best) / sum(math.exp(score - best) for score in scores.values()), 3)
