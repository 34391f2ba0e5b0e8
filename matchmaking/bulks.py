"""Bulk pairing. A bulk is stored first, so all of its games start even if a process dies half way."""

import contextlib
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from clocks import Pair
from games.entries import Arrangement
from games.errors import Refusal
from games.house_rules import HouseRules
from games.policy import ABORT_MS
from matchmaking import game_settings, meeting
from matchmaking.meeting import Meetings
from matchmaking.start import Starter, game_id_from
from store.lobby.bulks import Bulk, Bulks
from store.players.records import Player
from store.transport.time import TimeBase

MAX_GAMES = 500  # in one bulk
MAX_GAMES_WAITING = 1_000  # games in all of one organiser's waiting bulks
MAX_WAITING = 20  # waiting bulks of one organiser
MAX_KEPT = 100  # Beyond this many bulks of one organiser, the oldest that have started are deleted.


def game_ids_of(bulk: Bulk) -> list[str]:
    source = random.Random(bulk.seed)
    return [game_id_from(source) for _ in range(bulk.size)]


def clocks_start_ms(bulk: Bulk) -> int:
    """Returns when the clock of a White who never moves starts in effect, whether or not the bulk says so."""
    control = bulk.settings.time_control
    if bulk.start_clocks_at_ms is not None:
        return bulk.start_clocks_at_ms
    return bulk.pair_at_ms + (0 if control is None or control.days else ABORT_MS - control.initial_ms)


@dataclass(frozen=True)
class BulkPairing:
    _time: TimeBase
    _meetings: Meetings
    _bulks: Bulks
    _house_rules: HouseRules
    _starter: Starter

    async def schedule(
        self, bulk: Bulk, organiser: Player, players: Sequence[Player], charge: Callable[[], None]
    ) -> Bulk:
        """Stores the bulk, or refuses all of it if any game could not be played. A repeat changes nothing."""
        earlier = await self._bulks.of_organiser(bulk.organiser_id)
        if same := next((each for each in earlier if each.id == bulk.id), None):
            if (same.settings, same.size) != (bulk.settings, bulk.size) or same.pairs not in ((), bulk.pairs):
                raise game_settings.key_reused()
            return same
        waiting = [bulk, *(each for each in earlier if each.pairs)]
        if len(waiting) > MAX_WAITING or sum(each.size for each in waiting) > MAX_GAMES_WAITING:
            raise Refusal(
                "too_many_bulks",
                f"You may have {MAX_WAITING} bulks waiting, with {MAX_GAMES_WAITING} games in all.",
                limit=MAX_WAITING,
                games=MAX_GAMES_WAITING,
            )
        meeting.require_may_organise(organiser)
        self._require_playable(bulk, organiser, players, waiting)
        charge()  # The charge comes after every check, so that a bulk which is refused costs nothing.
        for old in earlier[: -MAX_KEPT + 1]:
            if not old.pairs:
                await self._bulks.swap(old, None)
        await self._bulks.swap(None, bulk)
        return bulk

    async def cancel(self, bulk: Bulk) -> None:
        """Deletes the bulk, unless its games have begun to start."""
        if bulk.paired_ms is None:
            await self._bulks.swap(bulk, None)

    async def cancel_all(self, organiser_id: str) -> None:
        for bulk in await self._bulks.of_organiser(organiser_id):
            await self.cancel(bulk)

    async def pair_scheduled(self, subject: str) -> int | None:
        """Handles `bulk` work. Returns when the bulk is due, if that time is still to come."""
        bulk_id, _, organiser_id = subject.partition(" ")
        bulk = await self.pair_if_due(organiser_id, bulk_id)
        return bulk.pair_at_ms if bulk and bulk.pairs else None

    async def pair_if_due(self, organiser_id: str, bulk_id: str) -> Bulk | None:
        """Starts the bulk's games if they are due, and returns the bulk. Repeats and races are safe."""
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
        self, bulk: Bulk, organiser: Player, players: Sequence[Player], waiting: Sequence[Bulk]
    ) -> None:
        """`waiting` holds this bulk and the organiser's others that have yet to start."""
        pairs, settings, by_id = bulk.pairs, bulk.settings, {player.id: player for player in players}
        if any(white == black for white, black in pairs):
            raise Refusal("same_player", "A player cannot be paired with themselves.")
        for white_id, black_id in pairs:
            meeting.require_groups_let_meet(by_id[white_id], by_id[black_id])
        games = Counter(player_id for pair in pairs for player_id in pair)
        at_once = (each for each in waiting if each.pair_at_ms == bulk.pair_at_ms and not _is_by_days(each))
        clocked_games = Counter(player_id for each in at_once for pair in each.pairs for player_id in pair)
        for player in players:
            meeting.require_groups_let_meet(organiser, player)
            meeting.require_may_play(player, settings, self._house_rules)
            if clocked_games[player.id] > 1:
                raise Refusal(
                    "conflicting_field",
                    f"{player.name} is paired twice at one time, which only `days` allows.",
                    field="players",
                )
            meeting.require_room_for_games(player, games[player.id])

    async def _start(self, bulk: Bulk, game_id: str, pair: Pair[str]) -> None:
        """Starts one game, unless its players can no longer meet."""
        white, black = [await self._meetings.find_playable(player_id) for player_id in pair]
        if (
            white
            and black
            and not any(meeting.is_barred_by_ban(one, bulk.settings) for one in (white, black))
        ):
            arrangement = Arrangement(_first_move_ms(bulk))
            with contextlib.suppress(Refusal):
                await self._starter.start_between(
                    white, black, bulk.settings, "arranged", game_id=game_id, arrangement=arrangement
                )


def _is_by_days(bulk: Bulk) -> bool:
    return bulk.settings.time_control is not None and bulk.settings.time_control.days > 0


def _first_move_ms(bulk: Bulk) -> int | None:
    """Returns the time allowed for a first move, if the bulk says when its clocks start.

    Clocks run only once both players have moved. So an absent player forfeits at the time when their clock
    would have run out.
    """
    control = bulk.settings.time_control
    if bulk.start_clocks_at_ms is None or control is None:
        return None
    return max(0, bulk.start_clocks_at_ms - bulk.pair_at_ms) + control.initial_ms
