"""Games as Lichess exports them. `Accept` picks the format, and without one it is PGN."""

import re
from collections.abc import AsyncIterator, Callable

import msgspec
from aiohttp import web

from clocks import speed_of
from games.game import Game
from games.move_list import clocks_left_ms, written_moves
from games.pgn import game_pgn
from services.lichess import shapes
from services.lichess.lines import NDJSON
from services.lichess.routing import Call
from services.lichess.shapes import Json
from services.routing.streams import streaming

PGN = "application/x-chess-pgn"
# This also matches the number before Black's move, which is written only because a comment precedes it.
_CLOCK_COMMENT = re.compile(r"\s\{\[%clk [^}]*\}(?:\s\d+\.\.\.)?")


class Export:
    """The format and the details that a request asks for."""

    def __init__(self, call: Call, pgn_of: Callable[[Game], str] = game_pgn) -> None:
        form, self._request, self._pgn_of = call.form, call.request, pgn_of
        self.is_json = "json" in call.request.headers.get("Accept", "")
        self._moves, self._tags = form.flag("moves", default=True), form.flag("tags", default=True)
        self._clocks_in_json, self._clocks_in_pgn = form.flag("clocks"), form.flag("clocks", default=True)
        self._pgn_in_json, self._last_fen = form.flag("pgnInJson"), form.flag("lastFen")

    async def stream(self, games: AsyncIterator[Game]) -> web.StreamResponse:
        async with streaming(self._request, NDJSON if self.is_json else f"{PGN}; charset=utf-8") as stream:
            async for game in games:
                if self.is_json:
                    await stream.write(msgspec.json.encode(self.as_json(game)) + b"\n")
                else:  # Clients split a list of games at two blank lines.
                    await stream.write(self.as_pgn(game).rstrip().encode() + b"\n\n\n")
        return stream.response

    def as_pgn(self, game: Game) -> str:
        tags, _, movetext = self._pgn_of(game).partition("\n\n")
        if not self._moves:
            movetext = f"{game.outcome.result if game.outcome else '*'}\n\n"
        elif not self._clocks_in_pgn:
            movetext = " ".join(_CLOCK_COMMENT.sub("", movetext).split()) + "\n\n"
        return f"{tags}\n\n{movetext}" if self._tags else movetext

    def as_json(self, game: Game) -> Json:
        settings, control = game.setup.settings, shapes.clock_of(game.setup.settings)
        has_clocks = self._clocks_in_json and control is not None
        return shapes.present(
            id=game.id,
            rated=settings.rated,
            variant=shapes.variant_key(settings),
            speed=speed_of(control),
            perf=shapes.perf_key(settings),
            createdAt=game.setup.created_ms,
            lastMoveAt=game.moved_ms or game.setup.created_ms,
            status=shapes.status_name(game),
            source=shapes.source_of(game),
            winner=shapes.winner_of(game),
            players=shapes.players_of(game),
            initialFen=settings.fen,
            lastFen=game.position.fen() if self._last_fen else None,
            daysPerTurn=shapes.days_of(settings),
            clock=control
            and {
                "initial": round(control.initial_ms / 1000),
                "increment": round(control.increment_ms / 1000),
                "totalTime": round((control.initial_ms + 40 * control.increment_ms) / 1000),
            },
            moves=" ".join(move.san for move in written_moves(game)) if self._moves else None,
            clocks=[left_ms // 10 for left_ms in clocks_left_ms(game)] if has_clocks else None,
            pgn=self.as_pgn(game) if self._pgn_in_json else None,
        )
