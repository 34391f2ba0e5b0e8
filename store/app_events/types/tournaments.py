"""Events of tournaments."""

from typing import Any

from msgspec import field

from games.view_types import Instant
from store.app_events.event import EventData
from tournaments.entries import EndReason, System
from tournaments.view_types import PairingView, PodiumPlace, TeamPodiumPlace


class TournamentData(EventData, kw_only=True):
    metadata: dict[str, Any] | None = None


class TournamentStartedData(TournamentData):
    """A tournament has started."""

    type = "tournament.started"

    tournament_id: str
    title: str
    system: System
    players: int


class TournamentRoundUpcomingData(TournamentData):
    """A round's start is known, or has moved. An arena's start is its round 1.

    `players` has the ids of up to 100 who are expected in the round, and to whom this start is news.
    """

    type = "tournament.round_upcoming"

    tournament_id: str
    title: str
    round: int
    players: list[str]
    starts_at: Instant


class TournamentRoundStartedData(TournamentData):
    """The games of a round have started. An arena has no such event."""

    type = "tournament.round_started"

    tournament_id: str
    round: int
    boards: int


class TournamentResultSetData(TournamentData):
    """An organiser has set a board's result. The standings count it in place of the game's own."""

    type = "tournament.result_set"

    tournament_id: str
    pairing: PairingView


class TournamentFinishedData(TournamentData):
    """A tournament has finished or was cancelled, and awaits no more results."""

    type = "tournament.finished"

    tournament_id: str
    title: str
    cancelled: bool
    ended_by: EndReason | None
    podium: list[PodiumPlace]
    team_podium: list[TeamPodiumPlace] = field(default_factory=list)


class TournamentCorrectedData(TournamentData):
    """A result or a disqualification has changed after `tournament.finished`. The podium is the one that holds now."""

    type = "tournament.corrected"

    tournament_id: str
    title: str
    podium: list[PodiumPlace]
    team_podium: list[TeamPodiumPlace] = field(default_factory=list)
