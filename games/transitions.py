"""What each entry does to a game. Nothing is judged here: the entry already says what happened."""

from typing import Any, assert_never

from clocks import with_side
from games import entries
from games.game import FREE_PLIES, Game, Outcome
from rules import Position

Changes = dict[str, Any]


def changes_by(game: Game, entry: entries.Entry, now_ms: int, position: Position | None) -> Changes:
    """The fields that the entry changes. `position` is the one after a move, where the caller has it."""
    match entry:
        case entries.Moved():
            return _moved(game, entry, now_ms, position or game.position.after(entry.move))
        case entries.Finished():
            return {
                "outcome": Outcome(entry.reason, entry.winner),
                "clock": game.clock and game.clock.stop(now_ms),
                "draw_offer": None,
                "touched": None,
            }
        case entries.Settled():
            return {"settled": True, "rating_changes": entry.rating_changes}
        case entries.DrawOffered():
            offered_at_ply = with_side(game.draw_offered_at_ply, entry.by, game.ply)
            return {"draw_offer": entry.by, "draw_offered_at_ply": offered_at_ply}
        case entries.DrawDeclined():
            return {"draw_offer": None, "declined": ("draw", entry.by)}
        case entries.RematchOffered():
            return {
                "rematch_offer": entry.by,
                "rematch_offers_made": game.rematch_offers_made + 1,
                "declined": None,
            }
        case entries.RematchDeclined():
            return {"rematch_offer": None, "declined": ("rematch", entry.by)}
        case entries.RematchLapsed():
            return {"rematch_offer": None}
        case entries.RematchStarted():
            return {"rematch_offer": None, "rematch_game": entry.game_id}
        case entries.Excused():
            return _excused(game, entry)
        case entries.Sighted():
            return {"absent_since_ms": with_side(game.absent_since_ms, entry.by, entry.absent_since_ms)}
        case entries.Touched():
            return {"touched": entry.square}
        case entries.Chatted():
            return {"chats": game.chats + 1}
        case entries.Refused():
            return {}
    assert_never(entry)


def _moved(game: Game, entry: entries.Moved, now_ms: int, position: Position) -> Changes:
    side, ply, clock = game.position.turn, game.ply + 1, game.clock
    turn_starts_ms = max(now_ms, game.free_until_ms[1 - side])
    if clock is not None:
        runs = ply >= FREE_PLIES and entry.ending is None
        clock = clock.press(side, now_ms, entry.lag_ms, starts_at_ms=turn_starts_ms if runs else None)
    return {
        "position": position,
        "ply": ply,
        "clock": clock,
        "waiting_since_ms": turn_starts_ms,
        "outcome": entry.ending and Outcome(entry.ending, side if entry.ending == "checkmate" else None),
        # Moving declines the opponent's offer; the mover's own stands.
        "draw_offer": side if game.draw_offer == side and entry.ending is None else None,
        "declined": None,
        "touched": None,
    }


def _excused(game: Game, entry: entries.Excused) -> Changes:
    clock, free_until_ms, waiting_since_ms = game.clock, game.free_until_ms, game.waiting_since_ms
    for side, refund_ms in enumerate(entry.refunds_ms):
        if refund_ms is None:
            continue
        start_ms = max(entry.outage.start_ms, free_until_ms[side])
        free_until_ms = with_side(free_until_ms, side, entry.free_until_ms)
        if clock is not None:
            clock = clock.pause(side, start_ms, entry.free_until_ms).credit(side, refund_ms)
        if side == game.position.turn:
            waiting_since_ms += max(0, entry.free_until_ms - max(start_ms, waiting_since_ms))
    return {"clock": clock, "free_until_ms": free_until_ms, "waiting_since_ms": waiting_since_ms}
