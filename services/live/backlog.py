"""The events that a client has missed. They are worked out in slices, since hundreds would hold the loop."""

import asyncio

from games.event_types import Event
from games.events import each_event_since, snapshot_of, with_private_chat
from games.game import Game
from store.transport.time import TimeBase

_EVENTS_A_TURN = 8  # The work then yields to the event loop.


async def missed_events(
    game: Game, since: str | int | None, reader_id: str | None, earlier: Game | None = None
) -> list[Event] | None:
    """Returns the events after `since`, or None if the client needs a snapshot.

    Live events can come while this runs, and the caller must keep them for afterwards.
    """
    if (each := each_event_since(game, since, earlier)) is None:
        return None
    events: list[Event] = []
    has_private_chat = game.shows_all_chat_to(reader_id)
    for event in each:
        events.append(with_private_chat(event, game) if has_private_chat else event)
        if len(events) % _EVENTS_A_TURN == 0:
            await asyncio.sleep(0)
    return events


async def backlog_of(
    game: Game, since: str | int | None, time: TimeBase, reader_id: str | None
) -> list[Event]:
    """Returns the events after `since`, or else a snapshot."""
    events = await missed_events(game, since, reader_id)
    return [snapshot_of(game, time.now_ms(), reader_id)] if events is None else events
