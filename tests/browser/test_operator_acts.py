"""What the operator's page does to games and accounts, and that it opens in an outage."""

import json
import secrets
import time
from pathlib import Path

from playwright.async_api import expect

from tests.browser.admin import DIALOG_ACTIONS, MARKUP, check, confirm
from tests.browser.checks import assert_accessible
from tests.browser.visitor import IN_BROWSER
from tests.support.clients import FOOLS_MATE, Client, play
from tests.support.processes import ADMIN_KEY, Arbiter, free_port

pytestmark = IN_BROWSER


async def test_it_opens_while_redis_and_the_database_are_down(open_admin, start, redis, tmp_path):
    database = f"postgresql://arbiter@127.0.0.1:{free_port()}/arbiter"
    server = start(Arbiter(tmp_path, redis.url, "--admin-key", ADMIN_KEY, "--database-url", database))
    redis.kill()
    operator = await open_admin("/admin", url=server.url)
    operator.excuse("status of 503")
    await expect(operator.page.locator(".findings")).to_contain_text(
        f"Redis at 127.0.0.1:{redis.port} is down"
    )
    await expect(operator.page.locator(".findings")).to_contain_text("cannot be read: PostgreSQL at")


async def test_a_game_is_found_by_a_name_given_time_and_ruled_on_with_a_note(open_admin, api):
    name = f"Zoë {secrets.token_hex(4)}"
    white, black = await api.guest(name), await api.guest()
    game_id = await white.game_with(black, time_control="10+0")
    await play(white, black, game_id, ["e4", "e5"])
    operator = await open_admin("/admin/games")
    operator.excuse("status of 404")  # which is how the page learns that the name is no id
    page = operator.page

    async def find():
        await page.get_by_role("searchbox").fill(name.replace("ë", "e").upper())
        await page.keyboard.press("Enter")
        await expect(page.locator("a.list-row")).to_have_count(1)

    await find()
    await page.locator("a.list-row").click()
    await operator.press("Add time")
    await page.get_by_role("radio", name="Black").check()
    await check(operator, DIALOG_ACTIONS)
    await confirm(operator, "Add the time")
    assert (await white.game(game_id))["clock"]["black_ms"] > 700_000
    await operator.press("Rule")
    await page.get_by_label("Note").fill(MARKUP)
    await page.get_by_label("1–0").check()
    await operator.press("Continue")
    await confirm(operator, "End the game")
    await operator.sees(MARKUP)


async def test_an_account_is_registered_renamed_exported_and_deleted(open_admin, operator):
    player_id = f"user/{secrets.token_hex(4)}"
    admin = await open_admin("/admin/players")
    admin.excuse("status of 404")
    page = admin.page
    await admin.press("Register")
    await page.get_by_label("Id, as").fill(player_id)
    await confirm(admin, "Register")
    await admin.press("Account")
    await check(admin, "dialog .button")
    await admin.press("Edit name")
    await page.get_by_label("Name", exact=True).fill("Ada")
    await confirm(admin, "Save")
    await expect(page.locator("h1")).to_have_text("Ada")
    await admin.press("Account")
    async with page.expect_download() as download:
        await admin.press("Download their data")
    saved = Path(await (await download.value).path()).read_text()  # noqa: ASYNC240
    assert json.loads(saved)["player"]["id"] == player_id
    await admin.press("Account")
    await admin.press("Delete the account")
    await confirm(admin, "Delete for good")
    assert (await operator.get("/v1/admin/players", q=player_id))["players"] == []


async def test_a_bans_reason_changes_and_its_end_stays(open_admin, api, operator):
    guest, until = await api.guest(), round(time.time() * 1000) + 30 * 86_400_000
    await operator.call("PUT", f"/v1/admin/bans/{guest.id}", {"until": until})
    admin = await open_admin(f"/admin/players/{guest.id}")
    await admin.press("Change the ban")
    await admin.page.get_by_label("Reason").fill("Rude")
    await check(admin, DIALOG_ACTIONS)
    await admin.press("Continue")
    await confirm(admin, "Ban")
    (ban,) = (await operator.get("/v1/admin/bans", player=guest.id))["bans"]
    assert (ban["reason"], ban["until"]) == ("Rude", until)


async def test_events_are_listed_as_they_happen(open_admin, api):
    admin = await open_admin("/admin/events")
    await admin.sees("What happens from now on")
    await api.pair()
    await admin.sees("game.started")
    await assert_accessible(admin.page)


async def test_a_new_report_appears_on_an_open_page(open_admin, api):
    admin = await open_admin("/admin/reports")
    reporter, accused, text = await api.guest(), await api.guest(), secrets.token_hex(4)
    await admin.sees("Reports")
    await reporter.post("/v1/reports", {"player": accused.id, "text": text}, expect=201)
    await admin.sees(text)


async def test_a_game_is_started_and_saved_and_a_token_made_and_revoked(open_admin, api):
    white, black = await api.guest(), await api.guest()
    admin = await open_admin(f"/admin/games?player={white.id}")
    page = admin.page
    await admin.press("Start a game")
    await page.get_by_label("White's id").fill(white.id)
    await page.get_by_label("Black's id").fill(black.id)
    await confirm(admin, "Start the game")
    game_id = page.url.rpartition("/")[2]
    await play(white, black, game_id, FOOLS_MATE)
    await page.go_back()
    async with page.expect_download() as download:
        await admin.press("These games as PGN")
    assert "Qh4#" in (await (await download.value).path()).read_text()

    await admin.go(f"/admin/players/{white.id}")
    await admin.press("Account")
    await admin.press("Make a token")
    holder = Client(api.http, api.url, await page.get_by_label("Token", exact=True).input_value())
    assert (await holder.get("/v1/me"))["id"] == white.id
    await page.keyboard.press("Escape")
    await admin.press("Account")
    await admin.press("Revoke their tokens")
    await confirm(admin, "Revoke")
    assert await holder.refusal("GET", "/v1/me") == (401, "unauthorized")
