"""What the scenario tests share. Servers and tests run on one machine, so they read one clock."""

import asyncio
import itertools
import time
from dataclasses import dataclass

from store.transport.scripts import Script
from tests.support.clients import FOOLS_MATE, Client, Socket, eventually

GRACE_MS = 5_000
MOST_CHARGED_MS = 1_500  # for an outage of any length
COMMIT_SHA = Script("commit").sha  # A request to Redis that stores a move contains this.


def now_ms():
    return int(time.time() * 1000)


async def insist(client, method, path, body=None):
    """Sends again after a 503, as the API asks."""

    async def attempt():
        status, answer = await client.send(method, path, body)
        assert status in (200, 201, 202, 503), (path, status, answer)
        return answer if status in (200, 201) else None

    return await eventually(attempt)


@dataclass
class Table:
    white: Client
    black: Client
    id: str
    last: dict | None = None  # the answer to the latest move

    @property
    def path(self):
        return f"/v1/games/{self.id}"

    async def play(self, *moves):
        for move in moves:
            ply = self.last["ply"] + 1 if self.last else 1
            player = self.white if ply % 2 else self.black
            self.last = await insist(player, "POST", f"{self.path}/moves", {"move": move, "ply": ply})
        return self.last

    async def read(self):
        return await insist(self.black, "GET", self.path)

    async def sans(self):
        return [move["san"] for move in (await self.read())["moves"]]

    def on(self, server):
        return Table(self.white.on(server), self.black.on(server), self.id, self.last)

    def white_left_ms(self, at_ms):
        """While it is White's turn, by the latest move."""
        return self.last["clock"]["white_ms"] - max(0, at_ms - self.last["clock"]["at"])


async def table_on(http, server, **settings):
    return Table(*await Client(http, server.url).pair(**settings))


async def watching(client, game_id) -> Socket:
    socket = await client.socket()
    await socket.watch(game_id)
    return socket


async def run_main_flows(http, server, games=4):
    """Seek, watch, move, mate, rate, rematch and resign: several games, so that each shard has some."""
    anyone = Client(http, server.url)
    for _ in range(games):
        sockets = {}
        for player in [await anyone.guest(), await anyone.guest()]:
            sockets[player.id] = await player.socket()
            await sockets[player.id].do("seek", time_control="3+2", rated=True)
        game = (await sockets[player.id].expect("game_started"))["game"]
        white, black, game_id = sockets[game["white"]["id"]], sockets[game["black"]["id"]], game["id"]
        await white.watch(game_id)
        for socket, move in zip(itertools.cycle((white, black)), FOOLS_MATE):
            await socket.do("move", game_id=game_id, move=move)
        assert (await white.expect("finished"))["outcome"]["reason"] == "checkmate"
        assert (await white.expect("settled"))["rating_changes"]["black"] > 0
        for socket in (white, black):
            await socket.do("rematch", game_id=game_id, action="offer")
        rematch_id = (await white.expect("rematch_started"))["rematch_game"]
        await white.do("resign", game_id=rematch_id)
        await anyone.game_when(rematch_id, lambda game: game["settled"])
        await asyncio.gather(white.close(), black.close())
