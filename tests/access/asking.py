"""Sending a row's request, over HTTP or the socket, and saying what became of it."""

import asyncio
import contextlib
import json
import re
from dataclasses import dataclass
from http import HTTPStatus

import aiohttp

from tests.access.rules import BANNED, BLOCKED, IN, NOT_ADMIN, NOT_YOURS, SIGN_IN

_STREAM_PATIENCE_S = 0.2  # for a stream that has nothing to say yet
_VARYING_HEADERS = ("Date", "X-Request-ID")
_NOT_YOURS_IN_WORDS = ("You have no seat", "You have not joined", "organiser can")  # /api has no codes
NOT_FOUND = "not_found"


@dataclass(frozen=True)
class Answer:
    status: int | None  # None on the socket
    text: str
    headers: tuple = ()

    def with_id(self, old, new):
        return Answer(self.status, self.text.replace(old, new), self.headers)

    @property
    def verdict(self):
        if self.status is not None and self.status < HTTPStatus.BAD_REQUEST:
            return IN
        if "A game with this player is not available" in self.text:
            return BLOCKED
        if "This needs the admin key" in self.text:
            return NOT_ADMIN
        if any(words in self.text for words in _NOT_YOURS_IN_WORDS):
            return NOT_YOURS
        if code := re.search(r'"code": ?"(\w+)"', self.text):
            kept = (SIGN_IN, BANNED, NOT_ADMIN, NOT_YOURS, NOT_FOUND, "invalid_request", "method_not_allowed")
            return code[1] if code[1] in (*kept, "internal_error", "unavailable") else IN
        return {None: IN, 400: IN, 401: SIGN_IN, 403: BANNED, 404: NOT_FOUND}.get(
            self.status, str(self.status)
        )


async def ask(client, row, values):
    def filled(text):
        return re.sub(r"{(\w+)}", lambda name: str(values[name[1]]), text)

    method, target = row.name.split()
    body = json.loads(filled(json.dumps(row.body)))
    if method == "WS":
        return await _over_the_socket(client, {"type": target, "ref": 1, **(body or {})})
    content = {"data": body} if isinstance(body, str) else {"json": body}
    query, headers = json.loads(filled(json.dumps(row.query))), client.headers | row.headers
    url = client.url + filled(target)
    async with client.http.request(
        "PUT" if method == "*" else method, url, params=query, headers=headers, **content
    ) as response:
        data = b""
        if response.status == HTTPStatus.SWITCHING_PROTOCOLS:
            response.close()
        elif row.never_ends and response.ok:
            with contextlib.suppress(TimeoutError):
                data = await asyncio.wait_for(response.content.readany(), _STREAM_PATIENCE_S)
            response.close()
        else:
            data = await response.read()
    steady = tuple(header for header in response.headers.items() if header[0] not in _VARYING_HEADERS)
    return Answer(response.status, data.decode(errors="replace"), steady)


async def _over_the_socket(client, message):
    """All that the message brings about, up to its `ok`, `error` or `pong`."""
    try:
        socket = await client.http.ws_connect(f"{client.url}/v1/ws", headers=client.headers)
    except aiohttp.WSServerHandshakeError as error:
        return Answer(error.status, "")
    async with socket:
        while client.token and (await socket.receive_json())["type"] != "hello":
            pass
        await socket.send_json(message)
        heard = [await socket.receive_json()]
        while heard[-1].get("ref") != 1:
            heard.append(await socket.receive_json())
    return Answer(None, json.dumps(heard))
