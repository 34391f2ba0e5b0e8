"""Challenges: an invitation to one player, which their acceptance turns into a game of the same id."""

import asyncio
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.entries import Seat, Settings, Setup
from games.errors import Refusal
from games.views import seat_view
from store.app_events.event import AppEvent
from store.app_events.types.challenges import ChallengeCreated, ChallengeDeclined, DeclineReason
from store.keys import LOBBY, Key
from store.lobby.invitations import Invitations
from store.lobby.seeks import START_FALLBACK_MS
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

MAX_SENT = 50
MAX_RECEIVED = 200
# This counts one sender's challenges. A bot may be sent more, so that it can be tested.
MAX_TO_ONE_PERSON = 5
# A challenge outlives its expiry, so that a late or repeated request learns what became of it.
_KEPT_AFTER_EXPIRY_MS = 86_400_000

_OPEN, _ANSWER = Script("open_challenge"), Script("answer_challenge")

Status = Literal["pending", "accepted", "declined", "cancelled", "expired"]


class Challenge(Struct, frozen=True, kw_only=True):
    """Stored as JSON, so that Lua can read it.

    An open challenge begins with two empty seats, and the first to accept it becomes its challenger.
    """

    id: str
    creator_id: str
    challenger: Seat | None
    opponent: Seat | None
    is_open: bool
    settings: Settings
    challenger_side: int
    side_by_lot: bool
    created_ms: int
    expires_ms: int
    status: Status = "pending"
    decline_reason: DeclineReason | None = None
    version: int = 1

    @property
    def party_ids(self) -> list[str]:
        """Returns the ids of the players concerned. The creator comes first, unless they are deleted."""
        seated = [seat.id for seat in (self.challenger, self.opponent) if seat and seat.is_account]
        return list(dict.fromkeys(filter(None, [self.creator_id, *seated])))


_decode = msgspec.json.Decoder(Challenge).decode


