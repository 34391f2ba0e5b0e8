import re

import chess
from playwright.async_api import expect

from tests.browser.checks import assert_in_view
from tests.browser.visitor import IN_BROWSER

pytestmark = IN_BROWSER


async def find_move(solver, puzzle, played, legal, *, right):
    """Asks the server, without a token, so that any day's puzzle will do."""
    for move in legal:
        path = f"/v1/puzzles/{puzzle['id']}/attempt"
        answer = await (await solver.page.request.post(path, data={"moves": [*played, move]})).json()
        if (answer["status"] != "wrong") == right:
            return move, answer
    raise AssertionError(f"no such move in {puzzle}")


async def test_the_computer_answers_at_the_chosen_level_and_colour(visit):
    player = await visit()
    await player.page.get_by_role("link", name="Play the computer").click()
    await player.page.get_by_label("2", exact=True).check()
    await player.page.get_by_label("Black").check()
    await player.press("Start the game")
    await expect(player.moves).to_have_count(1)
    await player.move("g8f6")
    await expect(player.moves).to_have_count(3)
    game = await player.game()
    assert (game["level"], game["white"]["computer"], game["career"]) == (2, True, False)


async def test_the_career_begins_with_one_open_level(visit):
    player = await visit("/computer")
    await expect(player.button("Play career level")).to_have_count(1)
    rungs = await player.page.locator(".ladder li").count()
    await expect(player.page.get_by_label("Locked")).to_have_count(rungs - 1)
    await player.press("Play career level 1")
    await expect(player.status).to_contain_text("Your move")
    assert (await player.game())["career"]
    address = player.page.url
    await player.page.go_back()
    await expect(player.button("Play career level")).to_have_count(0)
    # The link lies where the button was, so a click this soon would be dropped as half of a double click.
    await player.page.get_by_role("link", name="Carry on").first.press("Enter")
    await expect(player.page).to_have_url(address)


async def test_a_career_win_tells_of_the_unlock_and_leads_to_the_next_level(visit, api, operator):
    guest = await api.guest()
    game = await guest.post(
        "/v1/games", {"mode": "computer", "level": 1, "career": True, "color": "white"}, expect=201
    )
    player = await visit(f"/game/{game['id']}", guest=guest)
    await expect(player.status).to_contain_text("Your move")
    await guest.move(game["id"], "e4")
    await guest.game_when(game["id"], lambda game: game["ply"] == 2)
    await operator.post(f"/v1/admin/games/{game['id']}/ruling", {"result": "1-0"})
    await expect(player.status).to_contain_text(re.compile("You won.*Level 2, .*, is unlocked"))
    await player.press("Next level")
    await expect(player.status).not_to_contain_text("You won")
    second = await player.game()
    assert second["level"] == 2
    await player.go(f"/game/{game['id']}")
    await player.press("Next level")
    await player.sees("Finish this career game first")
    assert (await player.game())["id"] == second["id"]


async def test_the_puzzle_takes_back_a_wrong_move_and_accepts_the_mate(visit):
    solver = await visit()
    await solver.page.get_by_role("link", name="Daily puzzle").click()
    await solver.sees("Find the quickest mate")
    puzzle = await (await solver.page.request.get("/v1/puzzles/daily")).json()
    wrong, _ = await find_move(solver, puzzle, [], puzzle["legal"], right=False)
    await solver.move(wrong)
    await solver.sees("That's not it")

    played, position = [], puzzle
    while position["legal"]:
        move, position = await find_move(solver, puzzle, played, position["legal"], right=True)
        await expect(solver.page.locator(".board.playable")).to_be_visible()
        await solver.move(move)
        played.append(move)
    assert chess.Board(position["fen"]).is_checkmate()
    await solver.sees("Solved!")
    await solver.sees("Your streak: 1 day")
    await solver.page.reload()
    await solver.sees("Solved!")


async def test_a_stuck_solver_gets_a_hint_and_is_warned_before_the_solution(visit, api):
    guest = await api.guest()
    solver = await visit("/puzzle", guest=guest)
    await solver.sees("midnight UTC")
    puzzle = await api.get("/v1/puzzles/daily")
    right, _ = await find_move(solver, puzzle, [], puzzle["legal"], right=True)
    await solver.press("Hint")
    await solver.sees_marked("touched", right[:2])
    await assert_in_view(solver.page, ".puzzle :is(.board, h1, .verdict, .button)")

    async with solver.page.expect_response("**/attempt"):
        await solver.move(right)
        await solver.press("Start again")
    await solver.page.wait_for_timeout(600)  # past the moment at which the reply would be played
    await solver.sees("Find the quickest mate")
    await solver.sees_marked("last")

    asked = []
    solver.page.on("request", lambda request: request.url.endswith("/solution") and asked.append(request))
    await solver.press("Solution")
    await solver.sees("ends your streak")
    await assert_in_view(solver.page, "dialog .button")
    assert asked == []
    await solver.press("Show the solution")
    await expect(solver.page.locator(".verdict")).to_contain_text(re.compile("The solution.*#"))
    await solver.page.reload()
    await solver.sees("You have seen the solution")


async def test_a_live_game_is_offered_at_home_until_its_player_is_deleted(visit):
    player = await visit()
    await player.start_local_game()
    await player.page.go_back()
    await player.sees("Carry on playing")
    await player.page.locator(".account").click()
    await player.press("Delete my profile")
    await player.sees("You lose your ratings, your career")
    await player.press("Delete for good")
    await expect(player.page.locator(".account")).to_have_text("Guest")
    await expect(player.page.locator(".live")).to_be_hidden()
    await player.start_local_game()
