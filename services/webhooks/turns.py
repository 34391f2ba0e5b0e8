"""Deciding when `turn.waiting` is due."""

from dataclasses import dataclass

from games.due import reminder_ms
from games.policy import policy_of
from services.webhooks.from_games import released_event
from store.app_events.event import AppEvent
from store.app_events.queue import record_event
from store.fleet.presence import PlayerPresence, Presence
from store.games.commit_loop import Games
from store.keys import partition_of
from store.transport.database import Database
from store.transport.time import TimeBase

SHORTEST_LOOK_INTERVAL_MS = 1_000
LONGEST_LOOK_INTERVAL_MS = 30_000


@dataclass(frozen=True)
class Turns:
    _database: Database
    _time: TimeBase
    _presence: Presence
    _games: Games

    async def record_turn(self, subject: str) -> int | None:
        """Handles `turn` work: records `turn.waiting` if it is due, or returns when to look again."""
        found = await self.look_at_turn(subject)
        if not isinstance(found, AppEvent):
            return found
        await record_event(self._database, partition_of(subject.split()[1]), found)
        return None

    async def look_at_turn(self, subject: str) -> AppEvent | int | None:
        """Returns the event if it is due, or the time to look again, or None if no player is awaited."""
        kind, game_id = subject.split()
        game = await self._games.get(game_id)
        if game.outcome is not None or not game.seat_to_move.is_account:
            return None
        if is_reminder := kind == "turn.reminder":
            if (due_ms := reminder_ms(game)) is None or due_ms > self._time.now_ms():
                return due_ms  # An outage has moved the deadline.
        elif not policy_of(game.setup).by_days:
            where = await self._presence.find(game.seat_to_move.id)
            if again_ms := next_look_ms(where, game.waiting_since_ms, self._time.now_ms()):
                return again_ms
        return released_event("turn.waiting", game, reminder=is_reminder)


def next_look_ms(where: PlayerPresence, turn_began_ms: int, now_ms: int) -> int | None:
    """Returns when to check again whether the player to move has gone, or None if they have gone.

    A phone in a pocket often leaves its socket open but dead, so one look as the turn begins is not enough.
    """
    if where.terms:
        return now_ms + min(
            LONGEST_LOOK_INTERVAL_MS, max(SHORTEST_LOOK_INTERVAL_MS, (now_ms - turn_began_ms) // 2)
        )
    # A client that was heard from during this turn may only be between requests, or reloading its page.
    return where.away_at_ms if where.seen_ms > turn_began_ms and where.away_at_ms > now_ms else None
