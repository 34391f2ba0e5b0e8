"""What the tests of the operator's page do again and again."""

from playwright.async_api import expect

from tests.browser.checks import assert_accessible, assert_in_view, page_is_built
from tests.support.processes import ADMIN_KEY

MARKUP = "<img src=x> <b>&amp;"
MASTHEAD = ".masthead a, .masthead button"
DIALOG_ACTIONS = "dialog:last-of-type .foot .button"


async def sign_in(operator, key=ADMIN_KEY):
    await operator.page.get_by_label("Key", exact=True).fill(key)
    await operator.page.keyboard.press("Enter")


async def check(operator, actions):
    await assert_in_view(operator.page, actions)
    await assert_accessible(operator.page)


async def confirm(operator, verb):
    await operator.page.locator("dialog").last.get_by_role("button", name=verb, exact=True).click()
    await expect(operator.page.locator("dialog")).to_have_count(0)
    await page_is_built(operator.page)
