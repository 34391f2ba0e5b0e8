"""Events of tournaments."""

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
