import json

import pytest

from clocks.time_control import DAY_MS
from games.entries import Seat, Settings, Setup
from games.log import begin
from store.store import open_store
from tests.support.clients import FOOLS_MATE, play
from tests.support.operating import error_of, new_prefix, output_of
from tests.support.real_games import win


@pytest.fixture
def there(shared_redis, server):
    return "--redis-url", shared_redis.url


async def test_abort_ends_a_game_under_way_without_result_or_rating(anyone, there):
    white, black, game_id = await anyone.pair(time_control="10+0", rated=True)
    await play(white, black, game_id, FOOLS_MATE[:3])
    socket = await black.socket()
    await socket.watch(game_id)
    assert await output_of("admin", "abort", game_id, *there) == f"Aborted game {game_id}.\n"
    assert (await socket.expect("finished"))["outcome"]["result"] == "*"
    await socket.expect("settled")
    assert (await black.get("/v1/me"))["ratings"]["rapid"]["games"] == 0
    await socket.close()


async def test_abort_does_not_wait_for_a_server_that_is_stopped(shared_redis):
    prefix = new_prefix()
    async with open_store(shared_redis.url, prefix) as store:
        seats, long_ago_ms = (Seat("a", "A"), Seat("b", "B")), store.time.now_ms() - 2 * DAY_MS
        await store.records.create(begin(Setup("Overdue1", "friend", seats, Settings(), long_ago_ms)))
        in_a_container = {
            "ARBITER_REDIS_URL": shared_redis.url,
            "ARBITER_KEY_PREFIX": prefix,
            "ARBITER_HOST": "::",
        }
        await output_of("admin", "abort", "Overdue1", env=in_a_container)
        assert (await store.games.get("Overdue1")).ended_by("aborted")


async def test_a_ban_shuts_a_player_out_and_an_unban_gives_everything_back(anyone, there):
    async def leaders():
        return [
            row["id"]
            for row in (await anyone.get("/v1/leaderboard", speed="classical", provisional="true"))["players"]
        ]

    white, cheat, won = await anyone.pair(time_control="90+30", rated=True)
    await play(white, cheat, won, FOOLS_MATE)
    await anyone.game_when(won, lambda game: game["settled"])
    live, socket = await white.game_with(cheat), await cheat.socket()

    await output_of("admin", "ban", cheat.id, *there)
    assert await socket.closed() == 1008
    assert await cheat.refusal("GET", "/v1/me") == (403, "banned")
    assert (await anyone.game(live))["outcome"]["winner"] == "white"
    assert cheat.id not in await leaders()

    assert "may play again" in await output_of("admin", "unban", cheat.id, *there)
    assert (await cheat.get("/v1/me"))["ratings"]["classical"]["games"] == 1
    assert cheat.id in await leaders()


async def test_what_cannot_be_done_gets_one_line(anyone, there):
    white, black, game_id = await anyone.pair()
    await play(white, black, game_id, FOOLS_MATE)
    assert "over: checkmate" in await error_of("admin", "abort", game_id, *there)
    assert "no player 'Nobody Here'" in await error_of("admin", "player", "Nobody Here", *there)


async def test_a_case_is_listed_and_closed_and_its_games_are_voided(anyone, there):
    booster, loser = await anyone.guest(), await anyone.guest()
    for _ in range(4):
        await win(
            booster, loser, await booster.game_with(loser, time_control="10+0", rated=True), FOOLS_MATE[:2]
        )
    case = json.loads(await output_of("admin", "cases", "--player", booster.id, *there))
    assert "Voided 4 games" in await output_of(
        "admin", "void-games", booster.id, "--since", "2020-01-01", *there
    )
    closed = json.loads(await output_of("admin", "close-case", case["id"], "--note", "Voided", *there))
    assert (closed["kind"], closed["status"], closed["note"]) == ("boosting", "closed", "Voided")
