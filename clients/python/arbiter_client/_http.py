"""HTTP requests."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Protocol
from urllib.parse import quote, urlencode

from arbiter_client._errors import BAD_TOKEN, ArbiterError
from arbiter_client._platform import HttpRequest, Platform
from arbiter_client._timers import back_off_ms, random_key, sleep
from arbiter_client._tokens import Tokens

_HTTP_ATTEMPTS = 5
# The slowest answer is that to a ban, which may wait 15 s for the player's games to be resigned.
_PATIENCE_MS = 20_000
_LONGEST_WAIT_MS = 30_000  # A long poll may take this much longer.
_SERVER_IS_AWAY = ("unavailable", "unreachable")


def path_part(value: object) -> str:
    return quote(str(value), safe="")


class HttpOwner(Protocol):
    """Hears what the answers show about the current token."""

    def on_ban(self, ban: ArbiterError) -> None: ...

    def on_success(self, method: str, path: str) -> None: ...


class Http:
    def __init__(self, url: str, platform: Platform, tokens: Tokens, owner: HttpOwner | None = None) -> None:
        if not (url := url.strip()).startswith(("http://", "https://")):
            raise ValueError("`url` must begin with http:// or https://.")
        self.url, self._platform, self._tokens, self._owner = url.rstrip("/"), platform, tokens, owner

    async def request(
        self, method: str, path: str, body: object = None, *, query: Mapping[str, object] | None = None
    ) -> Any:
        """Tries again while the server is away. Every try has the same key, so a command takes effect once."""
        request, tokens = self._prepare(method, path, body, query or {}), self._tokens
        # A sign-up is refused on a server without guests, and that says nothing about the token.
        token = None if (method, path) == ("POST", "/v1/players") else await tokens.usable()
        attempt = 0
        while True:
            attempt += 1
            try:
                answer = await self._send(request, token)
            except ArbiterError as error:
                if self._owner and error.code == "banned" and token == tokens.current:
                    self._owner.on_ban(error)
                is_renewable = token and error.code in BAD_TOKEN and tokens.note_refused(token, error)
                if attempt == _HTTP_ATTEMPTS or not (is_renewable or error.code in _SERVER_IS_AWAY):
                    raise
                if is_renewable:
                    token = await tokens.usable()
                else:
                    await sleep(self._platform, back_off_ms(self._platform, attempt))
            else:
                tokens.note_accepted(token)
                if self._owner and token == tokens.current:
                    self._owner.on_success(method, path)
                return answer

    def _prepare(self, method: str, path: str, body: object, query: Mapping[str, object]) -> HttpRequest:
        given = {
            name: json.dumps(value) if isinstance(value, bool) else value
            for name, value in query.items()
            if value is not None
        }
        url = self.url + path + (f"?{urlencode(given)}" if given else "")
        headers = {"Idempotency-Key": random_key(self._platform)} if method == "POST" else {}
        if isinstance(body, str):
            body = body.encode()
        if body is not None and not isinstance(body, bytes):
            headers["Content-Type"], body = "application/json", json.dumps(body).encode()
        return HttpRequest(
            method, url, headers, body, _PATIENCE_MS + (_LONGEST_WAIT_MS if "wait=" in url else 0)
        )

    async def _send(self, request: HttpRequest, token: str | None) -> Any:
        if token and not token.isprintable():
            raise ArbiterError("unauthorized", "The token has characters that no header can carry.")
        if token:
            request = replace(request, headers=request.headers | {"Authorization": f"Bearer {token}"})
        try:
            response = await self._platform.send_request(request)
            body = json.loads(response.text) if response.is_json and response.text else response.text
        except (OSError, json.JSONDecodeError) as error:
            raise ArbiterError("unreachable", f"The server cannot be reached: {error}") from None
        if response.status < 300:
            return body
        if isinstance(body, dict) and "code" in body:
            raise ArbiterError(body["code"], body.get("detail", ""), body)
        # An answer without a code comes from a proxy in front of the server.
        code = "unavailable" if response.status >= 502 else "unexpected_answer"
        raise ArbiterError(code, f"The server answered {response.status}.")
