"""A challenge in the shape that Lichess clients read. Pure."""

from games.entries import Settings
from games.views import COLORS
from services.lichess.shapes import Json, kind_of_game, light_user, present, rating_of
from store.app_events.types.challenges import DeclineReason
from store.lobby.challenges import Challenge

_CHALLENGE_STATUSES = {"pending": "created", "cancelled": "canceled", "expired": "canceled"}
DECLINE_TEXTS: dict[DeclineReason, str] = {
    "generic": "No, thank you.",
    "later": "Not now. Ask again later.",
    "too_fast": "That time control is too fast.",
    "too_slow": "That time control is too slow.",
    "time_control": "Not with that time control.",
    "rated": "Only rated games.",
    "casual": "Only casual games.",
    "standard": "Only standard chess.",
    "variant": "Not that variant.",
    "no_bot": "No games against bots.",
    "only_bot": "Only games against bots.",
}


def challenge_json(challenge: Challenge, viewer_id: str, origin: str) -> Json:
    color, reason = COLORS[challenge.challenger_side], challenge.decline_reason
    challenger, opponent = (
        seat and light_user(seat) | rating_of(seat) for seat in (challenge.challenger, challenge.opponent)
    )
    url = f"{origin}/game/{challenge.id}"
    return {
        **kind_of_game(challenge.settings),
        "id": challenge.id,
        "url": url,
        "status": _CHALLENGE_STATUSES.get(challenge.status, challenge.status),
        "challenger": challenger,
        "destUser": opponent,
        "timeControl": _time_control(challenge.settings),
        "color": "random" if challenge.side_by_lot else color,
        "finalColor": color,
        "direction": "in" if challenge.opponent and challenge.opponent.id == viewer_id else "out",
    } | present(
        open={} if challenge.is_open else None,
        urlWhite=f"{url}?color=white" if challenge.is_open else None,
        urlBlack=f"{url}?color=black" if challenge.is_open else None,
        initialFen=challenge.settings.fen,
        declineReason=reason and DECLINE_TEXTS[reason],
        declineReasonKey=reason and reason.replace("_", ""),
    )


def _time_control(settings: Settings) -> Json:
    if (control := settings.time_control) is None:
        return {"type": "unlimited"}
    if control.days:
        return {"type": "correspondence", "daysPerTurn": control.days}
    limit_s, increment_s = round(control.initial_ms / 1000), round(control.increment_ms / 1000)
    return {"type": "clock", "limit": limit_s, "increment": increment_s, "show": str(control)}
