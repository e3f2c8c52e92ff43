"""Hints, tries, the summary, the vocabulary view and a teacher's link, in a real browser."""

import pytest
from playwright.sync_api import expect
from steps import copied, downloaded, paste, press, underlined

TEXT = "My brother have a garden. It is beautifull."
HARD = "They live in an enormous house. Attendance is compulsory."


def attempt(page, words, box=".gp-try"):
    page.locator(box).first.fill(words)
    page.keyboard.press("Enter")


def test_hints_go_from_an_underline_to_the_name_to_the_answer(open_page, address):
    page = open_page(f"{address}/?depth=underline")
    paste(page, TEXT)
    page.locator(".gp-mark").first.click()
    card = page.locator(".gp-card.gp-active")
    expect(card).not_to_contain_text("verb")
    expect(page.get_by_role("button", name="Accept all")).to_be_hidden()
    press(page, "Hint")
    expect(card).to_contain_text("Subject and verb")
    assert "has" not in page.locator(".gp-feedback").inner_text().split()
    press(page, "Show the answer")
    expect(card).to_contain_text("“has”")


def test_a_try_is_judged_at_once_and_another_valid_fix_counts(open_page, address):
    page = open_page(f"{address}/?depth=name")
    paste(page, "🎉 My parents was very happy. It is beautifull.")
    page.locator(".gp-mark").first.click()
    attempt(page, "parents being very")
    expect(page.locator(".gp-said")).to_contain_text("Not yet")
    attempt(page, "parents are very")
    expect(page.locator(".gp-verdict")).to_contain_text("That fixes it.")
    assert copied(page) == "🎉 My parents are very happy. It is beautifull."


def test_the_summary_and_the_changes_remember_what_was_mended(page):
    paste(page, TEXT)
    expect(page.locator(".gp-status")).to_have_text("Corrections: 2")
    press(page, "Accept all")
    press(page, "Changes")
    expect(page.locator(".gp-diff ins")).to_have_text(["has", "beautiful"])
    press(page, "Summary")
    expect(page.locator(".gp-kind h3")).to_have_text(["Subject and verb (1)", "Spelling (1)"])
    attempt(page, "My brother has a garden.", ".gp-exercise .gp-try")
    expect(page.locator(".gp-exercise").first).to_contain_text("That fixes it.")


def test_at_a_hint_depth_the_summary_gives_away_no_other_error_of_a_sentence(page):
    page.locator(".gp-depth").select_option("name")
    paste(page, "My brother have a beautifull garden.")
    underlined(page).to_have_text(["have", "beautifull"])
    press(page, "Summary")
    expect(page.locator(".gp-kind li")).to_have_text(["My brother have a beautifull garden."] * 2)


def test_a_teachers_link_presets_the_page_and_a_bad_one_is_ignored(page, open_page, address):
    page.get_by_label("Language of your text").select_option("en-GB")
    page.locator(".gp-depth").select_option("name")
    page.get_by_text("Kinds of error in focus").click()
    page.get_by_role("checkbox", name="Spelling").check()
    page.get_by_text("Link for pupils").click()
    expect(page.locator(".gp-link")).to_have_value(f"{address}/?lang=en-GB&style=minimal&depth=name&focus=spelling")
    pupil = open_page(page.locator(".gp-link").input_value())
    paste(pupil, TEXT)
    underlined(pupil).to_have_text(["beautifull"])
    expect(pupil.locator(".gp-status")).to_contain_text("Outside your focus: 1")
    careless = open_page(f"{address}/?lang=<b>&depth=9&focus=nothing&ui=xx")
    paste(careless, TEXT)
    underlined(careless).to_have_text(["have", "beautifull"])


def test_the_page_and_its_explanations_are_in_the_learners_language(page):
    paste(page, TEXT)
    page.get_by_label("Page language").select_option("uk")
    page.get_by_role("button", name="Підмет і присудок").click()
    expect(page.locator(".gp-card.gp-active")).to_contain_text("Дієслово має узгоджуватися з підметом")
    expect(page.get_by_role("button", name="Прийняти все")).to_be_visible()


def test_by_keyboard_alone(page):
    page.locator(".gp-write .cm-content").focus()
    page.keyboard.insert_text(TEXT)
    expect(page.locator(".gp-status")).to_have_text("Corrections: 2")
    for key in ("ControlOrMeta+Home", "F8", "ArrowDown", "Tab", "Enter", "Escape"):
        page.keyboard.press(key)
    expect(page.locator(".gp-write .cm-content")).to_be_focused()
    expect(page.locator(".gp-write .cm-content")).to_have_text(TEXT.replace("full", "ful"))


def test_vocabulary_shades_replaces_and_exports(page):
    paste(page, HARD)
    press(page, "Vocabulary")
    underlined(page).to_contain_text(["compulsory"])
    assert "mandatory" in downloaded(page, "Export a glossary").decode()
    page.keyboard.press("Tab")
    page.locator(".gp-write .cm-content").press("ControlOrMeta+Home")
    for _ in "They live in an eno":
        page.keyboard.press("ArrowRight")
    press(page, "Look up the selection")
    expect(page.locator(".gp-lookup")).to_contain_text("Estimated level")
    word = page.locator(".gp-substitute", has_text="big").or_(page.locator(".gp-substitute", has_text="large")).first
    chosen = word.inner_text()
    word.click()
    assert copied(page) == HARD.replace("an enormous", f"a {chosen}")


def test_a_language_without_correction_says_which_half_it_has(page):
    paste(page, "Nous habitons dans une maison délabrée depuis que mon père travaille ici.")
    expect(page.locator(".gp-status")).to_contain_text("It does not correct errors")
    press(page, "Vocabulary")
    page.locator(".gp-mark", has_text="délabrée").click()
    expect(page.locator(".gp-lookup")).to_contain_text("Difficulty")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_no_view_has_a_serious_barrier_or_runs_off_a_phone(open_page, address, barriers, scheme, width):
    page = open_page(f"{address}/?depth=name", color_scheme=scheme, viewport={"width": width, "height": 740})
    paste(page, f"{TEXT} {HARD}")
    page.locator(".gp-mark").first.click()
    for view, ready in (("", "try"), ("Vocabulary", "word"), ("Summary", "exercise"), ("Changes", "diff")):
        if view:
            page.get_by_role("button", name=view).dispatch_event("click")
        page.locator(f".gp-{ready}").first.wait_for()
        assert barriers(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
