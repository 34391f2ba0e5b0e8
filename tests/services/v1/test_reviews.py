import io

import chess.pgn
import pytest

from services.reviews.asking import MAX_PLIES, MAX_WAITING
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.processes import Arbiter


async def finished_game(player, moves=FOOLS_MATE):
    game_id = await player.local_game()
    await play(player, player, game_id, moves)
    return game_id


async def done_review(caller, game_id):
    async def check():
        review = await caller.get(f"/v1/games/{game_id}/review", wait=25)
        return review if review["status"] == "done" else None

    return await eventually(check, timeout_s=120)


async def test_a_finished_game_is_reviewed_for_anyone_and_exported_with_its_review(anyone):
    me = await anyone.guest()
    game_id = await me.local_game(takebacks=True)
    await me.move(game_id, "d4")
    await me.act(game_id, "takeback", action="offer")
    path, pgn_path = f"/v1/games/{game_id}/review", f"/v1/games/{game_id}/pgn"
    for method in ("POST", "GET"):
        assert await me.refusal(method, path) == (409, "not_allowed")
    await play(me, me, game_id, FOOLS_MATE)
    assert await me.refusal("GET", path) == (404, "not_found")
    assert await me.refusal("GET", pgn_path, annotated="true") == (409, "not_allowed")

    await anyone.post(path)
    review = await done_review(me, game_id)
    assert review["engine"] == "Arbiter"
    assert review["accuracy"]["white"] < review["accuracy"]["black"]
    assert review["moves"][2] | {"best": ""} == {
        "ply": 3,
        "cp": None,
        "mate": -1,
        "best": "",
        "judgement": "blunder",
    }
    assert review["moves"][3] == {"ply": 4, "cp": None, "mate": 0, "best": "d8h4", "judgement": None}
    assert await me.post(path) == review

    exported = chess.pgn.read_game(io.StringIO(await anyone.get(pgn_path, annotated="true")))
    played, better = list(exported.mainline())[1].variations
    assert (played.nags, played.eval().white().mate(), better.move.uci()) == (
        {4},
        -1,
        review["moves"][2]["best"],
    )
    assert "%eval" not in await anyone.get(pgn_path)


@pytest.mark.system
async def test_askers_take_turns_and_their_reviews_wait_for_a_computer(http, redis, start, tmp_path):
    server = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    greedy, modest = [await Client(http, server.url).guest() for _ in "ab"]
    *many, one_too_many = [await finished_game(greedy) for _ in range(MAX_WAITING + 1)]
    for game_id in many * 2:
        assert (await greedy.post(f"/v1/games/{game_id}/review"))["status"] == "pending"
    assert await greedy.refusal("POST", f"/v1/games/{one_too_many}/review") == (429, "rate_limited")
    last = await finished_game(modest)
    await modest.post(f"/v1/games/{last}/review")

    (tmp_path / "rest").mkdir()
    start(Arbiter(tmp_path / "rest", redis.url, roles=["computer", "scorekeeper"]))
    await done_review(modest, last)
    assert (await greedy.get(f"/v1/games/{many[-1]}/review"))["status"] == "pending"


async def test_a_game_past_the_limit_is_refused(anyone):
    me, board = await anyone.guest(), chess.Board()
    game_id = await me.local_game()
    while board.ply() <= MAX_PLIES:
        board.push(next(move for move in quiet_first(board) if plays_on(board, move)))
        await me.move(game_id, board.peek().uci())
    await me.act(game_id, "resign", color="white")
    status, problem = await me.send("POST", f"/v1/games/{game_id}/review")
    assert (status, problem["detail"]) == (409, "A review covers at most 600 plies, and this game has 601.")


def quiet_first(board):
    """Pawn moves and captures only when the fifty-move rule calls for one."""
    return sorted(board.legal_moves, key=lambda move: board.is_zeroing(move) != (board.halfmove_clock > 80))


def plays_on(board, move):
    board.push(move)
    is_new = not (board.is_repetition(2) or board.is_check() or board.is_stalemate())
    board.pop()
    return is_new


async def test_a_position_that_a_rule_has_drawn_is_level(anyone):
    player = await anyone.guest()
    game_id = await player.local_game(fen="4k3/8/8/8/8/8/8/R3K3 b - - 99 70")
    assert (await player.move(game_id, "Kf8"))["outcome"]["reason"] == "fifty_moves"
    (move,) = (await player.post(f"/v1/games/{game_id}/review", wait=30))["moves"]
    assert (move["cp"], move["judgement"]) == (0, None)
