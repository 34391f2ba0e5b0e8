"""Rules."""

import asyncio
from typing import Annotated, Literal, cast

from aiohttp import web
from msgspec import Meta, Struct

from games.entries import Draws, Reason, Variant
from games.errors import Refusal
from games.game import Outcome
from games.view_types import Color, MoveView, OutcomeView, Result
from games.views import COLORS, outcome_view
from rules import BLACK, STARTING_FEN, WHITE, Position, RulesError
from services.limits import MAX_PGN_BYTES
from services.routing.calls import Call
from services.v1 import wire
from services.v1.files import read_file
from services.v1.pgn_import import read_pgn_as_json
from services.v1.routing import Routes

MAX_MOVES = 2_000
_MOVES_A_TURN = 16  # The work then yields to the event loop.

routes = Routes()


class PositionRequest(wire.Request):
    fen: wire.Fen | None = None
    variant: Variant = "standard"
    draws: Draws = "automatic"
    moves: Annotated[list[wire.MoveText], Meta(max_length=MAX_MOVES)] = []  # noqa: RUF012 - msgspec copies it
    include: list[Literal["can_mate"]] = []  # noqa: RUF012


class CanMate(Struct):
    """False only when it is proved that no series of legal moves lets that side give mate."""

    white: bool
    black: bool


class PositionView(Struct, omit_defaults=True):
    fen: str
    turn: Color
    moves: list[MoveView]
    legal: list[str]
    checkers: list[str]
    outcome: OutcomeView | None
    can_mate: CanMate | None = None


class ImportedGame(Struct):
    """`moves` is the main line and `fen` its last position. With an `error`, they stop before the fault."""

    tags: dict[str, str]
    moves: list[MoveView]
    fen: str | None
    result: Result
    error: str | None
    warnings: list[str]


class ImportedGames(Struct):
    """`encoding` is the one that the file was read in, by Python's name for it, such as `cp1251`."""

    # This type only describes the answer. services/v1/pgn_import.py writes it, in a child process.
    games: list[ImportedGame]
    encoding: str = "utf-8"


@routes("POST", "/v1/positions", token="ignored", refuses=("invalid_fen", *wire.UNPLAYABLE_MOVE_CODES))
async def describe_position(call: Call, body: PositionRequest) -> PositionView:
    """Play moves from a position, and describe the result. Nothing is stored.

    The outcome is that of the last position: the moves may go on past a draw by rule.
    """
    call.node.limits.requests_by_address.take(call.address, len(body.moves) // 10 + 5 * bool(body.include))
    played: list[MoveView] = []
    try:
        position = Position.from_fen(
            STARTING_FEN if body.fen is None else body.fen, body.variant == "chess960"
        )
    except RulesError as error:
        raise Refusal(error.code, str(error)) from None
    for number, text in enumerate(body.moves, 1):
        try:
            move = position.parse_move(text)
        except RulesError as error:
            raise Refusal(error.code, f"Move {number} of the list: {error}") from None
        before, position = position, position.after(move)
        played.append(MoveView(before.uci(move), before.san(move, position)))
        if number % _MOVES_A_TURN == 0:
            await asyncio.sleep(0)
    reason = cast("Reason | None", position.ending(body.draws == "claim"))
    outcome = Outcome(reason, 1 - position.turn if reason == "checkmate" else None) if reason else None
    return PositionView(
        position.fen(),
        COLORS[position.turn],
        played,
        [] if outcome else position.legal_uci(),
        position.checkers(),
        outcome_view(outcome),
        CanMate(position.can_mate(WHITE), position.can_mate(BLACK)) if body.include else None,
    )


@routes("POST", "/v1/pgn", token="ignored", answer=ImportedGames, max_body_bytes=MAX_PGN_BYTES)
async def read_pgn(call: Call, body: bytes) -> web.Response:
    """Read a PGN file of up to 2 MiB. A game that cannot be read has an `error`. Nothing is stored.

    The encoding is guessed, unless the `charset` of the `Content-Type` names it.
    """
    return web.Response(body=await read_file(call, read_pgn_as_json), content_type="application/json")
