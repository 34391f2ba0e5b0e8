"""Events of reports, cases, bans, merges and the moderation of chat."""

from typing import Literal

from games.view_types import Instant
from store.app_events.event import EventData

BanScope = Literal["all", "chat", "rated"]
CaseKind = Literal["engine", "boosting", "sandbagging"]


class ReportFiled(EventData):
    """A player has reported another."""

    type = "report.filed"

    report_id: str
    reporter_id: str
    player_id: str
    game_id: str | None
    text: str


class ReportClosed(EventData):
    """The operator has dealt with a report."""

    type = "report.closed"

    report_id: str
    player_id: str
    note: str | None
    moderator: str | None = None


class BanSet(EventData):
    """The operator has banned a player, or changed their ban."""

    type = "ban.set"

    player_id: str
    scope: BanScope
    reason: str | None
    until: Instant | None
    moderator: str | None = None


class BanLifted(EventData):
    """The operator has lifted a ban, or it has `expired`."""

    type = "ban.lifted"

    player_id: str
    expired: bool
    moderator: str | None = None


class ChatDeleted(EventData):
    """The operator has deleted a line of chat."""

    type = "chat.deleted"

    game_id: str
    seq: int
    moderator: str | None = None


class PlayerMerged(EventData):
    """A guest has signed in. Their games pass to the account `player_id`, and the guest is then erased."""

    type = "player.merged"

    player_id: str
    guest_id: str


class CaseOpened(EventData):
    """A player's games are worth a moderator's look. Nothing has been done to the player."""

    type = "case.opened"

    case_id: str
    player_id: str
    kind: CaseKind


class CaseClosed(EventData):
    """A moderator has dealt with a case."""

    type = "case.closed"

    case_id: str
    player_id: str
    note: str | None
    moderator: str | None
