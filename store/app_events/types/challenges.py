"""Events of challenges."""

from games.entries import Variant
from games.view_types import Instant, SeatView
from store.app_events.event import EventData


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
