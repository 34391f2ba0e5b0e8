"""An open page follows the server, and asks it nothing while nothing changes."""

from playwright.async_api import expect

from tests.browser.test_connection import SERVER_AWAY, Line
from tests.browser.test_handover import user_of
from tests.browser.visitor import IN_BROWSER
from tests.support.clients import FOOLS_MATE, play
from tests.support.processes import Arbiter
from tests.support.tournaments import Event

pytestmark = IN_BROWSER


async def set_hidden(visitor, is_hidden):
    await visitor.page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", {value, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


async def test_the_home_page_and_my_games_follow_a_game_of_days(visit, api):
    white, black, game_id = await api.pair(time_control="3d", visibility="public")
    await play(white, black, game_id, ["e4", "e5", "Nf3"])
    tabs = [await visit(path, guest=white) for path in ("/", "/games", f"/player/{white.id}")]

    async def all_say(text):
        for tab in tabs:
            await expect(tab.page.locator(f"main a[href='/game/{game_id}']")).to_contain_text(text)

    await all_say("Their move")
    await black.move(game_id, "Nc6")
    await all_say("Your move")
    await black.act(game_id, "draw", action="offer")
    await all_say("They offer a draw")
    await black.act(game_id, "resign")
    await expect(tabs[0].page.locator(".call")).to_contain_text("You won")
    await expect(tabs[0].page.locator(".live")).to_be_hidden()
    await expect(tabs[1].page.locator(f"main a[href='/game/{game_id}']")).to_contain_text("Won")


async def test_a_page_catches_up_after_its_socket_lost_the_news_and_when_its_tab_wakes(visit, api):
    white, black, game_id = await api.pair(time_control="3d")
    await play(white, black, game_id, ["e4", "e5"])
    line = Line()
    tab = await visit("/games", guest=black, prepare=line.tap)
    await tab.sees("Their move")
    line.loses = lambda message: True
    await white.move(game_id, "Nf3")
    await line.cut()
    await tab.sees("Your move")

    await set_hidden(tab, True)
    await white.act(game_id, "resign")
    await white.game_when(game_id, lambda game: game["settled"])
    await set_hidden(tab, False)
    await expect(tab.page.locator("main .tags, main a").get_by_text("Won")).to_be_visible()


async def test_a_list_that_has_no_news_of_its_own_catches_up_when_the_server_returns(visit, api):
    guest, other = await api.guest(), await api.guest("Pest")
    line = Line()
    tab = await visit("/settings", guest=guest, prepare=line.tap)
    await tab.sees("You have blocked nobody")
    await tab.page.wait_for_function("async () => (await import('/static/js/session.js')).client.online")
    await guest.call("PUT", f"/v1/me/blocks/{other.id}")
    await line.cut()
    await tab.sees("Pest")


async def test_an_idle_page_asks_the_server_nothing(visit, api):
    guest, other, game_id = await api.pair(time_control="3d")
    await play(guest, other, game_id, ["e4", "e5"])
    event = await Event.create(api, players=2)
    tab = await visit(guest=guest, prepare=lambda page: page.clock.install())
    asked = []
    tab.page.on("request", lambda request: "/v1/" in request.url and asked.append(request.url))
    lists = ("/", "/games", "/leaderboard", "/computer", "/watch", "/tournaments")
    for path in (*lists, f"/player/{other.id}", f"/t/{event.code}", f"/game/{game_id}"):
        await tab.go(path)
        await tab.page.wait_for_timeout(700)  # A page reads some of its parts after it is shown.
        asked.clear()
        for _ in range(30):
            await tab.page.clock.run_for(2_000)
            # This round trip lets a ping be answered in time, or the page would take its socket for dead.
            await tab.page.evaluate(
                "async () => (await import('/static/js/session.js')).client.watchLists([])"
            )
        assert asked == [], path


async def test_the_lists_of_live_games_and_tournaments_follow(visit, api):
    watcher, browser = await visit("/watch"), await visit("/tournaments")
    await watcher.sees("Live games")
    await browser.sees("Tournaments")
    white, black, game_id = await api.pair(time_control="10+0", visibility="public")
    await play(white, black, game_id, ["e4", "e5"])
    board = watcher.page.locator(f"a[href='/game/{game_id}']")
    await expect(board).to_be_visible()
    event = await Event.create(api, name=f"Open {game_id}", visibility="public")
    await browser.sees(f"Open {game_id}")
    await event.enter(white)
    await expect(browser.page.locator(".list-row", has_text=game_id)).to_contain_text("1 player")
    await black.act(game_id, "resign")
    await expect(board).to_contain_text("White wins")
    await expect(board).to_have_count(0)


