"""Deciding when `turn.waiting` is due. Nothing is polled.

- The commit that begins a turn files `turn` work, unless its own service is sending the game to that player.
- Any other service that is sending them the game withdraws the work.
- Such a service notices a socket that has died (`services/live/roll_call.py`), and the player then
  counts as gone, as if they had closed it.
- When a player has gone, the timekeeper files the work again for each game in which it is their turn.
- Once the event is recorded, the work is parked until the next turn replaces it. So a turn has one event.
"""

from dataclasses import dataclass

from games.due import TURN_PARKED_MS, reminder_ms
from games.policy import policy_of
from services.webhooks.from_games import released_event
from store.app_events.event import AppEvent
from store.app_events.queue import record_event
from store.fleet.presence import Presence
from store.games.commit_loop import Games
from store.keys import partition_of
from store.players.records import ROLL_CALL, Players
from store.transport.database import Database
from store.transport.time import TimeBase


@dataclass(frozen=True)
class Turns:
    _database: Database
    _time: TimeBase
    _presence: Presence
    _games: Games
    _players: Players

    async def record_turn(self, subject: str) -> int | None:
        """Handles `turn` work: records `turn.waiting` if it is due, or returns when to look again."""
        found = await self.look_at_turn(subject)
        if not isinstance(found, AppEvent):
            return found
        kind, game_id = subject.split()
        await record_event(self._database, partition_of(game_id), found)
        return self._time.now_ms() + TURN_PARKED_MS if kind == "turn.waiting" else None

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
            if where.terms:
                # No socket of the player's watches this game, so none would be checked for this turn.
                await self._players.notify(game.seat_to_move.id, ROLL_CALL)
                return None
            # A client that was heard from during this turn may only be between requests, or reloading.
            if where.seen_ms > game.turn_began_ms and where.away_at_ms > self._time.now_ms():
                return where.away_at_ms
        return released_event("turn.waiting", game, reminder=is_reminder)
