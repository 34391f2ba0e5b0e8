"""Clients that use the public API, as an app would."""

import asyncio
import itertools
import json

import aiohttp

from tests.support.processes import PATIENCE_S
from tests.support.schemas import assert_no_mismatch, note_server_message

FOOLS_MATE = ["f3", "e5", "g4", "Qh4#"]
# The same mate after some waiting moves. The game is then long enough to count in full for ratings.
SLOW_MATE = [*"a3 a6 b3 b6 a4 a5 b4 b5 c3 c6 c4 c5 Ra2 Ra7 Rb2 Rb7 Rc2 Rc7".split(), *FOOLS_MATE]  # noqa: SIM905


async def eventually(check, timeout_s=PATIENCE_S):
    """The first true result of an async function."""
    async with asyncio.timeout(timeout_s):
        while not (result := await check()):  # noqa: ASYNC110
            await asyncio.sleep(0.03)
    return result


class Client:
    """One caller of one server: a player if it has a token, and otherwise anybody."""

    def __init__(self, http, url, token=None, player_id=None):
        self.http, self.url, self.token, self.id = http, url, token, player_id

    def on(self, server):
        """The same player, on another game service."""
        return Client(self.http, server.url, self.token, self.id)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def guest(self, name=None):
        answer = await self.post("/v1/players", {"name": name}, expect=201)
        return Client(self.http, self.url, answer["token"], answer["player"]["id"])

    async def send(self, method, path, body=None, headers=None, **query):
        """The status and the body, whatever they are."""
        content = {"data": body} if isinstance(body, bytes) else {"json": body}
        headers = self.headers | (headers or {})
        async with self.http.request(
            method, self.url + path, headers=headers, params=query, **content
        ) as response:
            return response.status, await (
                response.json() if "json" in response.content_type else response.text()
            )

    async def call(self, method, path, body=None, expect=200, **options):
        status, answer = await self.send(method, path, body, **options)
        assert status == expect, (method, path, status, answer)
        return answer

    async def get(self, path, **options):
        return await self.call("GET", path, **options)

    async def post(self, path, body=None, **options):
        return await self.call("POST", path, body, **options)

    async def refusal(self, method, path, body=None, **options):
        """The status and the code of a request that must fail."""
        status, problem = await self.send(method, path, body, **options)
        assert status >= 400, (status, problem)
        return status, problem["code"]

    async def game(self, game_id):
        return await self.get(f"/v1/games/{game_id}")

    async def game_when(self, game_id, condition):
        async def check():
            status, game = await self.send("GET", f"/v1/games/{game_id}")
            return game if status == 200 and condition(game) else None

        return await eventually(check)

    async def events(self, game_id, since=0, **query):
        return (await self.get(f"/v1/games/{game_id}/events", since=since, **query))["events"]

    async def act(self, game_id, verb, **body):
        """A command in a game. One that was only queued is sent again, as that is safe."""

        async def attempt():
            status, answer = await self.send("POST", f"/v1/games/{game_id}/{verb}", body)
            assert status in (200, 202), (verb, status, answer)
            return answer if status == 200 else None

        return await eventually(attempt)

    async def move(self, game_id, move, ply=None):
        return await self.act(game_id, "moves", move=move, ply=ply)

    async def refused(self, game_id, verb, **body):
        return await self.refusal("POST", f"/v1/games/{game_id}/{verb}", body)

    async def local_game(self, **settings):
        return (await self.post("/v1/games", {"mode": "local", **settings}, expect=201))["id"]

    async def game_with(self, guest, **settings):
        """A room's game, in which this player is White."""
        room = await self.post("/v1/rooms", {"color": "white", **settings}, expect=201)
        return (await guest.post(f"/v1/rooms/{room['code']}/join"))["id"]

    async def pair(self, **settings):
        """Two new guests and their game: White, Black and its id."""
        white, black = await self.guest(), await self.guest()
        return white, black, await white.game_with(black, **settings)

    async def socket(self):
        socket = Socket(await self.http.ws_connect(f"{self.url}/v1/ws", headers=self.headers))
        if self.token:
            socket.hello = await socket.expect("hello")
        return socket


async def play(white, black, game_id, moves):
    """From a position with White to move. Returns the last move's event."""
    for player, move in zip(itertools.cycle((white, black)), moves):
        event = await player.move(game_id, move)
    return event


class Socket:
    """Reads all the time, as a real client does, so pings are answered at once.

    Every message is checked against /asyncapi.json.
    """

    def __init__(self, websocket):
        self.websocket, self.hello = websocket, None
        self.received = []  # every message, in order
        self._unclaimed = []
        self._arrived = asyncio.Event()
        self._refs = itertools.count(1)
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.websocket:
            if frame.type is aiohttp.WSMsgType.TEXT:
                self.received.append(json.loads(frame.data))
                note_server_message(self.received[-1])
                self._unclaimed.append(self.received[-1])
                self._arrived.set()
        self._arrived.set()

    async def send(self, kind, **fields):
        await self.websocket.send_json({"type": kind, **fields})

    async def expect(self, kind=None, **fields):
        """The first message with this type and these fields that has not been returned before."""
        wanted = fields | ({"type": kind} if kind else {})
        async with asyncio.timeout(PATIENCE_S):
            while True:
                assert_no_mismatch()
                for message in self._unclaimed:
                    if all(name in message and message[name] == value for name, value in wanted.items()):
                        self._unclaimed.remove(message)
                        return message
                assert not self._reading.done(), f"closed while waiting for {wanted}: {self._unclaimed}"
                self._arrived.clear()
                await self._arrived.wait()

    async def ask(self, kind, **fields):
        """Sends a command, and returns its `ok` or its `error`."""
        ref = next(self._refs)
        await self.send(kind, ref=ref, **fields)
        return await self.expect(ref=ref)

    async def do(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "ok", answer
        return answer

    async def watch(self, game_id):
        await self.do("watch", game_id=game_id)
        return (await self.expect("snapshot", game_id=game_id))["game"]

    async def closed(self):
        """Waits for the server to close the socket, and returns the code."""
        await asyncio.wait_for(asyncio.shield(self._reading), PATIENCE_S)
        return self.websocket.close_code

    async def close(self):
        await self.websocket.close()
        await self._reading
        assert_no_mismatch()
