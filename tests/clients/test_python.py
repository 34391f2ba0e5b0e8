"""The Python client against a real server: what transcripts cannot show, and its part for back ends."""

import asyncio
import contextlib
import secrets

import pytest
from aiohttp import web

from arbiter_client import Admin, Arbiter, ArbiterError, CursorFile, verify_webhook
from tests.support import processes
from tests.support.clients import eventually
from tests.support.processes import ADMIN_KEY
from tests.support.proxy import Proxy


@pytest.fixture
async def back_end(app_server):
    async with Admin(app_server.url, ADMIN_KEY) as admin:
        yield admin


@pytest.fixture
async def user(back_end):
    return (await back_end.put_player(f"a user/{secrets.token_hex(4)}"))["id"]


@pytest.fixture
async def guests(app_server):
    async with Arbiter(app_server.url) as one, Arbiter(app_server.url) as other:
        await one.sign_up("One")
        await other.sign_up("Other")
        yield one, other


async def first(stream, condition):
    async with contextlib.aclosing(stream):
        return await anext(item async for item in stream if condition(item))


async def test_a_short_lived_token_is_renewed_on_the_same_socket(app_server, back_end, user):
    async def renew_token():
        return (await back_end.issue_token(user, ttl_ms=2_000))["token"]

    heard = []
    async with Arbiter(app_server.url, renew_token=renew_token) as client:
        await first(client.news(), lambda news: heard.append(news["type"]) or len(heard) == 5)
    assert heard == ["online", "hello", "hello", "hello", "hello"]


async def test_a_ban_stops_the_client_and_its_end_lets_the_next_try_work(app_server, back_end, user):
    async with Arbiter(app_server.url, (await back_end.issue_token(user))["token"]) as client:
        await back_end.set_ban(user, reason="Abuse")
        with pytest.raises(ArbiterError) as refusal:
            await client.find_game(time_control="3+2")
        assert (refusal.value.reason, refusal.value.problem["ban_reason"]) == ("banned_from_server", "Abuse")
        assert client.banned is refusal.value
        await back_end.lift_ban(user)
        await client.cancel_seek()
        assert client.banned is None


async def test_a_seek_whose_game_came_and_went_on_a_dead_link_starts_no_second_one(app_server, guests, start):
    link, (one, other) = start(Proxy(app_server.port)), guests
    async with Arbiter(link.url, one.token) as phone:
        finding = asyncio.create_task(phone.find_game(time_control="10+0", rated=True))
        await first(phone.news(), lambda news: news["type"] == "hello")
        await asyncio.sleep(0.3)
        link.loses = lambda _: True
        game = await other.find_game(time_control="10+0", rated=True)
        await other.abort(game["id"])
        link.loses = lambda _: False
        link.cut()
        found = await finding
    assert (found["id"], found["outcome"]["reason"]) == (game["id"], "aborted")


async def test_a_cancelled_task_cancels_its_seek(guests, back_end):
    async def has_seekers(count):
        return (await back_end.get_live_figures())["seekers"] == count

    finding = asyncio.create_task(guests[0].find_game(time_control="3+2"))
    await eventually(lambda: has_seekers(1))
    finding.cancel()
    assert await eventually(lambda: has_seekers(0), timeout_s=10)


async def test_a_challenge_chat_an_offer_and_a_rematch(guests):
    one, other = guests
    await one.api.create_challenge(opponent=(await other.api.get_me())["id"], time_control="3+2")
    challenge = (await first(other.news(), lambda news: news["type"] == "challenge"))["challenge"]
    game_id = (await other.api.accept_challenge(challenge["id"]))["game_id"]
    await one.chat(game_id, "Grüß dich")
    await one.draw(game_id)
    await other.draw(game_id, "accept")
    await one.rematch(game_id)
    await other.rematch(game_id, "accept")
    game, _ = await first(one.watch(game_id), lambda update: update.game["rematch_game"])
    assert (game["outcome"]["reason"], game["chat_lines"][0]["text"]) == ("agreement", "Grüß dich")
    assert "1/2-1/2" in await one.api.export_game(game_id, annotated=False)


async def test_a_room_the_computer_a_puzzle_and_a_tournament(guests):
    one, other = guests
    room = await one.api.open_room(color="white")
    assert (await other.api.join_room(room["code"]))["white"]["name"] == "One"

    game = await one.api.create_game(mode="computer", level=1, color="white")
    await one.move(game, "e4")
    await first(one.watch(game["id"]), lambda update: update.game["ply"] == 2)
    assert (await one.api.read_pgn("1. e4 e5 *"))["games"]
    puzzle = await one.api.get_daily_puzzle()
    solution = await one.api.get_solution(puzzle["id"])
    moves = [move["uci"] for move in solution["moves"][::2]]
    assert (await one.api.attempt_puzzle(puzzle["id"], moves=moves))["status"] == "solved"

    tournament = await one.api.create_tournament(
        name="Club night", system="swiss", time_control="3+2", rounds=3
    )
    joined = asyncio.create_task(
        first(one.watch_tournament(tournament["code"]), lambda it: it.tournament["players"])
    )
    await other.api.join_tournament(tournament["id"])
    assert (await joined).tournament["players"] == 1


