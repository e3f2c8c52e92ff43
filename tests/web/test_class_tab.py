"""A teacher's free period, in a real browser."""

import re
from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect
from steps import downloaded, press

from feedback.documents.reading import read_document


def test_marks_reviews_saves_reopens_exports_and_takes_second_drafts(page, class_zips, barriers, tmp_path):
    status, cards = page.locator(".gp-class-status"), page.locator(".gp-class .gp-card")
    press(page, "Class")
    expect(status).to_contain_text("Add your class's essays")
    page.locator(".gp-files").set_input_files(class_zips[0])
    expect(status).to_have_text("25 of 28 marked · 0 reviewed · 3 could not be marked · not saved")
    page.get_by_role("button", name="scan").click()
    expect(page.locator(".gp-problem")).to_contain_text("no text found")

    page.get_by_role("button", name=re.compile("^Ana ")).click()
    cards.filter(has_text="becouse").get_by_role("button").first.click()
    page.keyboard.press("r")
    expect(cards.filter(has_text="becouse")).to_contain_text("rejected")
    cards.filter(has_text="Subject and verb").get_by_role("button").first.click()
    page.keyboard.press("e")
    page.keyboard.type("owns")
    page.keyboard.press("Enter")
    cards.filter(has_text="yours").get_by_role("button").first.click()
    page.keyboard.press("c")
    page.keyboard.type("See page 4.")
    page.keyboard.press("Enter")
    page.get_by_label("Closing note").fill("Well done!")
    assert barriers(page) == []
    cards.first.get_by_role("button").first.press("n")
    expect(page.get_by_label("Pupil's name")).to_have_value("Ben")
    expect(page.get_by_role("button", name=re.compile("^Ana "))).to_contain_text("✓ Reviewed")
    cards.filter(has_text="beautifull").get_by_role("button").first.click()
    press(page, "Reject this edit for the class")
    expect(cards.filter(has_text="beautifull")).to_contain_text("rejected")
    page.locator(".gp-class .cm-content").press("ControlOrMeta+Home")
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "m", "O", "u", "r", "Enter"):
        page.keyboard.press(key)
    expect(cards.filter(has_text="yours")).to_contain_text("Our")

    (tmp_path / "7b.greenpen").write_bytes(downloaded(page, "Save the class"))
    press(page, "Close the class")
    expect(status).to_contain_text("Add your class's essays")
    page.locator(".gp-saved").set_input_files(tmp_path / "7b.greenpen")
    expect(status).to_have_text("25 of 28 marked · 1 reviewed · 3 could not be marked")
    exported = ZipFile(BytesIO(downloaded(page, "Export everything")))
    assert [read_document(exported.read(f"pupils/{name}.docx"), name) for name in ("Ana", "Ben")] == [
        "My brother owns a garden.\nWe own a beautifull garden. I like it becouse it is old.",
        "Our brother has a kitchen.\nWe own a beautifull kitchen. I like it because it is old.",
    ]

    phone = page.context.new_page()
    phone.set_viewport_size({"width": 360, "height": 640})
    phone.set_content(exported.read("pupils/Ana.html").decode())
    expect(phone.locator(".tip")).to_be_hidden()
    phone.get_by_text("have", exact=True).click()
    expect(phone.locator(".tip")).to_contain_text("See page 4.")
    expect(phone.locator(".tip")).to_be_visible()
    expect(phone.locator(".closing")).to_have_text("Well done!")

    press(page, "Second drafts")
    expect(status).to_have_text("Now add the second drafts.")
    page.locator(".gp-files").set_input_files(class_zips[1])
    expect(status).to_contain_text("3 of 3 marked")
    page.get_by_role("button", name=re.compile("^Ana ")).click()
    expect(page.locator(".gp-drafts")).to_contain_text("1 fixed (have → owns), 0 still there, 2 new")
    press(page, "Close the class")
    expect(status).to_contain_text("Add your class's essays")
