"""A game as clients see it."""

from typing import Final, cast

import msgspec

from clocks import Clock, Pair
from games import deadlines
from games.entries import Seat, Setup
from games.game import Game, Outcome
from games.log import first_position
from games.move_list import written_moves
from games.view_types import (
    ChatLineView,
    ClockView,
    Color,
    GameView,
    OutcomeView,
    Points,
    RatingChanges,
    Result,
    SeatView,
    TournamentBoardView,
)
from rules import square_name

COLORS: Final[Pair[Color]] = ("white", "black")


def color_name(side: int | None) -> Color | None:
    return None if side is None else COLORS[side]


def seat_view(seat: Seat) -> SeatView:
    return SeatView(seat.id, seat.name, seat.rating, seat.kind == "computer", seat.kind == "bot")


def clock_view(clock: Clock | None) -> ClockView | None:
    if clock is None:
        return None
    white_ms, black_ms = clock.remaining_ms
    return ClockView(max(0, white_ms), max(0, black_ms), color_name(clock.running), clock.at_ms)


def outcome_view(outcome: Outcome | None) -> OutcomeView | None:
    if outcome is None:
        return None
    score = outcome.score
    return OutcomeView(
        cast(Result, outcome.result),
        color_name(outcome.winner),
        outcome.reason,
        score and Points.of(*score),
        by=color_name(outcome.by),
    )


def outcome_of(game: Game) -> OutcomeView | None:
    view = outcome_view(game.outcome)
    if view is not None and game.ended_by("threefold_repetition", "fivefold_repetition"):
        view.plies = [game.ply - ago for ago in game.position.plies_since_occurrences()]
    if view is not None and game.corrections:
        view.corrected = True
    return view


def legal_moves(game: Game) -> list[str]:
    if game.outcome is not None:
        return []
    if game.touched is not None:
        return [game.position.uci(move) for move in game.bound_moves(game.touched)]
    return game.position.legal_uci()


def claimable_draw(game: Game) -> str | None:
    return (
        game.position.claimable_draw()
        if game.setup.settings.draws == "claim" and game.outcome is None and game.touched is None
        else None
    )


def chat_views(game: Game, *, for_spectators: bool = False) -> list[ChatLineView]:
    return [
        ChatLineView(line.seq, COLORS[line.entry.by], line.entry.text, line.at_ms)
        for line in game.chat_lines
        if line.entry.text and (not for_spectators or game.shows_spectators(line.entry))
    ]


def game_view(game: Game, now_ms: int, reader_id: str | None = None) -> GameView:
    """Returns the game as the reader sees it, or as a spectator does if there is no reader.

    A player's view differs only in its chat.
    """
    setup, settings = game.setup, game.setup.settings
    return GameView(
        id=setup.id,
        mode=setup.mode,
        status="active" if game.outcome is None else "finished",
        white=seat_view(setup.seats[0]),
        black=seat_view(setup.seats[1]),
        variant=settings.variant,
        time_control=str(settings.time_control) if settings.time_control else None,
        rated=settings.rated,
        draws=settings.draws,
        touch_move=settings.touch_move,
        level=settings.level,
        career=settings.career,
        created_at=setup.created_ms,
        initial_fen=first_position(settings).fen(),
        fen=game.position.fen(),
        turn=COLORS[game.position.turn],
        ply=game.ply,
        seq=game.seq,
        cursor=game.cursor,
        moves=written_moves(game),
        legal=legal_moves(game),
        checkers=game.position.checkers(),
        touched=None if game.touched is None else square_name(game.touched),
        claimable=claimable_draw(game),
        clock=clock_view(game.clock),
        now=now_ms,
        abort_at=deadlines.abort_at_ms(game),
        claim_win_at=deadlines.claim_win_at_ms(game),
        draw_offer=color_name(game.draw_offer),
        rematch_offer=color_name(game.rematch_offer),
        rematch_game=game.rematch_game,
        rematch_of=setup.rematch_of,
        series=Points.of(*setup.series),
        outcome=outcome_of(game),
        settled=game.settled,
        rating_changes=game.rating_changes and RatingChanges(*game.rating_changes),
        last_move_at=game.moved_ms,
        finished_at=game.finished_ms,
        takebacks=settings.takebacks,
        takeback_offer=color_name(game.takeback_offer),
        visibility=settings.visibility,
        chat=settings.chat,
        spectators=settings.spectators,
        tournament=tournament_view(setup),
        black_initial_ms=settings.black_initial_ms,
        chat_lines=chat_views(game, for_spectators=not game.shows_all_chat_to(reader_id)),
    )


def tournament_view(setup: Setup) -> TournamentBoardView | None:
    board = setup.tournament
    return None if board is None else TournamentBoardView(board.id, board.round, board.board)


def admin_game_view(game: Game, now_ms: int) -> GameView:
    """Returns the view for the app's back end, which alone sees `metadata`. It holds all of the chat."""
    view, arrangement = game_view(game, now_ms), game.setup.arrangement
    metadata = None if arrangement is None else arrangement.metadata
    view.metadata = None if metadata is None else msgspec.json.decode(metadata)
    view.chat_lines = chat_views(game)
    return view
