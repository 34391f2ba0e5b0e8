"""Events of challenges."""

from typing import Literal

from games.entries import Variant
from games.view_types import Instant, SeatView
from store.app_events.event import EventData

DeclineReason = Literal[
    "generic",
    "later",
    "too_fast",
    "too_slow",
    "time_control",
    "rated",
    "casual",
    "standard",
    "variant",
    "no_bot",
    "only_bot",
]


class ChallengeCreated(EventData):
    """A player has challenged another. An open challenge has no `challenger` or `opponent` yet."""

    type = "challenge.created"

    challenge_id: str
    creator_id: str
    challenger: SeatView | None
    opponent: SeatView | None
    time_control: str | None
    rated: bool
    variant: Variant
    expires_at: Instant


class ChallengeDeclined(EventData):
    """A challenge was declined by its `opponent`, or for them when they were banned, merged or set a block."""

    type = "challenge.declined"

    challenge_id: str
    challenger: SeatView
    opponent: SeatView
    decline_reason: DeclineReason
