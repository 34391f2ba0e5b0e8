"""Watching: one game's moves, and TV."""

from collections.abc import AsyncIterator

from aiohttp import web

from games.game import Game
from games.views import COLORS
from services.lichess import shapes, tv
from services.lichess.exports import Export
from services.lichess.move_stream import stream_moves
from services.lichess.routing import Call, Routes
from services.lichess.shapes import Json

MAX_GAMES_LISTED = 30

routes = Routes()
routes("GET", "/api/stream/game/{game_id}", token="ignored")(stream_moves)


@routes("GET", "/api/tv/channels", token="ignored")
async def list_channels(call: Call) -> Json:
    """Lists the channels that have a game."""
    line_up = call.request.app[tv.LINE_UP]
    return {channel: _featured(games[0]) for channel in tv.CHANNELS if (games := await line_up.of(channel))}


@routes("GET", "/api/tv/feed", token="ignored")
async def stream_best_channel(call: Call) -> web.StreamResponse:
    return await tv.stream_channel(call, "best")


@routes("GET", "/api/tv/{channel}/feed", token="ignored")
async def stream_channel(call: Call) -> web.StreamResponse:
    return await tv.stream_channel(call, tv.channel_named(call.path("channel")))


@routes("GET", "/api/tv/{channel}", token="ignored")
async def export_channel(call: Call) -> web.StreamResponse:
    channel, count = tv.channel_named(call.path("channel")), call.form.count("nb", 10, MAX_GAMES_LISTED)
    call.node.limits.requests_by_address.take(call.address, count)
    export, listed = Export(call), await call.request.app[tv.LINE_UP].of(channel)

    async def as_they_stand() -> AsyncIterator[Game]:
        for game in listed[:count]:
            if current := await call.node.store.games.find(game.id):
                yield current

    return await export.stream(as_they_stand())


def _featured(game: Game) -> Json:
    side = tv.featured_side(game)
    seat = game.setup.seats[side]
    featured = {"gameId": game.id, "color": COLORS[side], "user": shapes.light_user(seat)}
    return featured | shapes.rating_of(seat)
