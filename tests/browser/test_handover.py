"""An app hands its user's token to the page."""

import secrets

import aiohttp
from playwright.async_api import expect

from tests.browser.visitor import IN_BROWSER, play
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, Arbiter

pytestmark = IN_BROWSER


async def user_of(operator, name):
    player_id = f"user-{secrets.token_hex(4)}"
    await operator.call("PUT", f"/v1/admin/players/{player_id}", {"name": name})
    token = (await operator.post(f"/v1/admin/players/{player_id}/tokens", {}, expect=201))["token"]
    return Client(operator.http, operator.url, token, player_id)


async def test_a_server_closed_to_guests_lets_them_watch_and_lets_an_apps_user_play(
    visit, start, redis, tmp_path
):
    server = start(Arbiter(tmp_path, redis.url, "--no-guests", "--admin-key", ADMIN_KEY))
    async with aiohttp.ClientSession() as http:
        operator = Client(http, server.url, ADMIN_KEY)
        ada = await user_of(operator, "Ada")
        game_id = await ada.local_game()
        visitor = await visit(url=server.url)
        visitor.excuse("status of 403", "status of 401", "WebSocket connection to", "net::ERR_")
        await visitor.sees("closed to guests")
        await expect(visitor.button("3+2")).to_have_count(0)
        await ada.move(game_id, "e4")
        for path in (
            "/leaderboard",
            "/watch",
            "/tournaments",
            "/t/ABCDEF",
            "/join/ABCDEF",
            f"/player/{ada.id}",
        ):
            await visitor.page.goto(path)
            await visitor.sees("Sign in first")

        sent = []
        visitor.page.on("request", lambda request: sent.append(request.url))
        await visitor.page.goto(f"/game/{game_id}")
        await expect(visitor.moves).to_have_text(["e4"])
        await visitor.sees("Sign in from your app to see who is playing")
        await visitor.page.goto(f"/game/{game_id}#token={ada.token}")
        await expect(visitor.page.locator(".account")).to_have_text("Ada")
        await visitor.page.reload()
        await expect(visitor.button("Abort")).to_be_visible()
        await play(visitor, visitor, "e7e5")
        for path, words in (
            ("/leaderboard", "Nobody has an established rating here yet"),
            ("/watch", "No public game is being played"),
            ("/tournaments", "No tournament yet"),
        ):
            await visitor.page.goto(path)
            await visitor.sees(words)
        assert not any(ada.token in address for address in [*sent, visitor.page.url])

        await operator.call("DELETE", f"/v1/admin/players/{ada.id}/tokens")
        await visitor.sees("no longer signed in")


async def test_a_strangers_link_cannot_take_or_displace_a_guest(visit, api, operator):
    guest, stranger = await api.guest("Grace"), await user_of(operator, "Mallory")
    game_id = await guest.local_game()
    visitor = await visit(f"/#token={stranger.token}", guest=guest)
    account = visitor.page.locator(".account")
    await visitor.press("Stay as I am")
    await visitor.sees("Carry on playing")
    await expect(account).to_have_text("Grace")

    visitor.excuse("status of 401")
    await visitor.page.goto("/learn#token=made-up")
    await visitor.sees("That sign-in link is not valid")
    await expect(account).to_have_text("Grace")

    await visitor.page.goto(f"/#token={stranger.token}")
    await visitor.press("Sign in")
    await expect(account).to_have_text("Mallory")
    assert await visitor.page.evaluate("localStorage['arbiter.token']") == guest.token
    await account.click()
    await visitor.press("Sign out")
    await expect(account).to_have_text("Grace")
    assert (await guest.game(game_id))["white"]["id"] == guest.id


async def test_a_user_can_choose_to_bring_in_their_guest_games(visit, api, operator):
    guest, user = await api.guest(), await user_of(operator, "Ada")
    game_id = await guest.local_game()
    await guest.act(game_id, "resign", color="white")
    await guest.game_when(game_id, lambda game: game["settled"])
    visitor = await visit(f"/games#token={user.token}", guest=guest)
    await visitor.press("Sign in")
    await visitor.sees("None yet")
    await visitor.page.locator(".account").click()
    await visitor.press("Bring in my guest games")
    await visitor.press("Move them")
    await visitor.sees("On one device")
    assert await visitor.page.evaluate("localStorage['arbiter.token']") is None
