"""Exporting one game, or a player's."""

from collections.abc import AsyncIterator

from aiohttp import web

from games.game import Game
from games.views import COLORS
from services.edge.instants import LATEST_MS
from services.lichess import shapes
from services.lichess.exports import PGN, Export
from services.lichess.forms import Form
from services.lichess.routes.accounts import find_user
from services.lichess.routing import Call, Routes
from services.lichess.shapes import Json
from services.lichess.usernames import player_id_for

_ALL = 999_999_999

routes = Routes()


@routes("GET", "/game/export/{game_id}", token="ignored")
async def export_game(call: Call) -> Json | web.Response:
    export, game = Export(call), await call.game()
    if export.is_json:
        return await export.as_json(game)
    return web.Response(text=await export.as_pgn(game), content_type=PGN)


@routes("GET", "/api/games/user/{username}", token="optional")
async def export_games_of(call: Call) -> web.StreamResponse:
    """Exports a player's games: all of them for that player and the admin, and the public ones for others."""
    finished, player_id = call.node.store.finished, (await find_user(call, call.path("username"))).id
    export, selection = Export(call), _Selection(call.form, player_id)
    call.node.limits.heavy_requests.take(call.viewer_id or call.address, 20 if selection.is_long else 2)
    await finished.require_listable(player_id)
    sees_all = call.is_admin or call.viewer_id == player_id
    games = finished.of_player(player_id, public_only=not sees_all)
    return await export.stream(
        selection.among(games if sees_all else call.node.privacy.listed(games, call.viewer_id))
    )


class _Selection:
    def __init__(self, form: Form, player_id: str) -> None:
        form.forbid("analysed")
        form.choice("sort", ["dateDesc"], "dateDesc")
        self._player_id, self._most = player_id, form.count("max", _ALL, _ALL)
        self._ongoing, self._finished = form.flag("ongoing"), form.flag("finished", default=True)
        self._since_ms = form.instant_ms("since") or 0
        self._until_ms = form.instant_ms("until") or LATEST_MS
        self._opponent = form.text("vs")
        self._rated = form.flag("rated") if form.text("rated") else None
        self._color = form.choice("color", COLORS, "white") if form.text("color") else None
        self._perfs = (form.text("perfType") or "").lower().replace(",", " ").split()
        self.is_long = self._most > 100

    async def among(self, newest_first: AsyncIterator[Game]) -> AsyncIterator[Game]:
        left = self._most
        async for game in newest_first:
            if left == 0 or game.setup.created_ms < self._since_ms:
                return
            if self._includes(game):
                left -= 1
                yield game

    def _includes(self, game: Game) -> bool:
        settings, side, opponent = game.setup.settings, game.side_of(self._player_id), self._opponent
        return (
            (self._finished if game.outcome else self._ongoing)
            and game.setup.created_ms <= self._until_ms
            and self._rated in (None, settings.rated)
            and self._color in (None, COLORS[side])
            and (not self._perfs or shapes.perf_key(settings) in self._perfs)
            and (opponent is None or game.setup.seats[1 - side].id in (opponent, player_id_for(opponent)))
        )
