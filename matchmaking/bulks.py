"""Bulk pairing. The record is written first, so its games all start, whichever process dies half way."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from clocks import Pair
from games.entries import Arrangement, Settings
from games.errors import Refusal
from games.house_rules import HouseRules
from matchmaking import game_settings
from matchmaking.start import Starter, game_id_from
from store.lobby.bulks import Bulk, Bulks
from store.players.records import Player, Players
from store.transport.time import TimeBase

MAX_GAMES = 500  # in one bulk
MAX_GAMES_WAITING = 1_000  # of one organiser
MAX_WAITING = 20
MAX_KEPT = 100


def game_ids_of(bulk: Bulk) -> list[str]:
    source = random.Random(bulk.seed)
    return [game_id_from(source) for _ in range(bulk.size)]


@dataclass(frozen=True)
class BulkPairing:
    _time: TimeBase
    _players: Players
    _bulks: Bulks
    _house_rules: HouseRules
    _starter: Starter

    async def schedule(self, bulk: Bulk, players: Sequence[Player], charge: Callable[[], None]) -> Bulk:
        """Refuses the whole bulk if any game of it could not be played. Given its id again, it changes nothing."""
        earlier = await self._bulks.of_organiser(bulk.organiser_id)
        if same := next((each for each in earlier if each.id == bulk.id), None):
            if (same.settings, same.size) != (bulk.settings, bulk.size) or same.pairs not in ((), bulk.pairs):
                raise game_settings.key_reused()
            return same
        waiting = [bulk, *(each for each in earlier if each.pairs)]
        if len(waiting) > MAX_WAITING or sum(each.size for each in waiting) > MAX_GAMES_WAITING:
            raise Refusal(
                "not_allowed",
                f"You may have {MAX_WAITING} bulks waiting, with {MAX_GAMES_WAITING} games in all.",
            )
        self._require_playable(bulk.pairs, bulk.settings, players)
        charge()  # last, so that a bulk which is refused costs nothing
        for old in earlier[: -MAX_KEPT + 1]:
            if not old.pairs:
                await self._bulks.swap(old, None)
        await self._bulks.swap(None, bulk)
        return bulk

    async def cancel(self, bulk: Bulk) -> None:
        """Does nothing once its games have begun to start."""
        if bulk.paired_ms is None:
            await self._bulks.swap(bulk, None)

    async def cancel_all(self, organiser_id: str) -> None:
        for bulk in await self._bulks.of_organiser(organiser_id):
            await self.cancel(bulk)

    async def pair_scheduled(self, subject: str) -> int | None:
        """Handles `bulk` work, and returns when the bulk is due if that is still to come."""
        bulk_id, _, organiser_id = subject.partition(" ")
        bulk = await self.pair_if_due(organiser_id, bulk_id)
        return bulk.pair_at_ms if bulk and bulk.pairs else None

    async def pair_if_due(self, organiser_id: str, bulk_id: str) -> Bulk | None:
        """Safe to run twice, and at once. Returns the bulk as it then stands."""
        while (bulk := await self._bulks.find(organiser_id, bulk_id)) and bulk.pairs:
            if bulk.paired_ms is not None:
                for game_id, pair in zip(game_ids_of(bulk), bulk.pairs, strict=True):
                    await self._start(bulk, game_id, pair)
                await self._bulks.swap(bulk, replace(bulk, pairs=()))
            elif bulk.pair_at_ms <= self._time.now_ms():
                await self._bulks.swap(bulk, replace(bulk, paired_ms=self._time.now_ms()))
            else:
                break
        return bulk

    def _require_playable(
        self, pairs: Sequence[Pair[str]], settings: Settings, players: Sequence[Player]
    ) -> None:
        if any(white == black for white, black in pairs):
            raise Refusal("invalid_request", "A player cannot be paired with themselves.")
        games = Counter(player_id for pair in pairs for player_id in pair)
        is_by_days = settings.time_control is not None and settings.time_control.days > 0
        for player in players:
            game_settings.require_may_play(player, settings, self._house_rules)
            if games[player.id] > 1 and not is_by_days:
                raise Refusal("invalid_request", f"{player.name} is paired twice, which only `days` allows.")
            if len(player.live_games) + games[player.id] > game_settings.MAX_LIVE_GAMES:
                raise Refusal(
                    "not_allowed",
                    f"{player.name} would have more than {game_settings.MAX_LIVE_GAMES} live games.",
                )

    async def _start(self, bulk: Bulk, game_id: str, pair: Pair[str]) -> None:
        """Leaves out a game whose player has been deleted or banned since."""
        white, black = [await self._players.find(player_id) for player_id in pair]
        if white and black and not (white.banned or black.banned):
            arrangement = Arrangement(_first_move_ms(bulk), (), None)
            await self._starter.start_between(
                white, black, bulk.settings, "arranged", game_id=game_id, arrangement=arrangement
            )


def _first_move_ms(bulk: Bulk) -> int | None:
    """Clocks run only once both have moved, so an absent player forfeits when theirs would have run out."""
    control = bulk.settings.time_control
    if bulk.start_clocks_at_ms is None or control is None:
        return None
    return max(0, bulk.start_clocks_at_ms - bulk.pair_at_ms) + control.initial_ms
