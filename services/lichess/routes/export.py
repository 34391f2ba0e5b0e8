"""Exporting games. `Accept` picks the format, and without one it is PGN."""

import msgspec
from aiohttp import web

from clocks import speed_of
from games.errors import Refusal
from games.game import Game
from games.move_list import clocks_left_ms
from games.pgn import game_pgn
from games.views import COLORS, moves_played
from services.edge.streams import streaming
from services.lichess import shapes
from services.lichess.forms import Form
from services.lichess.lines import NDJSON
from services.lichess.routing import Call, Routes
from services.lichess.shapes import Json
from services.lichess.usernames import player_id_for
from services.players.history import games_of

PGN = "application/x-chess-pgn"
_ALL = 999_999_999

routes = Routes()


@routes("GET", "/game/export/{game_id}", needs_token=False)
async def export_game(call: Call) -> Json | web.Response:
    game = await call.node.store.games.get_current(call.game_id)
    return (
        exported_json(game, Details(call.form))
        if wants_json(call)
        else web.Response(text=game_pgn(game), content_type=PGN)
    )


@routes("GET", "/api/games/user/{username}")
async def export_my_games(call: Call) -> web.StreamResponse:
    if call.player_id not in (call.path("username"), player_id_for(call.path("username"))):
        raise Refusal("not_allowed", "This server exports only your own games.")
    form, as_json = call.form, wants_json(call)
    form.forbid("since", "until", "vs", "rated", "perfType", "color", "analysed")
    form.choice("sort", ["dateDesc"], "dateDesc")
    left = form.count("max", _ALL, _ALL)
    ongoing, finished = form.flag("ongoing"), form.flag("finished", default=True)
    details = Details(form)
    call.node.limits.heavy_requests.take(call.player_id, 20)
    await call.node.store.finished.require_listable(call.player_id)
    async with streaming(call.request, NDJSON if as_json else f"{PGN}; charset=utf-8") as stream:
        async for game in games_of(call.node.store, call.player_id):
            if left == 0:
                break
            if finished if game.outcome else ongoing:
                left -= 1
                await stream.write(
                    msgspec.json.encode(exported_json(game, details)) + b"\n" if as_json else _as_pgn(game)
                )
    return stream.response


class Details:
    def __init__(self, form: Form) -> None:
        self.moves, self.clocks, self.pgn = (
            form.flag("moves", default=True),
            form.flag("clocks"),
            form.flag("pgnInJson"),
        )


def wants_json(call: Call) -> bool:
    return "json" in call.request.headers.get("Accept", "")


def _as_pgn(game: Game) -> bytes:
    return game_pgn(game).rstrip().encode() + b"\n\n\n"  # clients split a list of games at two blank lines


def exported_json(game: Game, details: Details) -> Json:
    settings, control = game.setup.settings, shapes.clock_of(game.setup.settings)
    return shapes.present(
        id=game.id,
        rated=settings.rated,
        variant=shapes.variant_key(settings),
        speed=speed_of(control),
        perf=shapes.perf_key(settings),
        createdAt=game.setup.created_ms,
        lastMoveAt=game.moved_ms or game.setup.created_ms,
        status=shapes.status_name(game),
        winner=shapes.winner_of(game),
        players={color: _player(game, side) for side, color in enumerate(COLORS)},
        initialFen=settings.fen,
        daysPerTurn=shapes.days_of(settings),
        clock=control
        and {"initial": round(control.initial_ms / 1000), "increment": round(control.increment_ms / 1000)},
        moves=" ".join(move.san for move in moves_played(game)) if details.moves else None,
        clocks=[left_ms // 10 for left_ms in clocks_left_ms(game)] if details.clocks and control else None,
        pgn=game_pgn(game) if details.pgn else None,
    )


def _player(game: Game, side: int) -> Json:
    seat, changes = game.setup.seats[side], game.rating_changes
    if seat.kind == "computer":
        return {"aiLevel": game.setup.settings.level}
    return shapes.rating_of(seat) | shapes.present(
        user=shapes.light_user(seat), ratingDiff=changes and changes[side]
    )
