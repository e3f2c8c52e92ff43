"""The page in a real browser, with the real model."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

ESSAY = "My Day\n\n🎉🎉 My brother have tea. We own a beautifull garden.\nIt is best day of my life."
CHECK = re.compile("/component_server")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("GREENPEN_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium or Chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, address):
    """Fails the test if the page raised an error, or asked or tried to ask another server for anything."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, requests, faults = context.new_page(), [], []
        context.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(address)
        yield page
    assert requests
    assert [url for url in requests if not url.startswith((f"{address}/", "data:", "blob:"))] == []
    assert faults == []


def paste(page, text):
    page.get_by_role("textbox", name="Your text").click()
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+V")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def copied(page):
    press(page, "Copy text")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def underlined(page):
    return expect(page.locator(".gp-mark"))


def test_paste_an_essay_and_accept_a_correction(page):
    paste(page, ESSAY)
    underlined(page).to_have_text(["have", "beautifull"])
    page.locator(".gp-mark", has_text="beautifull").click()
    expect(page.locator(".gp-card.gp-active")).to_contain_text("The word is spelt “beautiful” here.")
    press(page, "Accept")
    assert copied(page) == ESSAY.replace("beautifull", "beautiful")
    expect(page.locator(".gp-quality")).to_contain_text("in English")
    assert "brother" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_missing_word_has_a_caret_to_click(page):
    paste(page, "It is best day of my life.")
    page.locator(".gp-caret").click()
    press(page, "Accept")
    assert copied(page) == "It is the best day of my life."
    expect(page.locator(".gp-status")).to_contain_text("Nothing more found")


def test_accept_all_then_undo(page):
    paste(page, ESSAY)
    press(page, "Accept all")
    assert copied(page) == ESSAY.replace("have tea", "has tea").replace("full", "ful").replace("best", "the best")
    press(page, "Undo")
    underlined(page).to_have_text(["have", "beautifull"])


def test_a_dismissed_correction_stays_away_until_undone(page):
    paste(page, "My brother have tea.")
    page.locator(".gp-mark").click()
    press(page, "Dismiss")
    page.get_by_role("textbox", name="Your text").press("End")
    page.keyboard.type(" It is beautifull.")
    underlined(page).to_have_text(["beautifull"])
    press(page, "Undo")
    press(page, "Undo")
    underlined(page).to_have_text(["have"])


def test_an_answer_about_an_older_text_is_never_shown(page):
    held = []
    page.route(CHECK, lambda route: held.append(route), times=1)
    with page.expect_request(CHECK):
        paste(page, "My brother have tea.")
    page.keyboard.press("Home")
    page.keyboard.type("Hello there. ")
    underlined(page).to_have_text(["have"])
    with page.expect_response(CHECK):
        held[0].continue_()
    press(page, "Accept all")
    assert copied(page) == "Hello there. My brother has tea."


def test_markup_stays_text(page):
    text = '<img src=x onerror="window.ran=1">My brother have<b> tea.'
    paste(page, text)
    expect(page.locator(".gp-count")).to_contain_text("English")
    assert copied(page) == text
    assert (page.locator(".gp img:not(.cm-widgetBuffer), .gp b").count(), page.evaluate("window.ran")) == (0, None)


def test_the_language_control_and_an_example(page):
    press(page, "Try an example in German")
    expect(page.locator(".gp-count")).to_contain_text("German")
    expect(page.locator(".gp-mark", has_text="Vieleicht")).to_be_visible()
    page.get_by_label("Language").click()
    page.get_by_role("option", name="Latvian").click()
    expect(page.locator(".gp-status")).to_contain_text("not checked")
    expect(page.locator(".gp-quality")).to_contain_text("no learner data")


def test_the_style_control_reaches_the_model(page):
    paste(page, "My brother have tea.")
    with page.expect_request(lambda request: '"style":"fluency"' in (request.post_data or "")):
        page.get_by_label("Fluency: wording too").click()
    underlined(page).to_have_text(["have"])


def test_a_long_text_is_checked_to_its_end_and_survives_a_reload(page):
    paste(page, "We like our school. " * 300 + "It is beautifull.")
    expect(page.locator(".gp-card")).to_contain_text("beautiful")
    page.reload()
    expect(page.locator(".gp-card")).to_contain_text("beautiful")


def test_an_overlong_text_is_refused_and_kept(page):
    paste(page, "word " * 40_001)
    expect(page.locator(".gp-status")).to_contain_text("Not checked. The text is over the limit of 200,000")
    assert len(copied(page)) == 200_005


def test_a_failed_check_is_never_shown_as_no_errors(page):
    page.route(CHECK, lambda route: route.abort(), times=1)
    paste(page, "My brother have tea.")
    expect(page.locator(".gp-status")).to_contain_text("Not checked. Greenpen did not answer.")
    press(page, "Try again")
    underlined(page).to_have_text(["have"])
