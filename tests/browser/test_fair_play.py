"""Cases, screenings, cool-downs and delays, as moderators, organisers and players see them."""

import pytest
from playwright.async_api import expect

from tests.browser.admin import DIALOG_ACTIONS, MASTHEAD, check, confirm
from tests.browser.checks import assert_accessible
from tests.browser.visitor import IN_BROWSER, PHONE
from tests.services.fair_play.test_screening import cheat_and_victim
from tests.services.v1.admin.back_end import BackEnd
from tests.support.clients import Client, play
from tests.support.operating import new_prefix
from tests.support.oracle_engine import command_of, game_with
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.real_games import SPANISH, win
from tests.support.tournaments import Event

pytestmark = IN_BROWSER


@pytest.fixture
def back_end(api, start, shared_redis, tmp_path):
    options = ("--key-prefix", new_prefix(), "--admin-key", ADMIN_KEY, "--analysis-engine", command_of())
    return BackEnd(api.http, start(Arbiter(tmp_path, shared_redis.url, *options)).url, ADMIN_KEY)


async def test_a_moderator_screens_a_player_reads_the_case_and_voids_the_games(open_admin, back_end):
    cheat, victim, game_ids = await cheat_and_victim(back_end, 3, rated=True)
    moderator = await open_admin(f"/admin/players/{cheat.id}", url=back_end.url, **PHONE)
    page = moderator.page
    await moderator.press("Screen for engine use")
    await moderator.sees("none came out as high")
    await assert_accessible(page)

    await moderator.follow("Cases")
    await page.get_by_role("link", name="Engine use").click()
    await expect(page.get_by_role("row", name="The engine's first choice")).to_contain_text("100%")
    await check(moderator, MASTHEAD)
    await page.locator(".report .deeds a").first.click()
    await expect(page.locator("ol [aria-current]")).to_have_count(1)
    await page.go_back()

    await moderator.press("Void games")
    await check(moderator, DIALOG_ACTIONS)
    await moderator.press("Continue")
    await confirm(moderator, "Void the games")
    await moderator.sees("3 games voided")
    for game_id in game_ids:
        await back_end.settled(game_id)
    assert (await back_end.blitz(victim))["rating"] == 1700
    await moderator.press("Close")
    await confirm(moderator, "Close the case")
    assert (await back_end.get("/v1/admin/cases", status="open"))["cases"] == []


async def test_an_organiser_screens_a_finished_event(visit, back_end):
    event = await Event.create(Client(back_end.http, back_end.url), "round_robin", 2, cycles=2)
    await event.do("start")
    for number in (1, 2):
        (board,) = await event.round(number)
        white, black = event.seated(board)
        await win(
            white, black, board["game_id"], game_with(number, [int(black.id == min(event.players))], plies=80)
        )
    await event.end()
    host = await visit(f"/t/{event.code}", url=back_end.url, guest=event.organiser, **PHONE)
    for name in ("Manage", "Screen for engine use", "Screen all players"):
        await expect(host.button(name)).to_be_enabled()
        await host.button(name).press("Enter")  # Quick clicks on one spot would count as a double click.
    await host.sees("Done, with 1 suspect.")
    await host.sees("Too few moves")
    await assert_accessible(host.page)


async def test_a_player_who_keeps_aborting_is_told_why_they_wait_and_for_how_long(visit, back_end):
    quitter = await back_end.guest()
    for _ in range(6):
        await (await back_end.guest()).post("/v1/seek", {"time_control": "3+2"})
        game_id = (await quitter.post("/v1/seek", {"time_control": "3+2"}, wait=30))["game_id"]
        await quitter.act(game_id, "abort")
        await back_end.settled(game_id)
    player = await visit("/", url=back_end.url, guest=quitter, **PHONE)
    player.excuse("status of 409")
    await player.page.get_by_role("button", name="3+2").click()
    await expect(player.page.locator("p.problem")).to_contain_text("You can seek again in 10 min")
    await assert_accessible(player.page)


async def test_a_delayed_spectator_is_told_so_and_catches_up_at_the_end(visit, api):
    white, black, game_id = await api.pair(time_control="10+0", spectators="delayed")
    spectator = await visit(f"/game/{game_id}")
    await play(white, black, game_id, SPANISH[:9])
    await spectator.sees("Three moves behind")
    await spectator.sees_pieces(f3="white knight", b8="black knight")
    await black.act(game_id, "resign")
    await spectator.sees_pieces(g1="white king")
