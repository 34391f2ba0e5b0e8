"""The `data` of each type of app event, in one file for each subject.

`game.started`, `game.finished` and `turn.waiting` are in `services/webhooks/payloads.py` instead.
"""

from store.app_events.event import EventData
from store.app_events.types import challenges, games, groups, players, safety, tournaments

_MODULES = (challenges, games, groups, players, safety, tournaments)

DATA_TYPES: dict[str, type[EventData]] = {
    data.type: data
    for module in _MODULES
    for data in vars(module).values()
    if isinstance(data, type) and issubclass(data, EventData) and hasattr(data, "type")
}
