"""No row of the table that can name a tournament's game shows a spectator the moves that it holds back."""

import asyncio

import pytest

from tests.access.asking import ask
from tests.access.cast import KEY_OPTIONS, MODERATOR_KEY
from tests.access.rules import ADMIN, ADMIN_OR_MODERATOR
from tests.access.table import TABLE
from tests.services.v1.admin.back_end import BackEnd
from tests.support.clients import Client, play
from tests.support.operating import new_prefix
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.real_games import SPANISH
from tests.support.tournaments import Event

# The seventh ply is the first that is held back. It shows as a move, or as a bishop on a4 in a position.
# Its UCI does not give it away, since it is among the legal moves of the position that is shown.
MOVES, HELD_BACK = SPANISH[:12], ("Ba4", "/B3P3/")
_OF_A_GAME = {"game_id", "tournament_id"}
_KNOWN = {*_OF_A_GAME, "player_id", "username", "round", "board", "channel", "move", "answer"}
# These rows read, or else are commands in the game, whose refusals must tell nothing either.
ROWS = [
    row
    for row in TABLE
    if row.placeholders <= _KNOWN
    and row.rule not in (ADMIN, ADMIN_OR_MODERATOR)
    and not row.prepare
    and (row.method == "GET" or "game_id" in row.placeholders)
]
_AS_JSON = {"Accept": "application/x-ndjson"}


async def routes_that_show_the_moves(client, values):
    answers = await asyncio.gather(*(ask(client, row, values | row.values) for row in ROWS))
    texts = [(row.name, answer.text) for row, answer in zip(ROWS, answers, strict=True)]
    for path in (f"/game/export/{values['game_id']}", f"/api/games/user/{values['username']}"):
        async with client.http.get(
            client.url + path,
            headers=client.headers | _AS_JSON,
            params={"ongoing": "true", "lastFen": "true"},
        ) as response:
            texts.append(("JSON", await response.text()))
    return {name for name, text in texts if any(sign in text for sign in HELD_BACK)}


@pytest.mark.parametrize("spectators", ["delayed", "after"])
async def test_only_players_the_admin_and_an_organiser_who_does_not_play_see_the_latest_moves(
    http, start, shared_redis, tmp_path, spectators
):
    options = ("--key-prefix", new_prefix(), *KEY_OPTIONS)
    stranger = Client(
        http, start(Arbiter(tmp_path, shared_redis.url, *options, roles=["game", "matchmaker"])).url
    )
    event = await Event.create(stranger, "round_robin", 4, visibility="public", spectators=spectators)
    await event.do("start")
    board, other_board = await event.round(1)
    (white, black), (entrant, playing_organiser) = event.seated(board), event.seated(other_board)
    await event.appoint(playing_organiser)
    await play(white, black, board["game_id"], MOVES)
    values = {
        "game_id": board["game_id"],
        "tournament_id": event.id,
        "player_id": white.id,
        "username": white.id,
    }

    for spectator in (stranger, await stranger.guest(), entrant, playing_organiser):
        assert await routes_that_show_the_moves(spectator, values) == set()
    reads = {"GET /v1/games/{game_id}", "GET /v1/games/{game_id}/events"}
    assert await routes_that_show_the_moves(Client(http, stranger.url, MODERATOR_KEY), values) == reads
    reads |= {
        "GET /game/export/{game_id}",
        "GET /v1/tournaments/{tournament_id}/pgn",
        "GET /v1/games",
        "JSON",
    }
    assert await routes_that_show_the_moves(BackEnd(http, stranger.url, ADMIN_KEY), values) > reads
    assert await routes_that_show_the_moves(event.organiser, values) > {*reads, "WS watch"}
    assert (await black.game(board["game_id"]))["ply"] == len(MOVES)
    assert len((await stranger.get(f"/v1/games/{board['game_id']}/times"))["moves"]) <= len(MOVES) - 6
