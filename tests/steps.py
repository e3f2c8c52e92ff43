"""What a user does in the page."""

from playwright.sync_api import expect


def paste(page, text):
    page.locator(".gp-write .cm-content").click()
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+V")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def copied(page):
    page.locator(".gp-copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def underlined(page):
    return expect(page.locator(".gp-mark:visible"))


def downloaded(page, name):
    with page.expect_download() as started:
        press(page, name)
    return started.value.path().read_bytes()
