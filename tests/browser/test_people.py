"""Challenges, watching, privacy, blocks, reports and bans."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.visitor import IN_BROWSER
from tests.support.clients import eventually

pytestmark = IN_BROWSER


async def test_a_challenge_is_sent_and_declined_and_one_is_received_and_played(visit, api):
    guest, other = await api.guest(), await api.guest("Ada")
    player = await visit(f"/player/{other.id}", guest=guest)
    await player.press("Challenge")
    await player.fill_settings("Days", "Takebacks")
    await player.press("Send the challenge")
    await player.sees("Waiting for an answer")
    (sent,) = (await other.get("/v1/challenges"))["challenges"]
    assert (sent["settings"]["time_control"], sent["settings"]["takebacks"]) == ("3d", True)
    await (await visit("/", guest=guest)).sees("You challenged Ada")
    await other.post(f"/v1/challenges/{sent['id']}/decline", {"reason": "too_slow"})
    await player.sees("They would like a faster clock")

    terms = {"opponent": guest.id, "color": "white", "time_control": "3d", "takebacks": True}
    game_id = (await other.post("/v1/challenges", terms, expect=201))["id"]
    await player.sees("Ada challenges you")
    await player.press("Accept")
    await expect(player.page.get_by_role("timer").first).to_have_text("3d 0h")
    await other.move(game_id, "f3")
    await other.act(game_id, "takeback", action="offer")
    await player.sees("White asks to take back")
    await player.press("Accept")
    await player.sees("The move was taken back")
    await player.sees_pieces(f2="white pawn", f3=None)


async def test_a_game_that_its_host_makes_public_can_be_watched_without_its_chat(visit, api):
    host, friend = await visit("/settings"), await api.guest("Morphy")
    await host.page.get_by_label("Who can watch").select_option("public")
    await host.page.get_by_label("Who can read the chat").select_option("players")
    await host.press("Save")
    await host.follow("Arbiter")
    code = (await host.create_room("Black")).rpartition("/")[2]
    game_id = (await friend.post(f"/v1/rooms/{code}/join"))["id"]
    await host.sees("Between the players")

    spectator = await visit("/watch")
    tile = spectator.page.get_by_role("link", name="Morphy")
    await expect(tile).to_be_visible()
    await friend.act(game_id, "chat", text="Between us")
    await friend.move(game_id, "e4")
    await expect(tile.locator(".piece[data-at=e4]")).to_have_count(1)
    await tile.click()
    await expect(spectator.moves).to_have_text(["e4"])
    await expect(spectator.page.locator(".chat")).to_be_hidden()
    await host.sees("Between us")


@pytest.mark.parametrize("is_saved_in_the_browser_alone", [False, True])
async def test_a_rematch_of_a_public_game_is_private_once_nobody_may_watch(
    visit, api, is_saved_in_the_browser_alone
):
    async def save_as_earlier_releases_did(page):
        await page.add_init_script("localStorage.setItem('arbiter.visibility', 'private')")

    async def is_on_the_server():
        return "visibility" in await white.get("/v1/me/preferences")

    white, black, game_id = await api.pair(visibility="public")
    await white.act(game_id, "resign")
    if is_saved_in_the_browser_alone:
        player = await visit("/", guest=white, prepare=save_as_earlier_releases_did)
    else:
        player = await visit("/settings", guest=white)
        await player.page.get_by_label("Who can watch").select_option("private")
        await player.press("Save")
    await eventually(is_on_the_server)
    spectator = await visit(f"/game/{game_id}")
    spectator.excuse("status of 404")
    await spectator.sees("Between friends")
    await player.page.goto(f"/game/{game_id}")
    await player.press("Rematch")
    await black.game_when(game_id, lambda game: game["rematch_offer"])
    rematch_id = (await black.act(game_id, "rematch", action="accept"))["rematch_game"]
    assert (await black.game(rematch_id))["visibility"] == "private"
    await spectator.sees("The players have begun a private rematch")


async def test_an_opponent_is_reported_blocked_and_unblocked(visit, api, operator):
    white, black, game_id = await api.pair()
    player = await visit(f"/game/{game_id}", guest=white)
    await player.press("Block, report")
    await player.page.locator("dialog").get_by_role("button", name="Report").click()
    await player.page.get_by_label("What happened?").fill("Rude <words>")
    await assert_accessible(player.page)
    await player.press("Send the report")
    await player.sees("The operator has your report")
    (report,) = (await operator.get("/v1/admin/reports", player=black.id))["reports"]
    assert (report["game_id"], report["text"]) == (game_id, "Rude <words>")

    await player.go(f"/player/{black.id}")
    await player.press("Block")
    await player.page.locator("dialog").get_by_role("button", name="Block").click()
    await expect(player.button("Unblock")).to_be_visible()
    assert [block["id"] for block in (await white.get("/v1/me/blocks"))["blocks"]] == [black.id]
    await player.go("/settings")
    await player.press("Unblock")
    await player.sees("You have blocked nobody")
    await player.page.get_by_label("Switch chat off").check()
    await player.press("Save")
    await player.sees("Saved")
    assert await white.get("/v1/me/preferences") == {"chat": False}


async def test_a_banned_player_is_told_why(visit, api, operator):
    white, _, game_id = await api.pair()
    player = await visit(f"/game/{game_id}", guest=white)
    player.excuse("status of 403")
    await operator.call("PUT", f"/v1/admin/bans/{white.id}", {"scope": "chat", "reason": "Shouting"})
    await player.page.get_by_label("Message").fill("HELLO")
    await player.press("Send")
    await expect(player.page.get_by_role("alert")).to_contain_text("banned you from chat. Reason: Shouting")
    await operator.call("PUT", f"/v1/admin/bans/{white.id}", {"reason": "Cheating"})
    await expect(player.page.locator("#connection")).to_contain_text("Reason: Cheating")
    await expect(player.page.locator("main")).not_to_contain_text("Reconnecting")
    await player.page.reload()
    await expect(player.page.locator("#connection")).to_contain_text("Reason: Cheating")


async def test_a_games_card_names_the_opponent_though_the_player_is_slow_to_be_known(visit, api):
    ann, ben = await api.guest("Ann"), await api.guest("Ben")
    await ann.game_with(ben, time_control="10+0")

    async def answer_late(route):
        await asyncio.sleep(1)
        await route.continue_()

    player = await visit("/learn", guest=ann)
    await player.page.route("**/v1/me", answer_late)
    await player.page.route_web_socket("**/v1/ws", lambda socket: None)  # Its `hello` would name the player.
    await player.page.reload()
    await player.sees("Your game with Ben")
