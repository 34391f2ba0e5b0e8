"""Whatever befalls their games, a player's rating and history are what their results would have given in play."""

import asyncio
import contextlib
import contextvars
import itertools
import random
from dataclasses import dataclass

import msgspec
import pytest

from clocks import TimeControl
from clocks.time_control import DAY_MS
from games import commands
from games.anonymity import NOBODY
from games.entries import Ruling, Settings, Setup
from games.errors import Refusal
from games.log import entries_in, restore, rewind, with_log
from games.pgn import game_pgn
from games.ratings import Encounter, GivenRating, Rating, after_period
from matchmaking.start import new_game_id
from runtime.errors import Unavailable
from services.personal_data.holding import NotYet
from services.players import replays
from services.players.replays import Replays
from services.wiring import Actions
from store.keys import Key, partition_of
from store.players.leaderboards import boards_of, places_below
from store.players.users import UserChange
from tests.store.archiving.support import query, settle_as_the_worker_does
from tests.support.clients import SLOW_MATE
from tests.support.operating import back_up, contents, delete, move_in, new_players, restore_into

SCORES = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0, "void": None}


@dataclass
class Played:
    id: str
    seats: tuple
    result: str


class Club:
    """Acts on a store, and remembers enough to say from scratch what every rating should be."""

    def __init__(self, store):
        # `acts` has each player's games, and the ratings that they were given.
        self.store, self.acts = store, {}

    async def join(self, count=1, given=None):
        players = await new_players(self.store, count)
        for player_id in players:
            self.acts[player_id] = []
            if given:
                await self.give(player_id, given)
        return players

    async def give(self, player_id, given):
        await self.store.users.update(UserChange(player_id, ratings={"rapid": given}))
        self.acts[player_id].append(given)

    async def begin(self, white, black):
        seats = tuple(
            [(await self.store.players.find(one)).seat("rapid", rated=True) for one in (white, black)]
        )
        setup = Setup(
            new_game_id(self.store.database), "friend", seats, Settings(TimeControl.parse("10+0"), True), 0
        )
        return await move_in(self.store, await Actions(self.store).starter.start_game(setup), SLOW_MATE[:-1])

    async def end(self, games, results):
        """They end at once. Their order is then whichever the store chose, which each game notes."""
        played = [
            Played(game.id, game.setup.seats, result) for game, result in zip(games, results, strict=True)
        ]
        await self._rule(played)
        for one in played:
            for seat in one.seats:
                self.acts.get(seat.id, []).append(one)
        for player_id, acts in self.acts.items() if len(played) > 1 else ():
            order = [point.game_id for point in await self.history(player_id)]
            first = len(acts) - sum(act in played for act in acts)
            acts[first:] = sorted(acts[first:], key=lambda one: order.index(one.id))
        return played

    async def play(self, white, black, result):
        return (await self.end([await self.begin(white, black)], [result]))[0]

    async def correct(self, played, results):
        for one, result in zip(played, results, strict=True):
            one.result = result
        await self._rule(played)

    async def _rule(self, played):
        for one in played:
            await Actions(self.store).rulings.rule_on_game(
                one.id, one.result, "", None, self.store.time.now_ms()
            )
        await asyncio.gather(*(self.settle(one.id) for one in played * 2))

    async def settle(self, game_id):
        while True:
            try:
                return await settle_as_the_worker_does(self.store, game_id)
            except Unavailable:  # a correction has waited long for another, on a busy machine
                continue

    async def history(self, player_id):
        return (await self.store.rating_history.page(player_id, "rapid", None, 1_000))[::-1]

    async def rating(self, player_id):
        return (await self.store.players.find(player_id)).ratings.get("rapid")

    def as_in_play(self, player_id):
        """Their rating, and each game that counts with the rating after it and its change."""
        rating, points = None, []
        for act in self.acts[player_id]:
            if isinstance(act, GivenRating):
                old = rating or Rating(deviation=150)
                rating = Rating(act.rating, act.deviation or old.deviation, old.volatility, old.games)
            elif (score := SCORES[act.result]) is not None:
                is_white, before = act.seats[0].id == player_id, rating or Rating()
                opponent = act.seats[is_white]
                encounter = Encounter(opponent.rating, opponent.deviation, score if is_white else 1 - score)
                rating = after_period(before, [encounter], 0)
                points.append((act.id, round(rating.rating), round(rating.rating) - round(before.rating)))
        return rating, points

    async def check(self, *players):
        store = self.store
        await store.archiver.move_due(DAY_MS, 1_000)
        listed = {
            name: score
            for score, name in await places_below(store.database, "rapid", None, 99, provisional=True)
        }
        for player_id in players or self.acts:
            due, points = self.as_in_play(player_id)
            held = await self.rating(player_id)
            assert _figures(held) == pytest.approx(_figures(due), abs=1e-6)
            assert listed.get(player_id) == (held and held.rating)
            assert [(one.game_id, one.rating, one.change) for one in await self.history(player_id)] == points
            rows = f"SELECT game_id, rating, change FROM ratings WHERE player_id = '{player_id}' ORDER BY rated_at"
            assert await query(store, rows) == points
            for game_id, _, change in points:
                game = await store.games.get(game_id)
                assert game.rating_changes[game.side_of(player_id)] == change


