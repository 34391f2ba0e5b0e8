"""Where each turn's time went: which spans were charged, and why the rest was not.

It reads a log's entries and works out no position, so it is cheap at any length.
"""

from dataclasses import dataclass, field

from clocks.spans import Span, covered_ms, without
from games import entries
from games.game import FREE_PLIES, Game
from games.log import entries_in, first_position


@dataclass(slots=True)
class Turn:
    ply: int
    side: int
    began_ms: int
    # All time before this instant is charged or credited. During a grace the instant lies in the future.
    counted_to_ms: int
    charged: list[Span] = field(default_factory=list)
    lag_ms: int = 0
    outages: list[Span] = field(default_factory=list)  # the parts of outages that were credited in this turn
    ended_ms: int | None = None

    @property
    def charged_ms(self) -> int:
        return sum(end_ms - start_ms for start_ms, end_ms in self.charged)

    def charge_until(self, end_ms: int) -> None:
        if end_ms > self.counted_to_ms:
            self.charged.append((self.counted_to_ms, end_ms))
            self.counted_to_ms = end_ms


class Timesheet:
    """Accounts for a game's turns. Give `add` each entry after the setup.

    `turns` holds the turns in which a clock ran. The last of them may still be going on.
    """

    def __init__(self, setup: entries.Setup, since_ms: int = 0) -> None:
        """Turns that ended before `since_ms` are passed over."""
        self.turns: list[Turn] = []
        self.last_turn: Turn | None = None  # the turn in which the game ended, unless a move ended it
        # Each gift of time from an operator, as the ply of the receiver's next move and the milliseconds.
        self.gifts: list[tuple[int, int]] = []
        self._since_ms, self._now_ms = since_ms, setup.created_ms
        self._ply, self._side = 0, first_position(setup.settings).turn
        self._free_until_ms = [0, 0]
        control = setup.settings.time_control
        self._is_by_days = control is not None and control.days > 0
        self._began_ms = 0
        self._is_running = self._has_final_move = False
        self._turn: Turn | None = None

    def add(self, entry: entries.Entry) -> None:
        self._now_ms += entry.after_ms
        if isinstance(entry, entries.Moved):
            if self._is_running and self._now_ms >= self._since_ms:
                self._end_by_move(self._running_turn(), entry)
            self._ply, self._side, self._began_ms, self._turn = (
                self._ply + 1,
                1 - self._side,
                self._now_ms,
                None,
            )
            self._is_running = self._ply >= FREE_PLIES and entry.ending is None
            self._has_final_move = entry.ending is not None
        elif isinstance(entry, entries.Finished):
            if not (self._has_final_move or entry.reason == "move_limit"):
                self._end_last_turn()
            self._is_running = False
        elif isinstance(entry, entries.TakenBack):
            self._ply, self._side = self._ply - len(entry.undone), entry.by
            while self.turns and self.turns[-1].ply > self._ply:
                self.turns.pop()
            self._carry_gifts_back()
            self._began_ms, self._turn, self._is_running = self._now_ms, None, self._ply >= FREE_PLIES
        elif isinstance(entry, entries.TimeAdded):
            self.gifts.append((self._ply + (1 if entry.side == self._side else 2), entry.added_ms))
        elif isinstance(entry, entries.DelayCredited):
            self._credit(entry.by, entry.start_ms, entry.end_ms, is_outage=False)
        elif isinstance(entry, entries.OutageCredited):
            for side, refund_ms in enumerate(entry.refunds_ms):
                if refund_ms is not None:
                    start_ms = max(entry.outage.start_ms, self._free_until_ms[side])
                    self._credit(side, start_ms, entry.free_until_ms, is_outage=True)
                    self._free_until_ms[side] = entry.free_until_ms

    def _running_turn(self) -> Turn:
        if self._turn is None:
            self._turn = turn = Turn(self._ply + 1, self._side, self._began_ms, self._began_ms)
            if (free_until_ms := self._free_until_ms[self._side]) > turn.began_ms:
                turn.outages.append((turn.began_ms, free_until_ms))
                turn.counted_to_ms = free_until_ms
            self.turns.append(turn)
        return self._turn

    def _end_by_move(self, turn: Turn, move: entries.Moved) -> None:
        set_ms, arrived_ms = turn.counted_to_ms, self._now_ms - move.handled_late_ms
        spent = [(set_ms, arrived_ms)]
        for wait in move.waits or [(set_ms, set_ms + move.told_late_ms)]:
            spent = without(spent, *wait)
        charged: list[Span] = []
        for start_ms, end_ms in reversed(spent):  # Lag credit is taken off the end of the turn.
            lag_ms = min(move.lag_ms - turn.lag_ms, end_ms - start_ms)
            turn.lag_ms += lag_ms
            if start_ms < end_ms - lag_ms:
                charged.append((start_ms, end_ms - lag_ms))
        turn.charged += reversed(charged)
        turn.ended_ms = self._now_ms

    def _end_last_turn(self) -> None:
        now_ms = self._now_ms
        turn = self._running_turn() if self._is_running else Turn(self._ply + 1, self._side, now_ms, now_ms)
        turn.charge_until(now_ms)
        turn.ended_ms, self.last_turn = now_ms, turn

    def _carry_gifts_back(self) -> None:
        """Moves or drops the gifts of time whose moves were taken back.

        A takeback leaves added time on a clock of minutes, so the gift passes to that side's next move. A
        clock of days is reset to the full time, which takes away every gift that no move had used yet.
        """
        last_ply = self._ply
        if self._is_by_days:
            self.gifts = [
                (ply, gift_ms)
                for ply, gift_ms in self.gifts
                if (ply if ply > FREE_PLIES else ply + 2) <= last_ply
            ]
        else:
            self.gifts = [
                (min(ply, last_ply + 2 - (ply - last_ply) % 2), gift_ms) for ply, gift_ms in self.gifts
            ]

    def _credit(self, side: int, start_ms: int, end_ms: int, *, is_outage: bool) -> None:
        if self._is_running and side == self._side and end_ms > (turn := self._running_turn()).counted_to_ms:
            turn.charge_until(start_ms)
            if is_outage:
                turn.outages.append((turn.counted_to_ms, end_ms))
            turn.counted_to_ms = end_ms
        for turn in reversed(self.turns):
            if turn.ended_ms is not None and turn.ended_ms <= start_ms:
                break
            if turn.side == side:
                if is_outage:
                    turn.outages += [(max(a, start_ms), min(b, end_ms)) for a, b in turn.charged]
                turn.charged = without(turn.charged, start_ms, end_ms)


def turns_since(game: Game, since_ms: int) -> list[Turn]:
    """Returns at least the turns that had not ended by `since_ms`, without those that were taken back."""
    sheet = Timesheet(game.setup, since_ms)
    for entry in entries_in(game.log, game.seq):
        if not isinstance(entry, entries.Setup):
            sheet.add(entry)
    return sheet.turns


def charged_within_ms(game: Game, side: int, start_ms: int, end_ms: int) -> int:
    """Returns how much of a span has already been taken off a side's clock."""
    if game.clock is None or game.clock.at_ms <= start_ms:
        return 0
    # A clock of days is reset after each move, so only the running turn has cost anything.
    turns = [
        turn for turn in turns_since(game, start_ms) if turn.ended_ms is None or not game.clock.per_move_ms
    ]
    return sum(covered_ms(turn.charged, start_ms, end_ms) for turn in turns if turn.side == side)
