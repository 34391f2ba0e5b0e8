"""What a large tournament costs: `python -m benchmarks.tournament_speed`. Linux only.

One server with every role has a core, and Redis shares the other with the players. Each has a socket.
"""

import argparse
import asyncio
import functools
import json
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import uvloop

from benchmarks.rig import Rig, cpu_s, measure
from services.bench.load import client_session
from services.bench.tables import in_batches
from services.process.open_files import allow_many_sockets
from tests.support.clients import Client, eventually, play
from tests.support.processes import ARBITER
from tests.support.throng import seated, session_at_new_address

START_GOAL_MS, LAG_GOAL_MS, COST_GOAL = 2_000, 1_000, 2
OTHER_GAMES, OTHER_MOVES_PER_S = 20, 50
RESULTS_PER_TIMING = 10  # reading the standings costs too, so only some results are timed
PATIENCE_S = 180


@dataclass
class Started:
    game_id: str
    white: Client
    black: Client
    heard_ms: float  # by the later of the two


class Field:
    """A tournament's players. A game is put in `started` once both have heard of it."""

    def __init__(self, anyone):
        self.anyone, self.started = anyone, asyncio.Queue()
        self._players, self._heard, self._sockets, self._readers = {}, {}, [], []
        self._sessions = []

    async def enter(self, size, **regulations):
        self.organiser = await self.anyone.guest()
        body = {"name": "Benchmark", "time_control": "60+0", "first_move_ms": 3_600_000, **regulations}
        self.path = (
            f"/v1/tournaments/{(await self.organiser.post('/v1/tournaments', body, expect=201))['id']}"
        )
        await in_batches([self._join] * size)

    async def leave(self):
        await in_batches(socket.close for socket in self._sockets)
        await asyncio.gather(*self._readers, *(session.close() for session in self._sessions))

    async def next_games(self, count):
        async with asyncio.timeout(PATIENCE_S):
            return [await self.started.get() for _ in range(count)]

    async def _join(self):
        self._sessions.append(session_at_new_address())
        player = await Client(self._sessions[-1], self.anyone.url).guest()
        self._players[player.id] = player
        self._sockets.append(
            socket := await player.http.ws_connect(f"{player.url}/v1/ws", headers=player.headers)
        )
        self._readers.append(asyncio.create_task(self._read(player, socket)))
        await player.post(f"{self.path}/join")

    async def _read(self, player, socket):
        async for frame in socket:
            if (message := json.loads(frame.data))["type"] == "game_started":
                game, heard = message["game"], self._heard.setdefault(message["game_id"], set())
                if player.id not in heard and len(heard) == 1:
                    white, black = (self._players[game[color]["id"]] for color in ("white", "black"))
                    self.started.put_nowait(Started(game["id"], white, black, time.time() * 1000))
                heard.add(player.id)


async def win(game):
    """Returns the winner, who follows from the game's id."""
    await play(game.white, game.black, game.game_id, ["e4", "e5"])
    winner, loser = (game.white, game.black) if ord(game.game_id[0]) % 2 else (game.black, game.white)
    await loser.act(game.game_id, "resign")
    return winner


