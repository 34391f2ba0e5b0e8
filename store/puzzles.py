"""The daily puzzles that are minted for the days after the shipped stock runs out."""

from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script

_ADD = Script("add_puzzle")


class Puzzles:
    """Days are ISO dates. A day's puzzle is never replaced."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_day, self._positions = (
            database.keys.lobby(Key.PUZZLES),
            database.keys.lobby(Key.PUZZLE_POSITIONS),
        )

    async def find(self, day: str) -> str | None:
        line = await self._database.call(LOBBY, "HGET", self._by_day, day)
        return None if line is None else str(line.decode())

    async def days(self) -> set[str]:
        return {day.decode() for day in await self._database.call(LOBBY, "HKEYS", self._by_day)}

    async def add(self, day: str, position: str, line: str) -> bool:
        """Sets a day's puzzle. Returns False if the day has one, or the position has been used before."""
        return bool(
            await self._database.run(LOBBY, _ADD, [self._by_day, self._positions], day, position, line)
        )
