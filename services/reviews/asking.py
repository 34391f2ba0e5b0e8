"""Asking for a game's review, and reading it."""

import hashlib

from games.errors import Refusal
from games.game import Game
from services.reviews.records import Done, Pending, encode, first_record, record_for
from store.games.reviews import Reviews

MAX_PLIES = 600
MAX_WAITING = 10  # reviews that one asker may be waiting for


async def find_review(reviews: Reviews, game: Game) -> Pending | Done | None:
    _require_finished(game)
    return record_for(game, await reviews.find(game.id))


async def ask_for_review(reviews: Reviews, game: Game, asker: str) -> None:
    """`asker` is a player's id or an address, of which only a digest is stored. Repeating is safe."""
    _require_finished(game)
    if game.ply > MAX_PLIES:
        raise Refusal(
            "too_long_to_review",
            f"A review covers at most {MAX_PLIES} plies, and this game has {game.ply}.",
            limit=MAX_PLIES,
        )
    asker_digest = hashlib.blake2b(asker.encode(), digest_size=10).hexdigest()
    # The due work is filed before the review begins, so that no crash leaves a review pending for ever.
    # If a crash comes between the two, that work begins the review.
    if not await reviews.ask(asker_digest, game.id, MAX_WAITING):
        raise Refusal(
            "too_many_reviews_waiting",
            f"You are waiting for {MAX_WAITING} reviews. Ask when one is done.",
            retry_after_s=15,
            limit=MAX_WAITING,
        )
    await begin_review(reviews, game)


async def begin_review(reviews: Reviews, game: Game) -> None:
    stored = await reviews.find(game.id)
    if record_for(game, stored) is None:
        await reviews.save(game.id, stored, encode(first_record(game)), is_done=False)


def _require_finished(game: Game) -> None:
    if game.outcome is None:
        raise Refusal("game_not_over", "A game can be reviewed once it is over.")
