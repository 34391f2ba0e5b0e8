"""The watched tournaments. Their events say that something changed, so each is then read again, at a pace."""

from collections.abc import Callable
from dataclasses import dataclass, field

from arbiter_client._api import Api
from arbiter_client._commands import CommandResult, Commands
from arbiter_client._connection import Connection
from arbiter_client._errors import PASSING, ArbiterError
from arbiter_client._platform import Platform
from arbiter_client._timers import Timers, back_off_ms
from arbiter_client.types import Tournament, TournamentEvent

# The pause between two readings grows with the field, so that all of a tournament's players together ask
# about 200 times a second.
_LEAST_PACE_MS, _PACE_MS_A_PLAYER, _MOST_PACE_MS = 1_000, 5, 20_000
_PROMPT_SHARE = 0.2  # Urgent news waits only this share of the pause.
_ROUTINE_CHANGES = ("paired", "renamed", "teams", "organisers")


@dataclass(eq=False)
class _Watch:
    id: str  # Until the first reading, this may be the tournament's code.
    on_change: Callable[[Tournament, list[TournamentEvent]], None]
    on_error: Callable[[ArbiterError], None]
    place: Tournament | TournamentEvent | None = None  # The log has been followed up to this one's cursor.
    events: list[TournamentEvent] = field(default_factory=list)  # `on_change` has not had these yet.
    stage: object = None  # This is what `_stage_of` said of the last reading.
    pace_ms: int = _LEAST_PACE_MS
    read_at_ms: float = 0
    wanted_share: float | None = None  # The next reading is due after this fraction of `pace_ms`.
    is_reading: bool = False
    failures: int = 0


class TournamentWatches:
    def __init__(self, connection: Connection, commands: Commands, platform: Platform, api: Api) -> None:
        self._connection, self._commands, self._platform, self._api = connection, commands, platform, api
        self._watches: list[_Watch] = []
        self._timers = Timers(platform)  # The name of a watch's timer is the watch itself.

    def add(
        self,
        id_or_code: str,
        on_change: Callable[[Tournament, list[TournamentEvent]], None],
        on_error: Callable[[ArbiterError], None],
    ) -> Callable[[], None]:
        """Returns a function that removes the listener."""
        watch = _Watch(id_or_code, on_change, on_error)
        self._watches.append(watch)
        self._read_after(watch, 0)
        return lambda: self._remove(watch)

    def resume(self) -> None:
        """Watches and reads every tournament again, since a new socket may be another player's."""
        for watch in self._watches:
            self._subscribe(watch)
        self.read_again()

    def read_again(self, tournament_id: str | None = None) -> None:
        """Reads a tournament again soon. Without an id, it reads all that are watched."""
        for watch in self._watches:
            if tournament_id in (None, watch.id):
                self._want(watch, _PROMPT_SHARE)

    def fail_all(self, error: ArbiterError) -> None:
        for watch in list(self._watches):
            self._fail(watch, error)

    def advance(self, event: TournamentEvent, player_id: str | None) -> None:
        for watch in self._watches:
            if watch.id != event["tournament_id"] or watch.place is None:
                continue
            if event["type"] == "tournament_snapshot":
                is_prompt = _stage_of(event["tournament"]) != watch.stage
            elif event["seq"] == watch.place["seq"] + 1:
                is_prompt = _is_prompt_news(event, player_id)
            else:
                is_gap = event["seq"] > watch.place["seq"]
                if is_gap and not self._commands.is_waiting(type="watch_tournament", tournament_id=watch.id):
                    self._subscribe(watch)
                continue
            watch.place = event
            watch.events.append(event)
            self._want(watch, _PROMPT_SHARE if is_prompt else 1)

    def _want(self, watch: _Watch, share: float) -> None:
        if watch.wanted_share is None or share < watch.wanted_share:
            watch.wanted_share = share
            if not watch.is_reading:
                self._schedule(watch, share)

    def _schedule(self, watch: _Watch, share: float) -> None:
        # The jitter spreads a large field that hears the same news at the same moment.
        jitter_ms = self._platform.random() * (watch.pace_ms - _LEAST_PACE_MS) * _PROMPT_SHARE
        self._read_after(
            watch, max(jitter_ms, watch.read_at_ms + watch.pace_ms * share - self._platform.now_ms())
        )

    def _read_after(self, watch: _Watch, wait_ms: float) -> None:
        def start() -> None:
            watch.is_reading, watch.wanted_share = True, None
            self._platform.spawn(self._read(watch, len(watch.events)))

        self._timers.start(watch, wait_ms, start)

    async def _read(self, watch: _Watch, covered_events: int) -> None:
        try:
            tournament = await self._api.get_tournament(watch.id)
        except Exception as error:  # The app's callback for a token may raise anything.
            if isinstance(error, ArbiterError) and not (watch.place and error.code in PASSING):
                self._fail(watch, error)
            elif watch in self._watches:
                self._read_after(watch, back_off_ms(self._platform, watch.failures))
                watch.failures += 1
            return
        if watch not in self._watches:
            return
        watch.pace_ms = min(_MOST_PACE_MS, max(_LEAST_PACE_MS, tournament["players"] * _PACE_MS_A_PLAYER))
        watch.id, watch.stage, watch.read_at_ms = (
            tournament["id"],
            _stage_of(tournament),
            self._platform.now_ms(),
        )
        watch.is_reading, watch.failures = False, 0
        if watch.place is None:
            watch.place = tournament
            self._subscribe(watch)
        if watch.wanted_share is not None:
            self._schedule(watch, watch.wanted_share)
        events, watch.events = watch.events[:covered_events], watch.events[covered_events:]
        watch.on_change(tournament, events)

    def _subscribe(self, watch: _Watch) -> None:
        def on_result(result: CommandResult) -> None:
            if isinstance(result, ArbiterError):
                self._fail(watch, result)

        if watch.place:
            command = {"type": "watch_tournament", "tournament_id": watch.id, "since": watch.place["cursor"]}
            self._commands.send(command, on_result)

    def _fail(self, watch: _Watch, error: ArbiterError) -> None:
        if watch in self._watches:
            self._remove(watch)
            watch.on_error(error)

    def _remove(self, watch: _Watch) -> None:
        if watch not in self._watches:
            return
        self._watches.remove(watch)
        self._timers.stop(watch)
        if watch.place and all(other.id != watch.id for other in self._watches):
            self._commands.withdraw(type="watch_tournament", tournament_id=watch.id)
            self._connection.write({"type": "unwatch_tournament", "tournament_id": watch.id})


def _stage_of(tournament: Tournament) -> object:
    """A large field gets snapshots in place of events. If these parts differ, the tournament is soon read again."""
    round_stage = tournament["system"] == "arena" or (tournament["phase"], tournament["round"])
    return tournament["status"], round_stage, tournament["me"]


def _is_prompt_news(event: TournamentEvent, player_id: str | None) -> bool:
    """Returns whether an event concerns this player, or the tournament as a whole."""
    if event["type"] == "tournament_changed":
        return event["change"] not in _ROUTINE_CHANGES
    if event["type"] == "tournament_result":
        return any(
            seat and seat["id"] == player_id
            for seat in (event["pairing"]["white"], event["pairing"]["black"])
        )
    return event["type"] == "tournament_player" and event["player"]["id"] == player_id
