import asyncio
import contextlib
import itertools
import time
from datetime import date

import pytest

from games import commands
from runtime.errors import Unavailable
from services.players.tokens import new_guest_token, player_id_of
from services.puzzles import solved
from services.puzzles.daily import has_solved, joined_runs
from services.wiring import Actions
from store.store import open_store
from tests.services.safety.helpers import is_let_in
from tests.support.clients import FOOLS_MATE, play
from tests.support.operating import new_game, new_players, new_prefix


async def merge(account, guest):
    return await account.post("/v1/me/merge", {"guest_token": guest.token})


async def test_a_guests_games_pass_to_the_account_wherever_they_lie(anyone, member, archived):
    rival, guest, old = await anyone.pair(time_control="5+0", rated=True, visibility="public")
    await play(rival, guest, old, FOOLS_MATE)
    await archived(old)
    live = await rival.game_with(guest, time_control="15+10", rated=True, visibility="private")
    await play(rival, guest, live, FOOLS_MATE[:3])
    account, watcher, own_socket = member("Ann"), await rival.socket(), await guest.socket()
    await watcher.watch(live)

    first, second = await asyncio.gather(merge(account, guest), merge(account, guest))

    assert first["id"] == second["id"] == account.id
    assert await own_socket.closed() == 1008
    assert not await is_let_in(guest)
    assert (await watcher.expect("snapshot"))["game"]["black"]["id"] == account.id
    await account.move(live, FOOLS_MATE[3])
    await account.game_when(live, lambda game: game["settled"])
    await archived(old)
    games = (await account.get("/v1/me/games"))["games"]
    assert [(game["id"], game["black"]["name"]) for game in games] == [(live, "Ann"), (old, "Ann")]
    listed = await anyone.get(f"/v1/players/{account.id}/games")
    assert [game["id"] for game in listed["games"]] == [old]
    ratings = (await merge(account, guest))["ratings"]
    assert (ratings["blitz"]["games"], ratings["rapid"]["games"]) == (1, 1)
    assert await member().refusal("POST", "/v1/me/merge", {"guest_token": guest.token}) == (404, "not_found")


async def test_a_merge_is_no_way_out_of_a_ban_a_block_or_a_report(anyone, admin, member):
    victim, guest, game_id = await anyone.pair()
    account = member()
    await victim.call("PUT", f"/v1/me/blocks/{guest.id}")
    await victim.post("/v1/reports", {"player": guest.id, "text": "Rude"}, expect=201)
    await admin.call("PUT", f"/v1/admin/bans/{guest.id}")
    assert await account.refusal("POST", "/v1/me/merge", {"guest_token": guest.token}) == (409, "not_allowed")

    await admin.call("PUT", f"/v1/admin/bans/{guest.id}", {"scope": "chat"})
    soon_ms = int(time.time() * 1000) + 60_000
    await admin.call("PUT", f"/v1/admin/bans/{account.id}", {"scope": "chat", "until": soon_ms})
    await merge(account, guest)

    status, problem = await account.send("POST", f"/v1/games/{game_id}/chat", {"text": "Again"})
    assert (status, problem["detail"]) == (403, "The operator has banned you from chat.")
    assert await account.refusal("POST", "/v1/challenges", {"opponent": victim.id}) == (409, "not_allowed")
    assert len((await admin.get("/v1/admin/reports", player=account.id))["reports"]) == 1


async def test_what_cannot_be_merged_is_refused_and_stays(anyone, member):
    guest, other, account = await anyone.guest(), await anyone.guest(), member()
    await guest.game_with(account)
    for caller, token, refusal in [
        (other, guest.token, (403, "account_required")),
        (account, guest.token, (409, "not_allowed")),
        (account, account.token, (400, "invalid_request")),
        (account, new_guest_token(), (404, "not_found")),
    ]:
        assert await caller.refusal("POST", "/v1/me/merge", {"guest_token": token}) == refusal
    assert await is_let_in(guest)


@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [((1, 3), (4, 6), (1, 6)), ((1, 3), (5, 6), (5, 6)), ((1, 9), (4, 6), (1, 9)), (None, (2, 2), (2, 2))],
)
def test_runs_of_solved_days_join_where_they_touch(one, other, joined):
    assert joined_runs(one, other) == joined_runs(other, one) == joined


async def test_a_merge_that_dies_at_any_write_is_finished_with_the_same_result(shared_redis):
    day = date(2026, 12, 20).toordinal()
    async with open_store(shared_redis.url, new_prefix()) as store:
        store.formats.in_use, run = 3, store.database.run
        for writes_allowed in itertools.count():
            guest_id, (account_id, rival_id) = player_id_of(new_guest_token()), await new_players(store)
            await store.players.register(guest_id, "Guest", b"hash")
            await store.players.record_level_beaten(guest_id, 1)
            await store.players.record_puzzle_days(guest_id, day + 1, day + 2)
            await store.players.record_puzzle_days(account_id, day, day)
            await store.players.record_puzzle_given_up(guest_id, day + 3)
            await store.players.swap_puzzles_solved(
                guest_id, b"", solved.with_day(b"", date.fromordinal(day - 9))
            )
            done = await new_game(store, [guest_id, rival_id], ["e4", "e5"])
            await store.games.commit(done.id, commands.Resign(rival_id, 1), store.time.now_ms())
            await Actions(store).scorekeeper.settle(done.id)
            live = await new_game(store, [rival_id, guest_id], ["e4"])
            await Actions(store).merging.begin_merge(
                *[await store.players.find(one) for one in (guest_id, account_id)]
            )
            left = itertools.count(writes_allowed, -1)

            def run_or_die(*arguments, left=left):
                if next(left) <= 0:
                    raise Unavailable("the process has died")
                return run(*arguments)

            store.database.run = run_or_die
            with contextlib.suppress(Unavailable):
                await Actions(store).merging.merge_some(guest_id)
            store.database.run = run
            assert await Actions(store).merging.merge_some(guest_id) is None

            account = await store.players.find(account_id)
            assert await store.players.find(guest_id) is None
            assert [game.id async for game in store.finished.of_player(account_id)] == [live.id, done.id]
            assert await store.histories.live(account_id) == [live.id]
            assert (await store.games.get(live.id)).outcome is None
            assert (account.levels_beaten, account.ratings["rapid"].games) == ((1,), 1)
            assert (account.puzzle_days, account.puzzle_given_up) == ((day, day + 2), day + 3)
            assert has_solved(account, date.fromordinal(day - 9))
            if next(left) > 0:
                break
    assert writes_allowed > 10
