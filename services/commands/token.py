"""`arbiter token`."""

import asyncio
from typing import Annotated

from cyclopts import Parameter

from games.errors import Refusal
from services.actions.accounts import require_usable_name
from services.commands.stores import leave_older_formats
from services.errors import CannotStart
from services.process.local_redis import redis_url_for
from services.process.logs import configure_logs
from services.settings import Storage
from services.wiring import Actions
from store.store import open_store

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
    configure_logs("error")
    try:
        require_usable_name(name)  # A bad name is refused before a data folder is made.
        asyncio.run(_print_token(storage or Storage(), name, bot=bot, replace=replace))
    except Refusal as refusal:
        raise CannotStart(refusal.detail) from None


async def _print_token(storage: Storage, name: str, *, bot: bool, replace: bool) -> None:
    async with redis_url_for(storage, share=True) as url, open_store(url, storage.key_prefix) as store:
        await leave_older_formats(store, storage)
        print(await Actions(store).accounts.issue_named_token(name, bot=bot, replace=replace), flush=True)