def _figures(rating):
    return rating and (rating.rating, rating.deviation, rating.volatility, rating.games)


@pytest.fixture
def club(store):
    return Club(store)


async def twelve_wins_at_once(club):
    [hero], others = await club.join(), await club.join(12)
    return hero, await club.end([await club.begin(hero, other) for other in others], ["1-0"] * 12)


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.system) for seed in range(2, 5))]
)
async def test_any_mix_of_acts_leaves_the_ratings_of_play(club, new_store, new_database, seed):
    chance, games = random.Random(seed), []
    await club.join(4)

    def two():
        return chance.sample(list(club.acts), 2)

    for _ in range(30):
        act = chance.choices(
            ["play", "at once", "correct", "give", "delete", "archive", "restore"], [8, 3, 8, 2, 1, 3, 1]
        )[0]
        if act == "play":
            games.append(await club.play(*two(), chance.choice(list(SCORES))))
        elif act == "at once":
            begun = [await club.begin(*two()) for _ in range(3)]
            games += await club.end(begun, chance.choices(["1-0", "0-1", "1/2-1/2"], k=3))
        elif act == "correct":
            some = chance.sample(games, min(len(games), chance.randint(1, 3)))
            await club.correct(some, chance.choices(list(SCORES), k=len(some)))
        elif act == "give":
            await club.give(two()[0], GivenRating(chance.randint(100, 2_500), chance.choice([None, 60])))
        elif act == "delete":
            del club.acts[gone := two()[0]]
            await delete(club.store, gone)
            await club.join()
        elif act == "archive":
            await club.store.archiver.move([one.id for one in games if chance.random() < 0.7])
        else:
            backup, club.store = await back_up(club.store), await new_store(new_database())
            await restore_into(club.store, backup)
            await asyncio.gather(*(club.settle(one.id) for one in games))
    await club.check()


async def test_twelve_wins_at_once_follow_from_each_other_and_reversed_are_twelve_losses(club):
    hero, games = await twelve_wins_at_once(club)
    assert round((await club.rating(hero)).rating) == 2021
    await club.check(hero)
    await club.correct(games, ["0-1"] * 12)
    assert round((await club.rating(hero)).rating) == 979
    await club.check(hero)
    assert (await club.store.players.find(hero)).progress("rapid") == 979 - 1500


@pytest.mark.parametrize("deleted_by", ["this release", "this release, after an upgrade", "an older release"])
async def test_a_correction_after_the_winner_was_deleted_is_against_their_rating(club, store, deleted_by):
    store.formats.in_use = 4 if deleted_by == "this release" else 3
    [strong], [weak] = await club.join(1, GivenRating(2000, 60)), await club.join(1, GivenRating(1400, 80))
    game = await club.play(strong, weak, "1-0")
    store.formats.in_use = 4
    await delete(store, strong)
    assert (await store.games.get(game.id)).setup.seats[0].rating is None
    if deleted_by == "an older release":
        await store.finished.rewrite(game.id, _with_nothing_of_white)
    await club.correct([game], ["0-1"])
    error = abs((await club.rating(weak)).rating - club.as_in_play(weak)[0].rating)
    assert error < (2 if deleted_by == "an older release" else 1e-6)
    assert (await store.games.get(game.id)).rating_changes[1] in (34, 35, 36)
    await club.correct([game], ["void"])
    assert _figures(await club.rating(weak)) == (1400, 80, 0.06, 0)


