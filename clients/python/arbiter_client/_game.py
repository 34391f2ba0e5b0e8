"""A Game as its events change it."""

from collections.abc import Mapping
from typing import Any, cast

from arbiter_client.types import Clock, Color, Game, GameEvent, Synced

# The other fields of a `move` event are the Game's, so one that a newer server adds reaches the Game too.
_ONLY_IN_A_MOVE = ("type", "game_id", "at", "uci", "san")
_GONE_AT_THE_END = ("touched", "claimable", "draw_offer", "takeback_offer", "abort_at", "claim_win_at")


def apply_event(game: Game, event: GameEvent | Synced) -> Game:
    """Returns the Game after one of its events."""
    if event["type"] == "snapshot":
        return event["game"]
    return cast(Game, {**game, **_changes(game, event), "seq": event["seq"], "cursor": event["cursor"]})


def remaining_ms(clock: Clock, color: Color, now_ms: int) -> int:
    """Returns what one side's clock shows at the server's time. After an outage, `at` lies in the future."""
    spent_ms = max(0, now_ms - clock["at"]) if clock["running"] == color else 0
    return max(0, (clock["white_ms"] if color == "white" else clock["black_ms"]) - spent_ms)


def _changes(game: Game, event: Mapping[str, Any]) -> dict[str, Any]:
    def taken(*names: str) -> dict[str, Any]:
        return {name: event[name] for name in names}

    match event["type"]:
        case "move":
            return taken(*(name for name in event if name not in _ONLY_IN_A_MOVE)) | {
                "moves": [*game["moves"], taken("uci", "san")],
                "status": "finished" if event["outcome"] else "active",
                "touched": None,
                "takeback_offer": None,
                "last_move_at": event["at"],
                "finished_at": event["at"] if event["outcome"] else None,
            }
        case "finished":
            ended = {"status": "finished", "legal": [], "finished_at": event["at"]}
            return dict.fromkeys(_GONE_AT_THE_END) | taken("outcome", "clock") | ended
        case "corrected":
            return taken("outcome") | {"settled": False, "rating_changes": None}
        case "settled":
            return taken("rating_changes") | {"settled": True}
        case "clock":
            return taken("clock", "abort_at", "claim_win_at")
        case "synced":
            return taken("clock")
        case "touched":
            return taken("legal") | {"touched": event["square"], "claimable": None}
        case "presence":
            return taken("claim_win_at")
        case "chat" if event["text"]:
            return {"chat_lines": [*game["chat_lines"], taken("seq", "by", "text", "at")]}
        case "draw_offered" | "takeback_offered" | "rematch_offered":
            return {event["type"].replace("_offered", "_offer"): event["by"]}
        case "draw_declined" | "takeback_declined" | "rematch_declined" | "rematch_lapsed":
            return {f"{event['type'].partition('_')[0]}_offer": None}
        case "rematch_started":
            return taken("rematch_game") | {"rematch_offer": None}
    return {}
