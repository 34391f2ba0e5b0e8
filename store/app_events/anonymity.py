"""Taking a deleted player out of an app event. It goes by the names of fields, so it works for every type."""

import re
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from games.anonymity import NOBODY
from store.app_events.event import AppEvent

_FREE_TEXT = ("text", "note", "reason")  # at the top of `data`. Whoever wrote it, it may name the player


def without_text(event: AppEvent) -> AppEvent:
    data = msgspec.json.decode(event.data)
    data |= {name: "" for name in _FREE_TEXT if data.get(name)}
    return replace(event, data=Raw(msgspec.json.encode(data)))


def without_player(event: AppEvent, player_id: str) -> AppEvent:
    data = msgspec.json.decode(without_text(event).data)
    for color in ("white", "black"):
        if data.get("pgn") and data["game"][color]["id"] == player_id:
            data["pgn"] = _pgn_without(data["pgn"], color.title())
    others = tuple(other for other in event.player_ids if other != player_id)
    return replace(event, player_ids=others, data=Raw(msgspec.json.encode(_without(data, player_id))))


def _without(node: Any, player_id: str) -> Any:
    if isinstance(node, list):
        return [_without(item, player_id) for item in node]
    if not isinstance(node, dict):
        return node
    if "name" in node and player_id in (node.get("id"), node.get("player_id")):
        node = node | {"name": NOBODY.name} | ({"rating": None} if "rating" in node else {})
    for name, value in node.items():
        if value == player_id and (name == "id" or name.endswith("_id")):
            node[name] = NOBODY.id
        elif name != "metadata":  # the app's own, which its game keeps too
            node[name] = _without(value, player_id)
    return node


def _pgn_without(pgn: str, color: str) -> str:
    """All of that colour's tags go, as WhiteElo and WhiteFideId."""
    pgn = re.sub(rf"(?m)^\[{color}\w+ .*\n", "", pgn)
    return re.sub(rf"(?m)^\[{color} .*$", f'[{color} "{NOBODY.name}"]', pgn)
