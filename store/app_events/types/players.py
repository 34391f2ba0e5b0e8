"""Events of players' accounts."""

from typing import Any

from games.rating_categories import RatingCategory
from games.view_types import Instant
from store.app_events.event import AppEvent, EventData
from store.keys import id_digest_of


class PlayerUpdated(EventData):
    """The admin has registered or changed a player. It holds what was given, and null for the rest."""

    type = "player.updated"

    player_id: str
    name: str | None
    ratings: dict[RatingCategory, int]
    metadata: dict[str, Any] | None = None


class PlayerDeleted(EventData):
    """A player has been deleted. Their id is erased too, so this holds only its SHA-256, in hex."""

    type = "player.deleted"

    id_sha256: str

    @classmethod
    def event_of(cls, player_id: str, now_ms: int) -> AppEvent:
        return AppEvent.of(cls(id_digest_of(player_id)), now_ms, identity=[player_id, now_ms])


class TokenIssued(EventData):
    """The admin has made a token for a player."""

    type = "player.token_issued"

    player_id: str
    expires_at: Instant


class TokensRevoked(EventData):
    """The admin has ended all of a player's tokens and connections, or has replaced a named player's token.

    A restore repeats the event, with the first one's `revoked_at`. That is null in events from before 1.0.0.
    """

    type = "player.tokens_revoked"

    player_id: str
    revoked_at: Instant | None = None