class Challenges:
    def __init__(self, database: Database, time: TimeBase, invitations: Invitations) -> None:
        self._database, self._keys, self._time = database, database.keys, time
        self._invitations = invitations

    def channel_of(self, player_id: str) -> str:
        """Returns the lobby channel that carries the id of each new or changed challenge of the player's."""
        return self._keys.lobby(f"{Key.CHALLENGE_NEWS}:{player_id}")

    async def open(self, challenge: Challenge) -> Challenge:
        """Stores a challenge and returns it. If its id is taken, returns the challenge that has that id."""
        reply = await self._database.run(
            LOBBY,
            _OPEN,
            [self._key(challenge.id), self._keys.due(LOBBY, "event"), *self._party_keys(challenge)],
            challenge.id,
            msgspec.json.encode(challenge),
            self._time.now_ms(),
            challenge.expires_ms,
            challenge.expires_ms + _KEPT_AFTER_EXPIRY_MS,
            _creation_of(challenge).encode(),
            MAX_SENT,
            MAX_RECEIVED,
            MAX_SENT if challenge.opponent and challenge.opponent.kind == "bot" else MAX_TO_ONE_PERSON,
        )
        if reply == 1:
            raise Refusal(
                "too_many_challenges_sent",
                f"You have {MAX_SENT} challenges waiting, which is the limit. Cancel one.",
                limit=MAX_SENT,
            )
        if reply == 2:
            raise Refusal(
                "too_many_challenges_received",
                f"This player has {MAX_RECEIVED} challenges to answer already.",
                limit=MAX_RECEIVED,
            )
        if reply == 3:
            raise Refusal(
                "too_many_challenges_to_player",
                f"This player has {MAX_TO_ONE_PERSON} challenges of yours to answer already.",
                limit=MAX_TO_ONE_PERSON,
            )
        await self._note(challenge)
        return self._parse(reply) if reply else challenge

    async def find(self, challenge_id: str) -> Challenge | None:
        raw = await self._database.call(LOBBY, "GET", self._key(challenge_id))
        return None if raw is None else self._parse(raw)

    async def pending_ids(self, player_id: str) -> list[str]:
        unexpired = (f"({self._time.now_ms()}", "+inf", "BYSCORE")
        sent, received = await asyncio.gather(
            *(self._database.call(LOBBY, "ZRANGE", key, *unexpired) for key in self._lists_of(player_id))
        )
        return [challenge_id.decode() for challenge_id in (*sent, *received)]

    async def pending(self, player_id: str) -> list[Challenge]:
        """Returns the pending challenges that the player has sent or received, newest first."""
        found = await asyncio.gather(*map(self.find, await self.pending_ids(player_id)))
        standing = [challenge for challenge in found if challenge and challenge.status == "pending"]
        return sorted(standing, key=lambda challenge: challenge.created_ms, reverse=True)

    async def decline(self, pending: Challenge, reason: DeclineReason) -> bool:
        """Declines a challenge that has both its players. Returns what `change` does."""
        assert pending.challenger is not None and pending.opponent is not None
        data = ChallengeDeclined(
            pending.id, seat_view(pending.challenger), seat_view(pending.opponent), reason
        )
        event = AppEvent.of(
            data, self._time.now_ms(), identity=[pending.id, pending.created_ms], player_ids=pending.party_ids
        )
        return await self.change(replace(pending, status="declined", decline_reason=reason), event=event)

    async def change(
        self, changed: Challenge, setup: Setup | None = None, event: AppEvent | None = None
    ) -> bool:
        """Stores a changed challenge and its app event, if any, and with `setup` records its game's start.

        Returns False if the stored challenge has changed since the version that `changed` was made from.
        """
        keys = [self._key(changed.id), self._keys.lobby(Key.STARTS)]
        keys += [self._keys.due(LOBBY, kind) for kind in ("start", "event")]
        now_ms = self._time.now_ms()
        arguments = (
            changed.id,
            changed.version,
            msgspec.json.encode(replace(changed, version=changed.version + 1)),
            changed.expires_ms if changed.status == "pending" else "",
            msgspec.msgpack.encode(setup) if setup else b"",
            now_ms,
            now_ms + START_FALLBACK_MS,
            event.encode() if event else b"",
        )
        answer = self._database.run(LOBBY, _ANSWER, keys + self._party_keys(changed), *arguments)
        return bool((await asyncio.gather(answer, self._note(changed)))[0])

    async def _note(self, challenge: Challenge) -> None:
        kept_until_ms = challenge.expires_ms + _KEPT_AFTER_EXPIRY_MS
        await self._invitations.note(challenge.party_ids, Key.CHALLENGE, challenge.id, kept_until_ms)

    def _parse(self, raw: bytes) -> Challenge:
        """Nothing is written when a challenge expires: whoever reads it sees that it has."""
        challenge = _decode(raw)
        has_expired = challenge.status == "pending" and challenge.expires_ms <= self._time.now_ms()
        return replace(challenge, status="expired") if has_expired else challenge

    def _key(self, challenge_id: str) -> str:
        return self._keys.lobby(f"{Key.CHALLENGE}:{challenge_id}")

    def _lists_of(self, player_id: str) -> tuple[str, str]:
        return self._keys.lobby(f"{Key.CHALLENGES_SENT}:{player_id}"), self._keys.lobby(
            f"{Key.CHALLENGES_RECEIVED}:{player_id}"
        )

    def _party_keys(self, challenge: Challenge) -> list[str]:
        keys = []
        for player_id in challenge.party_ids:
            sent, received = self._lists_of(player_id)
            keys += [sent if player_id == challenge.creator_id else received, self.channel_of(player_id)]
        return keys


def _creation_of(challenge: Challenge) -> AppEvent:
    settings, at_ms = challenge.settings, challenge.created_ms
    data = ChallengeCreated(
        challenge.id,
        challenge.creator_id,
        seat_view(challenge.challenger) if challenge.challenger else None,
        seat_view(challenge.opponent) if challenge.opponent else None,
        str(settings.time_control) if settings.time_control else None,
        settings.rated,
        settings.variant,
        challenge.expires_ms,
    )
    return AppEvent.of(data, at_ms, identity=[challenge.id, at_ms], player_ids=challenge.party_ids)