async def swiss(options, http):
    """Prints a row for each round, and returns the longest time from a pairing to its last game."""
    print("| Round | Games | Pairing, ms | From the pairing until every player has heard of their game, ms |")
    print("|---|---|---|---|")
    with Rig(options.program) as rig:
        field, starts_ms = Field(Client(http, (server := rig.arbiter()).url)), []
        await field.enter(options.swiss, system="swiss", rounds=9, pause_ms=None)
        for number in range(1, options.rounds + 1):
            seq, called_ms = (await field.anyone.get(field.path))["seq"], time.time() * 1000
            await field.organiser.post(f"{field.path}/{'start' if number == 1 else 'next-round'}", {})
            games = await field.next_games(options.swiss // 2)
            events = (await field.anyone.get(f"{field.path}/events", since=seq))["events"]
            paired_ms = next(event["at"] for event in events if event.get("change") == "paired")
            starts_ms.append(games[-1].heard_ms - paired_ms)
            print(
                f"| {number} | {len(games)} | {paired_ms - called_ms:.0f} | {starts_ms[-1]:.0f} |", flush=True
            )
            await in_batches(functools.partial(win, game) for game in games)
            await eventually(functools.partial(_round_is_over, field))
        await field.leave()
        assert server.errors() == []
    return max(starts_ms)


async def _round_is_over(field):
    return (await field.anyone.get(field.path))["games_in_play"] == 0


async def _games_counted(field, player):
    page = await field.anyone.get(f"{field.path}/standings", player=player.id, limit=10)
    return next(row["games"] for row in page["standings"] if row["player"]["id"] == player.id)


async def end_games(field, options):
    """Ends the oldest game at a steady rate. Returns the times from a resignation to the standings, in ms."""
    lags_ms = []

    async def end_and_time(game):
        before = await _games_counted(field, game.white)
        await win(game)
        ended_s = time.monotonic()

        async def is_counted():
            return await _games_counted(field, game.white) > before

        await eventually(is_counted)
        lags_ms.append((time.monotonic() - ended_s) * 1000)

    began_s = time.monotonic()
    async with asyncio.TaskGroup() as group:
        for number in range(round(options.rate * options.seconds)):
            await asyncio.sleep(began_s + number / options.rate - time.monotonic())
            (game,) = await field.next_games(1)
            group.create_task((win if number % RESULTS_PER_TIMING else end_and_time)(game))
    return lags_ms


async def arena(options, http, size):
    """Prints a row, and returns the longest lag and the processor time of a result, both in ms."""
    plies = round(1.5 * options.seconds * OTHER_MOVES_PER_S / OTHER_GAMES)
    with Rig(options.program) as rig:
        field = Field(Client(http, (server := rig.arbiter()).url))
        async with seated([server], OTHER_GAMES, 3 * plies) as tables:

            async def beside_other_games(work):
                before_s, began_s = cpu_s(server, rig.redis), time.monotonic()
                (others, _), answer = await asyncio.gather(
                    measure([server], tables, plies, OTHER_MOVES_PER_S, options.seconds), work
                )
                return (
                    others.delay_ms,
                    cpu_s(server, rig.redis) - before_s,
                    time.monotonic() - began_s,
                    answer,
                )

            alone, *_ = await beside_other_games(asyncio.sleep(0))
            await field.enter(size, system="arena", duration_ms=3_600_000)
            await field.organiser.post(f"{field.path}/start", {})
            for game in await field.next_games(size // 2):
                field.started.put_nowait(game)
            _, idle_cpu_s, idle_s, _ = await beside_other_games(asyncio.sleep(options.seconds))
            beside, busy_cpu_s, busy_s, lags_ms = await beside_other_games(end_games(field, options))
        await field.leave()
        assert server.errors() == []
    cost_ms = 1000 * (busy_cpu_s - idle_cpu_s * busy_s / idle_s) / round(options.rate * options.seconds)
    print(
        f"| {size} | {statistics.median(lags_ms):.0f}, {max(lags_ms):.0f} | {cost_ms:.1f} "
        f"| {alone['p50']:.1f}, {alone['p99']:.1f} | {beside['p50']:.1f}, {beside['p99']:.1f} |",
        flush=True,
    )
    return max(lags_ms), cost_ms


async def run(options):
    async with client_session() as http:
        start_ms = await swiss(options, http)
        print(
            "\n| Arena of | Standings' lag: median, longest, ms | CPU for a result, ms "
            "| Other games' delay with no arena: median, p99, ms | Beside the arena |\n|---|---|---|---|---|"
        )
        (_, small_ms), (lag_ms, large_ms) = [await arena(options, http, size) for size in options.arenas]
    print(f"\nA result in the larger arena costs {large_ms / small_ms:.2f} times as much.")
    goals = {
        "start": start_ms <= START_GOAL_MS,
        "lag": lag_ms <= LAG_GOAL_MS,
        "cost": large_ms <= COST_GOAL * small_ms,
    }
    print("Goals missed:", ", ".join(name for name, is_met in goals.items() if not is_met) or "none")
    return not all(goals.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=lambda path: Path(path).resolve(), default=ARBITER)
    parser.add_argument("--swiss", type=int, default=500, help="players")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 9), help="of the Swiss")
    parser.add_argument("--arenas", type=int, nargs=2, default=[200, 2_000], help="players")
    parser.add_argument("--rate", type=float, default=20, help="results a second, in both arenas")
    parser.add_argument("--seconds", type=float, default=20, help="for each measurement")
    options = parser.parse_args()
    allow_many_sockets()
    raise SystemExit(uvloop.run(run(options)))


if __name__ == "__main__":
    main()
