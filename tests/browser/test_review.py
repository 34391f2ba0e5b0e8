from playwright.async_api import expect

from tests.browser.checks import GAME_CONTROLS, assert_accessible, assert_in_view
from tests.browser.visitor import IN_BROWSER
from tests.support.clients import play

pytestmark = IN_BROWSER

SCHOLARS_MATE = ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]


async def test_a_review_marks_the_blunder_and_points_to_the_better_move(visit, api):
    white, black, game_id = await api.pair(time_control="5+0")
    await play(white, black, game_id, SCHOLARS_MATE)
    player = await visit(f"/game/{game_id}", guest=black)
    await player.press("Review")
    await player.page.get_by_title("Go to the next blunder of black's").click()
    await expect(player.status).to_contain_text("3… Nf6?? is a blunder")
    await expect(player.status).to_contain_text("After it, White")
    await expect(player.page.locator(".moves [aria-current]")).to_have_text("Nf6??")
    await player.sees_marked("blunder", "f6")
    review = await api.get(f"/v1/games/{game_id}/review")
    await expect(player.page.locator(".arrows path")).to_have_attribute(
        "data-move", review["moves"][5]["best"]
    )
    await expect(player.page.locator(".review")).to_contain_text(f"{int(review['accuracy']['black'] + 0.5)}%")
    await assert_in_view(player.page, f"{GAME_CONTROLS}, .evaluation")
    await assert_accessible(player.page)

    await player.page.reload()
    await player.page.locator(".evaluation").click(position={"x": 2, "y": 20})
    await player.sees_pieces(e2="white pawn")
    await player.press("Time used")
    await expect(player.page.locator(".move-times rect")).to_have_count(len(SCHOLARS_MATE))
    await player.sees("Free: server delay")
    await assert_accessible(player.page)


async def test_a_blunder_on_the_last_move_leaves_the_result_in_view(visit, api):
    white, black, game_id = await api.pair()
    await play(white, black, game_id, SCHOLARS_MATE[:-1])
    await black.act(game_id, "resign")
    player = await visit(f"/game/{game_id}", guest=black)
    await player.press("Review")
    await expect(player.status).to_contain_text("is a blunder")
    await expect(player.status).to_contain_text("You lost")
    await assert_in_view(player.page, GAME_CONTROLS)
