"""Which stored format may be written, so that old and new processes can share one Redis during an upgrade.

1. The original format.
2. Finished games are compressed, and a room has a hash field for each of its parts.
3. A log records the server's own delays, takebacks and second touches. A game may allow days for each move,
   and can end by `move_limit`. In a Cluster, each partition has its own heartbeats.
4. A game holds its step in each player's rating, and a player's record holds a ledger of those steps. A line
   of chat can be for the players alone. A delay that is credited while no clock runs puts off that turn's
   timer. No game has an expiry. Players can be in groups. The two sides can start with different times, and
   both can forfeit. A tournament can be a knockout, have teams and co-organisers, and wait for its players.
   Spectators can be delayed. A ban can be from rated play alone, and moderators have cases.

Every release reads all earlier formats as they are, and runs beside the release before it. It writes the
newest format only once every live process reads it, and `Roster` has raised the number in Redis. Under
`--hold-format` that waits for `arbiter upgrade`.
"""

import asyncio
from enum import StrEnum

from games.entries import Settings
from games.errors import Refusal
from runtime.errors import Unavailable
from store.errors import CannotOpen
from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.link import Reply

FORMAT = 4  # Raise it when the release before would misread what is stored.
OLDEST_WRITTEN = FORMAT - 1


class Newest(StrEnum):
    """The features that need the newest format. If `Formats.require` refuses one, its value is in the 503.

    When FORMAT rises, these entries and the checks that name them are deleted.
    """

    # An older scorekeeper might take up the correction, and would get the ratings wrong.
    RATED_CORRECTIONS = "Corrections of rated games"
    # An older matchmaker would start rematches without heeding the player's choice.
    AUDIENCE_PREFERENCES = "Preferences of `visibility` and `chat_audience`"
    # An older game service would show the line to spectators.
    LINES_FOR_PLAYERS = "Lines for the players alone in an open chat"
    # An older scorekeeper would change a rating without its ledger.
    RATING_LEDGERS = "Ledgers of ratings"
    # An older timekeeper would read the credit, and not put the turn's timer off.
    TIMER_CREDITS = "Credits for a delay where no clock runs"
    # An older scorekeeper gives each game an expiry, and does not name its retention on the roster.
    RETENTION_SWEEPS = "Sweeps under --retention"
    # An older scorekeeper would leave a deleted player's id in the event's list of players.
    UPCOMING_ROUNDS = "Events of upcoming rounds"
    # An older process would pair and show the members of a closed group, and leave `metadata` in the feed.
    GROUPS = "Groups, lists of players and a player's `metadata`"
    # An older process could not change a report that names the moderator who closed it.
    MODERATORS = "Moderators' keys"
    # An older process would start Black's clock from White's time.
    UNEQUAL_CLOCKS = "Clocks with different times for the two sides"
    # An older game service would show spectators every move at once.
    DELAYED_SPECTATORS = "Delays for spectators"
    # An older process would let a banned player into rated games, and leave cases behind when it erases one.
    FAIR_PLAY = "Screenings, cases, voiding and bans from rated play"
    # An older process would read a forfeit without a winner as a draw, and would not note a player's coming.
    DOUBLE_FORFEITS = "Forfeits by both players"
    # An older director would pair the round at once.
    SCHEDULED_ROUNDS = "Dates for the next round"
    # An older process could not read the tournament's log, or would ignore its regulations.
    TOURNAMENT_RULES = (
        "Knockouts, teams, entry conditions, disqualifications and other new rules of tournaments"
    )


class Formats:
    def __init__(self, database: Database) -> None:
        self.in_use = 1  # This stands until a number is read, and while Redis holds none.
        self._database = database
        # The name starts with `format:`, so that the previous release also leaves this key out of backups.
        self.hold_key = database.keys.lobby(f"{Key.FORMAT}:held")

    def allows(self, feature: Newest) -> bool:
        return self.in_use == FORMAT

    def require(self, feature: Newest) -> None:
        if not self.allows(feature):
            raise Refusal(
                "unavailable",
                f"{feature} are not available until this server's upgrade to stored format {FORMAT} is complete.",
                retry_after_s=60,
            )

    def require_for(self, settings: Settings) -> None:
        """Raises as `require` does, if a game with these settings needs the newest format."""
        if settings.black_initial_ms is not None:
            self.require(Newest.UNEQUAL_CLOCKS)
        if settings.spectators != "live":
            self.require(Newest.DELAYED_SPECTATORS)

    async def read(self) -> None:
        """Reads the number without raising it. Raises CannotOpen if the data is too new, and Unavailable."""
        try:
            stored = [await self._call(LOBBY, "GET")]
        except Unavailable:
            copies = await asyncio.gather(
                *(self._call(partition, "GET") for partition in self._homes_of_copies()),
                return_exceptions=True,
            )
            if not (stored := [copy for copy in copies if isinstance(copy, bytes)]):
                raise
        self.learn(max(int(number or 0) for number in stored))

    async def is_held(self) -> bool:
        """Returns whether a process with `--hold-format` has begun a hold that `arbiter upgrade` has not ended."""
        return int(await self._database.call(LOBBY, "GET", self.hold_key) or 0) == OLDEST_WRITTEN

    def learn(self, stored: int) -> None:
        if stored > FORMAT:
            raise CannotOpen(
                f"Redis holds data in format {stored}, and this release reads {FORMAT}: upgrade Arbiter"
            )
        self.in_use = max(stored, 1)

    async def copy_to_other_shards(self) -> None:
        """Copies the number to each shard, so that a process can start while the lobby's shard is down."""
        await asyncio.gather(
            *(self._call(partition, "SET", self.in_use) for partition in self._homes_of_copies()),
            return_exceptions=True,
        )

    def _homes_of_copies(self) -> list[int]:
        homes = (primary.partitions[0] for primary in self._database.primaries.values())
        return [partition for partition in homes if partition != LOBBY]

    def _call(self, partition: int, verb: str, *arguments: int) -> Reply:
        return self._database.call(partition, verb, self._database.keys.at(partition, Key.FORMAT), *arguments)
