"""The settings of a new game, from a form."""

import random
from collections.abc import Sequence
from typing import get_args

from clocks import TimeControl
from clocks.time_control import MAX_DAYS, MAX_INCREMENT_MS, MAX_INITIAL_MS, MIN_INITIAL_MS
from games.entries import ChatAudience, Settings, Spectating, Visibility
from games.house_rules import HouseRules
from games.views import COLORS
from matchmaking.game_settings import checked_settings
from services.lichess.forms import BadField, Form


def time_control_of(form: Form, limit: str, increment: str, *, unit_s: int) -> TimeControl | None:
    initial = form.number(limit, 0, MAX_INITIAL_MS // (1000 * unit_s))
    increment_s = form.number(increment, 0, MAX_INCREMENT_MS // 1000)
    if initial is None and increment_s is None:
        return None
    if initial is None:
        raise BadField(limit, f"is required with `{increment}`")
    initial_ms = round(initial * unit_s * 1000)
    if initial_ms == 0 and increment_s:  # Even a game of increments alone needs a little time to start with.
        initial_ms = MIN_INITIAL_MS
    if initial_ms < MIN_INITIAL_MS:
        raise BadField(limit, f"must give at least {MIN_INITIAL_MS // 1000} seconds")
    return TimeControl(initial_ms, round((increment_s or 0) * 1000))


def _clock_or_days(form: Form) -> TimeControl | None:
    control = time_control_of(form, "clock.limit", "clock.increment", unit_s=1)
    days = form.number("days", 1, MAX_DAYS)
    if days is None:
        return control
    if control is not None:
        raise BadField("days", "cannot go with `clock.limit`")
    if not days.is_integer():
        raise BadField("days", "must be a whole number")
    return TimeControl.of_days(days)


def audience_of(form: Form, house_rules: HouseRules) -> tuple[Visibility, ChatAudience]:
    """Reads `visibility` and `chat`. Lichess has no such fields, so most clients get the defaults."""
    return (
        house_rules.visibility_for(
            form.choice("visibility", get_args(Visibility), house_rules.default_visibility)
        ),
        house_rules.chat_for(form.choice("chat", get_args(ChatAudience), house_rules.default_chat)),
    )


def spectators_of(form: Form) -> Spectating:
    spectators: Spectating = form.choice("spectators", get_args(Spectating), "live")
    return spectators


def settings_of(
    form: Form,
    *,
    house_rules: HouseRules,
    casual_takebacks: bool = False,
    chance: random.Random | None = None,
    rules: Sequence[str] = (),
) -> Settings:
    """Reads and checks a new game's settings.

    `casual_takebacks` allows takebacks by default in an unrated game, since Lichess clients have no field to
    ask for them. `rules` lists the rules that hold in this kind of game, but not in every game.
    """
    honoured = (*rules, "noGiveTime")  # No player can add time to a clock.
    for rule in (form.text("rules") or "").replace(",", " ").split():
        if rule not in honoured:
            raise BadField("rules", f"may hold only {', '.join(honoured)} here, and not {rule[:20]!r}")
    form.forbid("users", "acceptByToken", "expiresAt")
    variant = form.choice("variant", ["standard", "chess960", "fromPosition"], "standard")
    visibility, chat = audience_of(form, house_rules)
    return checked_settings(
        chance or random.SystemRandom(),
        time_control=_clock_or_days(form),
        fen=form.text("fen"),
        variant="chess960" if variant == "chess960" else "standard",
        rated=form.flag("rated"),
        takebacks=form.flag("takebacks", default=casual_takebacks and not form.flag("rated")),
        visibility=visibility,
        chat=chat,
        spectators=spectators_of(form),
    )


def side_of(form: Form) -> int | None:
    color = form.choice("color", [*COLORS, "random"], "random")
    return None if color == "random" else COLORS.index(color)
