"""The operator's page, at /admin."""

import re
import secrets
import time
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from tests.browser.admin import DIALOG_ACTIONS, MARKUP, MASTHEAD, check, confirm, sign_in
from tests.browser.checks import assert_accessible, assert_in_view
from tests.browser.visitor import IN_BROWSER
from tests.services.v1.admin.back_end import BackEnd
from tests.support.clients import play
from tests.support.processes import ADMIN_KEY, Arbiter

pytestmark = IN_BROWSER


@pytest.fixture
def back_end(api):
    return BackEnd(api.http, api.url, ADMIN_KEY)


async def test_only_the_key_opens_it_and_only_this_tab_keeps_it(visit, api, site):
    operator = await visit("/admin/bans")
    page, addresses = operator.page, []
    page.on("request", lambda request: addresses.append(request.url))
    operator.excuse("status of 401", "status of 403")
    for wrong, words in [
        ("x" * 40, "not this server's admin key"),
        ((await api.guest()).token, "a player's token"),
        ("ключ", "not this server's admin key"),
    ]:
        await sign_in(operator, wrong)
        await operator.sees(words)
    await check(operator, "main input, main .button")

    await sign_in(operator, f" {ADMIN_KEY} ")
    await expect(page.get_by_role("heading", name="Bans")).to_be_visible()
    await page.reload()
    await expect(page.get_by_role("heading", name="Bans")).to_be_visible()
    assert ADMIN_KEY not in str([addresses, await page.context.storage_state(), site.log()])

    await operator.press("Sign out")
    await expect(page.get_by_label("Key", exact=True)).to_have_value("")
    assert await page.evaluate("sessionStorage.length") == 0

    await page.evaluate("sessionStorage.setItem('arbiter.admin-key', 'a-key-that-has-been-rotated-out')")
    await page.reload()
    await operator.sees("no longer takes that key")


async def test_a_server_without_a_key_says_how_to_give_it_one(visit, start, shared_redis, tmp_path):
    keyless = start(Arbiter(tmp_path, shared_redis.url, "--key-prefix", "keyless:", roles=["game"]))
    operator = await visit("/admin", url=keyless.url)
    operator.excuse("status of 404")
    await operator.sees('make run ARGS="--admin-key KEY"')
    await check(operator, "main .button")


async def test_the_overview_shows_what_is_wrong_and_leaves_a_gap_for_what_it_missed(
    open_admin, api, start, redis, tmp_path
):
    server = start(Arbiter(tmp_path, redis.url, "--admin-key", ADMIN_KEY, roles=["game"]))
    await (await api.on(server).guest()).local_game()
    operator = await open_admin("/admin", url=server.url)
    games = operator.page.get_by_role("region", name="Live games")
    await expect(games.locator("strong")).to_have_text("1")
    await expect(operator.page.get_by_role("region", name="move delay").locator("strong")).to_have_text("–")
    await operator.sees("No process runs the timekeeper role")

    async def stretches():
        return (await games.locator(".line:not(.second)").get_attribute("d")).count("M")

    before = await stretches()
    server.freeze()
    try:
        await assert_accessible(operator.page)
        await expect(operator.page.locator("#connection")).to_contain_text("No figures from the server")
        await expect(games.locator("strong")).to_have_text("–")
        await operator.sees("Status unknown")
    finally:
        server.thaw()
    await expect(games.locator("strong")).to_have_text("1")
    await expect(operator.page.locator("#connection")).to_be_empty()
    assert await stretches() > before > 0
    await assert_in_view(operator.page, f"{MASTHEAD}, .findings h2")

    operator.excuse("status of 503")
    redis.kill()
    await expect(operator.page.locator(".findings")).to_contain_text(re.compile("Redis at .* is down"))
    await expect(games.locator("strong")).to_have_text("–")


