"""Players are told what became of their games, in true words."""

import re

from playwright.async_api import expect

from tests.browser.checks import GAME_CONTROLS, assert_in_view
from tests.browser.visitor import IN_BROWSER
from tests.support.clients import FOOLS_MATE, Client, play
from tests.support.operating import output_of
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.tournaments import Event

pytestmark = IN_BROWSER


async def test_a_void_game_is_void_and_an_aborted_one_aborted_on_every_page(
    visit, open_admin, api, start, redis, tmp_path
):
    server = start(Arbiter(tmp_path, redis.url, "--admin-key", ADMIN_KEY))
    api, operator = api.on(server), Client(api.http, server.url, ADMIN_KEY)
    white, black, voided = await api.pair()
    await play(white, black, voided, FOOLS_MATE)
    await white.game_when(voided, lambda game: game["settled"])
    aborted = await white.game_with(black, time_control="3d")
    player = await visit("/games", guest=white, url=server.url)
    row = player.page.locator(f"main a[href='/game/{voided}']")
    await expect(row).to_contain_text("Lost")
    await operator.post(f"/v1/admin/games/{voided}/ruling", {"result": "void"})
    await expect(row).to_contain_text("Void")
    await expect(player.page.locator(".call")).to_contain_text("Void")
    await output_of("admin", "abort", aborted, "--redis-url", redis.url)
    await expect(player.page.locator(f"main a[href='/game/{aborted}']")).to_contain_text("Aborted")
    await player.go(f"/game/{voided}")
    await expect(player.status).to_contain_text("Void")
    moderator = await open_admin(f"/admin/games?player={white.id}", url=server.url)
    await expect(moderator.page.locator(".list-row .tags")).to_have_text(["Aborted", "Void"])


async def test_both_players_are_told_of_added_time_wherever_they_are(visit, api, operator):
    white, black, game_id = await api.pair(time_control="3d")
    await play(white, black, game_id, ["e4", "e5"])
    at_board, at_home = await visit(f"/game/{game_id}", guest=white), await visit(guest=black)
    await at_board.sees("Your move")
    await at_home.sees("Their move")
    await operator.post(f"/v1/admin/games/{game_id}/time", {"color": "white", "add_ms": 120_000})
    await at_board.sees("added 2 min to your clock")
    await at_home.sees("added 2 min to White's clock")


async def test_under_touch_move_a_claim_with_the_repeating_move_draws(visit, api):
    white, black, game_id = await api.pair(touch_move=True, draws="claim")
    await play(white, black, game_id, (["Nf3", "Nf6", "Ng1", "Ng8"] * 2)[:-1])
    player = await visit(f"/game/{game_id}", guest=black)
    await player.press("Claim")
    await player.move("f6g8")
    await expect(player.status).to_contain_text("Draw")


async def test_an_arenas_board_has_the_score_the_time_left_and_word_of_the_end(visit, api):
    event = await Event.create(api, "arena", 2, duration_ms=3_600_000)
    players = [await visit(f"/t/{event.code}", guest=guest) for guest in event.players.values()]
    for player in players:
        await player.sees("Club night")
    await event.do("start")
    for player in players:
        await expect(player.status).to_contain_text("0 points")
        await expect(player.status).to_contain_text("left")
        await assert_in_view(player.page, GAME_CONTROLS)
    await event.do("finish")
    for player in players:
        await expect(player.status).to_contain_text("no longer counts")
        await assert_in_view(player.page, GAME_CONTROLS)


async def test_whoever_joins_a_room_is_told_that_its_host_has_left(visit, api):
    host = await api.guest()
    room = await host.post("/v1/rooms", {"color": "black"}, expect=201)
    joiner = await visit()
    await joiner.page.get_by_placeholder("Code or link").fill(room["code"].lower())
    await joiner.page.keyboard.press("Enter")
    await expect(joiner.status).to_contain_text("offline")


async def test_a_tournaments_code_leads_to_the_tournament(visit, api):
    event = await Event.create(api)
    visitor = await visit()
    visitor.excuse("status of 404")
    await visitor.page.get_by_placeholder("Code or link").fill(f" {event.code.lower()} ")
    await visitor.page.keyboard.press("Enter")
    await expect(visitor.page.locator("h1")).to_contain_text("Club night")


async def test_a_deleted_opponent_is_nobody(visit, api):
    white, black, game_id = await api.pair()
    await play(white, black, game_id, FOOLS_MATE)
    await black.call("DELETE", "/v1/me")
    await white.game_when(game_id, lambda game: game["black"]["id"] == "anonymous")
    player = await visit(f"/game/{game_id}", guest=white)
    await expect(player.page.locator(".actions .button")).to_have_text(["Review", "New game"])
    await expect(player.button("Block, report")).to_have_count(0)


async def test_a_late_entrants_results_stand_under_their_rounds(visit, api):
    event = await Event.create(api, players=3, rounds=3, pause_ms=3_600_000)
    await event.do("start")
    await event.play_round(1)
    await event.enter(await api.guest("Latecomer"))
    await event.do("next-round")
    await event.play_round(2)
    visitor = await visit(f"/t/{event.code}")
    sheet = visitor.page.locator("tr", has_text="Latecomer").locator(".score")
    await expect(sheet).to_have_text(["·", re.compile("[01]")])


async def test_a_player_who_was_away_is_told_once_of_a_void_game(visit, api, operator):
    white, black, game_id = await api.pair()
    await play(white, black, game_id, FOOLS_MATE)
    await white.game_when(game_id, lambda game: game["settled"])
    await operator.post(f"/v1/admin/games/{game_id}/ruling", {"result": "void"})
    await white.game_when(game_id, lambda game: game["settled"])
    player = await visit(guest=white)
    await expect(player.page.locator(".call")).to_contain_text("Void")
    await player.press("Hide this")
    await (await api.guest()).post("/v1/challenges", {"opponent": white.id}, expect=201)
    await player.page.reload()
    await player.sees("challenges you")
    await player.page.wait_for_load_state("networkidle")
    await expect(player.page.locator(".call")).to_have_count(1)


async def test_whoever_offers_a_rematch_is_told_that_the_opponent_has_left(visit, api):
    white, black, game_id = await api.pair()
    await play(white, black, game_id, FOOLS_MATE)
    player = await visit(f"/game/{game_id}", guest=white)
    await player.press("Rematch")
    await expect(player.status).to_contain_text("offline when you made the offer")