def _with_nothing_of_white(game):
    setup = msgspec.structs.replace(game.setup, seats=(NOBODY, game.setup.seats[1]))
    return with_log(game, setup, entries_in(game.log, game.seq)[1:])


@pytest.mark.system
async def test_a_scorekeeper_may_die_at_any_script_of_a_replay_while_play_goes_on(club, store, monkeypatch):
    players, run = await club.join(2), store.database.run
    games = [await club.play(*players, "1-0") for _ in range(2)]
    is_scorekeeper, its_context = contextvars.ContextVar("is_scorekeeper"), contextvars.copy_context()
    its_context.run(is_scorekeeper.set, True)
    for fatal in itertools.count(0, 3):
        scripts = itertools.count()

        async def dying(*arguments, fatal=fatal, scripts=scripts):
            reply = await run(*arguments)
            if is_scorekeeper.get(False) and next(scripts) >= fatal:
                raise Unavailable("the scorekeeper died")
            return reply

        first = games[-2]
        first.result = "0-1"
        await Actions(store).rulings.rule_on_game(first.id, first.result, "", None, store.time.now_ms())
        with monkeypatch.context() as patch:
            patch.setattr(store.database, "run", dying)
            scorekeeper = asyncio.create_task(settle_as_the_worker_does(store, first.id), context=its_context)
            (failure,) = await asyncio.gather(scorekeeper, return_exceptions=True)
        games.append(await club.play(*players, "1-0"))
        await club.correct(games[-1:], ["1/2-1/2"])
        await club.settle(first.id)
        if failure is None:
            break
    assert fatal > 9
    await club.check()


@pytest.mark.parametrize("frozen_in", ["_games_from", "_rewrite_games"])
async def test_a_replay_that_wakes_late_undoes_nothing(club, store, monkeypatch, frozen_in):
    players = await club.join(2)
    games = [await club.play(*players, "1-0") for _ in range(3)]
    is_frozen, may_wake, step = asyncio.Event(), asyncio.Event(), getattr(Replays, frozen_in)

    async def freezing(*arguments):
        found = await step(*arguments) if frozen_in == "_games_from" else None
        if not is_frozen.is_set():
            is_frozen.set()
            await may_wake.wait()
        return found if frozen_in == "_games_from" else await step(*arguments)

    monkeypatch.setattr(Replays, frozen_in, freezing)
    games[0].result = "0-1"
    await Actions(store).rulings.rule_on_game(games[0].id, "0-1", "", None, store.time.now_ms())
    late = asyncio.create_task(club.settle(games[0].id))
    await is_frozen.wait()
    monkeypatch.setattr(replays, "_turns", {})  # as another process has its own
    await club.play(*players, "0-1")
    await club.correct([games[1]], ["void"])
    may_wake.set()
    await late
    await club.check()


async def test_a_later_game_keeps_its_cursors_up_to_its_end_and_its_pgn_follows(club, store):
    players = await club.join(2)
    first, later = await club.play(*players, "1-0"), await club.play(*players, "1-0")
    before = await store.games.get(later.id)
    await club.correct([first], ["void"])
    after = await store.games.get(later.id)
    assert rewind(after, after.seq - 1).cursor == rewind(before, before.seq - 1).cursor
    assert after == restore(after.log, after.seq)
    [(_, _, change)] = club.as_in_play(players[0])[1]
    assert change != before.rating_changes[0]
    assert f'[WhiteRatingDiff "+{change}"]' in game_pgn(after)


async def test_games_that_end_during_a_replay_are_taken_into_it(club, store, monkeypatch):
    players = await club.join(2)
    game, swap = await club.play(*players, "1-0"), store.standings.swap

    async def overtaken(*arguments):
        monkeypatch.undo()
        await club.play(*players, "1-0")
        return await swap(*arguments)

    monkeypatch.setattr(store.standings, "swap", overtaken)
    await club.correct([game], ["0-1"])
    await club.check()


