from services.reviews.asking import ask_for_review, find_review
from services.reviews.records import Done
from services.reviews.reviewer import Reviewer
from tests.store.archiving.support import pruned, settled_game
from tests.support.operating import new_players

HOUR_MS = 3_600_000


async def make_review(store, game_id):
    await ask_for_review(store.reviews, await store.games.get_current(game_id), "anyone")
    await store.reviews.ask("the test", game_id, most=1)
    reviewer = Reviewer(store.time, store.games, store.reviews, None, is_computer_busy=lambda: False)
    while await reviewer.take_turn("the test") is not None:
        pass
    await reviewer.children.close()


async def test_a_review_outlasts_archiving_can_follow_it_and_goes_with_its_game(store):
    players = await new_players(store)
    early, late = [(await settled_game(store, players)).id for _ in "ab"]
    await make_review(store, early)
    assert await store.archiver.move([early, late]) == 2
    await make_review(store, late)
    for game_id in (early, late):
        record = await find_review(store.reviews, await store.games.get_current(game_id))
        assert isinstance(record, Done)
        assert record.review.moves[2].judgement == "blunder"

    assert (await pruned(store, store.time.now_ms() + HOUR_MS)).games == 2
    assert [await store.reviews.find(game_id) for game_id in (early, late)] == [None, None]
