"""What this service owes the two players of one game. It is pure: every instant is passed in.

A player pays from when the server wrote the opponent's move to them, until their own move reached the
server's machine. The game's clock does not know that: it runs from one stored move to the next. The account
holds the difference as *debts*, until the game's log has them as credits.

    the opponent's move       it is written        this player's move      it is stored, and the
    is stored                 to this player       reaches the machine     opponent's turn begins
    |-------- owed ---------->|----- charged ----->|-------- owed -------->|

The account is told of three instants, and works out the rest. A transport's adapter reports the first and the
last, and the ledger reports `stored`.

`arrived`   A command has reached the machine. Until `answered`, no flag falls for a later deadline, since the
            command may be the move that beats it.
`stored`    A move has been through the commit loop. It took its player's debts along (`delays_for`), which
            costs no write of their own. What the move could not use is owed again.
`written`   Output has left for a player. If it is the first to show them their turn, they are owed the time
            since the turn began. A repeat earns nothing, or asking again and again would stop the clock.

An answer to a player's own request is reported too. `knows` gives the cursor that they sent, `served` says that
the answer reached them, `let_in` covers a slow sign-in before it, and `kept_waiting` covers a slow answer that
may lack the opponent's move.

Two rarer debts cannot ride on a move, and are always booked by themselves:

`turned_away`   A move was answered 503. Its player has chosen it, so the time for sending it again is free.
`came_back`     A player is back after an outage. `clocks/returns.py` says how late they may be.

A debt may overlap another, or reach into the opponent's turn, because the log credits only instants at which
the player's clock ran, and each of them once. A debt that no move takes along is booked by itself (`due`),
since the move may go to another service. Before a flag falls, the debts from before its deadline are booked
(`begun_before`).
"""

from collections.abc import Iterable
from dataclasses import dataclass

from clocks import Outage
from clocks.spans import Span
from games import deadlines
from games.commands import Delays, Move
from games.credits import BOOKED_WITHOUT_A_CLOCK_MS
from games.game import Game, Step
from games.move_list import step_of_ply
from games.moves import first_answer
from store.transport.link import REPLY_TIMEOUT_S

NOTICED_MS = 15  # A shorter wait is part of any ordinary move, and is not credited.
BOOKED_MS = 60  # A shorter wait is not worth an event of its own.
BOOK_AFTER_MS = 200  # how long a debt waits for the player's move before it is booked by itself
RESEND_MS = 1_500  # A 503 tells the client to wait a second.
_LONGEST_COMMIT_MS = round(1000 * REPLY_TIMEOUT_S) + 500
_MOST_DEBTS = 4  # Past this number, short debts are dropped.
_PLIES_LOOKED_BACK = 6  # A credit is booked within moments, so few moves can have followed.


@dataclass(slots=True, eq=False)
class Debt:
    """A span in which a player was kept waiting. It names the player, since their side may be unknown."""

    player_id: str
    start_ms: int
    end_ms: int
    noted_ms: int
    opponents_turn: int = 0  # the `turn_seq` of a turn of the opponent's that had begun by `start_ms`
    is_being_booked: bool = False

    @property
    def length_ms(self) -> int:
        return self.end_ms - self.start_ms


@dataclass(slots=True, eq=False, kw_only=True)
class Resend(Debt):
    """The time for sending a move again. Only the stored game shows where it really ends."""

    ply: int | None  # None if it is unknown


@dataclass(slots=True, eq=False, kw_only=True)
class Return(Debt):
    """The time from an outage until the player was back."""

    outages: list[Outage]  # Only the store knows which of these, if any, cut the player off.


