"""Offers of a draw and of a rematch."""

from games import commands, entries
from games.errors import Refusal
from games.game import Game, Step
from games.log import advance_all
from games.moves import require_current
from games.policy import policy_of

PLIES_BETWEEN_DRAW_OFFERS = 10
MAX_REMATCH_OFFERS = 10


def draw(game: Game, command: commands.Draw, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    after_ms = now_ms - game.at_ms
    if game.ended_by("agreement") and command.action != "decline":
        return []
    game.require_active()
    if command.action == "offer" and game.draw_offer == side:
        return []
    require_current(game, command.ply)
    if game.draw_offer == 1 - side:
        declines = command.action == "decline"
        return advance_all(
            game,
            entries.DrawDeclined(after_ms, side) if declines else entries.Finished(after_ms, "agreement"),
        )
    if command.action == "offer":
        return _offer_draw(game, side, after_ms)
    return _answer_to_nothing(game, "draw", command.action, side)


def _offer_draw(game: Game, side: int, after_ms: int) -> list[Step]:
    if policy_of(game.setup).on_one_device:
        return advance_all(game, entries.Finished(after_ms, "agreement"))
    last_ply = game.draw_offered_at_ply[side]
    if last_ply is not None and game.ply < last_ply + PLIES_BETWEEN_DRAW_OFFERS:
        moves_left = (last_ply + PLIES_BETWEEN_DRAW_OFFERS - game.ply + 1) // 2
        wait = "1 move" if moves_left == 1 else f"{moves_left} moves"
        raise Refusal("draw_offer_too_soon", f"You may offer a draw again in {wait}.", wait_moves=moves_left)
    if policy_of(game.setup).against_computer:
        return advance_all(game, entries.DrawOffered(after_ms, side), entries.DrawDeclined(0, 1 - side))
    return advance_all(game, entries.DrawOffered(after_ms, side))


def rematch(game: Game, command: commands.Rematch, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    after_ms = now_ms - game.at_ms
    if policy_of(game.setup).rematch_mode is None:
        raise Refusal("rematch_in_tournament", "A tournament's game has no rematch.")
    if game.outcome is None:
        raise Refusal("game_not_over", "A rematch can be offered once the game is over.")
    if game.rematch_game is not None and command.action != "decline":
        return []
    if game.rematch_offer == 1 - side and command.action == "decline":
        return advance_all(game, entries.RematchDeclined(after_ms, side))
    if game.setup.seats[1 - side].kind == "deleted":
        raise Refusal("opponent_deleted", "Your opponent has deleted their account.")
    policy = policy_of(game.setup)
    agrees_at_once = command.action == "offer" and (policy.on_one_device or policy.against_computer)
    if game.rematch_offer == 1 - side or agrees_at_once:
        return advance_all(game, entries.RematchStarted(after_ms, command.next_game_id))
    if command.action != "offer":
        return _answer_to_nothing(game, "rematch", command.action, side)
    if game.rematch_offer == side:
        return []
    if game.rematch_offers_made >= MAX_REMATCH_OFFERS:
        raise Refusal(
            "too_many_rematch_offers",
            f"A game allows {MAX_REMATCH_OFFERS} rematch offers.",
            limit=MAX_REMATCH_OFFERS,
        )
    return advance_all(game, entries.RematchOffered(after_ms, side))


def lapse_rematch(game: Game, command: commands.LapseRematch, now_ms: int) -> list[Step]:
    if game.rematch_offer is None:
        return []
    return advance_all(game, entries.RematchLapsed(now_ms - game.at_ms, game.rematch_offer))


def _answer_to_nothing(game: Game, subject: str, action: commands.OfferAction, side: int) -> list[Step]:
    if action == "decline" and game.declined == (subject, side):
        return []
    raise Refusal(
        "no_draw_offer" if subject == "draw" else "no_rematch_offer",
        f"Your opponent has no {subject} offer standing.",
    )
