"""Games as Lichess exports them. `Accept` picks the format, and without one it is PGN."""

import re
from collections.abc import AsyncIterator

import msgspec
from aiohttp import web

from clocks import speed_of
from engine.review import Review
from games.game import Game
from games.log import first_position, scoresheet_of
from games.move_list import clocks_left_ms, moves_in, written_moves
from games.pgn import game_tags, result_tag
from rules.pgn import Note, write_game
from services.lichess import review_shapes, shapes
from services.lichess.forms import Form
from services.lichess.lines import NDJSON
from services.lichess.routing import Call
from services.lichess.shapes import Json
from services.reviews.asking import find_review
from services.reviews.records import Done
from services.routing.streams import streaming
from tournaments.pgn import board_tags
from tournaments.state import Tournament
from tournaments.systems import has_rounds

PGN = "application/x-chess-pgn"
# This also matches the number before Black's move, which is written only because a comment precedes it.
_CLOCK_COMMENT = re.compile(r"\s\{\[%clk [^}]*\}(?:\s\d+\.\.\.)?")
_WINNERS = {"1-0": "white", "0-1": "black"}


def refuse_missing_details(form: Form) -> None:
    """Refuses the details that Arbiter cannot give, on a route where Lichess gives them only on request."""
    form.forbid_true("opening", "division", "literate")


class Export:
    """The format and the details that a request asks for. A tournament's game has the result that counts there."""

    def __init__(self, call: Call) -> None:
        form, self._call, self._store = call.form, call, call.node.store
        self._latest: Tournament | None = None  # The next game is likely to be of this tournament too.
        self.is_json = "json" in call.request.headers.get("Accept", "")
        self._moves, self._tags = form.flag("moves", default=True), form.flag("tags", default=True)
        self._clocks_in_json, self._clocks_in_pgn = form.flag("clocks"), form.flag("clocks", default=True)
        self._pgn_in_json, self._last_fen = form.flag("pgnInJson"), form.flag("lastFen")
        self._evals, self._accuracy = form.flag("evals"), form.flag("accuracy")

    async def stream(self, games: AsyncIterator[Game]) -> web.StreamResponse:
        async with streaming(
            self._call.request, NDJSON if self.is_json else f"{PGN}; charset=utf-8"
        ) as stream:
            async for listed in games:
                game = await self._call.as_listed(listed)
                if self.is_json:
                    await stream.write(msgspec.json.encode(await self.as_json(game)) + b"\n")
                else:  # Clients split a list of games at two blank lines.
                    await stream.write((await self.as_pgn(game)).rstrip().encode() + b"\n\n\n")
        return stream.response

    async def as_pgn(self, game: Game) -> str:
        tags = _tags_of(game, await self._tournament_of(game))
        return self._pgn(game, tags, await self._review_of(game))

    async def as_json(self, game: Game) -> Json:
        tournament, review = await self._tournament_of(game), await self._review_of(game)
        tags = _tags_of(game, tournament)
        settings, control = game.setup.settings, shapes.clock_of(game.setup.settings)
        has_clocks = self._clocks_in_json and control is not None
        return _tour(tournament) | shapes.present(
            id=game.id,
            rated=settings.rated,
            variant=shapes.variant_key(settings),
            speed=speed_of(control),
            perf=shapes.perf_key(settings),
            createdAt=game.setup.created_ms,
            lastMoveAt=game.moved_ms or game.setup.created_ms,
            status=_status_name(game, tags["Result"]),
            source=shapes.source_of(game),
            winner=_WINNERS.get(tags["Result"]),
            players=shapes.players_of(game, review_shapes.of_sides(game, review) if review else (None, None)),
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
            analysis=review_shapes.of_moves(review) if review and self._evals else None,
            pgn=self._pgn(game, tags, review) if self._pgn_in_json else None,
        )

    async def _tournament_of(self, game: Game) -> Tournament | None:
        if (place := game.setup.tournament) is None:
            return None
        if self._latest is None or self._latest.id != place.id:
            self._latest = await self._store.tournaments.find(place.id)
        return self._latest

    async def _review_of(self, game: Game) -> Review | None:
        """Returns the review if one is wanted and done. An export never starts one."""
        if game.outcome is None or not (self._evals or self._accuracy):
            return None
        record = await find_review(self._store.reviews, game)
        if not isinstance(record, Done):
            return None
        may_show = await self._call.actions.live_positions.may_show_review(game, self._call.viewer_id)
        return record.review if may_show else None

    def _pgn(self, game: Game, tags: dict[str, str], review: Review | None) -> str:
        start = first_position(game.setup.settings)
        if not self._moves:
            pgn = write_game(tags, start, [])
        elif review and self._evals:
            moves, notes = (
                [move for _, move, _ in moves_in(game)],
                [Note(one.cp, one.mate) for one in review.moves],
            )
            pgn = write_game(tags, start, moves, clocks_left_ms(game) if self._clocks_in_pgn else None, notes)
        else:
            pgn = scoresheet_of(game).movetext.write_game(tags, start, game.ply)
        header, _, movetext = pgn.partition("\n\n")
        if not self._clocks_in_pgn:
            movetext = " ".join(_CLOCK_COMMENT.sub("", movetext).split()) + "\n\n"
        return f"{header}\n\n{movetext}" if self._tags else movetext


def _tags_of(game: Game, tournament: Tournament | None) -> dict[str, str]:
    place = game.setup.tournament
    board = tournament.find_board(place.round, place.board) if tournament and place else None
    # After a restore, the board may have been paired anew.
    if tournament is None or board is None or tournament.game_id_of(board) != game.id:
        return game_tags(game)
    return board_tags(tournament, board, game)


def _tour(tournament: Tournament | None) -> Json:
    if tournament is None:
        return {}
    if not has_rounds(tournament):
        return {"arenaTour": {"id": tournament.id, "name": tournament.regulations.name}}
    return {"swissTour": {"id": tournament.id}}


def _status_name(game: Game, counted_result: str) -> str:
    """A result that the organiser has set gets the status that the same ruling by the admin would."""
    if counted_result == result_tag(game) or (counted_result, result_tag(game)) == ("0-0", "*"):
        return shapes.status_name(game)
    return "draw" if counted_result == "1/2-1/2" else "unknownFinish"
