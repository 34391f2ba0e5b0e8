"""Puzzles."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.puzzles import Puzzle, Verdict, judge_attempt
from games.errors import Refusal
from games.view_types import Color, MoveView
from games.views import COLORS
from rules import Position, RulesError, square_name
from rules.pieces import KIND_NAMES
from services.puzzles import daily
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routing import Routes

routes = Routes()


class DailyQuery(wire.Request):
    date: Annotated[datetime.date, Meta(description="Today (UTC), or one of the 365 days before")] | None = (
        None
    )


class PuzzleView(Struct):
    """Without a token, `streak` is null and `solved` is false.

    `given_up` is true if the player saw today's solution before solving it. Solving it then adds nothing to
    their streak.
    """

    id: str
    date: datetime.date
    fen: str
    turn: Color
    legal: list[str]
    checkers: list[str]
    mate_in: int
    streak: int | None
    solved: bool = False
    given_up: bool = False


class AttemptRequest(wire.Request):
    """The solver's own moves so far, without the replies."""

    moves: Annotated[list[wire.MoveText], Meta(min_length=1, max_length=10)]


class AttemptView(Struct):
    """`reply` is the best defence to the last move, and `fen` the position after it."""

    status: Literal["wrong", "continue", "solved"]
    reply: MoveView | None
    fen: str
    legal: list[str]
    checkers: list[str]
    streak: int | None


class HintQuery(wire.Request):
    moves: (
        Annotated[
            str,
            Meta(
                max_length=100,
                description="The solver's own moves so far, with commas between",
                examples=["Ra6"],
            ),
        ]
        | None
    ) = None


class Hint(Struct):
    """The piece to move next."""

    square: str
    piece: Annotated[str, Meta(examples=["rook"])]


class Solution(Struct):
    """The solver's moves, with the best defence between them."""

    moves: list[MoveView]
    streak: int | None


@routes("GET", "/v1/puzzles/daily", token="optional", refuses=("not_found",))
async def get_daily_puzzle(call: Call, query: DailyQuery) -> PuzzleView:
    """Read a day's puzzle: a mate in two or three, with one solution."""
    today = daily.utc_day(call.now_ms)
    day = query.date or today
    puzzle = await daily.puzzle_of(call.node.store.puzzles, day, today)
    position = Position.from_fen(puzzle.fen)
    board = (puzzle.fen, COLORS[position.turn], position.legal_uci(), position.checkers())
    solved = call.identity is not None and daily.has_solved(call.player, day)
    given_up = call.identity is not None and day == today and daily.has_given_up(call.player, today)
    return PuzzleView(day.isoformat(), day, *board, puzzle.mate_in, _streak(call, today), solved, given_up)


@routes("POST", "/v1/puzzles/{puzzle_id}/attempt", token="optional", refuses=wire.UNPLAYABLE_MOVE_CODES)
async def attempt_puzzle(call: Call, body: AttemptRequest) -> AttemptView:
    """Have your moves judged. Solving today's puzzle adds to your streak."""
    store, today = call.node.store, daily.utc_day(call.now_ms)
    day = _day(call)
    verdict = _judge(await daily.puzzle_of(store.puzzles, day, today), body.moves)
    streak = _streak(call, today)
    if verdict.status == "solved" and call.identity is not None:
        streak = await daily.record_solved(store.players, call.player, day, today)
    position, reply = verdict.position, MoveView(*verdict.reply) if verdict.reply else None
    return AttemptView(
        verdict.status, reply, position.fen(), position.legal_uci(), position.checkers(), streak
    )


@routes(
    "GET",
    "/v1/puzzles/{puzzle_id}/hint",
    token="optional",
    refuses=("not_allowed", *wire.UNPLAYABLE_MOVE_CODES),
)
async def get_hint(call: Call, query: HintQuery) -> Hint:
    """Learn which piece to move. It costs no streak."""
    puzzle = await daily.puzzle_of(call.node.store.puzzles, _day(call), daily.utc_day(call.now_ms))
    moves = (query.moves or "").replace(",", " ").split()
    verdict = _judge(puzzle, moves)
    if verdict.status != "continue":
        raise Refusal(
            "attempt_over", f"After these moves the attempt is {verdict.status}, so there is no hint."
        )
    origin = verdict.position.parse_move(puzzle.solution[2 * len(moves)]) & 63
    return Hint(square_name(origin), KIND_NAMES[verdict.position.board().squares[origin] & 7])


@routes("GET", "/v1/puzzles/{puzzle_id}/solution", token="optional")
async def get_solution(call: Call) -> Solution:
    """Read the whole solution. Today's needs a token, and reading it before you solve it ends your streak."""
    store, day, today = call.node.store, _day(call), daily.utc_day(call.now_ms)
    puzzle, streak = await daily.puzzle_of(store.puzzles, day, today), _streak(call, today)
    if day == today:
        if call.identity is None:
            raise Refusal(
                "token_missing", "Today's solution costs a player their streak, so it needs a token."
            )
        streak = await daily.give_up_today(store.players, call.player, today)
    position, line = Position.from_fen(puzzle.fen), []
    for uci in puzzle.solution:
        move = position.parse_move(uci)
        before, position = position, position.after(move)
        line.append(MoveView(uci, before.san(move, position)))
    return Solution(line, streak)


def _day(call: Call) -> datetime.date:
    try:
        return datetime.date.fromisoformat(call.path("puzzle_id"))
    except ValueError:
        raise Refusal("no_such_puzzle", f"There is no puzzle {call.path('puzzle_id')[:20]!r}.") from None


def _judge(puzzle: Puzzle, moves: list[str]) -> Verdict:
    try:
        return judge_attempt(puzzle, moves)
    except RulesError as error:
        raise Refusal(error.code, str(error)) from None


def _streak(call: Call, today: datetime.date) -> int | None:
    return daily.current_streak(call.player, today) if call.identity else None
