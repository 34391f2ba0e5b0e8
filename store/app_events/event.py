"""One app event, as it is stored."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import ClassVar

import msgspec
from msgspec import Raw, Struct


class EventData(Struct):
    """The `data` of one type of event. Its docstring describes the type in OpenAPI.

    Erasing a player finds them by the names of the fields: see `anonymity.py`. A field that is added to a
    released type needs a default, which marks it as optional in OpenAPI.
    """

    type: ClassVar[str]


class AppEvent(Struct, frozen=True, omit_defaults=True):
    """One app event. Its JSON is a stored format. Events with the same `id` count as one."""

    id: str
    type: str
    at_ms: int
    player_ids: tuple[str, ...]  # the players whom the event names
    data: Raw
    retracts: str | None = None  # the id of an earlier event, whose free text the feed then drops

    @classmethod
    def of(
        cls,
        data: EventData,
        at_ms: int,
        *,
        identity: Iterable[object],
        player_ids: Iterable[str] = (),
        retracts: str | None = None,
    ) -> "AppEvent":
        """Builds an event, whose id is derived from `identity`.

        `identity` must tell this act from all others of its type, and be the same if the act is repeated. It
        may name a player, since the id holds only its digest.
        """
        named = tuple(dict.fromkeys(player_ids))
        return cls(event_id_of(data.type, identity), data.type, at_ms, named, Raw(_encode(data)), retracts)

    def encode(self) -> bytes:
        return _encode(self)


def event_id_of(kind: str, identity: Iterable[object]) -> str:
    digest = blake2b(repr(list(identity)).encode(), digest_size=12).hexdigest()
    return id_prefix_of(kind) + digest


def id_prefix_of(kind: str) -> str:
    return f"{kind.replace('.', '_')}_"


_encode = msgspec.json.Encoder().encode
decode_event = msgspec.json.Decoder(AppEvent).decode
