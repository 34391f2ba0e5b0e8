"""What each entry does to a game. Nothing is judged here: the entry already says what happened."""

from dataclasses import replace
from typing import assert_never

from clocks import with_side
from clocks.spans import covered_ms
from games import entries
from games.game import FREE_PLIES, ChatLine, Game, Outcome
from rules import Position


def apply_entry(game: Game, entry: entries.Entry, position: Position | None) -> None:
    """Applies the entry to a fresh copy of a game, whose `at_ms` is already the entry's time.

    `position` is the position after a move, if the caller has it.
    """
    match entry:
        case entries.Moved():
            _move(game, entry, game.position.after(entry.move) if position is None else position)
        case entries.Finished():
            game.outcome = Outcome.of(entry)
            game.finished_ms = game.at_ms
            game.clock = game.clock and game.clock.stop(game.at_ms)
            game.draw_offer = game.takeback_offer = None
            game.touched = None
        case entries.Settled():
            game.settled = True
            game.rating_changes = entry.rating_changes
        case entries.Corrected():
            game.outcome = Outcome.of(entry)
            game.settled, game.rating_changes = False, None
            game.corrections += 1
        case entries.TimeAdded():
            game.clock = game.clock and game.clock.credit(entry.side, entry.added_ms)
        case entries.DrawOffered():
            game.draw_offer = entry.by
            game.draw_offered_at_ply = with_side(game.draw_offered_at_ply, entry.by, game.ply)
        case entries.DrawDeclined():
            game.draw_offer = None
            game.declined = ("draw", entry.by)
        case entries.RematchOffered():
            game.rematch_offer = entry.by
            game.rematch_offers_made += 1
            game.declined = None
        case entries.RematchDeclined():
            game.rematch_offer = None
            game.declined = ("rematch", entry.by)
        case entries.RematchLapsed():
            game.rematch_offer = None
        case entries.RematchStarted():
            game.rematch_offer = None
            game.rematch_game = entry.game_id
        case entries.OutageCredited():
            _credit_outage(game, entry)
        case entries.DelayCredited():
            if game.outcome is None and not game.is_clock_running and entry.by == game.position.turn:
                _excuse(game, entry.start_ms, entry.end_ms)
            if game.clock is not None:
                paused = game.clock.pause(entry.by, entry.start_ms, entry.end_ms)
                game.clock = paused.credit(entry.by, entry.refund_ms)
        case entries.PresenceChanged():
            game.absent_since_ms = with_side(game.absent_since_ms, entry.by, entry.absent_since_ms)
        case entries.Touched():
            game.touched, game.moves_after_touches = entry.square, ()
        case entries.TouchedAgain():
            game.moves_after_touches = entry.moves
        case entries.TakebackOffered():
            game.takeback_offer = entry.by
            _count_asking(game, entry.by)
            _note_takeback_key(game, entry.key)
        case entries.TakebackDeclined():
            game.takeback_offer = None
            game.declined = ("takeback", entry.by)
            _note_takeback_key(game, entry.key)
        case entries.TakenBack():
            _take_back(game, entry)
        case entries.MoveDoubted():
            game.takebacks = replace(
                game.takebacks, doubted=(*game.takebacks.doubted, (entry.seq, game.at_ms))
            )
        case entries.Chatted():
            game.chat_lines += (ChatLine(game.seq, game.at_ms, entry),)
        case entries.Refused():
            pass
        case _:
            assert_never(entry)


def _move(game: Game, entry: entries.Moved, position: Position) -> None:
    side, ending = game.position.turn, entry.ending
    game.position = position
    game.ply += 1
    game.turn_seq, game.moved_ms = game.seq, game.at_ms
    _begin_waiting(game, 1 - side)
    if game.clock is not None:
        starts_at_ms = game.waiting_since_ms if game.ply >= FREE_PLIES and ending is None else None
        server_ms = entry.told_late_ms + entry.handled_late_ms
        game.clock = game.clock.press(
            side, game.at_ms, entry.lag_ms, starts_at_ms=starts_at_ms, server_ms=server_ms
        )
    if ending is not None:
        game.outcome = Outcome(ending, side if ending == "checkmate" else None)
        game.finished_ms = game.at_ms
    # Moving declines the opponent's offer; the mover's own stands.
    if game.draw_offer != side or ending is not None:
        game.draw_offer = None
    game.declined = None
    game.touched = None
    game.takeback_offer = None


def _count_asking(game: Game, side: int) -> None:
    past = game.takebacks
    game.takebacks = replace(
        past,
        asked=with_side(past.asked, side, past.asked[side] + 1),
        asked_in_turn=with_side(past.asked_in_turn, side, game.turn_seq),
    )


def _note_takeback_key(game: Game, key: bytes | None) -> None:
    if key is not None:
        game.takebacks = replace(game.takebacks, keys=(*game.takebacks.keys, key))


def _take_back(game: Game, entry: entries.TakenBack) -> None:
    if game.takeback_offer is None:  # This takeback needed no answer, so no offer has counted it yet.
        _count_asking(game, entry.by)
    position = Position.from_fen(entry.fen, game.position.chess960)
    for move in entry.quiet_moves:
        position = position.after(move)
    game.position = position
    game.ply -= len(entry.undone)
    game.turn_seq, game.moved_ms = game.seq, entry.moved_ms
    _begin_waiting(game, position.turn)
    if game.clock is not None and entry.left_ms is not None:
        if game.ply >= FREE_PLIES:
            game.clock = game.clock.set_to(entry.left_ms, position.turn, game.waiting_since_ms)
        else:
            game.clock = game.clock.set_to(entry.left_ms, None, game.at_ms)
    white_ply, black_ply = game.draw_offered_at_ply
    game.draw_offered_at_ply = (
        None if white_ply is None or white_ply > game.ply else white_ply,
        None if black_ply is None or black_ply > game.ply else black_ply,
    )
    game.draw_offer = game.takeback_offer = game.touched = None
    game.declined = None
    _note_takeback_key(game, entry.key)
    past = game.takebacks
    game.takebacks = replace(past, last_seq=game.seq, last_ms=game.at_ms, undone=past.undone + entry.undone)


def _credit_outage(game: Game, entry: entries.OutageCredited) -> None:
    for side, refund_ms in enumerate(entry.refunds_ms):
        if refund_ms is None:
            continue
        start_ms = max(entry.outage.start_ms, game.free_until_ms[side])
        game.free_until_ms = with_side(game.free_until_ms, side, entry.free_until_ms)
        if game.clock is not None:
            game.clock = game.clock.pause(side, start_ms, entry.free_until_ms).credit(side, refund_ms)
        if side == game.position.turn:
            _excuse(game, start_ms, entry.free_until_ms)


def _begin_waiting(game: Game, side: int) -> None:
    """Begins the side's turn. No time counts against them until any grace of theirs is over."""
    now_ms, free_until_ms = game.at_ms, game.free_until_ms[side]
    if free_until_ms > now_ms:
        game.waiting_since_ms, game.excused = free_until_ms, ((now_ms, free_until_ms),)
    else:
        game.waiting_since_ms, game.excused = now_ms, ()


def _excuse(game: Game, start_ms: int, end_ms: int) -> None:
    """Puts off this turn's timer by the part of the span that lies in the turn and is not yet excused."""
    start_ms = max(start_ms, game.turn_began_ms)
    if end_ms > start_ms:
        game.waiting_since_ms += end_ms - start_ms - covered_ms(game.excused, start_ms, end_ms)
        game.excused += ((start_ms, end_ms),)
