"""The learner's editor in a real browser, with the real model."""

import re

from playwright.sync_api import expect
from steps import copied, paste, press, underlined

ESSAY = "My Day\n\n🎉🎉 My brother have tea. We own a beautifull garden.\nIt is best day of my life."
CHECK = re.compile("/editor/check")


def test_paste_an_essay_and_accept_a_correction(page):
    paste(page, ESSAY)
    underlined(page).to_have_text(["have", "beautifull"])
    page.locator(".gp-mark", has_text="beautifull").click()
    expect(page.locator(".gp-card.gp-active")).to_contain_text("The word is spelt “beautiful” here.")
    press(page, "Accept")
    assert copied(page) == ESSAY.replace("beautifull", "beautiful")
    expect(page.locator(".gp-quality")).to_contain_text("of Greenpen's corrections")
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
    held[0].continue_()
    press(page, "Accept all")
    assert copied(page) == "Hello there. My brother has tea."


def test_markup_stays_text(page):
    text = '<img src=x onerror="window.ran=1">My brother have<b> tea. It is beautifull<b>.'
    paste(page, text)
    expect(page.locator(".gp-card").first).to_be_visible()
    press(page, "Summary")
    expect(page.locator(".gp-kind").first).to_contain_text("<b>")
    press(page, "Changes")
    expect(page.locator(".gp-diff")).to_contain_text("<img")
    assert copied(page) == text
    assert (page.locator(".gp img:not(.cm-widgetBuffer, .gp-qr), .gp b").count(), page.evaluate("window.ran")) == (
        0,
        None,
    )


def test_the_language_control_and_an_example(page):
    press(page, "Example: German")
    expect(page.locator(".gp-count")).to_contain_text("German")
    expect(page.locator(".gp-mark", has_text="Vieleicht")).to_be_visible()
    page.get_by_label("Language of your text").select_option("lv")
    expect(page.locator(".gp-status")).to_contain_text("Not checked")
    expect(page.locator(".gp-quality")).to_contain_text("no learner data")


def test_switching_the_style_and_reloading_lose_nothing(page):
    paste(page, "My brother have tea. It is beautifull.")
    page.locator(".gp-mark", has_text="beautifull").click()
    press(page, "Dismiss")
    with page.expect_request(lambda request: '"style":"fluency"' in (request.post_data or "")):
        page.get_by_label("Fluency: wording too").click()
    underlined(page).to_have_text(["have"])
    page.reload()
    underlined(page).to_have_text(["have"])
    expect(page.get_by_label("Fluency: wording too")).to_be_checked()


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


def test_typing_in_a_sentence_takes_its_other_corrections_away_at_once(page):
    paste(page, "It is beautifull. My brother have tea.")
    underlined(page).to_have_text(["beautifull", "have"])
    page.route(CHECK, lambda _: None)
    for _ in " have tea.":
        page.keyboard.press("ArrowLeft")
    page.keyboard.type("s")
    underlined(page).to_have_text(["beautifull"])


def test_two_learners_at_once_never_see_each_others_text(open_page, address):
    pages = [open_page(address) for _ in range(2)]
    for page, text in zip(pages, ("My brother have tea. " * 20, "It is beautifull. " * 20), strict=True):
        page.locator(".gp-write .cm-content").fill(text)
    for page, own, other in zip(pages, ("have", "beautifull"), ("beautiful", "brother"), strict=True):
        underlined(page).to_have_text([own] * 20)
        assert other not in page.locator(".gp").inner_text()


def test_a_word_on_the_personal_list_is_left_alone_in_later_visits(page, address):
    paste(page, "It is beautifull.")
    page.locator(".gp-mark").click()
    press(page, "Add to my words")
    later = page.context.new_page()
    later.goto(address)
    paste(later, "My brother have a beautifull garden.")
    underlined(later).to_have_text(["have"])


def test_opens_a_word_file_and_names_a_scan(page, word_file, scan):
    for name, content in (("a.docx", word_file("My brother have tea.")), ("scan.pdf", scan)):
        page.locator(".gp-file").set_input_files({"name": name, "mimeType": "", "buffer": content})
        underlined(page).to_have_text(["have"])
    expect(page.locator(".gp-file-failure")).to_contain_text("scan.pdf: no text found")
