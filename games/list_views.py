"""A game as a list shows it."""

from typing import TYPE_CHECKING

from msgspec import UNSET, defstruct, structs

from games.game import Game
from games.view_types import GameView, View
from games.views import game_view

_FIELDS = [field for field in structs.fields(GameView) if field.name not in ("moves", "legal", "chat_lines")]

if TYPE_CHECKING:
    GameSummary = View
else:  # The type is made from GameView, so that a new field of a game appears in both.
    GameSummary = defstruct(
        "GameSummary",
        [(field.name, field.type, *([UNSET] if field.default is UNSET else [])) for field in _FIELDS],
        bases=(View,),
        kw_only=True,
        module=__name__,
        namespace={"__doc__": "A game without its `moves`, `legal` and `chat_lines`."},
    )


def game_summary(game: Game, now_ms: int) -> GameSummary:
    view = game_view(game, now_ms)
    return GameSummary(**{field.name: getattr(view, field.name) for field in _FIELDS})