async def test_a_correction_waits_for_a_game_that_is_counted_and_not_yet_settled(club, store, monkeypatch):
    players = await club.join(2)
    first, second = await club.play(*players, "1-0"), await club.begin(*players)
    await Actions(store).ratings.count_game(
        await Actions(store).rulings.rule_on_game(second.id, "1-0", "", None, store.time.now_ms())
    )
    await Actions(store).rulings.rule_on_game(first.id, "0-1", "", None, store.time.now_ms())
    with monkeypatch.context() as patch:
        patch.setattr(replays, "_PATIENCE_S", 0.1)
        with pytest.raises(Unavailable, match="waits"):
            await settle_as_the_worker_does(store, first.id)
    await club.end([second], ["1-0"])
    await club.correct([first], ["0-1"])
    await club.check()


async def test_games_settle_and_recent_ones_are_corrected_while_the_database_is_down(club, store):
    players = await club.join(2)
    old = await club.play(*players, "1-0")
    await store.archiver.move([old.id])
    await asyncio.sleep(0.002)  # so that the next game is the younger
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store.archive.any_tables().sql, "require_up", _refuse)
        await club.correct([await club.play(*players, "1-0")], ["0-1"])
    await club.check()


def _refuse():
    raise AssertionError("the database was asked")


async def test_deleted_games_keep_their_part_in_a_rating(club, store):
    [hero], others = await club.join(1, GivenRating(1500, 70)), await club.join(1, GivenRating(1500, 70))
    games = [await club.play(hero, others[0], result) for result in ["1-0", "0-1"] * 4]
    await store.pruning.delete([games[0].id])
    await club.correct([games[1]], ["1-0"])
    assert _figures(await club.rating(hero)) == pytest.approx(_figures(club.as_in_play(hero)[0]))

    # Deleted games that came after the corrected one cannot be rated again, so their part is estimated.
    await store.pruning.delete([games[3].id, games[4].id, games[7].id])
    for result in ("0-1", "void", "void", "1-0"):
        await club.correct([games[2]], [result])
        held, due = await club.rating(hero), club.as_in_play(hero)[0]
        assert (held.rating, held.games) == (pytest.approx(due.rating, abs=3), due.games)


@pytest.mark.parametrize("has_own_rating", [False, True])
async def test_a_merged_guests_games_are_replayed_only_if_their_rating_came_along(
    club, store, has_own_rating
):
    guest, account, other = await club.join(3)
    games = [await club.play(guest, other, "1-0") for _ in range(2)]
    if has_own_rating:
        await club.play(account, other, "0-1")
    assert await store.merges.begin(guest, account)
    assert await Actions(store).merging.merge_some(guest) is None
    guests_games = club.acts.pop(guest)
    if not has_own_rating:
        club.acts[account] = guests_games
        for game in games:
            game.seats = (msgspec.structs.replace(game.seats[0], id=account), game.seats[1])
    await club.play(account, other, "1-0")
    await club.correct(games[:1], ["0-1"])
    await club.check()
    assert [name for _, name in await contents(store) if guest in name] == []


async def test_a_correction_in_the_middle_of_a_merge_reaches_the_rating_that_is_handed_over(club, store):
    guest, account, other = await club.join(3)
    games = [await club.play(guest, other, "1-0") for _ in range(2)]
    assert await store.merges.begin(guest, account)
    await Actions(store).players_games.hand_over(
        await store.players.find(guest), await store.players.find(account)
    )
    club.acts[account] = club.acts.pop(guest)
    for game in games:
        game.seats = (msgspec.structs.replace(game.seats[0], id=account), game.seats[1])
    await club.correct(games[:1], ["0-1"])
    assert await Actions(store).merging.merge_some(guest) is None
    await club.check()


