"""Who may watch a new game and read its chat, where its players' preferences and groups have a say."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from games.entries import ChatAudience, Settings
from games.house_rules import HouseRules, strictest_chat, strictest_visibility
from store.players.records import Player


def rules_for(player: Player, house_rules: HouseRules) -> HouseRules:
    """In a game that a player starts, their preferences take the place of the operator's defaults."""
    return dataclasses.replace(
        house_rules,
        default_visibility=player.visibility or house_rules.default_visibility,
        default_chat=player.chat_audience or house_rules.default_chat,
    )


def within_limits(settings: Settings, players: Sequence[Player], house_rules: HouseRules) -> Settings:
    """Returns settings that are no more open than the operator and these players' groups allow."""
    may_chat = all(player.membership.may_chat for player in players)
    return house_rules.within_limits(settings if may_chat else replace(settings, chat="off"))


def narrowed_for_rematch(old: Settings, players: Sequence[Player], house_rules: HouseRules) -> Settings:
    """Returns settings that are no more open than the last game's, nor than either player now allows."""
    visibility = strictest_visibility(old.visibility, *(one.visibility or "public" for one in players))
    if (old.visibility, visibility) == ("public", "unlisted"):
        # A public game names its rematch, so everybody would have the link to an unlisted one.
        visibility = "private"
    # The last game's chat may be open only because that was an earlier release's default. So a rematch keeps
    # it open only if the players' preferences or the house rules ask for that.
    unasked: ChatAudience = "everyone" if house_rules.default_chat == "everyone" else "players"
    chat = strictest_chat(old.chat, *(one.chat_audience or unasked for one in players))
    return replace(old, visibility=visibility, chat=chat)
