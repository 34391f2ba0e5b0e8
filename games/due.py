"""The kinds of due work, and what work a change to a game makes due."""

from collections.abc import Sequence
from typing import Literal

from clocks.time_control import DAY_MS
from games.deadlines import IDLE_MS, deadline_ms
from games.entries import Chatted, Corrected, Finished, Settled, TimeAdded
from games.game import Game, Step
from games.policy import policy_of

Kind = Literal[
    "deadline",
    "engine",
    "settle",
    "webhook",
    "commands",
    "announce",
    "start",
    "bulk",
    "pairing",
    "presence",
    "erase",
    "ban",
    "merge",
    "archive",
    "review",
    "event",
    "result",
    "tournament",
    "round",
    "shelve",
    "turn",
    "forget",
    "redact",
    "group",
    "regroup",
    "enrol",
    "entrants",
    "void",
    "screen_asked",
    "screen_event",
    "screen_routine",
]
# A filing is the kind of work, its subject, and when it is due. A time of None withdraws the work.
Filing = tuple[Kind, str, int | None]

TURN_NOTICE_MS = 1_000  # A player who replies within this time is sent no notice of their turn.
# Once a turn's notice is recorded, its work is put off by this long, which is longer than any turn.
TURN_PARKED_MS = IDLE_MS + DAY_MS
REMINDER_LEAD_MS = 3 * 3_600_000  # In a game of days, the reminder comes this long before the deadline.
_TOLD = frozenset({Settled, Corrected, Chatted, TimeAdded})


def work_caused(
    before: Game | None, after: Game, *, notice_turns: bool, is_turn_watched: bool = False
) -> list[Filing]:
    """`is_turn_watched` says that the committing service is sending the game to the player to move."""
    game_id = after.setup.id
    if before is not None and before.outcome is not None:
        if after.corrections != before.corrections:
            return [("settle", game_id, after.at_ms)]
        return follow_ups(after) if after.settled and not before.settled else []
    work: list[Filing] = [("deadline", game_id, deadline_ms(after))]
    if before is None:
        work.append(("webhook", f"game.started {game_id}", after.at_ms))
    if after.outcome is not None:
        work.append(("settle", game_id, after.at_ms))
    elif (before is None or before.ply != after.ply) and after.seat_to_move.kind == "computer":
        work.append(("engine", game_id, after.at_ms))
    if notice_turns and (before is None or before.ply != after.ply or after.outcome is not None):
        # Where no notice is due, the filing withdraws the last turn's work.
        is_spared = is_turn_watched and not policy_of(after.setup).by_days
        due_ms = None if is_spared or not awaits_a_person(after) else turn_notice_ms(after)
        work.append(("turn", turn_subject(game_id), due_ms))
    reminds = notice_turns and after.clock is not None and after.clock.per_move_ms > 0
    if reminds and (before is None or before.turn_seq != after.turn_seq or after.outcome is not None):
        work.append(("turn", f"turn.reminder {game_id}", reminder_ms(after)))
    return work


def turn_subject(game_id: str) -> str:
    return f"turn.waiting {game_id}"


def turn_notice_ms(game: Game) -> int:
    return game.turn_began_ms + TURN_NOTICE_MS


def awaits_a_person(game: Game) -> bool:
    """Whether the player to move is one who could be sent a notice of their turn."""
    return game.outcome is None and game.seat_to_move.is_account and not policy_of(game.setup).on_one_device


def events_caused(steps: Sequence[Step]) -> list[Filing]:
    """Returns a filing for each entry that the app's back end is told of. Moves are not among them."""
    work: list[Filing] = []
    for step in steps:
        entry = step.entry
        if type(entry) in _TOLD or (isinstance(entry, Finished) and entry.ruling is not None):
            work.append(event_of(step.after))
    return work


def event_of(game: Game) -> Filing:
    """Returns the filing of the app event for the game's last entry.

    The `seq` is padded with zeros, so that the entries of one millisecond sort in order.
    """
    return "event", f"{game.setup.id} {game.seq:07}", game.at_ms


def reminder_ms(game: Game) -> int | None:
    """Returns when to remind the player to move in a game of days, or None if nobody is reminded."""
    runs_out_ms = deadline_ms(game)
    if runs_out_ms is None or not awaits_a_person(game):
        return None
    return runs_out_ms - REMINDER_LEAD_MS


def follow_ups(game: Game) -> list[Filing]:
    """Returns the work that has to wait until the game is settled.

    The commit that settles the game files each piece separately, so none is lost or holds up another. A game
    is settled again after each correction of its result.
    """
    work: list[Filing] = [("result", game.id, game.at_ms)] if game.setup.tournament else []
    return work if game.corrections else [("webhook", f"game.finished {game.id}", game.at_ms), *work]
