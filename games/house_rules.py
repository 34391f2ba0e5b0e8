"""What the operator has decided for every new game."""

from dataclasses import dataclass
from typing import get_args

from games.entries import ChatAudience, Visibility


@dataclass(frozen=True, slots=True)
class HouseRules:
    default_visibility: Visibility = "unlisted"
    default_chat: ChatAudience = "players"
    guests_play_rated: bool = True


def strictest_visibility(*choices: Visibility) -> Visibility:
    return max(choices, key=get_args(Visibility).index)


def strictest_chat(*choices: ChatAudience) -> ChatAudience:
    return max(choices, key=get_args(ChatAudience).index)
