"""What an operator decides in a game: its result, and extra time."""

from games import commands
from games.entries import Corrected, Finished, TimeAdded
from games.errors import Refusal
from games.game import Game, Outcome, Step
from games.length import is_crowded
from games.log import advance_all, entries_in

MAX_CORRECTIONS = 100


class NotSettled(Refusal):
    """A result can be corrected only once it is counted, since the correction must know what to undo."""

    def __init__(self) -> None:
        super().__init__(
            "unavailable",
            "The game's last result has not been counted yet: is a scorekeeper running? Send this again.",
            retry_after_s=1,
        )


def rule(game: Game, command: commands.Rule, now_ms: int) -> list[Step]:
    after_ms = now_ms - game.at_ms
    if game.outcome is None:
        return advance_all(game, Finished(after_ms, "ruling", command.winner, command.ruling))
    entry = Corrected(after_ms, command.winner, command.ruling)
    if _is_repeat(game, command.ruling.key, command) or Outcome.of(entry).score == game.outcome.score:
        return []
    if not game.settled:
        raise NotSettled()
    if game.corrections >= MAX_CORRECTIONS:
        raise Refusal(
            "too_many_corrections",
            f"A result can be corrected {MAX_CORRECTIONS} times.",
            limit=MAX_CORRECTIONS,
        )
    return advance_all(game, entry)


def add_time(game: Game, command: commands.AddTime, now_ms: int) -> list[Step]:
    if _is_repeat(game, command.key, command):
        return []
    game.require_active()
    if game.clock is None:
        raise Refusal("game_without_clock", "This game has no clock.")
    if is_crowded(game):
        raise Refusal("game_log_full", "This game's log is full.")
    entry = TimeAdded(now_ms - game.at_ms, command.side, command.add_ms, command.key, command.moderator)
    return advance_all(game, entry)


def _is_repeat(game: Game, key: bytes | None, command: commands.Rule | commands.AddTime) -> bool:
    """Returns whether the log already holds this decision under this key.

    A different decision under the same key is refused, since it must not be answered as if it had been made.
    """
    if key is None or key not in game.log:  # A digest is too long to appear in a log's bytes by chance.
        return False
    if not any(_records(entry, command) for entry in entries_in(game.log, game.seq)):
        raise Refusal("idempotency_key_reused", "This Idempotency-Key was already used for another decision.")
    return True


def _records(entry: object, command: commands.Rule | commands.AddTime) -> bool:
    if isinstance(command, commands.AddTime):
        gift = (command.key, command.side, command.add_ms)
        return isinstance(entry, TimeAdded) and (entry.key, entry.side, entry.added_ms) == gift
    if not isinstance(entry, (Finished, Corrected)) or entry.ruling is None:
        return False
    # The note is not compared, since it is erased when a player is deleted.
    decision = (command.ruling.key, command.ruling.void, command.winner)
    return (entry.ruling.key, entry.ruling.void, entry.winner) == decision
