"""The computer."""

from msgspec import Struct

from engine.levels import LEVELS
from services.players.career import unlocked_level
from services.routing.calls import Call
from services.v1.routing import Routes

routes = Routes()


class LevelView(Struct):
    """`rating` is on the scale of Stockfish's UCI_Elo, which is not a human one."""

    level: int
    name: str
    rating: int


class Levels(Struct):
    levels: list[LevelView]


class Career(Struct):
    """`unlocked` is the highest level that a career game may have."""

    unlocked: int
    beaten: list[int]


@routes("GET", "/v1/levels", token="ignored")
async def list_levels(call: Call) -> Levels:
    """List the computer's levels."""
    return Levels([LevelView(level.level, level.name, level.rating) for level in LEVELS])


@routes("GET", "/v1/me/career")
async def get_career(call: Call) -> Career:
    """Read how far up the ladder of the computer's levels you are."""
    return Career(unlocked_level(call.player), list(call.player.levels_beaten))
