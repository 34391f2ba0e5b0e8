"""One run: players play, faults strike one after another, and then everything is read back for the checker."""

import asyncio
import contextlib
import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import aiohttp

from tests.faults import read_back
from tests.faults.club import SETTINGS, Club, members_for
from tests.faults.deployment import Deployment
from tests.faults.faults import WITHOUT_GRACE, Saboteur
from tests.faults.feed_reader import FeedReader
from tests.faults.journal import Journal
from tests.faults.player import Player
from tests.faults.scenes import GRACE_MS, insist
from tests.faults.stamps import keep_ticking, now_ms
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, ARBITER, wait_until

GAMES_FOR_EACH_COMPUTER_GAME = 50
PLAYERS_FOR_EACH_OVER_HTTP = 3
HEARTBEAT_MS = 500
_SLOWDOWNS = ("stall", "overload", "greedy", "migrate")
WIND_DOWN_S = 90
TIDY_UP_S = 30


def shuffled_faults(saboteur, count, only=None):
    """Every fault once, in random order, before any comes again."""
    repertoire = [fault for fault in saboteur.repertoire().items() if not only or fault[0] in only]
    assert repertoire, f"this topology's faults are {', '.join(saboteur.repertoire())}"
    faults = []
    while len(faults) < count:
        faults += saboteur.chance.sample(repertoire, len(repertoire))
    return faults[:count]


def together(saboteur, names):
    """One fault that is several at once. They must not harm the same process."""

    def strike():
        with ThreadPoolExecutor(len(names)) as threads:
            list(threads.map(lambda name: saboteur.repertoire()[name](), names))

    return " ".join(names), strike


async def run(
    folder,
    topology,
    *,
    games,
    seed,
    choose_faults,
    program=ARBITER,
    on_fault=lambda name: None,
    has_archive=False,
    club_size=0,
):
    """Returns the journal. `choose_faults` is given the saboteur, and returns pairs of name and function.

    Beside the players of `games`, a club plays each kind of event. A Swiss, an arena and a knockout have `club_size`.
    """
    journal = Journal()
    # The thread is joined first, so that an interrupted fault cannot start a process after the clean-up.
    with (
        Deployment(folder, topology, program, has_archive=has_archive) as deployment,
        ThreadPoolExecutor(1) as thread,
    ):
        in_thread = partial(asyncio.get_running_loop().run_in_executor, thread)
        await in_thread(deployment.start)
        async with contextlib.AsyncExitStack() as sessions:
            players, clubs = await _gather(sessions, deployment, games, club_size, seed, journal)
            saboteur = Saboteur(deployment, players, clubs, journal, random.Random(f"{seed} {topology}"))
            reader = await _feed_reader(sessions, deployment, journal) if has_archive else None
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(one.run()) for one in players + clubs]
                playing.append(group.create_task(keep_ticking()))
                playing += [group.create_task(reader.follow())] if reader else []
                try:
                    await asyncio.sleep(4)
                    for name, fault in choose_faults(saboteur):
                        on_fault(name)
                        await in_thread(_strike, saboteur, name, fault)
                    await _wind_down(players + clubs)
                finally:
                    await _stop(playing)
            await read_back.read_api(players, journal)
            await asyncio.gather(*(player.client.http.close() for player in players))
            await in_thread(read_back.read_stores, deployment, journal, TIDY_UP_S)
            if reader:
                await asyncio.wait_for(reader.finish(), TIDY_UP_S)
    journal.errors += [error for arbiter in deployment.arbiters for error in arbiter.errors()]
    return journal


async def _gather(sessions, deployment, games, club_size, seed, journal):
    """All the players, and the clubs that some of them form."""
    urls, players, clubs = [service.url for service in deployment.services], [], []

    async def sign_up(kind, *, plays_computer=False):
        number = len(players)
        address = f"127.1.{number // 250}.{number % 250 + 1}"  # limits count by address
        connector = aiohttp.TCPConnector(local_addr=(address, 0))
        http = await sessions.enter_async_context(aiohttp.ClientSession(connector=connector))
        guest = await insist(Client(http, urls[0]), "POST", "/v1/players", {})
        client = Client(http, urls[0], guest["token"], guest["player"]["id"])
        habits = {"plays_computer": plays_computer, "uses_http": number % PLAYERS_FOR_EACH_OVER_HTTP == 1}
        players.append(kind(client, urls, seed, journal, number=number, address=address, **habits))
        return players[-1]

    computer_games = -(-games // GAMES_FOR_EACH_COMPUTER_GAME)
    for number in range(2 * games - computer_games):
        await sign_up(Player, plays_computer=number < computer_games)
    for event in SETTINGS if club_size else ():
        members = [await sign_up(kind) for kind in members_for(event, club_size)]
        clubs.append(Club(event, members, urls, seed, journal))
    return players, clubs


async def _feed_reader(sessions, deployment, journal):
    http = await sessions.enter_async_context(aiohttp.ClientSession())
    return FeedReader(http, [service.url for service in deployment.services], ADMIN_KEY, journal)


def _strike(saboteur, name, fault):
    graces = saboteur.journal.graces
    if graces and name.startswith(_SLOWDOWNS):
        time.sleep(max(0, graces[-1][1] - now_ms()) / 1000)  # a clock that stands could not be overcharged
    began_ms = now_ms()
    fault()
    saboteur.deployment.wait_until_whole()
    if not WITHOUT_GRACE.issuperset(name.split()):
        graces.append([began_ms - HEARTBEAT_MS, now_ms() + HEARTBEAT_MS + GRACE_MS])
    players = saboteur.players
    wait_until(
        lambda: sum(player.is_connected for player in players) >= 0.9 * len(players), "players to be back"
    )
    saboteur.journal.faults.append([name, began_ms, now_ms()])
    time.sleep(saboteur.chance.uniform(1, 2))


async def _wind_down(players):
    """Players, and clubs too."""
    for player in players:
        player.leaving = True
    with contextlib.suppress(TimeoutError):  # what is still going on then is the checker's to count
        async with asyncio.timeout(WIND_DOWN_S):
            idle_checks = 0
            while idle_checks < 3:
                await asyncio.sleep(0.5)
                idle_checks = idle_checks + 1 if all(player.is_idle for player in players) else 0


async def _stop(tasks):
    """A cancellation is lost if it meets a request's timeout, so it is repeated."""
    while tasks := [task for task in tasks if task.cancel()]:
        await asyncio.wait(tasks, timeout=1)
