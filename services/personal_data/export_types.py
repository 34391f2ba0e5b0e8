"""The shape of a player's export.

It leaves out the back end's `metadata`, the admin's notes, screenings and cases, and other players' blocks and reports.
"""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from fair_play.conduct import Lapse
from games.entries import ChatAudience, Visibility
from games.rating_categories import RatingCategory
from games.view_types import GameView, Instant
from store.app_events.types.safety import BanScope


class ExportedRating(Struct):
    rating: float
    deviation: float
    volatility: float
    games: int


class ExportedPlayer(Struct):
    id: str
    name: str
    bot: bool
    guest: bool
    created_at: Instant
    ratings: dict[RatingCategory, ExportedRating]
    levels_beaten: list[int]
    puzzles_solved: list[Annotated[date, Meta(examples=["2026-12-25"])]]
    wants_chat: bool
    visibility: Visibility | None
    chat_audience: ChatAudience | None


class ExportedGroup(Struct):
    id: str
    name: str | None


class ExportedBan(Struct):
    scope: BanScope
    reason: str | None
    until: Instant | None


class ExportedLapse(Struct):
    game_id: str
    kind: Lapse


class ExportedConduct(Struct):
    """The latest games against strangers that the player aborted, left or stalled in, and their last cool-down."""

    lapses: list[ExportedLapse]
    cool_down_ends_at: Instant | None


class ExportedBlock(Struct):
    id: str
    blocked_at: Instant


class ExportedReport(Struct):
    player: str
    game_id: str | None
    text: str
    created_at: Instant


class ExportedBulk(Struct):
    id: str
    scheduled_at: Instant
    game_ids: list[str]


class ExportedTournament(Struct):
    """`points` is null for an organiser who did not play, and so is `entered_as` if they created the tournament."""

    id: str
    name: str
    created_at: Instant
    organiser: bool
    entered_as: str | None
    points: float | None
    team: Annotated[str | None, Meta(description="The name of the player's team")]
    disqualified: bool


class ExportedInvitation(Struct):
    """A room or a challenge that names the player. A room's `id` is its code."""

    kind: Literal["room", "challenge"]
    id: str


class ExportedEvent(Struct):
    """An event of the feed that names the player."""

    id: str
    type: str
    timestamp: datetime
    data: dict[str, Any]


class PlayerExport(Struct):
    """The `blocks` and `reports` are those that the player made.

    The `games` are newest first, with their chat.
    """

    exported_at: Instant
    player: ExportedPlayer
    groups: list[ExportedGroup]
    ban: ExportedBan | None
    conduct: ExportedConduct
    blocks: list[ExportedBlock]
    reports: list[ExportedReport]
    invitations: list[ExportedInvitation]
    bulk_pairings: list[ExportedBulk]
    tournaments: list[ExportedTournament]
    games: list[GameView]
    events: list[ExportedEvent]
