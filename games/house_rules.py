"""What the operator has decided for every new game."""

from dataclasses import dataclass

from games.entries import ChatAudience, Visibility


@dataclass(frozen=True, slots=True)
class HouseRules:
    default_visibility: Visibility = "unlisted"
    default_chat: ChatAudience = "everyone"
    guests_play_rated: bool = True
