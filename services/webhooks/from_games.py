"""The app events that follow from a game's log.

A commit files only the number of the entry (see `games/due.py`), and the event is built from that here.
"""

import msgspec
from msgspec import Raw

from games.entries import Chatted, Corrected, Finished, Ruling, Settled, TimeAdded
from games.game import Game
from games.log import rewind, steps_between
from games.pgn import game_pgn
from games.views import COLORS, seat_view
from services.webhooks.payloads import WebhookType, frozen_view, webhook_for
from store.app_events.event import AppEvent, EventData
from store.app_events.types.games import ChatPosted, GameCorrected, GameRuled, GameTimeAdded, RuledResult


def released_event(kind: WebhookType, game: Game, *, reminder: bool = False) -> AppEvent:
    """Builds `game.started`, `game.finished` or `turn.waiting`, in the form of the first release."""
    event_id, webhook = webhook_for(kind, game, reminder=reminder)
    at_ms, data = round(webhook.timestamp.timestamp() * 1000), Raw(msgspec.json.encode(webhook.data))
    return AppEvent(event_id, kind, at_ms, tuple(dict.fromkeys(game.account_ids)), data)


def event_at(game: Game, seq: int) -> AppEvent | None:
    """Returns the event for entry `seq` of the game, or None if that entry is gone or causes no event."""
    if seq == 1:
        return released_event("game.started", game)
    if seq > game.seq:
        return None
    then, named = rewind(game, seq), game.account_ids
    data: EventData
    match entry := next(steps_between(rewind(game, seq - 1), then)).entry:
        case Settled() if not then.corrections:
            return released_event("game.finished", game)
        case Settled():
            data = GameCorrected(game.id, frozen_view(then), game_pgn(then))
        case Finished(ruling=Ruling() as ruling) | Corrected(ruling=ruling):
            data = GameRuled(game.id, _result_of(entry.winner, ruling), ruling.note, ruling.moderator)
        case TimeAdded():
            data, named = GameTimeAdded(game.id, COLORS[entry.side], entry.added_ms, entry.moderator), []
        case Chatted():
            seat = game.setup.seats[entry.by]
            data = ChatPosted(game.id, seq, seat_view(seat), COLORS[entry.by], entry.text)
            named = [seat.id] if seat.is_account else []
        case _:
            return None
    # The identity includes the time, since after a restore another entry can have the same number.
    return AppEvent.of(data, then.at_ms, identity=[game.id, seq, then.at_ms], player_ids=named)


def _result_of(winner: int | None, ruling: Ruling) -> RuledResult:
    return "void" if ruling.void else "1/2-1/2" if winner is None else "0-1" if winner else "1-0"
