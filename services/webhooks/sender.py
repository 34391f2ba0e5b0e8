"""Delivers webhooks at least once. They are due work, so they outlive a restart and delay no game."""

import base64
import binascii
from datetime import UTC, datetime
from typing import cast

import aiohttp
import structlog
from prometheus_client import Counter
from standardwebhooks import Webhook as Signer

from games.game import Game
from services.errors import CannotStart
from services.packets import encode_json
from services.version import VERSION
from services.webhooks.payloads import Webhook, WebhookType, webhook_for
from store.store import Store

TIMEOUT_S = 10
AT_ONCE = 32
FIRST_RETRY_MS = 1_000
LONGEST_RETRY_MS = 3_600_000
GIVE_UP_AFTER_MS = 3 * 86_400_000

ATTEMPTS = Counter("arbiter_webhooks_total", "Attempts to deliver a webhook, by result", ["result"])
_DELIVERED, _FAILED, _ABANDONED = (ATTEMPTS.labels(result) for result in ("delivered", "failed", "abandoned"))
log = structlog.get_logger()


def signer_for(secret: str) -> Signer:
    """`whsec_` and base64 is the standard's form. Any other text is the key as it stands."""
    if not secret.startswith("whsec_"):
        return Signer(secret.encode())
    try:
        return Signer(
            base64.b64decode(secret.removeprefix("whsec_") + "=" * (-(len(secret) - 6) % 4), validate=True)
        )
    except (binascii.Error, RuntimeError, ValueError):
        raise CannotStart("--webhook-secret starts with whsec_, but the rest is not base64") from None


def retry_delay_ms(age_ms: int) -> int:
    """Half the webhook's age: the waits grow exponentially, and no count of attempts need be stored."""
    return min(LONGEST_RETRY_MS, max(FIRST_RETRY_MS, age_ms // 2))


async def discard_webhook(subject: str) -> None:
    """For a scorekeeper that has nobody to tell."""


class Sender:
    def __init__(self, store: Store, url: str, signer: Signer, session: aiohttp.ClientSession) -> None:
        self._store, self._url, self._signer, self._session = store, url, signer, session
        store.work_on("webhook", self._deliver, concurrency=AT_ONCE)

    async def _deliver(self, subject: str) -> int | None:
        kind, game_id = subject.split()
        game = await self._store.games.load(game_id)
        if kind == "turn.waiting" and not await self._waits_for_absent_player(game):
            return None
        webhook_id, webhook = webhook_for(cast(WebhookType, kind), game)
        failure = await self._post(webhook_id, webhook)
        if failure is None:
            _DELIVERED.inc()
            return None
        now_ms = self._store.time.now_ms()
        age_ms = now_ms - int(webhook.timestamp.timestamp() * 1000)
        gives_up = age_ms > GIVE_UP_AFTER_MS
        (_ABANDONED if gives_up else _FAILED).inc()
        log.warning("webhook_failed", type=kind, game_id=game_id, cause=failure, gives_up=gives_up)
        return None if gives_up else now_ms + retry_delay_ms(age_ms)

    async def _waits_for_absent_player(self, game: Game) -> bool:
        if game.outcome is not None or not game.seat_to_move.is_account:
            return False
        return not (await self._store.presence.find(game.seat_to_move.id)).terms

    async def _post(self, webhook_id: str, webhook: Webhook) -> str | None:
        """Returns what went wrong. That never quotes the URL, which may hold a secret."""
        body, now = encode_json(webhook), datetime.now(UTC)
        headers = {
            "Content-Type": "application/json",
            "User-Agent": f"Arbiter/{VERSION}",
            "webhook-id": webhook_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(webhook_id, now, body.decode()),
        }
        try:
            timeout = aiohttp.ClientTimeout(TIMEOUT_S)
            post = self._session.post(
                self._url, data=body, headers=headers, timeout=timeout, allow_redirects=False
            )
            async with post as response:
                return None if 200 <= response.status < 300 else f"HTTP {response.status}"
        except (aiohttp.ClientError, TimeoutError) as error:
            return type(error).__name__
