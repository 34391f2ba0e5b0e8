"""After a run: what the API, Redis and the archive hold, for the checker."""

import asyncio
import itertools
import time

from tests.faults.checker import leaked_keys
from tests.faults.scenes import insist
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY


async def read_api(players, journal):
    """The players take turns, since one alone would meet the rate limits."""
    clients = [player.client for player in players]
    readers = itertools.cycle(clients)
    for tournament_id in journal.entrants:
        journal.tournaments[tournament_id] = await _read_tournament(next(readers), tournament_id)
    await asyncio.gather(*(_read_player(client, journal) for client in clients))
    game_ids = {view["game"] for view in journal.views}
    game_ids |= {game_id for player in journal.players.values() for game_id in player["history"]}
    for tournament in journal.tournaments.values():
        game_ids |= {board["game_id"] for paired in tournament["rounds"] for board in paired["pairings"]}
    for game_id in game_ids - {None}:
        await _read_game(next(readers), game_id, journal)
    await _read_cases(Client(clients[0].http, clients[0].url, ADMIN_KEY), journal)


async def _read_cases(admin, journal):
    page = {"next": ""}
    while page["next"] is not None:
        page = await insist(admin, "GET", "/v1/admin/cases" + (page["next"] and f"?cursor={page['next']}"))
        journal.cases += page["cases"]


async def _read_tournament(client, tournament_id):
    async def read(part=""):
        return await insist(client, "GET", f"/v1/tournaments/{tournament_id}{part}")

    view, events = await read(), []
    while not events or events[-1]["seq"] < view["seq"]:
        events += (await read(f"/events?since={events[-1]['cursor'] if events else 0}"))["events"]
    return {
        "view": view,
        "events": events,
        "rounds": [await read(f"/rounds/{number + 1}") for number in range(view["round"])],
        "standings": (await read("/standings"))["standings"],
        "crosstable": (await read("/crosstable"))["standings"],
        "teams": (await read("/teams"))["teams"] if view["team_boards"] else [],
    }


async def _read_player(client, journal):
    player = journal.players[client.id] = await insist(client, "GET", "/v1/me") | {"history": []}
    page = {"next": ""}
    while page["next"] is not None:
        page = await insist(client, "GET", "/v1/me/games" + (page["next"] and f"?cursor={page['next']}"))
        player["history"] += [game["id"] for game in page["games"]]


async def _read_game(client, game_id, journal):
    if (await client.send("GET", f"/v1/games/{game_id}"))[0] != 404:
        journal.games[game_id] = await insist(client, "GET", f"/v1/games/{game_id}")
        events = (await insist(client, "GET", f"/v1/games/{game_id}/events?since=0"))["events"]
        journal.logs[game_id] = [event | {"legal": None} for event in events]
        journal.times[game_id] = await insist(client, "GET", f"/v1/games/{game_id}/times")


def read_stores(deployment, journal, patience_s):
    """Once the players have left, what is left of their connections has a while to go."""
    deadline_s = time.monotonic() + patience_s
    journal.keys = deployment.keys()
    while (leaked_keys(journal) or _awaits_archive(deployment, journal)) and time.monotonic() < deadline_s:
        time.sleep(0.5)
        journal.keys = deployment.keys()
    if deployment.database:
        columns = "id, white_id, black_id, result, plies, encode(record, 'hex') AS record"
        journal.rows = deployment.rows("games", columns)
        journal.tournament_rows = deployment.rows("tournaments", "id, seq, checksum")


def _awaits_archive(deployment, journal):
    return deployment.database and any("}:game:" in key or "}:tournament:" in key for key in journal.keys)
