"""Reviews."""

import asyncio
import time
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.judgement import Judgement
from games.errors import Refusal
from games.game import Game
from services.reviews.asking import MAX_PLIES, ask_for_review, find_review
from services.reviews.records import Done, Pending
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routing import Routes
from store.keys import partition_of

routes = Routes()
_PLIES_A_TOKEN = 10

Percent = Annotated[float, Meta(ge=0, le=100, examples=[87.5])]


class Accuracy(Struct):
    """Null while the review is pending, and for a side that never moved."""

    white: Percent | None
    black: Percent | None


class ReviewedMoveView(Struct):
    """One of `cp` and `mate` is set: White's view after the move, in hundredths of a pawn or in moves to mate.

    `mate` is negative if Black mates, and 0 for the mating move. `best` is the best move that the player had.
    """

    ply: int
    cp: int | None
    mate: int | None
    best: wire.MoveText
    judgement: Judgement | None


class ReviewView(Struct):
    """While it is pending, `engine` is null and `moves` is empty."""

    status: Literal["pending", "done"]
    engine: Annotated[str, Meta(examples=["Arbiter"])] | None
    accuracy: Accuracy
    moves: list[ReviewedMoveView]


@routes("POST", "/v1/games/{game_id}/review", token="optional", refuses=("not_allowed",))
async def request_review(call: Call, query: wire.Waiting) -> ReviewView:
    """Have a finished game of up to 600 plies analysed. It is done once, whoever asks and however often.

    One caller may wait for 10 reviews. An address has 600 tokens an hour, and a new review costs one for each
    10 plies.
    """
    store = call.node.store
    game = await _game_to_review(call)
    record = await find_review(store.reviews, game)
    if record is None:
        call.node.limits.reviews.take(call.address, 1 + min(game.ply, MAX_PLIES) // _PLIES_A_TOKEN)
    if not isinstance(record, Done):
        await ask_for_review(store.reviews, game, call.viewer_id or call.address)
    return await _answer(call, game, query.wait)


@routes("GET", "/v1/games/{game_id}/review", token="optional", refuses=("not_allowed",))
async def get_review(call: Call, query: wire.Waiting) -> ReviewView:
    """Read a review that somebody has asked for, or wait until it is done."""
    return await _answer(call, await _game_to_review(call), query.wait)


async def _game_to_review(call: Call) -> Game:
    game = await call.game()
    await call.actions.live_positions.require_may_show_review(game, call.viewer_id)
    return game


async def _answer(call: Call, game: Game, wait_s: float) -> ReviewView:
    node = call.node
    record = await find_review(node.store.reviews, game)
    if isinstance(record, Pending) and wait_s:
        news, deadline_s = asyncio.Event(), time.monotonic() + wait_s
        channel = node.store.reviews.channel_of(game.id)
        with (
            node.connected(call.viewer_id, call.address),
            node.signals.listening(partition_of(game.id), channel, lambda _: news.set()),
        ):
            while (
                isinstance(record, Pending)
                and not node.held_requests.released
                and time.monotonic() < deadline_s
            ):
                await node.held_requests.wait(news, deadline_s - time.monotonic())
                news.clear()
                record = await find_review(node.store.reviews, game)
    if record is None:
        raise Refusal(
            "no_such_review", "Nobody has asked for a review of this game. POST to this path to ask."
        )
    if isinstance(record, Pending):
        return ReviewView("pending", None, Accuracy(None, None), [])
    review = record.review
    moves = [ReviewedMoveView(ply, *move) for ply, move in enumerate(review.moves, 1)]
    return ReviewView("done", review.engine, Accuracy(*review.accuracy), moves)