async def test_a_report_leads_to_a_ban_that_a_double_click_cannot_pass(open_admin, back_end):
    accused = await back_end.user(f"a/b?{secrets.token_hex(3)} %{{é}}", name=MARKUP)
    reporter = await back_end.user()
    await reporter.post("/v1/reports", {"player": accused.id, "text": f"Rude {MARKUP}"}, expect=201)

    async def bans():
        return (await back_end.get("/v1/admin/bans", player=accused.id))["bans"]

    operator = await open_admin("/admin/reports")
    page = operator.page
    await operator.sees(f"Rude {MARKUP}")
    await check(operator, f"{MASTHEAD}, .tabs a, .report:first-child .button")
    await operator.follow(MARKUP)
    await expect(page.locator("h1")).to_have_text(MARKUP)
    assert page.url.endswith(f"/admin/players/{quote(accused.id, safe='')}")
    assert (await page.reload()).status == 200

    await operator.press("Ban")
    await page.get_by_label("Reason").fill(MARKUP)
    await check(operator, DIALOG_ACTIONS)
    await operator.button("Continue").hover()
    await page.mouse.down()
    await page.mouse.up()
    # The worst case: the second click lands on the very button, and at once.
    await page.evaluate("document.querySelector('dialog:last-of-type .danger').click()")
    await check(operator, DIALOG_ACTIONS)
    await operator.press("Cancel")
    await expect(page.get_by_label("Reason")).to_have_value(MARKUP)
    await operator.button("Continue").dblclick()
    await operator.sees("Their live games are resigned")
    assert await bans() == []
    await confirm(operator, "Ban")
    (ban,) = await bans()
    assert (ban["scope"], ban["reason"]) == ("all", MARKUP)
    assert ban["until"] / 1000 - time.time() == pytest.approx(7 * 86_400, abs=600)
    await expect(page.locator(".view > .problem")).to_contain_text(MARKUP)
    await check(operator, ".view > header .button")

    await operator.press("Close")
    await page.get_by_label("Note").fill("Banned for a week")
    await confirm(operator, "Close the report")
    await operator.go("/admin/reports?status=closed")
    await operator.sees("Banned for a week")

    await operator.follow("Bans")
    row = page.locator(".list-row", has_text=MARKUP)
    await expect(row).to_be_visible()
    await check(operator, ".list-row:first-child .button")
    await row.get_by_role("button", name="Lift").click()
    await confirm(operator, "Lift the ban")
    assert await bans() == []
    await expect(row).to_have_count(0)


async def test_a_game_is_found_examined_and_ruled_on(open_admin, back_end, site):
    name = f"Zoë {secrets.token_hex(3)}"
    white, black = await back_end.user(name=name), await back_end.user(name=MARKUP)
    game_id = await back_end.arrange(white, black, visibility="private", chat="players")
    await play(white, black, game_id, ["e4", "e5", "Nf3"])
    await black.act(game_id, "chat", text=MARKUP)

    operator = await open_admin("/admin/players")
    page = operator.page
    operator.excuse("status of 404")
    await page.get_by_role("searchbox").fill(f" {name.upper()} ")
    await operator.press("Find")
    await expect(page).to_have_url(re.compile(r"\?q=ZO"))
    await page.reload()
    await expect(page.locator(".list-row")).to_have_count(1)
    await check(operator, "main input, main .button, .list-row")

    await operator.go(f"/admin/games?player={white.id}")
    await expect(page.locator(".game-row strong")).to_have_text([name, MARKUP])
    await check(operator, "main input, main .button, .tabs a")
    await page.get_by_role("searchbox").fill(f"{site.url}/game/{game_id}")
    await operator.press("Find")
    await expect(page.locator(".replay [data-square=f3]")).to_have_attribute("aria-label", "f3, white knight")
    await operator.press("Previous move")
    await expect(page.locator(".replay [data-square=f3]")).to_have_attribute("aria-label", "f3")
    await black.move(game_id, "Nc6")
    await page.get_by_text("Move by move").click()
    await expect(page.locator(".scroller tbody th")).to_have_text(["1. e4", "1… e5", "2. Nf3", "2… Nc6"])
    await page.evaluate("scrollTo(0, 0)")
    await check(operator, ".view > header .button")

    await expect(page.locator(".said")).to_contain_text(MARKUP)
    await operator.press("Delete")
    await confirm(operator, "Delete")
    await operator.sees("Nothing is written here")
    assert (await white.game(game_id))["chat_lines"] == []

    await operator.press("Rule")
    await page.get_by_label("0–1").check()
    await check(operator, DIALOG_ACTIONS)
    await operator.button("Continue").dblclick()
    await operator.sees(f"{MARKUP} (Black) wins.")
    assert (await white.game(game_id))["status"] == "active"
    await confirm(operator, "End the game")
    assert (await white.game(game_id))["outcome"]["result"] == "0-1"
    await page.reload()
    await operator.sees("Black wins. By the operator's ruling")

    await operator.go("/admin/games/nothing1")
    await operator.sees("No such game")
    await operator.follow("Back to the start")
    await expect(page).to_have_url(f"{site.url}/admin")
