import re

from playwright.async_api import expect

from tests.browser.visitor import IN_BROWSER
from tests.support.clients import FOOLS_MATE, play

pytestmark = IN_BROWSER


async def test_any_address_shows_the_site_in_a_players_words(visit):
    visitor = await visit("/learn")
    visitor.excuse("status of 404", "status of 400")
    for path, heading in {
        "/games/": "No games yet",
        "/nope": "No such page",
        "/Learn": "How the pieces",
    }.items():
        await visitor.page.goto(path)
        await expect(visitor.page.locator("h1")).to_contain_text(heading)
    await expect(visitor.page).to_have_url("/learn")
    headings = {
        "/game/AAAAAAAA": "No such game",
        "/join/AAAAAA/": "No such room",
        "/challenge/AAAAAAAA": "Sign in first",
        "/player/nobody": "No such player",
        "/puzzle?date=soon": "No puzzle for that day",
    }
    for path, heading in headings.items():
        await visitor.go(path)
        await expect(visitor.page.locator("h1")).to_have_text(heading)

    await visitor.page.locator(".account").click()
    for name, words in {" ": "Type a name first.", "\u200b": "The name is empty."}.items():
        await visitor.page.get_by_label("Name", exact=True).fill(name)
        await visitor.press("Save")
        await expect(visitor.page.get_by_role("alert")).to_have_text(words)


async def test_a_host_who_wanders_off_finds_the_room_and_then_the_game(visit, api):
    host, friend = await visit(), await api.guest("Ada")
    code = (await host.create_room("White")).rpartition("/")[2]
    await host.follow("Arbiter")
    await host.sees(f"Your room {code} is open")
    await host.follow("Learn")
    game_id = (await friend.post(f"/v1/rooms/{code}/join"))["id"]
    await host.sees("Your game with Ada")
    await host.follow("Go to the board")
    await expect(host.status).to_contain_text("Your move")
    await host.rename("Grace")
    await expect(host.page.locator(".near .name")).to_have_text("Grace")

    await host.press("Abort")
    await host.press("Rematch")
    await expect(host.button("Cancel rematch")).to_be_visible()
    await host.follow("Learn")
    await expect(host.page.locator(".call")).to_have_count(0)
    await friend.act(game_id, "rematch", action="accept")
    await host.follow("Go to the board")
    assert await host.color() == "black"


async def test_an_invitation_shows_its_position_and_closes_with_its_room(visit, api):
    host, other = await api.guest(), await api.guest()
    rooms = [
        await host.post("/v1/rooms", {"fen": "k7/8/8/8/8/8/7r/KR6 b - - 0 1"}, expect=201) for _ in range(2)
    ]
    friend = await visit(f"/join/{rooms[0]['code']}/")
    friend.excuse("status of 404")
    await friend.sees("Black moves first, from this position")
    await expect(friend.page.locator(".diagram .piece")).to_have_count(4)
    await host.call("DELETE", f"/v1/rooms/{rooms[0]['code']}")
    await friend.sees("No such room")
    await friend.go(f"/join/{rooms[1]['code']}")
    await other.post(f"/v1/rooms/{rooms[1]['code']}/join")
    await friend.sees("already taken that seat")
    await expect(friend.status).to_contain_text("Black to move")


async def test_a_player_who_leaves_by_the_logo_is_gone_and_is_told_why_a_seek_leads_back(visit, api):
    guest, other = await api.guest(), await api.guest()
    player = await visit(guest=guest)
    await player.press("10+0")
    opponent = await other.socket()
    await opponent.do("seek", time_control="10+0")
    game = (await opponent.expect("game_started"))["game"]
    moves = ["e4", "e5"] if await player.color() == "white" else ["e4", "e5", "d4"]
    await play(*((guest, other) if len(moves) == 2 else (other, guest)), game["id"], moves)
    await player.follow("Arbiter")
    await other.game_when(game["id"], lambda game: game["claim_win_at"])
    await player.sees("It is your move")
    await player.press("5+0")
    await player.sees("You still have this game going")
    await other.game_when(game["id"], lambda game: game["claim_win_at"] is None)
    await opponent.close()


async def test_my_games_lists_those_that_wait_first_and_back_keeps_the_place(visit, api):
    guest, other = await api.guest(), await api.guest("Ada")
    await guest.game_with(other, time_control="3d")
    await other.game_with(guest, time_control="3d")
    for _ in range(21):
        await guest.act(await guest.local_game(), "resign", color="white")
    player = await visit("/games", guest=guest)
    rows = player.page.locator(".game-row")
    await expect(rows.first).to_contain_text("3 days a move")
    await expect(rows.first).to_contain_text("Your move")
    await player.press("Show older games")
    await expect(rows).to_have_count(23)
    await rows.last.locator(".standing").click()
    await expect(player.status).to_be_visible()
    await player.page.go_back()
    await expect(rows).to_have_count(23)
    await expect(rows.last).to_be_in_viewport()


async def test_the_leaders_open_where_people_play_and_a_failed_tab_shows_no_rows(visit, api):
    white, black = await api.guest(), await api.guest("Top Seed")
    for _ in range(3):  # more than other tests play at any one speed
        game_id = await white.game_with(black, time_control="60+0", rated=True)
        await play(white, black, game_id, FOOLS_MATE)
        await white.game_when(game_id, lambda game: game["settled"])
    visitor = await visit("/leaderboard")
    await expect(visitor.page.get_by_label("Classical")).to_be_checked()
    await visitor.sees("Nobody has an established rating here yet")
    await visitor.page.get_by_label("Include provisional ratings").check()
    await expect(visitor.page.locator("tbody tr").first).to_contain_text("?")

    visitor.excuse("status of 500")
    await visitor.page.route(
        "**/v1/leaderboard*",
        lambda route: route.fulfill(status=500, json={"code": "internal_error"}),
        times=1,
    )
    await visitor.page.get_by_label("Bullet").check()
    await visitor.sees("Something went wrong on our side")
    await expect(visitor.page.locator("tbody tr")).to_have_count(0)

    await visitor.page.get_by_label("Classical").check()
    await visitor.follow("Top Seed")
    rating = (await black.get("/v1/me"))["ratings"]["classical"]["rating"]
    await expect(
        visitor.page.get_by_label(f"Classical rating: from 1500 to {rating} in 1 day")
    ).to_be_visible()
    await visitor.page.go_back()
    await expect(visitor.page).to_have_url("/leaderboard?speed=classical&provisional=true")


async def test_an_invitation_to_a_private_game_says_that_its_seat_may_be_taken(visit, api):
    host, quicker = await api.guest(), await api.guest()
    room = await host.post("/v1/rooms", {"visibility": "private"}, expect=201)
    visitor = await visit(f"/join/{room['code']}")
    visitor.excuse("404")
    await visitor.sees("invites you to a game")
    await quicker.post(f"/v1/rooms/{room['code']}/join")
    await visitor.sees("somebody else takes the seat")


async def test_the_api_viewer_follows_dark_mode(visit):
    reader = await visit("/docs", color_scheme="dark")
    await expect(reader.page.locator("h1")).to_have_css("color", re.compile(r"rgb\(2\d\d, "))
