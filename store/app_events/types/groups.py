"""Events of groups and their members."""

from store.app_events.event import EventData


class GroupUpdated(EventData):
    """The admin has made or changed a group."""

    type = "group.updated"

    group_id: str
    name: str | None
    closed: bool
    chat: bool
    may_organise: bool


class GroupDeleted(EventData):
    """The admin has deleted a group. `player.groups_changed` follows for each of its members."""

    type = "group.deleted"

    group_id: str


class PlayerGroupsChanged(EventData):
    """A player is now in these `groups`, through the admin, a JWT's claim or a merge."""

    type = "player.groups_changed"

    player_id: str
    groups: list[str]
