"""What the operator has decided for every new game."""

from dataclasses import dataclass
from typing import get_args

from msgspec.structs import replace

from games.entries import ChatAudience, Settings, Visibility


@dataclass(frozen=True, slots=True)
class HouseRules:
    default_visibility: Visibility = "unlisted"
    default_chat: ChatAudience = "players"
    guests_play_rated: bool = True
    max_visibility: Visibility = "public"
    max_chat: ChatAudience = "everyone"

    def visibility_for(self, asked: Visibility | None) -> Visibility:
        return strictest_visibility(asked or self.default_visibility, self.max_visibility)

    def chat_for(self, asked: ChatAudience | None) -> ChatAudience:
        return strictest_chat(asked or self.default_chat, self.max_chat)

    def within_limits(self, settings: Settings) -> Settings:
        visibility, chat = self.visibility_for(settings.visibility), self.chat_for(settings.chat)
        return replace(settings, visibility=visibility, chat=chat)


def strictest_visibility(*choices: Visibility) -> Visibility:
    return max(choices, key=get_args(Visibility).index)


def strictest_chat(*choices: ChatAudience) -> ChatAudience:
    return max(choices, key=get_args(ChatAudience).index)
