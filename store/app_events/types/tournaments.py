"""Events of tournaments."""

from games.view_types import Instant
from store.app_events.event import EventData
from tournaments.entries import EndReason, System
from tournaments.view_types import PodiumPlace


class TournamentStartedData(EventData):
    """A tournament has started."""

    type = "tournament.started"

    tournament_id: str
    title: str
    system: System
    players: int


class TournamentRoundUpcomingData(EventData):
    """A round's start is known, or has moved. An arena's start is its round 1.

    `players` has the ids of up to 100 who are expected in the round, and to whom this start is news.
    """

    type = "tournament.round_upcoming"

    tournament_id: str
    title: str
    round: int
    players: list[str]
    starts_at: Instant


class TournamentRoundStartedData(EventData):
    """The games of a round of a Swiss or a round robin have started."""

    type = "tournament.round_started"

    tournament_id: str
    round: int
    boards: int


class TournamentFinishedData(EventData):
    """A tournament has finished or was cancelled, and awaits no more results."""

    type = "tournament.finished"

    tournament_id: str
    title: str
    cancelled: bool
    ended_by: EndReason | None
    podium: list[PodiumPlace]


class TournamentCorrectedData(EventData):
    """A result has changed after `tournament.finished`. `podium` is the one that holds now."""

    type = "tournament.corrected"

    tournament_id: str
    title: str
    podium: list[PodiumPlace]
