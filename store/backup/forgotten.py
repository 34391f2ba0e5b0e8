"""Keeps deleted players out of a backup's app events, since the stored events may still name them."""

from collections.abc import Mapping

from msgspec.structs import replace

from store.app_events.anonymity import without_player
from store.app_events.event import AppEvent, decode_event
from store.app_events.outbox import Packed
from store.backup.file import Item
from store.keys import Key


def without_forgotten(item: Item, until_ms: Mapping[str, int]) -> Item:
    """Returns an item of the feed, an outbox, or due events or webhooks, without the deleted players.

    `until_ms` maps each such player to the time up to which events must not name them.
    """

    def rewritten(event: AppEvent) -> AppEvent:
        for player_id in event.player_ids:
            if event.at_ms <= until_ms.get(player_id, 0):
                event = without_player(event, player_id)
        return event

    if not until_ms:
        return item
    if item.name == Key.OUTBOX:
        return replace(
            item, values=[bytes(one.holding(rewritten(one.event))) for one in map(Packed, item.values)]
        )
    # The other values are times, or point to an entry in a game's log.
    values = [rewritten(decode_event(one)).encode() if one.startswith(b"{") else one for one in item.values]
    return replace(item, values=values)
