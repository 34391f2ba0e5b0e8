"""Everything that can be asked of a game. `player` is the id of whoever asks."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from clocks import Outage, Pair
from clocks.spans import Span
from games.entries import RatingStep, Ruling

OfferAction = Literal["offer", "accept", "decline"]


class _Command(Struct, frozen=True, gc=False):
    pass


class Delays(Struct, frozen=True, gc=False):
    """The time that the server itself took during a move's turn."""

    arrived_ms: int  # when the move reached the machine
    handled_ms: int  # when the server took the move up, which begins the opponent's turn
    waits: Sequence[Span] = ()  # the spans in which the mover waited to hear of the opponent's move


class Move(_Command, frozen=True):
    player: str
    text: str
    ply: int | None = None
    round_trip_ms: int = 0
    key: bytes | None = None  # digest of an idempotency key
    delays: Delays | None = None
    seen: int | None = None  # the `seq` of the game in which the move was chosen
    # For a client that cannot send `seen`, this is the latest time at which the move can have been chosen.
    chosen_by_ms: int | None = None


class ComputerMove(_Command, frozen=True):
    uci: str
    ply: int
    thought_ms: int
    seen: int | None = None


class ComputerRefuses(_Command, frozen=True):
    """The computer will not move while its opponent has this position in a live game against somebody else."""


class ClaimDraw(_Command, frozen=True):
    player: str
    move: str | None = None
    ply: int | None = None
    round_trip_ms: int = 0


class Touch(_Command, frozen=True):
    player: str
    square: int


class Takeback(_Command, frozen=True):
    player: str
    action: OfferAction
    ply: int | None = None
    seen: int | None = None
    key: bytes | None = None


class Abort(_Command, frozen=True):
    player: str


class ClaimWin(_Command, frozen=True):
    player: str
    opponent_absent_since_ms: int | None
    as_draw: bool = False  # the claimant asks for no more than a draw


class Chat(_Command, frozen=True):
    player: str
    text: str
    key: bytes | None = None
    for_players: bool = False


# These four wait in Redis for the matchmaker, so their tags and fields are a stored format.


class Draw(_Command, frozen=True, tag="draw"):
    player: str
    action: OfferAction
    ply: int | None = None


class Resign(_Command, frozen=True, tag="resign"):
    player: str
    side: int | None = None


class Rematch(_Command, frozen=True, tag="rematch"):
    player: str
    action: OfferAction
    next_game_id: str = ""  # used if this command is the one that agrees


class LapseRematch(_Command, frozen=True, tag="lapse_rematch"):
    player: str  # the player who started another game


# The server itself issues the commands below.


class Tick(_Command, frozen=True):
    """Asks for nothing but what the passing of time has made due."""


class CreditOutage(_Command, frozen=True):
    player: str  # the player whose game service died
    outage: Outage


class ReportPresence(_Command, frozen=True):
    player: str
    absent_since_ms: int | None


class DoubtMove(_Command, frozen=True):
    """Records that a move was refused as a possible copy: see `resends`."""

    player: str
    undone_seq: int


class Settle(_Command, frozen=True):
    rating_changes: Pair[int] | None
    ratings: Pair[int | None] | None = None
    corrections: int = 0  # how often the result had been corrected when it was counted
    steps: Pair[RatingStep | None] | None = None


class Annul(_Command, frozen=True):
    """An operator's abort, at any point of a game."""


class Rule(_Command, frozen=True):
    """An operator's result, for a live game or a settled one."""

    winner: int | None
    ruling: Ruling


class AddTime(_Command, frozen=True):
    side: int
    add_ms: int
    key: bytes | None = None
    moderator: str | None = None


Queueable = Draw | Resign | Rematch | LapseRematch
Command = (
    Move
    | ComputerMove
    | ComputerRefuses
    | ClaimDraw
    | Touch
    | Takeback
    | DoubtMove
    | Abort
    | ClaimWin
    | Chat
    | Queueable
    | Tick
    | CreditOutage
    | ReportPresence
    | Settle
    | Annul
    | Rule
    | AddTime
)