async def _merge_around(club, guest, account, games_first, in_between):
    """Stops a merge after that many of the guest's games, newest first, and finishes it after `in_between`."""
    store, page = club.store, club.store.histories.page

    async def some(*arguments, **options):
        return (await page(*arguments, **options))[:games_first]

    assert await store.merges.begin(guest, account)
    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(NotYet):
        patch.setattr(store.histories, "page", some)
        await Actions(store).players_games.hand_over(
            await store.players.find(guest), await store.players.find(account)
        )
    await in_between()
    assert await Actions(store).merging.merge_some(guest) is None
    games = club.acts.pop(guest)
    for game in games:
        game.seats = (msgspec.structs.replace(game.seats[0], id=account), game.seats[1])
    club.acts[account][:0] = games


@pytest.mark.parametrize("games_first", [1, 3])
async def test_a_game_that_settles_during_a_merge_follows_the_guests_games(club, games_first):
    guest, account, other = await club.join(3)
    games = [await club.play(guest, other, "1-0") for _ in range(3)]
    await _merge_around(club, guest, account, games_first, lambda: club.play(account, other, "0-1"))
    assert (await club.rating(account)).games == 4
    await club.check()
    for result in ("1/2-1/2", "1-0"):
        await club.correct(games[:1], [result])
        await club.check()


async def test_corrections_on_both_sides_of_a_half_done_merge_reach_the_account(club):
    guest, account, other = await club.join(3)
    games = [await club.play(guest, other, "1-0") for _ in range(4)]
    await _merge_around(club, guest, account, 2, lambda: club.correct(games[::2], ["void", "0-1"]))
    await club.check()


async def test_a_guests_rating_passes_only_once_their_last_game_is_counted(club, store):
    guest, account, other = await club.join(3)
    last = await club.begin(guest, other)
    await club.play(guest, other, "1-0")
    await Actions(store).rulings.rule_on_game(last.id, "0-1", "", None, store.time.now_ms())
    await _merge_around(club, guest, account, 2, lambda: club.end([last], ["0-1"]))
    await club.check()


async def test_an_account_whose_only_game_is_void_keeps_its_own_steps(club, store):
    guest, account, other = await club.join(3)
    own = await club.play(account, other, "void")
    for _ in range(2):
        await club.play(guest, other, "1-0")
    assert await store.merges.begin(guest, account)
    assert await Actions(store).merging.merge_some(guest) is None
    del club.acts[guest]
    await club.correct([own], ["0-1"])
    await club.check()


async def test_a_history_is_right_as_soon_as_an_archived_games_correction_is_settled(club, store):
    players = await club.join(2)
    games = [await club.play(*players, "1-0") for _ in range(3)]
    for result in ("0-1", "void", "1-0"):
        await store.archiver.move([game.id for game in games])
        await club.correct(games[1:2], [result])
        for player_id in players:
            history = [(one.game_id, one.rating, one.change) for one in await club.history(player_id)]
            assert history == club.as_in_play(player_id)[1]


