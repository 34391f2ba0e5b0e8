"""Each player's conduct. It is apart from their record, which every request reads."""

import msgspec

from clocks.time_control import DAY_MS
from fair_play.conduct import Conduct
from store.keys import Key, partition_of
from store.transport.database import Database
from store.transport.scripts import Script

_KEPT_MS = 90 * DAY_MS  # after the player's last game
_SWAP = Script("swap_conduct")
_NONE = Conduct()
_decode = msgspec.msgpack.Decoder(Conduct).decode


class Conducts:
    def __init__(self, database: Database) -> None:
        self._database, self._keys = database, database.keys

    async def of(self, player_id: str) -> Conduct:
        raw = await self._database.call(partition_of(player_id), "GET", self._keys.of(Key.CONDUCT, player_id))
        return _NONE if raw is None else _decode(raw)

    async def swap(self, player_id: str, old: Conduct, new: Conduct) -> bool:
        """Returns False if `old` is not what is stored."""
        if new == old:
            return True
        keys = [self._keys.of(kind, player_id) for kind in (Key.CONDUCT, Key.PLAYER)]
        # The script compares the stored bytes, which an earlier release may have written with fewer fields.
        stored = await self._database.call(partition_of(player_id), "GET", keys[0])
        if (_decode(stored) if stored else _NONE) != old:
            return False
        arguments = (stored or b"", msgspec.msgpack.encode(new), _KEPT_MS)
        return bool(await self._database.run(partition_of(player_id), _SWAP, keys, *arguments))
