"""A place in the event feed."""

import re
from typing import NamedTuple
from zlib import crc32

from games.errors import Refusal


class Cursor(NamedTuple):
    """The count of all events that the feed has ever had up to this place, and a checksum of their ids.

    A count alone would not do: after a restore, other events take the same positions.
    """

    position: int = 0
    checksum: int = 0

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        if not (parts := re.fullmatch(r"([0-9]{1,18})-([0-9a-f]{8})", text)):
            raise Refusal(
                "invalid_field",
                "`after` must be the `next` of an earlier answer, `latest`, or left out.",
                field="after",
            )
        return cls(int(parts[1]), int(parts[2], 16))

    def then(self, event_id: str) -> "Cursor":
        return Cursor(self.position + 1, crc32(event_id.encode(), self.checksum))

    def __str__(self) -> str:
        return f"{self.position}-{self.checksum:08x}"


class FeedRow(NamedTuple):
    cursor: Cursor
    added_ms: int
    event: str  # an AppEvent, as JSON


class FeedExpired(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "feed_expired",
            "Events that followed `after` have been deleted, since they were older than --feed-retention."
            " Leave `after` out to read from the oldest that is kept.",
        )


class FeedRewound(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "feed_rewound",
            "`after` is from another history of the feed: the data was restored, or is another server's."
            " Leave `after` out to read this history from its start, and skip the ids that you know.",
        )
