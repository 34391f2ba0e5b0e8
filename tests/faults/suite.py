"""One run: players play, faults strike one after another, and then everything is read back for the checker."""

import asyncio
import contextlib
import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import aiohttp

from tests.faults.checker import leaked_keys
from tests.faults.deployment import Deployment
from tests.faults.faults import Saboteur
from tests.faults.journal import Journal
from tests.faults.player import Player
from tests.faults.scenes import insist, now_ms
from tests.support.clients import Client
from tests.support.processes import ARBITER, wait_until

GAMES_FOR_EACH_COMPUTER_GAME = 50
WIND_DOWN_S = 90
TIDY_UP_S = 30


def shuffled_faults(saboteur, count):
    """Every fault once, in random order, before any comes again."""
    repertoire, faults = list(saboteur.repertoire().items()), []
    while len(faults) < count:
        faults += saboteur.chance.sample(repertoire, len(repertoire))
    return faults[:count]


async def run(folder, topology, *, games, seed, choose_faults, program=ARBITER, on_fault=lambda name: None):
    """Returns the journal. `choose_faults` is given the saboteur, and returns pairs of name and function."""
    journal = Journal()
    # The thread is joined first, so that an interrupted fault cannot start a process after the clean-up.
    with Deployment(folder, topology, program) as deployment, ThreadPoolExecutor(1) as thread:
        in_thread = partial(asyncio.get_running_loop().run_in_executor, thread)
        await in_thread(deployment.start)
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            players = await _sign_up(http, deployment, games, seed, journal)
            saboteur = Saboteur(deployment, players, journal, random.Random(f"{seed} {topology}"))
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(player.run()) for player in players]
                await asyncio.sleep(5)
                for name, fault in choose_faults(saboteur):
                    on_fault(name)
                    await in_thread(_strike, saboteur, name, fault)
                await _wind_down(players)
                for task in playing:
                    task.cancel()
            await _read_back(players, journal)
        await in_thread(_read_keys, deployment, journal)
    journal.errors += [error for arbiter in deployment.arbiters for error in arbiter.errors()]
    return journal


async def _sign_up(http, deployment, games, seed, journal):
    urls, computer_games = (
        [service.url for service in deployment.services],
        -(-games // GAMES_FOR_EACH_COMPUTER_GAME),
    )
    players = []
    for number in range(2 * games - computer_games):
        guest = await insist(Client(http, urls[0]), "POST", "/v1/players", {})
        client = Client(http, urls[0], guest["token"], guest["player"]["id"])
        players.append(
            Player(client, urls, seed, journal, number=number, plays_computer=number < computer_games)
        )
    return players


def _strike(saboteur, name, fault):
    began_ms = now_ms()
    fault()
    saboteur.deployment.wait_until_whole()
    players = saboteur.players
    wait_until(
        lambda: sum(player.is_connected for player in players) >= 0.9 * len(players), "players to be back"
    )
    saboteur.journal.faults.append([name, began_ms, now_ms()])
    time.sleep(saboteur.chance.uniform(1, 2))


async def _wind_down(players):
    for player in players:
        player.leaving = True
    with contextlib.suppress(TimeoutError):  # what is still going on then is the checker's to count
        async with asyncio.timeout(WIND_DOWN_S):
            idle_checks = 0
            while idle_checks < 3:
                await asyncio.sleep(0.5)
                idle_checks = idle_checks + 1 if all(player.is_idle for player in players) else 0


async def _read_back(players, journal):
    for client in (player.client for player in players):
        journal.players[client.id] = await insist(client, "GET", "/v1/me")
        page = {"next": ""}
        while page["next"] is not None:
            page = await insist(client, "GET", "/v1/me/games" + (page["next"] and f"?cursor={page['next']}"))
            journal.players[client.id].setdefault("history", []).extend(game["id"] for game in page["games"])
    listed = {game_id for player in journal.players.values() for game_id in player["history"]}
    for game_id in listed | {view["game"] for view in journal.views}:
        if (await client.send("GET", f"/v1/games/{game_id}"))[0] != 404:
            journal.games[game_id] = await insist(client, "GET", f"/v1/games/{game_id}")
            events = (await insist(client, "GET", f"/v1/games/{game_id}/events?since=0"))["events"]
            journal.logs[game_id] = [event | {"legal": None} for event in events]


def _read_keys(deployment, journal):
    """Once the players have left, what is left of their connections has a while to go."""
    deadline_s = time.monotonic() + TIDY_UP_S
    journal.keys = deployment.keys()
    while leaked_keys(journal) and time.monotonic() < deadline_s:
        time.sleep(1)
        journal.keys = deployment.keys()