async def test_one_replay_serves_all_the_corrections_that_wait(club, store, monkeypatch):
    [hero], others = await club.join(), await club.join(8)
    games = [await club.play(hero, other, "1-0") for other in others]
    for game in games:
        game.result = "0-1"
        await Actions(store).rulings.rule_on_game(game.id, game.result, "", None, store.time.now_ms())
    replayed, games_from = [], Replays._games_from

    async def noting(self, held, first_number, *rest):
        replayed.append(first_number)
        return await games_from(self, held, first_number, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(Replays, "_games_from", noting)
        patch.setattr(replays, "_PATIENCE_S", 600)
        await asyncio.gather(*(Actions(store).replays.replay_from(hero, game.id) for game in reversed(games)))
    assert replayed == [8, 1]
    assert _figures(await club.rating(hero)) == pytest.approx(_figures(club.as_in_play(hero)[0]))
    await club.correct(games, ["0-1"] * 8)
    await club.check()


async def test_corrections_that_share_a_replay_fail_with_it(club, store, monkeypatch):
    players = await club.join(2)
    games = [await club.play(*players, "1-0") for _ in range(3)]

    async def failing(*arguments):
        raise Unavailable("the database is down")

    monkeypatch.setattr(Replays, "_games_from", failing)
    tries = (Actions(store).replays.replay_from(players[0], game.id) for game in games)
    assert [type(one) for one in await asyncio.gather(*tries, return_exceptions=True)] == [Unavailable] * 3


@pytest.mark.parametrize("old_format", [3, 4])
@pytest.mark.parametrize("returns_first", [False, True])
async def test_a_game_from_before_redis_lost_its_data_is_no_part_of_the_new_rating(
    club, store, old_format, returns_first
):
    store.formats.in_use = old_format
    hero, absent = await club.join(2)
    lost = [await club.play(hero, absent, "1-0") for _ in range(3)]
    await store.archiver.move([game.id for game in lost])
    for partition, name in await contents(store):
        await store.database.call(partition, "DEL", store.database.keys.at(partition, name))
    store.formats.in_use, club.acts = 4, {hero: []}
    if returns_first:
        await store.players.register(hero, "Hero", b"")
    assert sum([count async for count in store.archiver.adopt(anew=True)]) == 3
    if not returns_first:
        await store.players.register(hero, "Hero", b"")
    [other] = await club.join()
    new = [await club.play(hero, other, "0-1") for _ in range(2)]

    for game, result in [(lost[0], "0-1"), (new[0], "1/2-1/2"), (lost[1], "void"), (new[0], "1-0")]:
        await club.correct([game], [result])
        await store.archiver.move([one.id for one in lost])
        assert _figures(await club.rating(hero)) == pytest.approx(_figures(club.as_in_play(hero)[0]))
    history = [(one.game_id, one.rating, one.change) for one in await club.history(hero)]
    assert history[0] == (lost[0].id, 1338, -162)
    assert history[1][0] == lost[2].id
    assert history[2:] == club.as_in_play(hero)[1]
    assert (await store.games.get(lost[0].id)).rating_changes == (-162, 162)


async def test_a_backup_whose_players_are_behind_its_games_counts_each_once(club, new_store, new_database):
    players = await club.join(2)
    games = [await club.play(*players, "1-0")]

    async def play_between_players_and_games(items):
        if len(games) == 1 and {f"player:{one}" for one in players} <= {item.name for item in items}:
            games.extend([await club.play(*players, "1-0") for _ in range(2)])
            await club.correct(games[:2], ["0-1", "1/2-1/2"])

    backup = await back_up(club.store, play_between_players_and_games)
    club.store = await new_store(new_database())
    await restore_into(club.store, backup)
    for game in games:
        await club.settle(game.id)
    await club.check()


async def test_redis_keeps_no_more_of_a_player_for_their_games_and_corrections(club, store):
    async def size():
        await store.archiver.move([game.id for game in games])
        stored = {name: item for (_, name), item in (await contents(store)).items() if hero in name}
        if news := stored.pop(f"result-news:{hero}", None):
            assert news[1] is not None, "The news of a result must expire."
        kept = {name: values for name, (values, _) in stored.items()}
        # Redis stores a hash compactly only while its values are this short.
        assert max(map(len, kept[f"player:{hero}"].values())) <= 64
        return {name: len(values) for name, values in kept.items()}

    hero, other = await club.join(2)
    games = [await club.play(hero, other, "1-0")]
    first_size = await size()
    games += [await club.play(hero, other, "1-0") for _ in range(4)]
    await size()
    await club.correct(games[:2], ["0-1", "void"])
    assert not (await store.archive.locate(games[-1].id)).is_in_redis
    assert await size() == first_size


async def test_others_see_a_point_for_each_day_whatever_they_ask(club, store, monkeypatch):
    monkeypatch.setattr("store.players.rating_history._POINTS_A_READ", 2)
    hero, other = await club.join(2)
    today_ms, games = store.time.now_ms() // DAY_MS * DAY_MS + DAY_MS, []
    for day, count in enumerate([3, 1, 4]):
        monkeypatch.setattr(store.time, "now_ms", lambda day=day: today_ms + day * DAY_MS + 5_000)
        games += [await club.play(hero, other, "1-0") for _ in range(count)]
    await store.archiver.move([game.id for game in games[:5]])
    closing = [1500, *(club.as_in_play(hero)[1][index][1] for index in (2, 3, 7))]
    days = [(today_ms + day * DAY_MS, closing[day + 1], closing[day + 1] - closing[day]) for day in (2, 1, 0)]
    assert await store.rating_history.days(hero, "rapid", None, 9) == days
    assert await store.rating_history.days(hero, "rapid", None, 1) == days[:1]
    for within_ms in (0, 5_001, DAY_MS - 1):
        assert await store.rating_history.days(hero, "rapid", days[0][0] + within_ms, 9) == days[1:]


async def test_before_format_4_games_settle_as_an_older_release_reads_them_and_corrections_wait(club, store):
    store.formats.in_use = 3
    players = await club.join(2)
    game = await club.play(*players, "1-0")
    record = (await contents(store))[partition_of(players[0]), f"player:{players[0]}"][0]
    assert b"ledger:rapid" not in record and len(msgspec.msgpack.decode(record[b"rating:rapid"])) == 5
    with pytest.raises(Refusal, match="upgrade to stored format 4"):
        await Actions(store).rulings.rule_on_game(game.id, "0-1", "", None, store.time.now_ms())
    # A service of an older release may still accept the correction.
    await store.games.commit(game.id, commands.Rule(1, Ruling()), store.time.now_ms())
    with pytest.raises(Unavailable, match="format 4"):
        await settle_as_the_worker_does(store, game.id)
    store.formats.in_use = 4
    await club.correct([game], ["0-1"])
    await club.check()


async def test_games_from_before_format_4_are_replayed_with_later_ones_and_a_given_rating(club, store):
    store.formats.in_use = 3
    players = await club.join(2)
    games = [await club.play(*players, "1-0") for _ in range(2)]
    await club.give(players[0], GivenRating(1900))
    games.append(await club.play(*players, "0-1"))
    await club.give(players[1], GivenRating(1200, 90))
    await store.archiver.move([game.id for game in games[:2]])
    store.formats.in_use = 4
    games.append(await club.play(*players, "1-0"))
    for index, result in [(2, "1-0"), (0, "void"), (3, "0-1"), (0, "0-1")]:
        await club.correct([games[index]], [result])
        await club.check()


async def test_an_upgrade_mends_a_rating_that_differences_drove_below_zero(club, store):
    store.formats.in_use = 3
    [hero], others = await club.join(), await club.join(12)
    games = await club.end([await club.begin(hero, other) for other in others], ["1-0"] * 12)
    partition, keys = partition_of(hero), store.database.keys
    for game in games:  # what the release before format 4 stored for each reversal
        await store.games.commit(game.id, commands.Rule(1, Ruling()), store.time.now_ms())
        await store.games.commit(game.id, commands.Settle((-162, 162), (-444, 1662), 1), store.time.now_ms())
        note = msgspec.msgpack.encode([[store.time.now_ms(), 1], -162])
        await store.database.call(partition, "HSET", keys.of(Key.CORRECTIONS, hero), game.id, note)
    ruined = msgspec.msgpack.encode([-444.0, 150.0, 0.06, 12, store.time.now_ms()])
    await store.database.call(partition, "HSET", keys.of(Key.PLAYER, hero), "rating:rapid", ruined)
    store.formats.in_use = 4
    await Actions(store).rating_upgrade.upgrade_ratings()
    rating, history = await club.rating(hero), await club.history(hero)
    assert (round(rating.rating), rating.games) == (979, 12)
    assert [point.rating for point in history] == [
        *itertools.accumulate((p.change for p in history), initial=1500)
    ][1:]
    assert not await store.database.call(partition, "EXISTS", keys.of(Key.CORRECTIONS, hero))


async def test_an_upgrade_makes_the_board_of_established_ratings(club, store):
    [established], _ = await club.join(1, GivenRating(1700, 60)), await club.join(1, GivenRating(1800))
    board = boards_of(store.database.keys, partition_of(established), "rapid")[1]
    await store.database.call(partition_of(established), "DEL", board)  # an older release had none
    gone_board = boards_of(store.database.keys, partition_of("gone"), "rapid")[1]
    # An older release does not take a deleted player off this board.
    await store.database.call(partition_of("gone"), "ZADD", gone_board, 2_000, "gone")
    await Actions(store).rating_upgrade.upgrade_ratings()
    assert await places_below(store.database, "rapid", None, 9, provisional=False) == [(1700, established)]
