"""Every state of the game screen, and every page, at the sizes of small phones and of a desktop."""

from playwright.async_api import expect

from tests.browser.checks import GAME_CONTROLS, SIZES, assert_accessible, assert_in_view, at_each_size
from tests.browser.visitor import IN_BROWSER
from tests.support.clients import FOOLS_MATE, play

pytestmark = IN_BROWSER

MORE_PHONES = ((360, 640), (740, 360), (844, 390))
LONG_NAME = "Wolfgang Maximilian Wwwwwwwwwwwwwwwwwwwwwwwwwwwwww"


async def test_each_action_is_in_view_in_each_state_of_a_game(visit, api):
    white, black = await api.guest(LONG_NAME), await api.guest(LONG_NAME)
    game_id = await white.game_with(black, time_control="10+0", takebacks=True, draws="claim")
    player = await visit(f"/game/{game_id}", guest=white)
    opponent = await black.socket()

    async def shows(*names, sizes=SIZES):
        await expect(player.page.locator(".actions .button")).to_have_text(list(names))
        await assert_in_view(player.page, GAME_CONTROLS, sizes)

    await shows("Take back", "Claim", "Abort")
    await play(white, black, game_id, ["Nf3", "Nf6", "Ng1", "Ng8"] * 2)
    await white.post(f"/v1/games/{game_id}/chat", {"text": "Hello"})
    await shows("Take back", "Claim draw", "Offer draw", "Resign", sizes=SIZES + MORE_PHONES)
    await expect(player.page.locator(".moves")).to_be_visible()
    await white.move(game_id, "e4")
    await opponent.do("draw", game_id=game_id, action="offer")
    await shows("Accept", "Decline", "Take back", "Claim", "Offer draw", "Resign")
    await opponent.do("takeback", game_id=game_id, action="offer")
    await player.press("Resign")
    await shows(*["Accept", "Decline"] * 2, "Yes, resign", "Play on", sizes=SIZES + MORE_PHONES)
    await assert_accessible(player.page)
    await player.press("Play on")
    await opponent.close()
    await shows(*["Accept", "Decline"] * 2, "Claim the win", "Resign")
    await player.press("Claim the win")
    await shows("Rematch", "Review", "New game")
    await player.press("Rematch")
    await shows("Cancel rematch", "Review", "New game")
    await player.press("Cancel rematch")
    await black.game_when(game_id, lambda game: game["rematch_offer"] is None)
    await black.act(game_id, "rematch", action="offer")
    await shows("Accept", "Decline", "Review", "New game", sizes=SIZES + MORE_PHONES)


async def test_on_a_phone_chat_gives_a_sign_and_an_offer_brings_the_board_back(visit, api):
    white, black, game_id = await api.pair()
    await play(white, black, game_id, ["e4", "e5"])
    player = await visit(f"/game/{game_id}", guest=white, viewport={"width": 360, "height": 560})
    await expect(player.status).to_contain_text("Your move")
    await black.act(game_id, "chat", text="Good luck")
    await expect(player.page.locator(".toast")).to_contain_text("Good luck")
    await player.press("Go to the chat, 1 unread")
    await player.sees("Between the players")
    await player.page.get_by_label("Message").fill("You too")
    await player.press("Send")
    await expect(player.page.get_by_role("log").locator("p")).to_have_count(2)
    await black.act(game_id, "draw", action="offer")
    await expect(player.button("Accept")).to_be_in_viewport(ratio=1)


async def test_every_page_fits_and_passes_axe(visit, api):
    guest, other = await api.guest(), await api.guest(LONG_NAME)
    finished = await guest.game_with(other, time_control="5+0", rated=True, visibility="public")
    await play(guest, other, finished, FOOLS_MATE)
    await guest.game_when(finished, lambda game: game["settled"])
    await other.game_with(guest, time_control="3d", visibility="public")
    fen = "k7/8/8/8/8/8/7r/KR6 w - - 0 1"
    own_room, room = [await host.post("/v1/rooms", {"fen": fen}, expect=201) for host in (guest, other)]
    challenge = await other.post("/v1/challenges", {"opponent": guest.id}, expect=201)
    visitor = await visit(guest=guest)
    await visitor.sees("challenges you")
    await assert_in_view(visitor.page, ".call :is(a, button)")
    await assert_accessible(visitor.page)
    await visitor.press("Hide this")

    pages = {  # the heading, and what must be in view
        f"/challenge/{challenge['id']}": ("challenges you", ".foot .button"),
        f"/join/{room['code']}": ("invites you", ".foot .button"),
        f"/join/{own_room['code']}": ("Invite your friend", ".foot .button"),
        f"/player/{other.id}": (LONG_NAME, "h1"),
        "/computer": ("Play the computer", "h1"),
        "/puzzle": ("mate in", "h1"),
        "/watch": ("Live games", "h1"),
        "/games": ("My games", "h1"),
        "/leaderboard": ("Leaders", ".choice label"),
        "/settings": ("Settings", "h1"),
        "/learn": ("How the pieces move", "h1"),
        "/nope": ("No such page", ".button"),
    }
    for path, (heading, selector) in pages.items():
        await visitor.go(path)
        await expect(visitor.page.locator("h1")).to_contain_text(heading)
        await expect(visitor.page.get_by_label("Loading")).to_have_count(0)
        await assert_in_view(visitor.page, selector)
        await assert_accessible(visitor.page)

    await visitor.go("/computer")
    is_any_cut = "(names) => names.some((name) => name.scrollWidth > name.clientWidth)"
    async for size in at_each_size(visitor.page):
        assert not await visitor.page.locator(".ladder strong").evaluate_all(is_any_cut), size
    await visitor.go("/")
    await visitor.press("Play a friend")
    await visitor.fill_settings("Rated", "Takebacks")
    await visitor.press("Create the room")
    await visitor.sees("A rated game can't have takebacks")
    await assert_in_view(visitor.page, "dialog .foot > *")
    await assert_accessible(visitor.page)
