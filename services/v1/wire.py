"""What clients send, and the answers that are not a game or one of its events.

The API descriptions are generated from these types, so their docstrings are the reference.
"""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from clocks import SPEEDS
from games import commands
from games.entries import ChatAudience, Draws, Spectating, Variant, Visibility
from games.errors import Refusal
from games.rating_categories import RatingCategory
from games.ratings import Rating
from games.view_types import Color
from games.views import COLORS
from services.v1.choices import list_choices
from services.v1.misfits import refusal_of_misfit
from store.players.records import Player

T = TypeVar("T")

UNPLAYABLE_MOVE_CODES = ("invalid_move", "illegal_move", "ambiguous_move", "promotion_required")

MoveText = Annotated[str, Meta(description="UCI or SAN, as people type it", examples=["e2e4", "Nf3"])]
Ply = Annotated[int, Meta(ge=0, le=1_000_000, examples=[1])]
Seen = Annotated[int, Meta(ge=1, le=1_000_000_000, examples=[1])]
TimeControlText = Annotated[
    str,
    Meta(description="Minutes and increment seconds, or days for each move, as in `3d`", examples=["3+2"]),
]
Fen = Annotated[str, Meta(examples=["4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"])]
SeekingSince = Annotated[
    int,
    Meta(
        ge=0,
        description="In a repeat: the server's time when the seek was first sent. If a random game of yours has"
        " begun since then, even one that is over, the answer is `matched` and no second game is sought",
    ),
]
GroupId = Annotated[str, Meta(max_length=400, description="A group's id", examples=["school:north"])]
Wait = Annotated[float, Meta(ge=0, le=30, description="Seconds to hold the request until there is news")]


class Request(Struct, forbid_unknown_fields=True, kw_only=True, gc=False):
    pass


class Nothing(Request):
    """No fields."""


class Waiting(Request):
    wait: Wait = 0


class MoveRequest(Request, kw_only=True):
    """`ply` is the number that the move will have, 1 for the first. With it, sending again is safe."""

    move: MoveText
    ply: Ply | None = None
    seen: Seen | None = None


class DrawRequest(Request, kw_only=True):
    """`ply` is the last ply that the sender saw, or the next. `move` goes only with a claim."""

    action: Literal["offer", "accept", "decline", "claim"]
    ply: Ply | None = None
    move: MoveText | None = None

    def command(self, player_id: str, round_trip_ms: int = 0) -> commands.Draw | commands.ClaimDraw:
        if self.action == "claim":
            return commands.ClaimDraw(player_id, self.move, self.ply, round_trip_ms)
        if self.move is not None:
            raise Refusal("conflicting_field", "`move` goes only with the action `claim`.", field="move")
        return commands.Draw(player_id, self.action, self.ply)


class TakebackRequest(Request, kw_only=True):
    """With `ply` or `seen`, sending again is safe. If both players offer, the takeback is agreed."""

    action: commands.OfferAction
    ply: Ply | None = None
    seen: Seen | None = None

    def command(self, player_id: str, key: bytes | None = None) -> commands.Takeback:
        return commands.Takeback(player_id, self.action, self.ply, self.seen, key)


class RematchRequest(Request, kw_only=True):
    """`cancel` withdraws your own offer, if it still stands. The event is `rematch_lapsed`."""

    action: Literal["offer", "accept", "decline", "cancel"]


class SeatRequest(Request, kw_only=True):
    """Resigning a local game needs `color`."""

    color: Color | None = None


class TouchRequest(Request, kw_only=True):
    square: Annotated[str, Meta(examples=["g1"])]


class ChatRequest(Request, kw_only=True):
    text: Annotated[str, Meta(examples=["Good luck!"])]


class SeekRequest(Request, kw_only=True):
    """With `bots`, a bot will do as an opponent. The game gets the stricter `visibility` and `chat` of the two seeks."""

    time_control: TimeControlText
    rated: bool = False
    bots: bool = False
    visibility: Visibility | None = None
    chat: ChatAudience | None = None
    since: SeekingSince | None = None


class GameSettings(Request, kw_only=True):
    time_control: TimeControlText | None = None
    fen: Fen | None = None
    variant: Variant = "standard"
    rated: bool = False
    draws: Draws = "automatic"
    touch_move: bool = False
    takebacks: bool = False
    visibility: Visibility | None = None
    chat: ChatAudience | None = None
    spectators: Spectating = "live"


class SettingsRequest(GameSettings, kw_only=True):
    """`color` is the creator's. Without `time_control` there is no clock."""

    color: Literal["white", "black", "random"] = "random"


class RatingView(Struct):
    rating: int
    deviation: int
    games: int
    provisional: bool = False


class PlayerView(Struct):
    id: str
    name: str
    bot: bool
    ratings: dict[RatingCategory, RatingView]


class GroupView(Struct):
    id: str
    name: str | None
    closed: bool
    chat: bool
    may_organise: bool


class QueuedView(Struct):
    """The matchmaker has not answered yet. The result comes as an event."""

    status: Literal["queued"]


def rating_view(rating: Rating) -> RatingView:
    return RatingView(round(rating.rating), round(rating.deviation), rating.games, rating.is_provisional)


def player_view(player: Player) -> PlayerView:
    ratings = {
        speed: rating_view(player.ratings.get(speed, Rating())) for speed in (*SPEEDS, *player.ratings)
    }
    return PlayerView(player.id, player.name, player.kind == "bot", ratings)


def side_named(color: str | None) -> int | None:
    return COLORS.index(color) if color in COLORS else None


def decode(decoder: "msgspec.json.Decoder[T]", data: bytes | str) -> T:
    try:
        return decoder.decode(data)
    except msgspec.ValidationError as error:
        choices = list_choices(error, decoder.type, data)
        raise refusal_of_misfit(error, f"{str(error)[:300]}.{choices}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("malformed_body", f"This is not JSON in UTF-8: {str(error)[:200]}.") from None
    except RecursionError:
        raise Refusal("malformed_body", "The JSON is nested too deeply.") from None
