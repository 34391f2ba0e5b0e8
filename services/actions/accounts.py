"""Named players and bots, whom the operator makes."""

import re
from dataclasses import dataclass

from games.errors import Refusal
from matchmaking.seeks import Seeks
from services.players.tokens import new_named_token, token_hash
from store.players.named_players import RESERVED_NAMES
from store.players.records import GUEST_ID, PlayerNotice, Players
from store.players.users import Users

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{1,29}")


@dataclass(frozen=True)
class Accounts:
    _players: Players
    _users: Users
    _seeks: Seeks

    async def issue_named_token(self, name: str, *, bot: bool, replace: bool) -> str:
        """Returns a new player's token. With `replace`, it replaces an existing player's. Raises Refusal."""
        require_usable_name(name)
        token = new_named_token(name.lower())
        if not await self._players.register(name.lower(), name, token_hash(token), bot=bot, expires=False):
            await self._require_replaceable(name, replace=replace)
            await self._replace(name.lower(), token_hash(token), bot=bot)
        return token

    async def _require_replaceable(self, name: str, *, replace: bool) -> None:
        player = await self._players.find(name.lower())
        if player is None:
            raise Refusal("name_taken", f"the player {name!r} is being deleted: try again shortly")
        if not player.has_own_token:
            raise Refusal(
                "name_taken",
                f"{name!r} is a user of your app, who signs in with its JWT: choose another name",
            )
        if player.banned:
            raise Refusal("player_banned", f"the player {name!r} is banned", player_id=player.id)
        if not replace:
            raise Refusal(
                "name_taken",
                f"the player {name!r} exists: pass --replace for a new token, which ends the old one",
            )

    async def _replace(self, player_id: str, digest: bytes, *, bot: bool) -> None:
        if bot:
            await self._players.mark_as_bot(player_id)
        await self._users.replace_token(player_id, digest)
        await self._players.notify(player_id, PlayerNotice("token_replaced"))
        await self._seeks.cancel(player_id)


def require_usable_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise Refusal(
            "invalid_field",
            f"a name is 2 to 30 letters, digits, _ and -, and starts with a letter or digit: not {name[:40]!r}",
            field="name",
        )
    if name.lower() in RESERVED_NAMES:
        raise Refusal("name_reserved", f"the name {name!r} is reserved: choose another", field="name")
    if GUEST_ID.fullmatch(name.lower()):
        raise Refusal(
            "name_reserved",
            f"{name!r} could be a guest's id, which has 20 characters: make it longer or shorter",
            field="name",
        )
