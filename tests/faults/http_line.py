"""A simulated player's line over plain HTTP: commands by POST, and news by long poll."""

import asyncio
import contextlib

import aiohttp

from tests.faults.line import PATIENCE_S
from tests.faults.stamps import Session, now_ms

POLL_WAIT_S = 1
RETRY_S = 0.2
_UNAVAILABLE = {"type": "error", "code": "unavailable"}


class HttpLine:
    """Takes the commands of a socket. It never breaks: after a failure it turns to the next service.

    `on_gap` is given each span between the answer to one poll and the next poll.
    """

    def __init__(self, address, headers, urls, on_message, on_gap):
        self._commands, self._news = Session(address, headers), Session(address, headers)
        self._urls, self._on_message, self._on_gap = urls, on_message, on_gap
        self._polling = None

    async def open(self, url):
        self._url = url

    def check(self):
        if self._polling and self._polling.done():
            self._polling.result()

    async def ask(self, command, on_sent=lambda instant: None):
        body = dict(command)
        kind, game_id = body.pop("type"), body.pop("game_id", None)
        if kind in ("watch", "unwatch"):
            await self.hang_up()
            if kind == "watch":
                self._polling = asyncio.create_task(self._poll(game_id, body["since"]))
            return {"type": "ok"}
        method, path = {
            "read_tournament": ("GET", f"/v1/tournaments/{body.pop('tournament_id', None)}"),
            "seek": ("POST", "/v1/seek"),
            "cancel_seek": ("DELETE", "/v1/seek"),
            "move": ("POST", f"/v1/games/{game_id}/moves"),
        }.get(kind, ("POST", f"/v1/games/{game_id}/{kind}"))
        try:
            return await self._request(self._commands, method, path, PATIENCE_S, json=body or None)
        finally:
            on_sent(self._commands.sent)

    tell = ask

    async def send_and_go_deaf(self, command, on_sent):
        await self.ask(command, on_sent)
        return _UNAVAILABLE

    async def hang_up(self):
        if polling := self._polling:
            self._polling = None
            polling.cancel()
            await asyncio.wait([polling])

    async def aclose(self):
        await self._commands.http.close()
        await self._news.http.close()

    async def _poll(self, game_id, since):
        answered, failures = None, 0
        while True:
            query = {"wait": POLL_WAIT_S} | ({"since": since} if since else {})
            answer = await self._request(
                self._news, "GET", f"/v1/games/{game_id}/events", POLL_WAIT_S + PATIENCE_S, params=query
            )
            if answer.get("code") == "not_found":
                self._on_message(answer | {"game_id": game_id}, None)
                return
            if answered:
                self._on_gap(answered[0], self._news.sent[1])
            answered = answer.get("received")
            failures = 0 if answer["type"] == "ok" else failures + 1
            for event in answer.get("events", ()):
                since = event["cursor"]
                self._on_message(event, answered)
            if failures >= len(self._urls):
                answered = None
                await asyncio.sleep(RETRY_S)

    async def _request(self, session, method, path, patience_s, **options):
        url, answer = self._url, _UNAVAILABLE
        session.sent = [now_ms()] * 2  # stands if no connection can be made
        with contextlib.suppress(aiohttp.ClientError, OSError):
            async with (
                asyncio.timeout(patience_s),
                session.http.request(method, url + path, **options) as response,
            ):
                answer = await response.json() | {
                    "type": "ok" if response.ok else "error",
                    "queued": response.status == 202,
                    "received": session.received,
                }
        if answer.get("code") == "unavailable":
            self._url = self._urls[(self._urls.index(url) + 1) % len(self._urls)]
        return answer
