"""All that is stored about one player, as one JSON object that can be handed to them."""

from collections.abc import AsyncIterator

from msgspec.json import encode

from services.personal_data.holding import Holdings, NoStep
from store.players.records import Player
from store.transport.time import TimeBase


async def export_player(time: TimeBase, holdings: Holdings, player: Player) -> AsyncIterator[bytes]:
    """Yields a `PlayerExport`'s JSON in pieces. Any foreseeable error is raised before the first."""
    fields = {
        name: await read(player)
        for holding in holdings
        if not isinstance(holding.export, NoStep)
        for name, read in holding.export.items()
    }
    lists = {name: items for name, items in fields.items() if isinstance(items, AsyncIterator)}
    whole = {name: value for name, value in fields.items() if name not in lists}
    yield encode({"exported_at": time.now_ms()} | whole).removesuffix(b"}")
    for name, items in lists.items():
        yield b",%b:[" % encode(name)
        separator = b""
        async for item in items:
            yield separator + encode(item)
            separator = b","
        yield b"]"
    yield b"}\n"
