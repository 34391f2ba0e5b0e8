"""An app event as the back end sees it, in the feed and as a webhook's body: one shape for each `type`."""

import inspect
import operator
from datetime import UTC, datetime
from functools import reduce
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct, field

from games.view_types import Color, SeatView
from services.webhooks.payloads import RELEASED_TYPES, WebhookData
from store.app_events.event import AppEvent
from store.app_events.types import DATA_TYPES

_Id = Annotated[str, Meta(description="The same in the feed and in `webhook-id`, and whenever it is read")]


class FinishedGameData(WebhookData, kw_only=True):
    pgn: str = field()


class WaitingTurnData(WebhookData, kw_only=True):
    """`player` is the player to move.

    `reminder` marks a turn's second `turn.waiting`, shortly before a game of days is lost on time.
    """

    player: SeatView = field()
    color: Color = field()


# These types are only for the API's description. Each is a `WebhookData` in which the fields that its event
# always has are required.
_RELEASED_DATA: dict[str, type[Struct]] = {"game.finished": FinishedGameData, "turn.waiting": WaitingTurnData}


def _envelope(kind: str, data: type[Struct], description: str | None) -> type[Struct]:
    name = "".join(word.title() for word in kind.replace(".", "_").split("_")) + "AppEvent"
    fields: list[Any] = [("id", _Id), ("timestamp", datetime), ("data", data)]
    return defstruct(
        name, fields, tag_field="type", tag=kind, module=__name__, namespace={"__doc__": description}
    )


ENVELOPES = {
    kind: _envelope(kind, _RELEASED_DATA.get(kind, WebhookData), text)
    for kind, text in RELEASED_TYPES.items()
} | {kind: _envelope(kind, data, inspect.getdoc(data)) for kind, data in DATA_TYPES.items()}
AnyAppEvent: Any = reduce(operator.or_, ENVELOPES.values())
# This union covers `game.started`, `game.finished` and `turn.waiting`.
Webhook: Any = reduce(operator.or_, (ENVELOPES[kind] for kind in RELEASED_TYPES))


def view_of(event: AppEvent) -> dict[str, Any]:
    """The event's data is not decoded, so a process can serve a type that only a newer release knows."""
    timestamp = datetime.fromtimestamp(event.at_ms / 1000, UTC)
    return {"id": event.id, "type": event.type, "timestamp": timestamp, "data": event.data}
