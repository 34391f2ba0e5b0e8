"""No engine of the server's advises a player on a game that they are playing against a person."""

import asyncio

import chess
import pytest

from rules import STARTING_FEN
from tests.support.clients import play
from tests.support.real_games import SPANISH


async def live_game(anyone, plies=14):
    """White, who is to move, Black, the game's id and its position."""
    white, black, game_id = await anyone.pair(time_control="30+0")
    return white, black, game_id, (await play(white, black, game_id, SPANISH[:plies]))["fen"]


async def fen_after(anyone, moves):
    return (await anyone.post("/v1/positions", {"moves": moves}))["fen"]


async def test_the_computer_starts_from_no_position_of_a_live_game_until_that_ends(anyone):
    white, black, game_id, fen = await live_game(anyone)
    disguised = f"{fen.split()[0].replace('1PPP/RNB', '1PP1/RNB')} w - - 7 40"
    others = [await fen_after(anyone, moves) for moves in (SPANISH[:3], SPANISH[:15], [*SPANISH[:15], "h6"])]
    board = chess.Board(fen)
    board.castling_rights = 0
    others += [board.mirror().fen(), board.transform(chess.flip_horizontal).fen()]
    for asked in (fen, disguised, *others):
        problem = await white.post("/v1/games", {"mode": "computer", "fen": asked}, expect=409)
        assert problem["reason"] == "position_in_play"
    assert "still being played" in (await black.post("/api/challenge/ai", {"fen": fen}, expect=400))["error"]

    unrelated = await fen_after(anyone, ["d4", "d5"])
    for player, asked in ((white, unrelated), (white, STARTING_FEN), (await anyone.guest(), fen)):
        await player.post("/v1/games", {"mode": "computer", "fen": asked}, expect=201)
    await black.act(game_id, "resign")
    await white.post("/v1/games", {"mode": "computer", "fen": fen}, expect=201)


async def test_the_computer_waits_while_a_relayed_position_is_in_play(anyone):
    white, black, game_id = await anyone.pair(time_control="30+0")
    body = {"mode": "computer", "fen": await fen_after(anyone, SPANISH[:3]), "color": "black"}
    relay_id = (await white.post("/v1/games", body, expect=201))["id"]
    await play(white, black, game_id, SPANISH[:4])
    played = await white.move(relay_id, SPANISH[3])

    (refusal,) = await white.events(relay_id, played["seq"], wait=30)
    assert (refusal["type"], refusal["by"], refusal["reason"]) == (
        "command_refused",
        "white",
        "position_in_play",
    )
    await black.act(game_id, "resign")
    (reply,) = await white.events(relay_id, refusal["seq"], wait=30)
    assert reply["type"] == "move"


@pytest.mark.parametrize("is_set_up", [True, False])
async def test_a_game_that_copies_a_live_one_has_no_review_until_that_ends(anyone, is_set_up):
    white, black, game_id, fen = await live_game(anyone, 6)
    copy_id = await white.local_game(fen=fen if is_set_up else None)
    await play(white, white, copy_id, SPANISH[6 if is_set_up else 0 : 7])
    await white.act(copy_id, "resign", color="white")
    path = f"/v1/games/{copy_id}/review"
    for asker in (white, black, anyone):
        for method in ("POST", "GET"):
            assert (await asker.call(method, path, expect=409))["reason"] == "position_in_play"
    await black.act(game_id, "resign")
    assert (await anyone.post(path))["status"] in ("pending", "done")


async def test_an_older_review_is_kept_from_the_one_player_whom_it_would_help(anyone):
    white, black = await asyncio.gather(anyone.guest(), anyone.guest())
    old_id = await white.local_game()
    await play(white, white, old_id, SPANISH[:7])
    await white.act(old_id, "resign", color="white")
    assert (await white.post(f"/v1/games/{old_id}/review", wait=30))["status"] == "done"
    await play(white, black, await white.game_with(black), SPANISH[:6])

    assert "%eval" in await anyone.get(f"/v1/games/{old_id}/pgn", annotated="true")
    assert await white.refusal("GET", f"/v1/games/{old_id}/pgn", annotated="true") == (409, "not_allowed")
    exported = await white.get(f"/api/games/user/{white.id}", evals="true")
    assert old_id in exported and "%eval" not in exported


async def test_an_opponents_other_game_keeps_no_review_from_a_player(anyone):
    busy, _, _, _ = await live_game(anyone, 6)
    free = await anyone.guest()
    game_id = await free.game_with(busy)
    await play(free, busy, game_id, SPANISH[:7])
    await busy.act(game_id, "resign")
    assert await busy.refusal("POST", f"/v1/games/{game_id}/review") == (409, "not_allowed")
    assert (await free.post(f"/v1/games/{game_id}/review"))["status"] in ("pending", "done")
