"""What a delayed spectator is sent as the game goes on. The access table tries every route once."""

import asyncio

import pytest

from tests.support.clients import play
from tests.support.real_games import SPANISH
from tests.support.tournaments import Event


@pytest.mark.parametrize(("spectators", "plies_seen"), [("delayed", 4), ("after", 0)])
async def test_every_stream_stays_behind_and_catches_up_at_the_end(anyone, spectators, plies_seen):
    white, black, game_id = await anyone.pair(time_control="10+0", spectators=spectators)
    await play(white, black, game_id, SPANISH[:3])
    socket, own_socket = await anyone.socket(), await white.socket()
    assert (await socket.watch(game_id))["moves"] == []
    assert len((await own_socket.watch(game_id))["moves"]) == 3
    sse = await anyone.http.get(
        f"{anyone.url}/v1/games/{game_id}/events", headers={"Accept": "text/event-stream"}
    )
    lichess = await anyone.http.get(f"{anyone.url}/api/stream/game/{game_id}")

    latest = await play(black, white, game_id, SPANISH[3:10])
    await own_socket.expect("move", ply=10)
    for ply in range(1, plies_seen + 1):
        move = await socket.expect("move", ply=ply)
        assert (move["clock"]["running"], move["abort_at"]) == (None, None)
    seen = await anyone.game(game_id)
    assert (seen["ply"], seen["status"], seen["clock"]["running"]) == (plies_seen, "active", None)
    assert await anyone.events(game_id, seen["cursor"], wait=0.2) == []
    for guess in (latest["cursor"], latest["seq"] - 1):
        assert [event["cursor"] for event in await anyone.events(game_id, guess)] == [seen["cursor"]]
    assert [one["ply"] for one in socket.received if one["type"] == "move"] == list(range(1, plies_seen + 1))
    for stream in (sse, lichess):
        # The fourth ply puts a knight on c6, and the fifth a bishop on b5.
        sent = await stream.content.readuntil(b"/2n5/" if plies_seen else b"rnbqkbnr/")
        assert b"/1B2p3/" not in sent + stream.content.read_nowait()

    poll = asyncio.create_task(anyone.events(game_id, seen["cursor"], wait=30))
    await white.act(game_id, "resign")
    assert (await socket.expect("finished"))["outcome"]["by"] == "white"
    assert [one["ply"] for one in socket.received if one["type"] == "move"] == list(range(1, 11))
    assert (await poll)[0]["ply"] == plies_seen + 1
    assert b"f8e7" in await lichess.read()
    assert (await anyone.game(game_id))["ply"] == 10
    sse.close()
    await asyncio.gather(socket.close(), own_socket.close())


async def test_a_second_crowd_is_served_after_the_first_has_left(anyone):
    white, black, game_id = await anyone.pair(spectators="delayed")
    for first_ply in (0, 8):
        crowd = [await anyone.socket() for _ in range(20)]
        await asyncio.gather(*(socket.watch(game_id) for socket in crowd))
        await play(white, black, game_id, SPANISH[first_ply : first_ply + 8])
        await asyncio.gather(*(socket.expect("move", ply=first_ply + 2) for socket in crowd))
        await asyncio.gather(*(socket.close() for socket in crowd))


async def test_a_rematch_and_a_challenge_keep_the_delay(anyone):
    white, black = await anyone.guest(), await anyone.guest()
    challenge = await white.post("/v1/challenges", {"opponent": black.id, "spectators": "after"}, expect=201)
    assert challenge["settings"]["spectators"] == "after"
    await black.post(f"/v1/challenges/{challenge['id']}/accept")
    await white.act(challenge["id"], "resign")
    await white.act(challenge["id"], "rematch", action="offer")
    rematch_id = (await black.act(challenge["id"], "rematch", action="accept"))["rematch_game"]
    assert (await anyone.game(rematch_id))["spectators"] == "after"


async def test_an_organiser_who_is_dismissed_loses_their_watch_of_the_latest_moves(anyone):
    event = await Event.create(anyone, "round_robin", 2, spectators="delayed")
    helper = await event.appoint(await anyone.guest())
    await event.do("start")
    (board,) = await event.round(1)
    socket = await helper.socket()
    await socket.watch(board["game_id"])
    await play(*event.seated(board), board["game_id"], SPANISH[:2])
    await socket.expect("move", ply=2)
    await event.organiser.call("DELETE", f"{event.path}/organisers/{helper.id}")
    await socket.expect("error", code="not_found")
    assert (await socket.watch(board["game_id"]))["ply"] == 0
    await socket.close()


async def test_the_lichess_api_takes_the_setting_too(anyone):
    host, guest = await anyone.guest(), await anyone.guest()
    challenge = await host.post(f"/api/challenge/{guest.id}", {"spectators": "after"})
    assert (await host.get(f"/v1/challenges/{challenge['id']}"))["settings"]["spectators"] == "after"
    form = {"clockTime": 3, "clockIncrement": 2, "minutes": 30, "spectators": "delayed"}
    arena = await host.post("/api/tournament", form)
    assert (await host.get(f"/v1/tournaments/{arena['id']}"))["spectators"] == "delayed"
