import re

from playwright.async_api import expect

from tests.browser.checks import assert_in_view
from tests.browser.visitor import IN_BROWSER, PHONE, play

pytestmark = IN_BROWSER

PAWN_ABOUT_TO_PROMOTE = "8/4P3/8/8/8/2k5/p7/4K3 w - - 0 1"


async def test_dots_show_the_legal_moves_and_no_other_can_be_made(visit):
    player = await visit()
    await player.start_local_game()
    await player.click("g1")
    await player.sees_marked("target", "f3", "h3")
    await player.click("g3")
    await player.sees_marked("target")
    await player.drag("e2", "e5")
    await player.drag("e7", "e5")
    await player.click("d2", "e2", "e4")
    await expect(player.moves).to_have_text(["e4"])


async def test_each_side_has_a_light_square_at_its_right_hand(visit):
    player = await visit()
    await player.start_local_game()
    for corner in ("h1", "a8"):
        board = await player.page.locator(".board").bounding_box()
        square = await player.square(corner).bounding_box()
        assert square["x"] + square["width"] == board["x"] + board["width"]
        assert square["y"] + square["height"] == board["y"] + board["height"]
        await expect(player.square(corner)).to_have_class(re.compile("light"))
        await expect(player.square(corner).locator(".file")).to_have_attribute("data-text", corner[0])
        await player.press("Flip the board")
    await player.press("Flip the board")
    await player.page.reload()
    assert await player.color() == "black"


async def test_a_finger_can_tap_drag_and_promote_on_a_narrow_phone(visit):
    player = await visit(**PHONE)
    await player.start_local_game(fen=PAWN_ABOUT_TO_PROMOTE)
    assert await player.page.evaluate("document.documentElement.scrollWidth") == 360
    await player.tap("e7", "e8")
    await expect(player.button("Queen")).to_be_visible()
    await player.tap("b5")
    await player.sees_pieces(e7="white pawn", e8=None)
    await player.tap("e7", "e8")
    await player.button("Rook").tap()
    await expect(player.moves).to_have_text(["e8=R"])
    await player.swipe("c3", "b2")
    await expect(player.moves).to_have_text(["e8=R", "Kb2"])


async def test_the_keyboard_alone_can_move_and_promote(visit):
    player = await visit()
    await player.start_local_game(fen=PAWN_ABOUT_TO_PROMOTE)
    for key in ["Tab", "e", "7", "Enter", "ArrowUp", "Space"]:
        await player.page.keyboard.press(key)
    steps = (
        ("ArrowUp", "Bishop"),
        ("Tab", "Queen"),
        ("ArrowDown", "Knight"),
        ("ArrowLeft", "Queen"),
        ("Tab", "Knight"),
    )
    for key, piece in steps:
        await player.page.keyboard.press(key)
        await expect(player.button(piece)).to_be_focused()
    await player.page.keyboard.press("Enter")
    await expect(player.moves).to_have_text(["e8=N"])
    await expect(player.square("e8")).to_be_focused()


async def test_earlier_positions_can_be_seen_but_not_played_in(visit):
    player = await visit()
    await player.start_local_game()
    await play(player, player, "e2e4 d7d5 e4d5")
    await player.page.keyboard.press("ArrowLeft")
    await player.sees_pieces(e4="white pawn", d5="black pawn")
    await expect(player.status).to_contain_text("An earlier position")
    await player.drag("d8", "d6")
    await player.sees_pieces(d5="white pawn", d6=None)
    await player.press("First position")
    await player.sees_pieces(e2="white pawn", d5=None)
    await player.moves.last.click()
    await play(player, player, "d8d5 b1c3 d5e5 f1e2")
    await expect(player.moves).to_have_text(["e4", "d5", "exd5", "Qxd5", "Nc3", "Qe5+", "Be2"])
    await player.sees_marked("checker")
    await player.press("Previous move")
    await player.sees_marked("checker", "e5")
    await player.sees_marked("checked", "e1")


async def test_a_king_castles_onto_its_rook_in_chess960(visit):
    player = await visit()
    await player.start_local_game("Chess960", fen="rk6/pp6/8/8/8/8/6PP/5KR1 w Kq - 0 1")
    await play(player, player, "f1g1 b8a8")
    await expect(player.moves).to_have_text(["O-O", "O-O-O"])
    await player.sees_pieces(g1="white king", f1="white rook", c8="black king", d8="black rook", a8=None)
    await player.sees_marked("last", "c8", "d8")


async def test_under_touch_move_a_piece_picked_up_must_move(visit):
    player = await visit()
    await player.start_local_game("Touch-move")
    await player.click("a1", "g1")
    await player.sees_marked("touched", "g1")
    await player.drag("e2", "e4")
    await play(player, player, "g1f3")
    await expect(player.moves).to_have_text(["Nf3"])
    await play(player, player, "e7e5")
    await player.click("e5")
    await expect(player.status).to_contain_text("e5 was touched, and must be captured")
    assert (await player.game())["legal"] == ["f3e5"]


async def test_on_one_device_either_side_can_claim_take_back_or_resign(visit):
    player = await visit()
    await player.start_local_game("Draws by claim", "Takebacks", fen="k7/8/8/8/8/8/7r/KR6 w - - 100 90")
    await expect(player.button("Claim draw")).to_be_visible()
    await play(player, player, "b1c1")
    await player.press("Take back")
    await expect(player.moves).to_have_count(0)
    await play(player, player, "b1c1 h2g2")  # the same move at once, since the page says which event it saw
    await player.press("Resign")
    await assert_in_view(player.page, ".actions .button")
    await player.press("Black resigns")
    await expect(player.status).to_have_text("White winsBlack resigned")


async def test_a_false_claim_is_put_back_and_a_true_one_draws(visit):
    player = await visit()
    await player.start_local_game("Draws by claim")
    await play(player, player, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1")
    await player.press("Claim a draw with my move")
    await player.move("e7e5")
    await player.sees("has not occurred three times")
    await player.sees_pieces(e7="black pawn", e5=None)
    await play(player, player, "f6g8")
    await player.press("Claim draw")
    await player.sees("The same position came up three times")


async def test_a_clock_shows_tenths_and_its_flag_ends_the_game(visit):
    player = await visit()
    # The device's own clock is an hour out, which must not matter.
    await player.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3_600_000; }")
    await player.page.reload()
    await player.press("Two players")
    await player.page.get_by_label("Custom").check()
    await player.page.get_by_label("Minutes", exact=True).fill("0.05")
    await player.page.get_by_label("Seconds added").fill("0")
    await player.press("Start the game")
    await expect(player.page.get_by_role("timer")).to_have_text(["0:03.0", "0:03.0"])
    await expect(player.page.locator(".tags li").first).to_have_text("3 s")
    clock = player.page.get_by_label("White's clock")
    readings = await clock.evaluate_handle(
        """(clock) => {
          const readings = [];
          new MutationObserver(() => readings.push(clock.textContent)).observe(clock, { childList: true });
          return readings;
        }"""
    )
    await play(player, player, "e2e4 e7e5")
    await player.sees("White ran out of time")
    await expect(clock).to_have_text("0:00.0")
    assert set(await readings.json_value()) - {"0:03.0", "0:00.0"}


async def test_a_refused_setting_is_explained_in_the_form(visit):
    player = await visit()
    player.excuse("status of 422")
    await player.press("Two players")
    await player.fill_settings(fen="8/8/8/8/8/8/8/8 w - - 0 1")
    await player.press("Start the game")
    await expect(player.page.get_by_role("alert")).to_contain_text("king")
    await assert_in_view(player.page, "dialog :is(.problem, [type=submit])")
