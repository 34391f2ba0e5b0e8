"""Which of many players are present, and which of those are free to play."""

from collections.abc import Iterable

from runtime.tasks import in_waves
from store.keys import Key, by_partition
from store.tournaments.live_games import which_engage
from store.transport.database import Database
from store.transport.scripts import Script

_WHO_IS_PRESENT = Script("who_is_present", durable=False)


async def who_is_free(database: Database, player_ids: Iterable[str], now_ms: int) -> set[str]:
    """Returns the players who are present, and whom no game on a clock of minutes engages.

    A player whose shard is down counts as absent.
    """
    games_of = await _games_of_the_present(database, player_ids, now_ms)
    engaging = await which_engage(database, {one for some in games_of.values() for one in some}, now_ms)
    return {player_id for player_id, game_ids in games_of.items() if engaging.isdisjoint(game_ids)}


async def _games_of_the_present(
    database: Database, player_ids: Iterable[str], now_ms: int
) -> dict[str, list[str]]:
    """Returns each present player's unsettled games, other than games of days. Asks each partition once."""
    groups = by_partition(player_ids)
    games_of: dict[str, list[str]] = {}

    async def ask(partition: int) -> None:
        prefixes = [database.keys.at(partition, f"{kind}:") for kind in (Key.PRESENCE, Key.LIVE)]
        keys = [prefix + name for name in groups[partition] for prefix in prefixes]
        answers = await database.run(partition, _WHO_IS_PRESENT, keys, now_ms)
        for name, game_ids in zip(groups[partition], answers, strict=True):
            if game_ids != 0:
                games_of[name] = [game_id.decode() for game_id in game_ids]

    await in_waves(list(groups), ask)
    return games_of
