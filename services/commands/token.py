"""`arbiter token`."""

import asyncio
import re
from typing import Annotated

from cyclopts import Parameter

from matchmaking import seeks
from services.edge.tokens import new_named_token, token_hash
from services.errors import CannotStart
from services.local_redis import redis_url_for
from services.logs import configure_logs
from services.settings import Storage
from store.directory import RESERVED_NAMES
from store.players import PlayerNotice
from store.store import Store, open_store

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{1,29}")
_GUEST_ID = re.compile(r"[a-z2-7]{20}")

Flag = Annotated[bool, Parameter(negative=())]


def token(name: str, /, *, bot: Flag = False, replace: Flag = False, storage: Storage | None = None) -> None:
    """Make a named player, and print their token. It does not expire, and is shown only this once.

    Parameters
    ----------
    name
        2 to 30 letters, digits, `_` and `-`. In lower case it is the player's id.
    bot
        Marks the player as a bot, for good.
    replace
        If the name is taken, gives that player a new token. The old one stops working.
    """
    if not _NAME.fullmatch(name):
        raise CannotStart(
            f"a name is 2 to 30 letters, digits, _ and -, and starts with a letter or digit: not {name[:40]!r}"
        )
    if name.lower() in RESERVED_NAMES:
        raise CannotStart(f"the name {name!r} is reserved: choose another")
    if _GUEST_ID.fullmatch(name.lower()):
        raise CannotStart(
            f"{name!r} could be a guest's id, which has 20 characters: make it longer or shorter"
        )
    configure_logs("error")
    asyncio.run(_print_token(storage or Storage(), name, bot=bot, replace=replace))


async def _print_token(storage: Storage, name: str, *, bot: bool, replace: bool) -> None:
    new_token = new_named_token(name.lower())
    digest = token_hash(new_token)
    async with redis_url_for(storage, share=True) as url, open_store(url, storage.key_prefix) as store:
        if not await store.players.register(name.lower(), name, digest, bot=bot, expires=False):
            await _require_replaceable(store, name, replace=replace)
            await _replace(store, name.lower(), digest, bot=bot)
        print(new_token, flush=True)


async def _require_replaceable(store: Store, name: str, *, replace: bool) -> None:
    player = await store.players.find(name.lower())
    if player is None:
        raise CannotStart(f"the player {name!r} is being deleted: try again shortly")
    if not await store.directory.has_own_token(player.id):
        raise CannotStart(f"{name!r} is a user of your app, who signs in with its JWT: choose another name")
    if player.banned:
        raise CannotStart(f"the player {name!r} is banned")
    if not replace:
        raise CannotStart(
            f"the player {name!r} exists: pass --replace for a new token, which ends the old one"
        )


async def _replace(store: Store, player_id: str, digest: bytes, *, bot: bool) -> None:
    if bot:
        await store.players.mark_as_bot(player_id)
    await store.players.replace_token(player_id, digest)
    await store.players.notify(player_id, PlayerNotice("token_replaced"))
    await seeks.cancel(store, player_id)
