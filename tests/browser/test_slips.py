"""A click acts on what the player saw."""

from playwright.async_api import expect

from tests.browser.visitor import IN_BROWSER
from tests.support.clients import FOOLS_MATE, eventually, play

pytestmark = IN_BROWSER


async def click_as_it_appears(visitor, text):
    """Whoever clicks a button within its first frame meant something else."""
    await visitor.page.evaluate(
        """(text) => void (window.clicked = new Promise((resolve) => new MutationObserver((_, observer) => {
            const button = [...document.querySelectorAll("button")].find((one) => one.textContent === text);
            if (!button) return;
            observer.disconnect();
            resolve(button.click());
        }).observe(document.body, {subtree: true, childList: true})))""",
        text,
    )


async def test_a_button_takes_no_click_as_it_appears(visit, api):
    white, black, game_id = await api.pair()
    await play(white, black, game_id, ["e4", "e5"])
    player = await visit(f"/game/{game_id}", guest=white)
    await click_as_it_appears(player, "Yes, resign")
    await player.press("Resign")
    await player.page.evaluate("clicked")
    await click_as_it_appears(player, "Accept")
    await black.act(game_id, "draw", action="offer")
    await player.page.evaluate("clicked")
    await player.press("Decline")
    game = await white.game_when(game_id, lambda game: game["draw_offer"] is None)
    assert game["status"] == "active"


async def test_a_double_click_on_a_rematch_does_not_abort_it(visit, api):
    white, black, game_id = await api.pair()
    await play(white, black, game_id, FOOLS_MATE)
    await black.act(game_id, "rematch", action="offer")
    player = await visit(f"/game/{game_id}", guest=white)
    await click_as_it_appears(player, "Abort")
    await player.button("Accept").dblclick()
    await player.page.evaluate("clicked")
    rematch = (await player.game())["id"]
    await black.move(rematch, "e4")
    await player.move("e7e5")
    await expect(player.moves).to_have_count(2)


async def test_a_double_click_leaves_a_dialog_open_and_still_steps_twice(visit):
    player = await visit()
    await player.button("Two players").dblclick(position={"x": 20, "y": 20})  # where the backdrop comes
    await player.press("Start the game")
    for count, uci in enumerate(["e2e4", "e7e5"], 1):
        await player.move(uci)
        await expect(player.moves).to_have_count(count)
    await player.button("Previous move").dblclick()
    await player.sees_pieces(e2="white pawn")
    await player.button("Agree a draw").dblclick()
    await player.sees("Both agree?")
    assert (await player.game())["status"] == "active"


async def test_a_slow_double_tap_acts_once_on_a_button_that_stays(visit, api):
    guest = await api.guest()
    game_id = await guest.local_game(takebacks=True)
    await play(guest, guest, game_id, ["e4", "e5", "Nf3"])
    player = await visit(f"/game/{game_id}", guest=guest)
    # Browsers count taps that are over 300 ms apart as two single ones, as they do these clicks.
    twice = """async (button) => {
        button.click();
        await new Promise((resolve) => setTimeout(resolve, 400));
        button.click();
    }"""
    await player.button("Take back").click(trial=True)
    await player.button("Take back").evaluate(twice)
    await expect(player.moves).to_have_count(2)
    await player.go("/")
    await player.page.locator(".pool").first.evaluate(twice)
    await player.sees("Looking for an opponent")
    assert (await guest.game(game_id))["ply"] == 2


async def test_a_double_click_chooses_no_promotion_and_a_slow_one_does_not_resign(visit, api):
    white, black, game_id = await api.pair(fen="7k/P7/8/8/8/8/7p/K7 w - - 0 1")
    await play(white, black, game_id, ["Kb1", "Kh7"])
    player = await visit(f"/game/{game_id}", guest=white)
    await expect(player.status).to_contain_text("Your move")
    await player.click("a7", "a8", "a8")
    await player.press("Rook")
    await player.sees_pieces(a8="white rook")

    await player.press("Resign")
    box = await eventually(player.button("Yes, resign").bounding_box)
    await player.press("Play on")
    await player.button("Resign").click(trial=True)
    own = await eventually(player.button("Resign").bounding_box)
    x, y = max(box["x"], own["x"]) + 4, own["y"] + own["height"] / 2
    assert all(0 < x - one["x"] < one["width"] and 0 < y - one["y"] < one["height"] for one in (box, own))
    for _ in range(2):
        await player.page.mouse.click(x, y)
        await player.page.wait_for_timeout(900)
    assert (await player.game())["status"] == "active"
