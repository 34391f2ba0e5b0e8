"""Rules on what time does to a game: credits come first, and a flag only once it is known to be fair."""

import asyncio

from prometheus_client import Histogram

from clocks import HEARTBEAT_INTERVAL_MS, Outage
from clocks.spans import covered_ms
from games import commands, credits, deadlines, endings
from games.game import Game, Step
from runtime.errors import Unavailable
from store.fleet.clearance import Clearance, NotCleared
from store.fleet.heartbeats import HeartbeatLog, Heartbeats
from store.fleet.presence import Presence
from store.keys import partition_of
from store.transport.time import TimeBase

_FIRST_RETRY_S = 0.002
_LONGEST_RETRY_S = 0.1
_STRANDED_LATELY_MS = 600_000

FLAG_DELAY_SECONDS = Histogram(
    "arbiter_flag_delay_seconds",
    "From a game's deadline to the ruling that ends it",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 30),
)


class Referee:
    def __init__(
        self, heartbeats: Heartbeats, presence: Presence, time: TimeBase, clearance: Clearance
    ) -> None:
        self._clearance = clearance
        self._heartbeats, self._presence, self._time = heartbeats, presence, time

    def has_ruling(self, game: Game, command: commands.Command, beats: HeartbeatLog, now_ms: int) -> bool:
        """Returns whether a credit or a flag may be due. Every command asks this, so it does no I/O."""
        deadline_ms = deadlines.deadline_for_ms(game, command)
        if deadline_ms is None:
            return False
        return now_ms >= deadline_ms or credits.has_pending(game, beats.outages, now_ms)

    async def rule(self, game: Game, command: commands.Command, now_ms: int) -> list[Step]:
        partition = partition_of(game.id)
        deadline_ms = deadlines.deadline_for_ms(game, command)
        if steps := credits.pending(game, self._heartbeats.of(partition).outages, now_ms):
            return steps
        if deadline_ms is None or now_ms < deadline_ms:
            return []
        # After an outage thousands of deadlines pass at once, so the referee looks for a return or a credit
        # before it asks every service for clearance.
        self._require_no_return_awaited(game, command)
        if now_ms <= self._heartbeats.returns.until_ms and (
            steps := await self._credit_stranded_player(game, deadline_ms, now_ms)
        ):
            return steps
        await self._await_any_beat(partition, deadline_ms)
        if steps := credits.pending(game, self._heartbeats.of(partition).outages, now_ms):
            return steps
        # If a service stores a move or a credit during the wait, this ruling's commit fails, as it should.
        was_stranded = deadline_ms - game.free_until_ms[game.position.turn] < _STRANDED_LATELY_MS
        await self._clearance.wait_for(game.id, deadline_ms, was_stranded=was_stranded)
        steps = credits.pending(game, self._heartbeats.of(partition).outages, now_ms)
        if steps := steps or await self._credit_stranded_player(game, deadline_ms, now_ms):
            return steps
        self._require_no_return_awaited(game, command)
        has_opponent_come = await self._has_opponent_come(game)
        FLAG_DELAY_SECONDS.observe(max(0, self._time.now_ms() - deadline_ms) / 1000)
        return endings.expire(game, now_ms, has_opponent_come=has_opponent_come)

    async def credit_return(
        self, game: Game, player_id: str, outages: list[Outage], back_ms: int
    ) -> list[Step]:
        """Returns the credits that lengthen a player's grace until their return.

        Nothing is added unless one of the outages cut the player off, and they have not moved since.
        """
        of_all, now_ms = self._heartbeats.of(partition_of(game.id)).outages, self._time.now_ms()
        steps = credits.pending(game, of_all, now_ms)
        game = steps[-1].after if steps else game
        if (side := game.find_side(player_id)) is None:
            return steps
        for outage in reversed(outages):
            is_credited = outage in of_all or game.free_until_ms[side] == outage.free_until_ms
            if is_credited or await self._was_held_by_dead_service(player_id, outage):
                return steps + credits.credit_return(game, side, outage, back_ms, now_ms)
        return steps

    async def _has_opponent_come(self, game: Game) -> bool:
        """Returns False only if the opponent of the player to move is known to have stayed away too."""
        if (player_id := deadlines.unseen_opponent_id(game)) is None:
            return True
        beats = self._heartbeats.of(partition_of(player_id))
        try:
            if await self._presence.has_come(player_id, game.id):
                return True
            await beats.refresh()
        except Unavailable:
            if beats is self._heartbeats.of(partition_of(game.id)):
                raise
            return True
        # A visit cannot be noted while the player's shard is out. So after an outage the player counts
        # as having come, unless the game's timer was put off for it.
        return beats.is_silent() or any(
            not covered_ms(game.excused, outage.end_ms, outage.free_until_ms)
            for outage in beats.outages
            if outage.end_ms > game.setup.created_ms
        )

    async def _was_held_by_dead_service(self, player_id: str, outage: Outage) -> bool:
        """The timekeeper keeps a dead service's lists for as long as its players may come back."""
        held_by = (await self._presence.find(player_id)).terms
        beats = self._heartbeats.of(partition_of(player_id))
        for term in [term for term in beats.terms if beats.outage_of(term) == outage]:
            if term in held_by or await self._presence.has_called(player_id, term):
                return True
        return False

    def _require_no_return_awaited(self, game: Game, command: commands.Command) -> None:
        """Raises NotCleared while the player to move may still come back. Their own move shows them back."""
        if isinstance(command, commands.Move) and command.player == game.seat_to_move.id:
            return
        awaited = self._heartbeats.returns.awaited_at(self._time.now_ms())
        if any(outage.free_until_ms <= game.free_until_ms[game.position.turn] for outage in awaited):
            raise NotCleared(f"a player of game {game.id} may still come back")

    async def _await_any_beat(self, partition: int, deadline_ms: int) -> None:
        """Waits for any beat after the deadline, which shows that a move in time could have been taken."""
        retry_s = _FIRST_RETRY_S
        while (beats := self._heartbeats.of(partition)).last_ms < deadline_ms:
            retry_s = await self._ask_again(beats, partition, retry_s)
            if beats.is_silent():
                # No game service is up, so the clocks stand still.
                await asyncio.sleep(HEARTBEAT_INTERVAL_MS / 1000)

    async def _credit_stranded_player(self, game: Game, deadline_ms: int, now_ms: int) -> list[Step]:
        """Returns the credit that the player to move is owed because their game service died, if any.

        The timekeeper gives this credit too, but may not have done so yet.
        """
        player_id = game.seat_to_move.id
        partition = partition_of(player_id)
        try:
            held_by = (await self._presence.find(player_id)).terms
            for term in held_by:
                await self._await_beat_of(term, partition, deadline_ms)
            beats = self._heartbeats.of(partition)
            outages = {term: outage for term in beats.terms if (outage := beats.outage_of(term))}
            for term, outage in outages.items():
                steps = credits.credit_outage(game, commands.CreditOutage(player_id, outage), now_ms)
                if steps and (term in held_by or await self._presence.has_called(player_id, term)):
                    return steps
        except Unavailable:
            # If only the player's record is on a dead shard, that must not stop a game on a live shard.
            if self._heartbeats.of(partition) is self._heartbeats.of(partition_of(game.id)):
                raise
        return []

    async def _await_beat_of(self, term: str, partition: int, deadline_ms: int) -> None:
        """Waits until the service with this term has beaten after the deadline, or is known to be dead."""
        retry_s = _FIRST_RETRY_S
        while (beats := self._heartbeats.of(partition)).terms.get(term, deadline_ms) < deadline_ms:
            if beats.outage_of(term):
                return
            retry_s = await self._ask_again(beats, partition, retry_s)

    async def _ask_again(self, beats: HeartbeatLog, partition: int, retry_s: float) -> float:
        await self._heartbeats.ask(partition)
        await asyncio.sleep(retry_s)
        await beats.refresh()
        return min(2 * retry_s, _LONGEST_RETRY_S)
