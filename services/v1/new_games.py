"""Turns the game settings in a request into the settings that are stored."""

import random

from games.entries import Settings
from games.house_rules import HouseRules
from matchmaking import game_settings
from services.v1 import wire


def stored_settings(body: wire.GameSettings, house_rules: HouseRules, chance: random.Random) -> Settings:
    """Checks the settings, and applies the operator's defaults and limits. Raises Refusal."""
    control = body.time_control
    return game_settings.checked_settings(
        chance,
        time_control=None if control is None else game_settings.parse_time_control(control),
        fen=body.fen,
        variant=body.variant,
        rated=body.rated,
        draws=body.draws,
        touch_move=body.touch_move,
        takebacks=body.takebacks,
        visibility=house_rules.visibility_for(body.visibility),
        chat=house_rules.chat_for(body.chat),
        spectators=body.spectators,
    )
