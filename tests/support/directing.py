"""A tournament in a store, with no server: the test takes the director's steps."""

import random

from games import commands
from services.background import director_for, round_pairing_for
from services.wiring import Actions
from tests.support.operating import new_players
from tests.tournaments.hall import InProcess, regulations_for
from tournaments import organising


async def started(store, players, system="swiss", **choices):
    (organiser,) = await new_players(store, 1)
    regulations = regulations_for(system, **choices)
    tournament = await Actions(store).organising.create(
        await store.players.find(organiser), regulations, random.Random(), is_limited=True
    )
    await enter(store, tournament, players)
    return await store.tournaments.commit(tournament.id, organising.start)


async def enter(store, tournament, count):
    player_ids = await new_players(store, count)
    for player_id in player_ids:
        await Actions(store).organising.join(tournament, await store.players.find(player_id))
    return player_ids


async def pair_round(store, tournament, number):
    await round_pairing_for(store, Actions(store), InProcess()).pair_round(f"{tournament.id} {number}")


async def direct(store, tournament):
    parts = store, Actions(store), InProcess()
    return await director_for(*parts, round_pairing_for(*parts)).direct(tournament.id)


async def play_round(store, tournament):
    """Black resigns every game, and the tournament is not told. Returns their ids."""
    await pair_round(store, tournament, tournament.round + 1)
    await direct(store, tournament)
    games = {tournament.game_id_of(board): board.black.seat.id for board in tournament.in_play.values()}
    for game_id, black in games.items():
        await store.games.commit(game_id, commands.Resign(black, None), store.time.now_ms())
    return list(games)