async def test_all_of_many_games_are_followed_and_a_challenge_reads_none_of_them(visit, api):
    guest, other, oldest = await api.pair(time_control="3d")
    for _ in range(104):
        await guest.game_with(other, time_control="3d")
    player = await visit("/", guest=guest)
    await player.sees("All 105 games in progress")
    await other.act(oldest, "resign")
    await expect(player.page.locator(".call")).to_contain_text("You won")
    await player.page.reload()
    await expect(player.page.locator(".call")).to_contain_text("You won")
    await player.page.wait_for_load_state("networkidle")
    asked = []
    player.page.on("request", lambda request: asked.append(request.url))
    await other.post("/v1/challenges", {"opponent": guest.id}, expect=201)
    await player.sees("challenges you")
    assert not any("/me/games" in url for url in asked)


async def test_live_games_that_find_no_room_are_behind_a_button(visit, api, own_server):
    api = api.on(server := own_server())
    watcher = await visit("/watch", url=server.url)
    await watcher.sees("No public game")
    for _ in range(14):
        await api.pair(time_control="3d", visibility="public")
    await watcher.press("Show more games")
    await expect(watcher.page.locator(".live-game")).to_have_count(14)
    await expect(watcher.button("Show more games")).to_be_hidden()


async def test_an_offer_of_a_rematch_reaches_a_player_who_has_left_the_board(visit, api):
    white, black, game_id = await api.pair()
    await play(white, black, game_id, FOOLS_MATE)
    player = await visit(f"/game/{game_id}", guest=white)
    await player.follow("New game")
    await player.sees("Choose a game to begin")
    await black.act(game_id, "rematch", action="offer")
    await player.sees("They offer a rematch")
    await player.page.reload()
    await player.sees("They offer a rematch")
    await black.act(game_id, "rematch", action="cancel")
    await expect(player.page.locator(".call")).to_have_count(0)


async def test_a_lifted_ban_needs_no_reload(visit, api, operator):
    guest = await api.guest()
    player = await visit("/games", guest=guest)
    player.excuse("status of 403")
    await player.sees("None yet")
    await operator.call("PUT", f"/v1/admin/bans/{guest.id}", {"reason": "Rude"})
    await expect(player.page.locator("#connection")).to_contain_text("Rude")
    await operator.call("DELETE", f"/v1/admin/bans/{guest.id}")
    await player.sees("Your ban has ended")
    await player.sees("None yet")
    await expect(player.page.locator("#connection")).to_be_empty()


async def test_a_token_that_runs_out_in_a_private_game_is_renewed_and_nothing_is_lost(visit, api, operator):
    ada, other = await user_of(operator, "Ada"), await api.guest()
    game_id = await ada.game_with(other, time_control="10+0", visibility="private")
    await play(ada, other, game_id, ["e4", "e5"])
    player = await visit(f"/game/{game_id}#token={ada.token}")
    player.excuse("status of 401")
    await player.page.get_by_label("Message").fill("Half a thou")
    brief = await operator.post(f"/v1/admin/players/{ada.id}/tokens", {"ttl_ms": 3_000}, expect=201)
    await player.page.evaluate("(token) => location.hash = `token=${token}`", brief["token"])
    await expect(player.status).to_contain_text("Your sign-in has run out")
    await ada.move(game_id, "Nf3")
    await other.move(game_id, "Nc6")

    await player.page.evaluate("(token) => location.hash = `token=${token}`", ada.token)
    await expect(player.status).to_contain_text("Your move")
    await expect(player.page.get_by_label("Message")).to_have_value("Half a thou")
    await player.page.reload()
    await expect(player.page.get_by_label("Message")).to_have_value("Half a thou")
    await player.move("f1b5")
    await other.game_when(game_id, lambda game: game["ply"] == 5)


async def test_a_page_that_failed_in_a_restart_comes_back(visit, start, redis, tmp_path):
    server = start(Arbiter(tmp_path, redis.url))
    visitor = await visit(url=server.url)
    visitor.excuse(*SERVER_AWAY)
    await visitor.sees("Choose a game to begin")
    server.kill()
    await visitor.go("/computer")
    await visitor.sees("That didn't load")
    server.start()
    await expect(visitor.page.locator("h1")).to_have_text("Play the computer")


async def test_what_was_typed_or_shown_outlasts_a_reload_and_an_unblock(visit, api):
    guest, other, game_id = await api.pair()
    await play(guest, other, game_id, FOOLS_MATE)
    await guest.call("PUT", f"/v1/me/blocks/{other.id}")
    player = await visit("/settings", guest=guest)
    box = player.page.locator("[name=silence]")
    await box.check()
    await player.press("Unblock")
    await player.sees("You have blocked nobody")
    await expect(box).to_be_checked()
    await player.page.reload()
    await expect(box).not_to_be_checked()  # A setting that was not saved must not look as if it were.

    await player.go("/tournaments/new")
    await player.page.get_by_label("Name", exact=True).fill("Club night")
    await player.page.reload()
    await expect(player.page.get_by_label("Name", exact=True)).to_have_value("Club night")

    await player.go(f"/game/{game_id}")
    await player.moves.nth(1).click()
    await player.page.wait_for_function("() => history.state?.ply === 2")
    await player.page.reload()
    await player.sees_pieces(e5="black pawn", g2="white pawn")