async def test_the_back_end_sets_and_clears_groups_and_metadata(back_end, user):
    await back_end.put_group("club", name="Club")
    listed = await back_end.put_players(players=[{"id": user, "groups": ["club"], "metadata": {"year": 5}}])
    renamed = await back_end.put_player(user, name="Ada")
    cleared = await back_end.put_player(user, groups=[], metadata=None)
    assert [(one["groups"], one["metadata"]) for one in (*listed["players"], renamed, cleared)] == [
        (["club"], {"year": 5}),
        (["club"], {"year": 5}),
        ([], None),
    ]


async def test_the_back_end_reads_and_deletes_a_group(back_end, user):
    await back_end.put_group("class:5b", chat=False)
    await back_end.put_player(user, groups=["class:5b"])
    group = await back_end.get_group("class:5b")
    assert (group["chat"], group["players"]) == (False, 1)
    assert group in (await back_end.list_groups())["groups"]
    assert [one["id"] for one in (await back_end.list_members("class:5b"))["players"]] == [user]
    await back_end.delete_group("class:5b")
    with pytest.raises(ArbiterError) as refusal:
        await back_end.get_group("class:5b")
    assert refusal.value.reason == "no_such_group"


async def test_a_closed_group_ends_an_outsiders_watches_and_shows_its_leaderboard_to_members(
    app_server, back_end, user, guests
):
    await back_end.put_group("school")
    await back_end.put_player(user, groups=["school"], ratings={"blitz": 1_600})
    async with Arbiter(app_server.url, (await back_end.issue_token(user))["token"]) as member:
        game = await member.api.create_game(mode="local", visibility="public")
        tournament = await member.api.create_tournament(
            name="School cup", system="swiss", time_control="3+2", rounds=3
        )
        await member.api.join_tournament(tournament["id"])
        watches = guests[0].watch(game["id"]), guests[0].watch_tournament(tournament["id"])
        for watch in watches:
            await anext(watch)
        await back_end.put_group("school", closed=True)
        for watch, reason in zip(watches, ("no_such_game", "no_such_tournament"), strict=True):
            with pytest.raises(ArbiterError) as refusal:
                await asyncio.wait_for(first(watch, lambda _: False), processes.PATIENCE_S)
            assert refusal.value.reason == reason
        board = await member.api.get_leaderboard(speed="blitz", provisional=True, group="school")
    assert [row["id"] for row in board["players"]] == [user]


async def test_the_feed_goes_on_from_the_event_after_the_last_one_handled(back_end, tmp_path):
    async def read(count):
        """Handles `count` events, and crashes while it handles the next."""
        read = []
        await first(
            back_end.feed(CursorFile(tmp_path / "cursor"), skip_past=True),
            lambda event: (
                event["type"] == "player.updated"
                and (read.append(event["data"]["name"]) or len(read) > count)
            ),
        )
        return read

    await back_end.put_player("before", name="Before")
    await first(back_end.feed(), lambda event: event["data"].get("name") == "Before")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(read(0), 0.5)
    for number in range(6):
        await back_end.put_player("counted", name=f"Name {number}")
    await first(back_end.feed(), lambda event: event["data"].get("name") == "Name 5")
    assert [await read(2), await read(3)] == [
        [f"Name {n}" for n in part] for part in ([0, 1, 2], [2, 3, 4, 5])
    ]


async def test_a_wrong_admin_key_is_an_error_each_time(app_server):
    async with Admin(app_server.url, "wrong") as admin:
        for _ in range(2):
            with pytest.raises(ArbiterError, match=r"^unauthorized: "):
                await anext(admin.feed())


@pytest.mark.parametrize(
    "secret", ["whsec_MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIzNDU2Nzg5MDE=", "a plain secret of some length!!"]
)
async def test_a_webhook_is_verified_and_a_changed_one_is_not(secret, aiohttp_server, start, redis, tmp_path):
    calls = asyncio.Queue()

    async def receive(request):
        calls.put_nowait((await request.read(), request.headers))
        return web.Response()

    app = web.Application()
    app.router.add_post("/", receive)
    options = ("--webhook-url", (await aiohttp_server(app)).make_url("/"), "--webhook-secret", secret)
    async with Arbiter(start(processes.Arbiter(tmp_path, redis.url, *options)).url) as client:
        await client.sign_up()
        game = await client.api.create_game(mode="local")
    body, headers = await calls.get()
    assert verify_webhook(secret, body, headers)["data"]["game_id"] == game["id"]
    for forged in ((body.replace(b"local", b"other"), headers), (body, {})):
        with pytest.raises(ArbiterError, match="bad_webhook"):
            verify_webhook(secret, *forged)
