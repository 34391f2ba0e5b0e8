"""Delivers webhooks at least once. They are due work, so they outlive a restart and delay no game."""

import base64
import contextlib
from collections.abc import Collection
from datetime import UTC, datetime
from typing import cast

import aiohttp
import msgspec
import standardwebhooks
import structlog
from prometheus_client import Counter

from services.errors import CannotStart
from services.version import VERSION
from services.webhooks.from_games import released_event
from services.webhooks.payloads import WebhookType
from services.webhooks.retries import GIVE_UP_AFTER_MS, Backoff
from services.webhooks.turns import Turns
from services.webhooks.union import view_of
from store.app_events.event import AppEvent, decode_event
from store.games.commit_loop import Games
from store.transport.time import TimeBase

TIMEOUT_S = 15
AT_ONCE = 32
_GONE = "not sent: the receiver has answered 410, so no call is made until a restart"

ATTEMPTS = Counter("arbiter_webhooks_total", "Attempts to deliver a webhook, by result", ["result"])
_DELIVERED, _FAILED, _ABANDONED = (ATTEMPTS.labels(result) for result in ("delivered", "failed", "abandoned"))
log = structlog.get_logger()


class Signer:
    """Signs calls as Standard Webhooks specifies. A secret there is `whsec_` followed by base64.

    Without that prefix the standard's libraries still read a secret as base64, and other receivers as text.
    Where both readings are possible, the header has a signature for each.
    """

    def __init__(self, keys: list[bytes]) -> None:
        self._keys = [standardwebhooks.Webhook(key) for key in keys]

    def sign(self, webhook_id: str, now: datetime, body: bytes) -> str:
        return " ".join(key.sign(webhook_id, now, body) for key in self._keys)


def signer_for(*secrets: str) -> Signer:
    """A call gets a signature for each secret, so that the receiver can change secrets at any time."""
    return Signer([key for secret in secrets for key in _readings_of(secret.strip())])


def _readings_of(secret: str) -> list[bytes]:
    keys = [] if secret.startswith("whsec_") else [secret.encode(errors="surrogateescape")]
    with contextlib.suppress(ValueError):
        encoded = secret.removeprefix("whsec_").rstrip("=")
        keys.append(base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True))
    if not keys or not all(keys):
        raise CannotStart("--webhook-secret must be whsec_ followed by base64, or text without that prefix")
    return keys


class Sender:
    def __init__(
        self,
        time: TimeBase,
        games: Games,
        turns: Turns,
        url: str,
        signer: Signer,
        session: aiohttp.ClientSession,
        first_retry_ms: int,
        types: Collection[str],
    ) -> None:
        self._time, self._games, self._turns = time, games, turns
        self._url, self._signer, self._session = url, signer, session
        self._backoff, self._types = Backoff(first_retry_ms), types

    async def deliver(self, subject: str) -> int | None:
        """Handles `webhook` work, whose subject is either a whole event, or a type and a game's id."""
        if subject.startswith("{"):
            event = decode_event(subject)
            is_wanted = event.type in self._types and await self._still_holds(event)
            return await self._attempt(event) if is_wanted else None
        kind, game_id = subject.split()
        if kind.replace("turn.reminder", "turn.waiting") not in self._types:
            return None
        if kind.startswith("turn."):  # Format 2 filed turns as webhooks, and its backups still hold some.
            found = await self._turns.look_at_turn(subject)
            return await self._attempt(found) if isinstance(found, AppEvent) else found
        return await self._attempt(released_event(cast(WebhookType, kind), await self._games.get(game_id)))

    async def _still_holds(self, event: AppEvent) -> bool:
        """Returns False for a `turn.waiting` whose turn is over, since its player has no move to make."""
        if event.type != "turn.waiting":
            return True
        then = msgspec.json.decode(event.data)["game"]
        game = await self._games.get(then["id"])
        return game.outcome is None and game.turn_seq == then["seq"]

    async def _attempt(self, event: AppEvent) -> int | None:
        """Tries to deliver the event. Returns when to try again, or None if it is delivered or given up."""
        if self._backoff.is_paused(now_ms := self._time.now_ms()):
            return self._backoff.after_pause_ms(now_ms)
        # After a 410 nothing is sent, but webhooks are kept for a restart: the URL may only be out of date.
        failure = _GONE if self._backoff.is_gone else await self._post(event)
        if failure is None:
            _DELIVERED.inc()
            return None
        now_ms = self._time.now_ms()
        age_ms = now_ms - event.at_ms
        gives_up = age_ms > GIVE_UP_AFTER_MS
        (_ABANDONED if gives_up else _FAILED).inc()
        log.warning("webhook_failed", type=event.type, webhook_id=event.id, cause=failure, gives_up=gives_up)
        return None if gives_up else self._backoff.next_attempt_ms(age_ms, now_ms)

    async def _post(self, event: AppEvent) -> str | None:
        """Returns what went wrong, or None. The text never quotes the URL, which may hold a secret."""
        body, now = msgspec.json.encode(view_of(event)), datetime.now(UTC)
        headers = {
            "Content-Type": "application/json",
            "User-Agent": f"Arbiter/{VERSION}",
            "webhook-id": event.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(event.id, now, body),
        }
        try:
            timeout = aiohttp.ClientTimeout(TIMEOUT_S)
            post = self._session.post(
                self._url, data=body, headers=headers, timeout=timeout, allow_redirects=False
            )
            async with post as response:
                if 200 <= response.status < 300:
                    return None
                retry_after = response.headers.get("Retry-After", "")
                self._backoff.note_failure(response.status, retry_after, self._time.now_ms())
                return f"HTTP {response.status}"
        except (aiohttp.ClientError, TimeoutError) as error:
            return type(error).__name__