class Account:
    __slots__ = (
        "_arrivals_ms",
        "_served_ms",
        "_told",
        "_unknown_until_ms",
        "debts",
        "game_id",
        "told_turn_began_ms",
    )

    def __init__(self, game_id: str, unknown_until_ms: int = 0) -> None:
        """A turn that began by `unknown_until_ms` may have been told under an account that was dropped."""
        self.game_id, self._unknown_until_ms = game_id, unknown_until_ms
        self.debts: list[Debt] = []
        self._arrivals_ms: list[int] = []  # of the commands that are under way
        self.told_turn_began_ms = 0  # of the last turn that was written to either player
        # These two lists go by side, since a seat's player id changes if a guest signs in during a turn.
        self._told = [0, 0]  # the `turn_seq` of the last turn that was written to the player
        self._served_ms = [0, 0]  # when the player's last request arrived, if its answer reached them

    @property
    def is_blank(self) -> bool:
        return not (any(self._told) or any(self._served_ms) or self.debts or self._arrivals_ms)

    @property
    def can_be_dropped(self) -> bool:
        """Whether no command is under way, and no debt is long enough to be booked."""
        return not self._arrivals_ms and all(debt.length_ms < BOOKED_MS for debt in self.debts)

    def arrived(self, arrived_ms: int) -> None:
        self._arrivals_ms.append(arrived_ms)

    def answered(self, arrived_ms: int) -> None:
        self._arrivals_ms.remove(arrived_ms)

    def has_command_before(self, instant_ms: int) -> bool:
        return any(arrived_ms < instant_ms for arrived_ms in self._arrivals_ms)

    def delays_for(self, game: Game | None, player_id: str, arrived_ms: int, now_ms: int) -> Delays | None:
        """Hands over what a move is to carry. `game` is the cached game, if there is one.

        A move that needs the debts to beat its deadline gets none. They must stay here, where the ruling on
        the flag finds them and books them first.
        """
        waits = []
        if self.debts and game and game.seat_to_move.id == player_id:
            is_in_time = arrived_ms < (deadlines.deadline_ms(game, 0) or 0)
            for debt in self.debts.copy() if is_in_time else ():
                if debt.player_id != player_id or type(debt) is not Debt:
                    continue
                if (start_ms := _costly_from_ms(debt, game)) < debt.end_ms:
                    waits.append((start_ms, debt.end_ms))
                # A debt that is being booked rides too, since this move may end the game before it lands.
                if not debt.is_being_booked:
                    self.debts.remove(debt)
        return Delays(arrived_ms, now_ms, waits) if waits or now_ms - arrived_ms >= NOTICED_MS else None

    def stored(self, move: Move, game: Game | None, steps: list[Step], arrived_ms: int, now_ms: int) -> None:
        """Notes what became of a move. `steps` is empty if nothing was stored, and `game` is None on an error."""
        waits = move.delays.waits if move.delays else ()
        if not steps:
            for start_ms, end_ms in waits:
                self.owe(move.player, start_ms, end_ms, now_ms)
            if game is not None and (first := first_answer(game, move)):
                # The player sent this move again to another service, and that later copy was stored first.
                self.owe(move.player, arrived_ms, first.after.at_ms, now_ms)
            return
        before = steps[0].before
        if steps[-1].after.outcome is None:
            self._served_ms[before.position.turn] = arrived_ms
        if move.delays is not None and before.is_clock_running:
            # A move uses only the waits since its clock was last set.
            set_ms = before.timed_from_ms
            for start_ms, end_ms in (*waits, (arrived_ms, move.delays.handled_ms)):
                self.owe(move.player, start_ms, min(end_ms, set_ms), now_ms)

    def knows(self, game: Game, player_id: str, seen_seq: int) -> None:
        """Notes the cursor that a player has sent. If it includes their turn, telling them earns nothing."""
        if game.seat_to_move.id == player_id and game.turn_seq <= seen_seq <= game.seq:
            self._note_told(game)

    def written(self, game: Game, player_id: str, asked_ms: int, written_ms: int) -> None:
        """Notes output that shows the game. A player who had to ask for it is owed nothing from before."""
        if game.outcome is not None:
            # The account keeps only what is still to be booked, so that it can be dropped afterwards.
            self._told, self._served_ms = [0, 0], [0, 0]
            self.debts = self.worth_booking(None)
        elif self._is_news(game, player_id):
            self._note_told(game)
            self.owe(player_id, max(game.timed_from_ms, asked_ms), written_ms, written_ms)

    def let_in(self, game: Game, player_id: str, door: Iterable[Span], now_ms: int) -> None:
        """Notes the spans in which a player's socket waited to be let in, and so could not ask for the game."""
        if game.outcome is None and self._is_news(game, player_id):
            for start_ms, end_ms in door:
                self.owe(player_id, max(game.timed_from_ms, start_ms), end_ms, now_ms)

    def kept_waiting(
        self, game: Game, player_id: str, asked_ms: int, held_back_ms: int, written_ms: int
    ) -> None:
        """Notes an answer that may lack the opponent's move, which the player could not ask for meanwhile.

        A request that was sent during the player's own turn earns nothing. Nor is `held_back_ms` owed, for
        which the request waited behind its own address's flood.
        """
        if game.outcome is not None or game.find_side(player_id) is None:
            return
        if game.seat_to_move.id != player_id:
            # This copy of the game may be stale, so the player's turn may have begun since its last entry.
            start_ms = max(asked_ms, game.at_ms) + held_back_ms
            self.owe(player_id, start_ms, written_ms, written_ms, game.turn_seq)
        elif asked_ms <= game.turn_began_ms and self._is_news(game, player_id):
            self.owe(player_id, game.turn_began_ms + held_back_ms, written_ms, written_ms)

    def turned_away(
        self, game: Game | None, player_id: str, ply: int | None, arrived_ms: int, now_ms: int
    ) -> None:
        if ply is None and game is not None and game.seat_to_move.id == player_id:
            ply = game.ply + 1
        self._add(Resend(player_id, arrived_ms, now_ms + RESEND_MS, now_ms, ply=ply))

    def served(self, side: int, asked_ms: int) -> None:
        """Notes that a request of the side's player has been answered, so that they are no longer away."""
        self._served_ms[side] = asked_ms

    def came_back(self, game: Game, player_id: str, awaited: list[Outage], back_ms: int) -> bool:
        """Returns whether this is the player's first request here since one of the `awaited` outages."""
        side = game.find_side(player_id)
        if side is None or game.outcome is not None:
            return False
        away_since_ms = max(self._served_ms[side], game.setup.created_ms)
        outages = [outage for outage in awaited if away_since_ms <= outage.end_ms]
        if outages and side == game.position.turn and back_ms - game.free_until_ms[side] >= NOTICED_MS:
            self.debts.append(Return(player_id, outages[0].start_ms, back_ms, back_ms, outages=outages))
        return bool(outages)

    def owe(self, player_id: str, start_ms: int, end_ms: int, now_ms: int, opponents_turn: int = 0) -> None:
        if end_ms - start_ms >= NOTICED_MS:
            self._add(Debt(player_id, start_ms, end_ms, now_ms, opponents_turn))

    @property
    def short_waits_ms(self) -> int:
        """The sum of the waits that are too short to get an event of their own."""
        return sum(debt.length_ms for debt in self.debts if debt.length_ms < BOOKED_MS)

    def begun_before(self, deadline_ms: int, *, least_ms: int) -> list[Debt]:
        return [debt for debt in self.debts if debt.start_ms < deadline_ms and debt.length_ms >= least_ms]

    def returns(self) -> list[Debt]:
        return [debt for debt in self.debts if isinstance(debt, Return)]

    def worth_booking(self, game: Game | None) -> list[Debt]:
        """Returns the debts that get an entry of their own, unless a move takes them along first."""
        return [
            debt
            for debt in self.debts
            if debt.length_ms >= BOOKED_MS and not self._can_await_timer(debt, game)
        ]

    def due(self, game: Game | None, now_ms: int) -> list[Debt]:
        """Returns the debts that are to be booked now."""
        return [
            debt
            for debt in self.worth_booking(game)
            if debt.noted_ms + BOOK_AFTER_MS <= now_ms and not _may_await_a_move(debt, game, now_ms)
        ]

    def resend_ends_ms(self, resend: Resend, game: Game) -> int:
        """Returns when the time for sending a move again ends, given the stored game.

        A player who may not know that their move was stored keeps the whole time, even into their next turn.
        """
        ends_ms, side = [resend.end_ms], game.find_side(resend.player_id)
        if side is not None and resend.ply is not None and 1 <= resend.ply <= game.ply:
            stored = step_of_ply(game, resend.ply).after
            if self._told[side] > stored.seq:
                ends_ms.append(stored.at_ms)
        for ply in range(1, game.ply + 1)[-_PLIES_LOOKED_BACK:]:
            step = step_of_ply(game, ply)
            if step.before.seat_to_move.id == resend.player_id and step.after.at_ms > resend.noted_ms:
                ends_ms.append(step.after.at_ms)
        return min(ends_ms)

    def _is_news(self, game: Game, player_id: str) -> bool:
        """Whether it is the player's turn, and this service has surely not told them so."""
        if game.seat_to_move.id != player_id:
            return False
        told = self._told[game.position.turn]
        return told != game.turn_seq if told else game.turn_began_ms > self._unknown_until_ms

    def _note_told(self, game: Game) -> None:
        self._told[game.position.turn], self.told_turn_began_ms = game.turn_seq, game.turn_began_ms

    def _add(self, new: Debt) -> None:
        """Adds a debt, joined with those of its kind that it overlaps."""
        for debt in self.debts.copy():
            if debt.player_id != new.player_id or debt.is_being_booked or type(debt) is not type(new):
                continue
            if new.start_ms <= debt.end_ms and debt.start_ms <= new.end_ms:
                new.start_ms, new.end_ms = min(new.start_ms, debt.start_ms), max(new.end_ms, debt.end_ms)
                new.opponents_turn = min(new.opponents_turn, debt.opponents_turn)
                self.debts.remove(debt)
            elif debt.length_ms < BOOKED_MS and len(self.debts) >= _MOST_DEBTS:
                self.debts.remove(debt)
        self.debts.append(new)

    def _can_await_timer(self, debt: Debt, game: Game | None) -> bool:
        """While no clock runs, a short wait matters only if the turn's timer runs out, and is booked then."""
        return (
            game is not None
            and not game.is_clock_running
            and game.seat_to_move.id == debt.player_id
            and debt.length_ms < BOOKED_WITHOUT_A_CLOCK_MS
            and len(self.debts) <= _MOST_DEBTS
        )


def _costly_from_ms(debt: Debt, game: Game) -> int:
    """Returns the debt's start, moved past any part that is known to lie in the opponent's turn.

    That part cost the player nothing, and booking it would only add to the load of a slow service.
    """
    if not debt.opponents_turn or game.turn_seq != debt.opponents_turn + 1 or game.takebacks.last_seq:
        return debt.start_ms
    return max(debt.start_ms, game.moved_ms or 0)


def _may_await_a_move(debt: Debt, game: Game | None, now_ms: int) -> bool:
    """Whether the opponent's move may be dated before the wait's end, and still be on its way to Redis.

    If the wait were booked ahead of that move, it would find the player's clock standing, and be lost.
    """
    return (
        game is not None
        and game.seat_to_move.id != debt.player_id
        and (game.moved_ms or 0) <= debt.start_ms
        and now_ms < debt.end_ms + _LONGEST_COMMIT_MS
    )
