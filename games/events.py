"""A game's log as clients see it: one event for each entry."""

from collections.abc import Iterator
from itertools import chain
from typing import assert_never

from msgspec import UNSET
from msgspec.structs import replace

from games import deadlines, entries, views
from games.event_types import (
    AddedTime,
    ChatEvent,
    ClockEvent,
    CommandRefusedEvent,
    CorrectedEvent,
    DrawDeclinedEvent,
    DrawOfferedEvent,
    Event,
    FinishedEvent,
    MoveEvent,
    PresenceEvent,
    RematchDeclinedEvent,
    RematchLapsedEvent,
    RematchOfferedEvent,
    RematchStartedEvent,
    SettledEvent,
    Snapshot,
    Started,
    TakebackDeclinedEvent,
    TakebackOfferedEvent,
    TouchedEvent,
)
from games.game import Game, Step
from games.log import rewind, steps_between
from games.view_types import RatingChanges
from games.views import COLORS
from rules import square_name

MAX_REPLAYED_EVENTS = 600  # A client that missed more events is better served by a snapshot.


def event_of(step: Step) -> Event:
    """Returns the step's event as a spectator sees it. `with_private_chat` makes a player's from it."""
    game, entry = step.after, step.entry
    if isinstance(entry, entries.Moved):
        return _move_event(step, entry)
    event = _undated_event(game, entry)
    event.at = game.at_ms
    return event


def _undated_event(game: Game, entry: entries.Entry) -> Event:
    assert not isinstance(entry, entries.Moved)
    head = (game.id, game.seq, game.cursor)
    match entry:
        case entries.Finished():
            return FinishedEvent(*head, views.outcome_of(game), views.clock_view(game.clock))
        case entries.Corrected():
            return CorrectedEvent(*head, views.outcome_of(game))
        case entries.Settled():
            return SettledEvent(*head, entry.rating_changes and RatingChanges(*entry.rating_changes))
        case entries.DrawOffered():
            return DrawOfferedEvent(*head, COLORS[entry.by])
        case entries.DrawDeclined():
            return DrawDeclinedEvent(*head, COLORS[entry.by])
        case entries.TakebackOffered():
            return TakebackOfferedEvent(*head, COLORS[entry.by])
        case entries.TakebackDeclined():
            return TakebackDeclinedEvent(*head, COLORS[entry.by])
        case entries.TakenBack():
            # Even a client that knows nothing of takebacks can follow a snapshot.
            return snapshot_of(game, game.at_ms)
        case entries.MoveDoubted():
            return CommandRefusedEvent(*head, COLORS[entry.by], "move", "stale_ply")
        case entries.RematchOffered():
            return RematchOfferedEvent(*head, COLORS[entry.by])
        case entries.RematchDeclined():
            return RematchDeclinedEvent(*head, COLORS[entry.by])
        case entries.RematchLapsed():
            return RematchLapsedEvent(*head, COLORS[entry.by])
        case entries.RematchStarted():
            return RematchStartedEvent(*head, entry.game_id)
        case entries.OutageCredited() | entries.DelayCredited() | entries.TimeAdded():
            clock = views.clock_view(game.clock)
            added = (
                AddedTime(COLORS[entry.side], entry.added_ms)
                if isinstance(entry, entries.TimeAdded)
                else UNSET
            )
            return ClockEvent(
                *head, clock, deadlines.abort_at_ms(game), deadlines.claim_win_at_ms(game), added
            )
        case entries.PresenceChanged():
            present = entry.absent_since_ms is None
            return PresenceEvent(*head, COLORS[entry.by], present, deadlines.claim_win_at_ms(game))
        case entries.Touched() | entries.TouchedAgain():
            assert game.touched is not None
            return TouchedEvent(*head, COLORS[entry.by], square_name(game.touched), views.legal_moves(game))
        case entries.Chatted():
            return ChatEvent(*head, COLORS[entry.by], entry.text if game.shows_spectators(entry) else "")
        case entries.Refused():
            return CommandRefusedEvent(
                *head, COLORS[entry.by], entry.command, entry.code, entry.reason or UNSET
            )
    assert_never(entry)


def _move_event(step: Step, entry: entries.Moved) -> MoveEvent:
    game, origin, position = step.after, step.before.position, step.after.position
    return MoveEvent(
        game.setup.id,
        game.seq,
        game.cursor,
        game.ply,
        origin.uci(entry.move),
        origin.san(entry.move, position),
        position.fen(),
        COLORS[position.turn],
        views.legal_moves(game),
        position.checkers(),
        views.clock_view(game.clock),
        views.color_name(game.draw_offer),
        views.claimable_draw(game),
        deadlines.abort_at_ms(game),
        deadlines.claim_win_at_ms(game),
        views.outcome_of(game),
        at=game.at_ms,
    )


def snapshot_of(game: Game, now_ms: int, reader_id: str | None = None) -> Snapshot:
    return Snapshot(game.id, game.seq, game.cursor, views.game_view(game, now_ms, reader_id), at=game.at_ms)


def with_private_chat(event: Event, game: Game) -> Event:
    """Returns the event as a player sees it, with all of the chat. `game` must be at that event or later."""
    if isinstance(event, ChatEvent):
        return replace(event, text=next(line.entry.text for line in game.chat_lines if line.seq == event.seq))
    if isinstance(event, Snapshot):
        lines = [line for line in views.chat_views(game) if line.seq <= event.seq]
        return replace(event, game=replace(event.game, chat_lines=lines))
    return event


def each_event_since(
    game: Game, since: str | int | None, earlier: Game | None = None
) -> Iterator[Event] | None:
    """Returns the events after a cursor or a bare `seq`, each worked out only when it is asked for.

    Returns None if that point is not in this game's history, or is too long ago to replay. `earlier` is the
    game as it was at that point, if the caller has it.
    """
    number, _, checksum = str(since).strip().partition("-")
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        return None
    seq = int(number)
    if not 0 <= game.seq - seq <= MAX_REPLAYED_EVENTS:
        return None
    if game.was_taken_back_after(seq) and game.seq > MAX_REPLAYED_EVENTS:
        return None  # The snapshot for an earlier takeback can cost a replay of the whole game.
    cursor = f"{seq}-{checksum}" if checksum else None
    if seq == game.seq:
        return iter(()) if cursor in (None, game.cursor) else None
    if earlier is not None and earlier.seq == seq and game.log.startswith(earlier.log):
        seen = earlier
    else:
        seen = rewind(game, max(1, seq))
    if cursor not in (None, seen.cursor):
        return None
    events: list[Event] = [Started(seen.id, seen.seq, seen.cursor, at=seen.at_ms)] if seq == 0 else []
    return chain(events, map(event_of, steps_between(seen, game)))
