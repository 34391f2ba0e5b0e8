"""The client that an app's back end holds: the admin API, the event feed, and the check of webhooks."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from pathlib import Path
from typing import Protocol, Self, cast

from standardwebhooks import Webhook, WebhookVerificationError

from arbiter_client._api import AdminApi, Api
from arbiter_client._errors import PASSING, ArbiterError
from arbiter_client._http import Http
from arbiter_client._platform import Platform
from arbiter_client._timers import back_off_ms, sleep
from arbiter_client._tokens import Tokens
from arbiter_client.types import AnyAppEvent, FeedPage, Tournament

_FEED_WAIT_S = 25
_FEED_PAGE_EVENTS = 100
_EMPTY_PAGE_PAUSE_MS = 250  # A service that is stopping does not wait before it answers with an empty page.


class CursorStore(Protocol):
    """Where a reader of the feed keeps its place, which is a short text."""

    async def load(self) -> str | None: ...

    async def save(self, cursor: str) -> None: ...


class CursorFile:
    def __init__(self, path: str | Path) -> None:
        self._path = Path(path)

    async def load(self) -> str | None:
        return await asyncio.to_thread(
            lambda: self._path.read_text().strip() if self._path.exists() else None
        )

    async def save(self, cursor: str) -> None:
        await asyncio.to_thread(self._replace_with, cursor)

    def _replace_with(self, cursor: str) -> None:
        """A crash then leaves the old cursor or the new one, and never a part."""
        draft = self._path.with_name(f"{self._path.name}.new")
        draft.write_text(cursor)
        draft.replace(self._path)


class _Forgetful:
    async def load(self) -> None:
        pass

    async def save(self, cursor: str) -> None:
        pass


class _AdminKey(Tokens):
    def note_refused(self, token: str, error: ArbiterError) -> bool:
        """A refused key is kept, since the next request may reach a process that already knows it."""
        return False


class Admin(AdminApi):
    """Has a method for each route that only the admin may call. Each raises `ArbiterError` if it is refused."""

    def __init__(self, url: str, admin_key: str, *, platform: Platform | None = None) -> None:
        self._platform = platform or Platform()
        super().__init__(
            Http(url, self._platform, _AdminKey(admin_key, None, self._platform, lambda _: None))
        )
        self.api = Api(self._http)
        """The other routes, called with the admin key. Those of tournaments and of look-ups take it."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._platform.close()

    async def enter_player(self, tournament_id: str, player_id: str) -> Tournament:
        """Enters a player in any tournament, or brings back one who has left or was removed."""
        return await self.api.enter_player(tournament_id, player_id)

    async def feed(
        self, store: CursorStore | None = None, *, skip_past: bool = False
    ) -> AsyncGenerator[AnyAppEvent, None]:
        """Yields every event in order, for ever, and waits while the server is away.

        An event counts as handled when the next is asked for, and `store` then keeps that. So after a crash only
        the event that was being handled comes again. Without a cursor it begins at the oldest event, or
        with `skip_past` at the present.
        It raises `ArbiterError` with the code `feed_expired` or `feed_rewound` if its place has gone.
        """
        store = store or _Forgetful()
        cursor = await store.load()
        if not cursor and skip_past:
            await store.save(cursor := (await self._read_feed("latest", wait_s=0))["next"])
        # The server's cursors lie between pages, so ours adds the id of the last event that was handled.
        after, _, handled_id = (cursor or "").partition("/")
        while True:
            page = await self._read_feed(after, _FEED_WAIT_S)
            ids = [event["id"] for event in page["events"]]
            for event in page["events"][ids.index(handled_id) + 1 if handled_id in ids else 0 :]:
                yield event
                await store.save(f"{after}/{event['id']}")
            if page["next"] != after:
                after, handled_id = page["next"], ""
                await store.save(after)
            else:
                await sleep(self._platform, _EMPTY_PAGE_PAUSE_MS)

    async def _read_feed(self, after: str, wait_s: int) -> FeedPage:
        failures = 0
        while True:
            try:
                return await self.get_events(after=after or None, wait=wait_s, limit=_FEED_PAGE_EVENTS)
            except ArbiterError as error:
                if error.code not in PASSING:
                    raise
                if not failures:
                    self._platform.report_error(error)
            await sleep(self._platform, back_off_ms(self._platform, failures))
            failures += 1


def verify_webhook(secret: str, body: bytes, headers: Mapping[str, str]) -> AnyAppEvent:
    """Returns a webhook's event. If it is forged or old, raises `ArbiterError` with the code `bad_webhook`.

    `secret` is the server's `--webhook-secret`, and `body` the request's bytes as they came.
    """
    verifier = Webhook(secret if secret.startswith("whsec_") else secret.encode())
    try:
        return cast(AnyAppEvent, verifier.verify(body, dict(headers)))
    except (WebhookVerificationError, ValueError) as error:
        raise ArbiterError("bad_webhook", str(error)) from None
