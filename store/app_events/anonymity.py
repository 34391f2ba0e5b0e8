"""Takes deleted data out of an app event. It goes by the names of fields, so it works for every type."""

import re
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from games.anonymity import NOBODY
from rules import STARTING_FEN
from store.app_events.event import AppEvent
from store.app_events.types.groups import PlayerGroupsChanged
from store.app_events.types.players import PlayerUpdated
from store.app_events.types.safety import PlayerMerged
from tournaments.regulations import UNTITLED

# These fields at the top of `data` are free text. Whoever wrote that text, it may name the deleted player.
_FREE_TEXT = ("text", "note", "reason")
_NO_PLAY: dict[str, Any] = {
    "initial_fen": STARTING_FEN,
    "fen": STARTING_FEN,
    "moves": [],
    "legal": [],
    "checkers": [],
    "touched": None,
}


class _Board(Struct):
    id: str


class _Game(Struct):
    tournament: _Board | None = None


class _Topics(Struct):
    game_id: str | None = None
    challenge_id: str | None = None  # A challenge becomes a game of the same id.
    tournament_id: str | None = None
    game: _Game | None = None


def topic_ids_of(event: AppEvent) -> set[str]:
    """Returns the ids of the game and tournament that an event tells of. A report only points to its game."""
    if event.type.startswith("report."):
        return set()
    named = msgspec.json.decode(event.data, type=_Topics)
    played_in = named.game.tournament.id if named.game and named.game.tournament else None
    return set(filter(None, [named.game_id, named.challenge_id, named.tournament_id, played_in]))


def without_text(event: AppEvent) -> AppEvent:
    data = msgspec.json.decode(event.data)
    return _with_data(event, data | {name: "" for name in _FREE_TEXT if data.get(name)})


def without_player(event: AppEvent, player_id: str) -> AppEvent:
    if player_id not in event.player_ids:
        return event
    data = msgspec.json.decode(without_text(event).data)
    for color in ("white", "black"):
        if data.get("pgn") and data["game"][color]["id"] == player_id:
            data["pgn"] = _pgn_without(data["pgn"], color.title())
    if event.type == PlayerMerged.type:  # The guest was the same person, under an earlier id.
        data["guest_id"] = NOBODY.id
    if event.type == PlayerUpdated.type:
        data["metadata"] = None
    if event.type == PlayerGroupsChanged.type:
        data["groups"] = []
    others = tuple(other for other in event.player_ids if other != player_id)
    return _with_data(replace(event, player_ids=others), _without(data, player_id))


def without_title(event: AppEvent) -> AppEvent:
    """Removes a tournament's name from an event of the tournament, or from the PGN of one of its games."""
    data = msgspec.json.decode(event.data)
    if "title" in data:
        data["title"] = UNTITLED
    if data.get("pgn") and data["game"].get("tournament"):
        data["pgn"] = _with_tag(data["pgn"], "Event", UNTITLED)
    return _with_data(event, data)


def without_content(event: AppEvent) -> AppEvent:
    """Removes names, moves and words from an event of a deleted game or tournament. Its result stays."""
    for player_id in event.player_ids:
        event = without_player(event, player_id)
    data = msgspec.json.decode(without_title(without_text(event)).data)
    if "game" in data:
        data["game"] |= _NO_PLAY
    return _with_data(event, data | ({"pgn": ""} if "pgn" in data else {}))


def _with_data(event: AppEvent, data: object) -> AppEvent:
    return replace(event, data=Raw(msgspec.json.encode(data)))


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
        elif name == "players" and isinstance(value, list):
            node[name] = [NOBODY.id if one == player_id else _without(one, player_id) for one in value]
        elif name != "metadata":  # The metadata belongs to the app, and the game keeps it too.
            node[name] = _without(value, player_id)
    return node


def _pgn_without(pgn: str, color: str) -> str:
    """Removes a player's name from a PGN, with all other tags of their colour, such as WhiteElo."""
    return _with_tag(re.sub(rf"(?m)^\[{color}\w+ .*\n", "", pgn), color, NOBODY.name)


def _with_tag(pgn: str, name: str, value: str) -> str:
    return re.sub(rf"(?m)^\[{name} .*$", f'[{name} "{value}"]', pgn)
