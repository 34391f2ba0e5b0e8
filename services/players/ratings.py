"""Counting a finished game in its players' ratings."""

from clocks import Pair
from games.game import FREE_PLIES, Game
from games.rating_categories import category_of
from games.ratings import Rating, after_period
from games.rerating import corrected_change, encounter_in, recounted
from games.rulings import before_corrections, corrected_ms
from store.corrections import NEVER_COUNTED, Corrections, Counted
from store.players import Player
from store.store import Store


async def count_game(store: Store, game: Game) -> Pair[int] | None:
    """Returns the rating changes, if the game is rated. It counts once, however often this is called."""
    for player_id in game.account_ids:
        await store.histories.enter(player_id, game)  # in case its announcement is still to come
    original = before_corrections(game)
    # Also for a corrected game: a record that was restored may not hold it at all yet.
    changes = await _count_first_result(store, original)
    if not (game.corrections and game.setup.settings.rated):
        return changes
    white, black = [await _recount(store, game, original, side) for side in (0, 1)]
    return None if corrected_change(game, original, 0) is None else (white or 0, black or 0)


async def ratings_after(store: Store, game: Game, changes: Pair[int] | None) -> Pair[int | None] | None:
    """For the players' rating histories, where taking a game back is a step too."""
    if changes is None and not (game.corrections and game.setup.settings.rated and game.ply >= FREE_PLIES):
        return None
    return await rating_now(store, game, 0), await rating_now(store, game, 1)


async def rating_now(store: Store, game: Game, side: int) -> int | None:
    """None for a player who has none."""
    seat = game.setup.seats[side]
    player = await store.players.find(seat.id) if seat.is_account else None
    category = category_of(game.setup.settings)
    return None if player is None else player.seat(category, rated=False).rating


async def pass_share(store: Store, game: Game, guest_id: str, account: Player) -> None:
    """For a guest's settled game, as it passes to an account. That takes on their rating only if it has none."""
    if game.setup.settings.rated:
        corrections = Corrections(store.database)
        keeps_its_own = category_of(game.setup.settings) in account.ratings
        if counted := NEVER_COUNTED if keeps_its_own else await corrections.find(guest_id, game.id):
            await corrections.inherit(account.id, game.id, counted)


async def _count_first_result(store: Store, game: Game) -> Pair[int] | None:
    # Earlier releases also rated a game that ended before both had moved, and what they settled stands.
    is_rated = game.setup.settings.rated and (game.was_played or game.rating_changes is not None)
    score = game.outcome.score if game.outcome and is_rated else None
    return score and (await _rate(store, game, 0, score[0]), await _rate(store, game, 1, score[1]))


async def _rate(store: Store, game: Game, side: int, score: float) -> int:
    seat, category = game.setup.seats[side], category_of(game.setup.settings)
    while seat.is_account and (player := await store.players.find(seat.id)):
        old = player.ratings.get(category)
        new = after_period(old or Rating(), [encounter_in(game, side, score)], game.at_ms)
        if (change := await store.players.rate(seat.id, game.id, category, old, new)) is not None:
            return change
    return 0


async def _recount(store: Store, game: Game, original: Game, side: int) -> int | None:
    """Brings one rating up to the latest correction, from whichever it holds. Returns the game's change in it."""
    seat, category = game.setup.seats[side], category_of(game.setup.settings)
    corrections = Corrections(store.database)
    wanted = Counted((corrected_ms(game), game.corrections), corrected_change(game, original, side))
    first_change = None if original.rating_changes is None else original.rating_changes[side]
    while seat.is_account and (player := await store.players.find(seat.id)):
        counted, old = await corrections.find(seat.id, game.id), player.ratings.get(category)
        if counted is not None and counted.order >= wanted.order:
            return counted.change
        held = None if old is None else counted.change if counted else first_change
        new = recounted(old or Rating(), game, side, held, wanted.change)
        if await corrections.swap(seat.id, game.id, category, (old, counted), (new, wanted)):
            return wanted.change
    return None
