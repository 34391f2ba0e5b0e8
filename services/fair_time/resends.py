"""How long a player is given to send a move again after `unavailable`. The first try may have been stored."""

from dataclasses import dataclass

from games.game import Game
from games.move_list import step_of_ply

RESEND_MS = 1_500  # A 503 tells the client to wait a second.
_PLIES_LOOKED_BACK = 6  # A credit is booked within moments, so few moves can have followed.


@dataclass(frozen=True, slots=True)
class TurnedAway:
    player_id: str
    ply: int | None  # None if it is unknown
    at_ms: int

    def free_until_ms(self, game: Game, told_seq: int) -> int:
        """Returns when the time for sending the move again ends.

        `told_seq` is the `turn_seq` of the last turn that this service has told the player of. A player who
        may not know that their move was stored keeps the whole time, even into their next turn.
        """
        ends_ms = [self.at_ms + RESEND_MS]
        if self.ply is not None and 1 <= self.ply <= game.ply:
            stored = step_of_ply(game, self.ply).after
            if told_seq > stored.seq:
                ends_ms.append(stored.at_ms)
        for ply in range(1, game.ply + 1)[-_PLIES_LOOKED_BACK:]:
            step = step_of_ply(game, ply)
            if step.before.seat_to_move.id == self.player_id and step.after.at_ms > self.at_ms:
                ends_ms.append(step.after.at_ms)
        return min(ends_ms)
